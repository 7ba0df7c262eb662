"""Recognise the items that outlets publish every day, whatever the news."""

import re

_LONGEST_TITLE = 200
_LONGEST_CAPTION = 320
_NOT_LETTERS = re.compile(r"[\d\W]+")


def _tag(*words: str) -> str:
    """A bracketed section name that is one of `words`."""
    return rf"[\[<(【] ?(?:{'|'.join(words)}) ?[\]>)】]"


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


_TAG_TEXT = r"[^\[\]【】]{0,12}"
_BY_TITLE = {
    "obituary": _any(
        _tag("부고", "부음", "訃告", "궂긴 ?소식"),
        "[부모]친상|[빙시][부모]상|장[인모]상|讣告|^obituaries|death notices",
    ),
    "appointments": _any(
        _tag("(?:오늘의 |주요 )?인사(?: ?종합)?", "동정", "프로필", "승진", "화촉"),
        "任免(?:国家工作人员|名单|一批)|^(?:moves|people moves|on the move|appointments) ?[-:]",
    ),
    "listing": _any(
        _tag("게시판", "알림", "알립니다", "사고", "신간", "새 ?책", "표", "그래픽"),
        "운세|주요 ?일정|이 시각 헤드라인|주요 ?(?:뉴스|공시)|오늘의 (?:역사|소사|일정)|로또.{0,20}(?:번호|1등)",
        "星座运势|开奖(?:结果|号码|公告)|联播快讯|新闻早[报餐]",
        r"horoscope|lottery (?:results|numbers)|winning numbers|^(?:diary|table|press digest)\b|crossword|wordle",
    ),
    "photo": _any(
        _tag(f"{_TAG_TEXT}(?:포토|사진|pic(?!k)){_TAG_TEXT}", "화보", "[组組][图圖]", "高清[图圖]集?"),
        r"^(?:photos?|in pictures|gallery|图片新闻) ?[-:：]|(?:photos|pictures) of the (?:day|week)",
    ),
    "weather": _any(
        _tag(f"{_TAG_TEXT}(?:날씨|웨더){_TAG_TEXT}"),
        "(?:오늘|내일|주말|세계|주간)의? ?날씨|(?:낮|아침) ?(?:최[고저]|기온)|天[气氣][预預][报報]",
        r"weather (?:forecast|today|outlook)\b|(?:today|tonight|tomorrow)'s (?:weather|forecast)",
    ),
}

_FORECAST = _any(
    r"(?:최[저고]|아침|낮) ?기온|(?:맑|춥|흐리|내리|떨어지|불)겠|기상캐스터|체감 ?온도",
    r"最[高低][气氣][温溫]|多[云雲]|[阵陣]雨|[小中]到[中大]雨",
    r"\b(?:highs?|lows?) (?:of|near|around|in the)\b.{0,12}\d+(?:s|°| degrees)|(?:partly|mostly) (?:cloudy|sunny)",
    r"chance of (?:rain|showers|snow)|scattered showers",
)
_MARKET = _any(
    "코스피|코스닥|증시|환율|국고채|원[·/-]달러|다우|나스닥|닛케이|유가(?!족)|금값",
    "a股|[沪滬]指|[创創][业業]板指|[恒恆]指|[港美台]股|股指|股市|中[间間][价價]",
    r"^(?:(?:u\.?s\.?|global|world|asian?|europe(?:an)?|stock(?: index)?) )?"
    r"(?:stocks|shares|wall st(?:reet)?|dow|nasdaq|s&p|ftse|nikkei|futures|dollar|treasuries)\b",
)
_MARKET_MOVE = _any(
    r"마감|출발|개장|종가|시황|장중|보합|혼조|[강약]세|\d선|[↑↓]",
    "[收开開][盘盤]|收[涨漲跌评評]|[高低][开開]|午[评評]|[报報] ?\\d",
    r"\b(?:clos|open|end|ris|fall|gain|dip|slip|edg|eas|climb|drop)(?:e?s|e)?\b|\b(?:higher|lower|flat|mixed|up|down)\b",
)
# A crash or a deadly storm is news, in whatever form it is written.
_OUT_OF_THE_ORDINARY = _any(
    "폭락|폭등|급락|급등|사상|역대|최고치|서킷|사이드카|사망|숨[져진]|피해|대피|태풍|지진",
    "暴[跌涨漲]|熔[断斷]|新[高低]|死亡|遇[难難]|[台颱][风風]|[红紅]色[预預]警",
    r"\b(?:crash|plung|plummet|soar|record|worst|kill|dead|hurricane|typhoon)",
)
_CAPTION = _any(
    r"\d일.{0,80}에서.{0,120}(?<![되지])고 ?있다\.",
    r"다\.(?: ?\([^()]{0,40}\))? ?20\d\d\. ?\d\d?\. ?\d",
    r"[记記]者.{2,8}[摄攝]",
    r"\((?:AP )?Photo(?: by|/)",
)


def routine_kind(title: str, opening: str) -> str | None:
    """The kind of template that an article follows, if any.

    >>> routine_kind("[인사] 금융위원회", ""), routine_kind("코스피 8% 폭락 마감", "")
    ('appointments', None)
    """
    title = title[:_LONGEST_TITLE].lower()
    for kind, pattern in _BY_TITLE.items():
        if pattern.search(title):
            return kind
    if len(opening) < _LONGEST_CAPTION and _is_caption(opening):
        return "photo"
    if _OUT_OF_THE_ORDINARY.search(title):
        return None
    if _MARKET.search(title) and _MARKET_MOVE.search(title):
        return "markets"
    return "weather" if len(_FORECAST.findall(opening)) >= 2 else None


def skeleton(title: str) -> str:
    """Equal for headlines that differ only in their figures."""
    return _NOT_LETTERS.sub("", title[:_LONGEST_TITLE])


def _is_caption(text: str) -> bool:
    return bool(_CAPTION.search(text)) and text.count("다.") <= 2
