"""Recognise the items that outlets publish every day, whatever the news.

This runs on every article added, so each test is behind a cheap one that most articles fail.
"""

import re
from functools import lru_cache

_LONGEST_TITLE = 200
_LONGEST_CAPTION = 320
_FORECAST_OPENING = 400


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


def _kinds(**patterns: str) -> re.Pattern[str]:
    return _any(*(f"(?P<{kind}>{pattern})" for kind, pattern in patterns.items()))


_TAG = re.compile(r"[\[<(【]([^\[\]<>()【】]{1,24})[\]>)】]")
_TAG_KINDS = _kinds(
    obituary="부고|부음|訃告|궂긴 ?소식",
    appointments="(?:오늘의 |주요 )?인사(?: ?종합)?|동정|프로필|승진|화촉",
    listing="게시판|알림|알립니다|신간|새 ?책|표|그래픽",
    photo=".*(?:포토|사진|pic(?!k)).*|화보|[组組][图圖]|高清[图圖]集?",
    weather=".*(?:날씨|웨더).*",
)

# Each alternative begins with a plain character, which lets the search skip all others.
_EASTERN = {
    "obituary": "부친상|모친상|빙[부모]상|장[인모]상|讣告",
    "appointments": "任免(?:国家工作人员|名单|一批)",
    "listing": "운세|주요 ?(?:일정|뉴스|공시)|헤드라인|로또.{0,20}(?:번호|1등)|运势|開獎|开奖|联播快讯",
    "weather": "날씨 ?[(:]|낮 ?(?:최고|기온)|아침 ?(?:최저|기온)|天[气氣][预預][报報]",
    "markets": "코스[피닥]|증시|환율|국고채|다우|나스닥|국제 ?유가|股[指市]|A股|港股|美股|台股|沪指|恒指|中间价",
}
_EASTERN_CUE, _EASTERN_KINDS = _any(*_EASTERN.values()), _kinds(**_EASTERN)
_ENGLISH_KINDS = _kinds(  # how a headline begins
    obituary="obituaries|obituary:|death notices",
    appointments="(?:(?:people )?moves|on the move|appointments) ?[-:]",
    listing=r"(?:diary|table|press digest) ?[-:]"
    r"|(?:(?:your|daily|today's) )*(?:horoscope|crossword|wordle|lottery (?:res|num))",
    photo="(?:photos?|in pictures|gallery) ?[-:]|(?:photos|pictures) of the (?:day|week)",
    weather=r"(?:[\w']+ ){0,2}weather(?::| forecast\b| today| outlook)"
    r"|(?:today|tonight|tomorrow)'s (?:weather|forecast)",
    markets=r"(?:(?:u\.?s\.?|global|world|asian?|europe(?:an)?|stock(?: index)?) )?"
    r"(?:stocks|shares|wall st(?:reet)?|dow|nasdaq|s&p|ftse|nikkei|futures|dollar|treasuries)\b",
)

_MARKET_MOVE = _any(
    r"마감|출발|개장|종가|시황|장중|보합|혼조|[강약]세|\d선|[↑↓]",
    r"[收开開][盘盤]|收[涨漲跌评評]|[高低][开開]|午[评評]|[报報] ?\d",
    r"\b(?:clos|open|end|ris|fall|gain|dip|slip|edg|eas|climb|drop)(?:e?s|e)?\b",
    r"\b(?:higher|lower|flat|mixed|up|down)\b",
)
_FORECAST = _any(
    r"(?:최[저고]|아침|낮) ?기온|(?:맑|춥|흐리|내리|떨어지|불)겠|기상캐스터|체감 ?온도",
    r"最[高低][气氣][温溫]|多[云雲]|[阵陣]雨|[小中]到[中大]雨",
    r"\b(?:[Hh]ighs?|[Ll]ows?) (?:of|near|around|in the)\b.{0,12}\d+(?:s|°| degrees)",
    r"(?:[Pp]artly|[Mm]ostly) (?:cloudy|sunny)|chance of (?:rain|showers|snow)",
)
# A crash or a deadly storm is news, in whatever form it is written.
_OUT_OF_THE_ORDINARY = _any(
    "폭락|폭등|급락|급등|사상|역대|최고치|서킷|사이드카|사망|숨[져진]|피해|대피|태풍|지진",
    "暴[跌涨漲]|熔[断斷]|新[高低]|死亡|遇[难難]|[台颱][风風]|[红紅]色[预預]警",
    r"\b(?:crash|plung|plummet|soar|record|worst|kill|dead|hurricane|typhoon)",
)
_CAPTION_ENDS = _any(r"다\.(?: ?\([^()]{0,40}\))? ?20\d\d\. ?\d\d?\. ?\d", r"记者.{2,8}摄")
_CAPTION_SCENE = re.compile(r"\d일.*?에서.{0,120}?(?<![되지])고 ?있다\.")


def routine_kind(title: str, opening: str) -> str | None:
    """The kind of template that an article follows, if any.

    >>> routine_kind("[인사] 금융위원회", ""), routine_kind("코스피 8% 폭락 마감", "")
    ('appointments', None)
    """
    title = title[:_LONGEST_TITLE]
    if title.isascii():
        found = _ENGLISH_KINDS.match(title.lower())
    else:
        for tag in _TAG.findall(title):
            if kind := _kind_of_tag(tag):
                return kind
        if len(opening) < _LONGEST_CAPTION and _is_caption(opening):
            return "photo"
        found = _EASTERN_KINDS.search(title) if _EASTERN_CUE.search(title) else _ENGLISH_KINDS.match(title.lower())
    kind = found.lastgroup if found else "weather" if _is_forecast(opening[:_FORECAST_OPENING]) else None
    if kind == "markets" and not _MARKET_MOVE.search(title.lower()):
        return None
    return None if kind in ("markets", "weather") and _OUT_OF_THE_ORDINARY.search(title.lower()) else kind


@lru_cache(maxsize=4096)
def _kind_of_tag(tag: str) -> str | None:
    found = _TAG_KINDS.fullmatch(tag.strip().lower())
    return found.lastgroup if found else None


def _is_caption(text: str) -> bool:
    return text.count("다.") <= 2 and bool(
        _CAPTION_ENDS.search(text) or ("있다." in text and _CAPTION_SCENE.search(text))
    )


def _is_forecast(text: str) -> bool:
    may_be = "기온" in text or "温" in text or "溫" in text or "cloudy" in text or "sunny" in text
    return may_be and len(_FORECAST.findall(text)) >= 2
