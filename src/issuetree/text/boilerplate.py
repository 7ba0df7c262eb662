"""What is not news in an article's body, as rules per language.

Every article passes through these, so a rule costs one quick substring test unless it applies. Its pattern starts
with a literal, which `re` scans for quickly, and whatever precedes the literal is looked for only next to a hit.
Every repeat is bounded or possessive, so the time is linear.
"""

import re
from functools import cache
from typing import NamedTuple

from issuetree.text.language import Language

CREDIT = "\x1e"  # left where a photo credit was, as the text before it may be a caption


class Rule(NamedTuple):
    trigger: str
    pattern: re.Pattern[str]
    before: re.Pattern[str] | None  # extends a hit to the left; a hit that it doesn't match is left alone
    reach: int  # how far left
    replacement: str


def _rule(trigger: str, pattern: str, before: str = "", reach: int = 0, put: str = "\n") -> Rule:
    left = re.compile(rf"(?:{before})\Z", re.MULTILINE) if before else None
    return Rule(trigger, re.compile(pattern, re.MULTILINE), left, reach, put)


_ADDRESS = r"[!#-'*-;=?-Z_a-z~]*[/0-9A-Za-z]"
_EMAIL = _rule("@", r"@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)+\)?", r"\(?(?<![A-Za-z0-9_.+-])[A-Za-z0-9_.+-]++", 40, " ")
_URL = _rule("/", rf"://{_ADDRESS}", r"https?|ftp", 5, " ")
_WWW = _rule("w", rf"www\.{_ADDRESS}", put=" ")

# The rest of a footer's line, unless a sentence of the report follows on it.
_KO_FOOTER = r"(?:(?:[^\n.]|(?<![^니]다)\.){0,240}$)?"
_KO_CONTACTS = r"(?:\s{1,4}(?:[▷▶☞]|\[?(?:카카오톡|전화|이?메일|사이트))[^\n]{0,80}+$){0,6}"
_KO_NOTICE = r"(?:^|(?<=[.!?\"”])|[<※▶■☞ⓒ©*])[^.!?\n]{0,70}+|"
_KO_AFTER_REPORTER = (
    r"(?: ?= ?| ?(?=\(?[a-z0-9_.]{2,30}+@)| *$|(?:입니다|였습니다|이었습니다)\."
    r"|[가이의] (?:단독 )?(?:보도|취재|전해|전합|자세)[가-힣 ]{0,12}니다\.)"
)
_KO_REPORTER = r"(?:[가-힣]{2,5}=|/ ?)?(?<![가-힣])(?:[가-힣]{2,4}[ ·]){0,2}(?:[가-힣]{2,8} ?)"
_KO_GLUED_REPORTER = r"(?:^|(?<=[.\x1e])) ?(?:[가-힣]{2,5}=)?[가-힣]{3} "
_KO_AGENCY = "연합뉴스|뉴스1|뉴시스|게티이미지(?:뱅크|코리아)?|공동취재단?"


def _korean() -> tuple[Rule, ...]:
    return (
        _rule(
            "제보", r"제보(?:하기|[가를로는] (?:뉴스가|기다|함께)| ?[:▷])" + _KO_FOOTER + _KO_CONTACTS, _KO_NOTICE, 72
        ),
        _rule("\uff0e", "\uff0e", put="."),
        _rule("[", r"\[(?:사진|[^\[\]\n]{0,30}(?:제공|사진|DB|캡처|뱅크))[^\[\]\n]{0,80}+\]", put=CREDIT),
        _rule("[", r"\[[^\[\]\n]{0,160}+\](?![은는이가을를의에와과] )"),
        _rule("【", r"【[^【】\n]{0,200}+】"),
        _rule("◀", r"◀[^◀▶\n]{0,12}+▶"),
        _rule(
            "(",
            r"\((?:(?:사진|자료|그래픽|영상(?:취재|편집)?|출처|이미지) ?[=:]"
            r"|[^()\n]{0,24} (?:제공|캡처)(?=[.)])|사진공동)[^()\n]{0,60}+\)",
            put=CREDIT,
        ),
        _rule("=", r"\([가-힣A-Za-z· ]{2,20}+=[가-힣A-Z ][^()\n]{1,20}+\)"),
        _rule("=", r"= ", r"^ ?[가-힣· ]{1,12}(?:팀|부|단|위원|통신원|PD) ", 18),
        _rule("기자", "기자" + _KO_AFTER_REPORTER, _KO_REPORTER, 24),
        _rule("기자", r"기자(?=[가-힣]{2})(?![가는를와의도로에님들단실회간협입였])", _KO_GLUED_REPORTER, 12),
        _rule("특파원", "특파원" + _KO_AFTER_REPORTER, _KO_REPORTER, 24),
        _EMAIL._replace(replacement=CREDIT),
        _URL,
        _WWW,
        _rule(
            "금지",
            r"금지(?![가-힣])[.>\]]?" + _KO_FOOTER,
            r"(?:[<*]|저작권자)?[^.\n]{0,30}(?:무단 ?전재|재배포|재판매 및)[^.\n]{0,24}",
            64,
        ),
        _rule("ⓒ", r"ⓒ(?:[^\n.]{0,40}+\.?$| ?(?:News1 )?(?:" + _KO_AGENCY + r"|[A-Za-z0-9]*+))", put=CREDIT),
        _rule("▶", r"▶[^\n▶]{0,40}(?:구독|바로가기|클릭|채널|다운로드|더 ?보기)" + _KO_FOOTER),
        _rule("/", rf"/ ?(?:{_KO_AGENCY})", put=CREDIT),
        _rule("뱅", "게티이미지뱅크", put=CREDIT),
        _rule("입니다.", r"입니다\.", r"(?:^|(?<=\.)) ?[^.\n]{0,14}(?:뉴스|TV|YTN) [가-힣]{2,4}", 24),
        _rule("<", "<(?:앵커|기자|리포트)>"),
        _rule(
            "사진",
            rf"사진 ?(?:제공|출처)? ?[=|｜:] ?(?:[^\n.]{{0,24}}+\.?$|[^\n.]{{0,16}} (?:제공|캡처)|{_KO_AGENCY}|)",
            put=CREDIT,
        ),
        _rule("제공", r"제공\.? *$", r"(?:^|(?<=\.))[^.\n]{2,16}", 18, CREDIT),
    )


_ZH_OUTLET = r"(?:^|(?<=[。\n ]))[^\s，。：“”（(]{2,16}?"


def _chinese() -> tuple[Rule, ...]:
    return (
        _rule("【", r"【[^【】]{0,120}+】"),
        _rule("[", r"\[[^\[\]\n]{0,60}+\]"),
        *(
            _rule(
                opening,
                rf"[{opening}](?:完|原[标標][题題][^()（）\n]{{0,80}}+|[^()（）\n]{{0,24}}"
                r"(?:[记記]者|[编編][辑輯]|[责責][编編]|通[讯訊][员員]|[来來]源[:：]|供[图圖]|[摄攝](?=[)）]))[^()（）\n]{0,40}+)[)）]",
            )
            for opening in "(（"
        ),
        *(
            _rule(
                wire[-1],
                rf"{wire}(?:[题題]：[^\n。]{{0,60}}+$|[(（][^()（）\n]{{0,24}}+[)）]|[ ：:，]?)",
                _ZH_OUTLET + r"\d{1,2}月\d{1,2}",
                24,
            )
            for wire in ("日电", "日電", "日讯", "日訊")
        ),
        _rule("息", r"消息[：:]", r"^[^\s，。]{2,6}", 7),
        _rule("讯", r"讯[ ：:]?", r"^[^\s，。]{1,6}[报网快]", 8),
        *(
            _rule(word[0], rf"{word}[ ：:]?[^\n，。：？！“”]{{2,16}}+$", r"^[^\n，。：]{0,12}", 13)
            for word in ("记者", "記者")
        ),
        *(
            _rule(
                word[0],
                rf"{word} ?[：:|/] ?[^\s，。]{{0,12}}+",
                r"[责責]任|(?<![一-鿿])(?:[值执執].|[图圖]片|文章|本文)?",
                3,
            )
            for word in ("编辑", "編輯", "责编", "責編", "来源", "來源", "作者")
        ),
        *(_rule(word[-1], rf"{word}[：:][^\n。]{{0,80}}+$", r"^", 0) for word in ("原标题", "原標題")),
        *(
            _rule(
                word[-1],
                rf"{word}[^。\n]{{0,30}}+。?",
                r"(?:版[权權]|未[经經]|[严嚴]禁|禁止|不得|[请請]勿)[^。\n]{0,24}",
                40,
            )
            for word in ("转载", "轉載")
        ),
        _rule("摄", r"摄 *$", r"(?:^|(?<=。))[^。\n]{2,20}(?<![拍])", 22, CREDIT),
        _EMAIL,
        _URL,
        _WWW,
    )


def _spaced() -> tuple[Rule, ...]:
    return (
        _rule(
            "(",
            r"\((?:(?:Additional r|R)eporting|Editing|Writing|Compiled|Photo|Image|Credit|Source:)\b[^()]{0,400}+\)",
        ),
        _rule("(", r"\( ?[A-Z0-9_]{0,10}+[a-z]?\.[A-Z][A-Z0-9]{0,7}+ ?\)", r" ?", 1, ""),  # a ticker
        _rule("(", r"\([A-Z][A-Za-z0-9./ ]{1,24}+\) *+(?:--?|[–—]) *", r"^(?:[A-Z]{2}[\w.,/' -]{0,58})?", 60),
        _rule(".", r"\.(?:[NOL]|OQ)\b(?!\.[A-Z])", r" [A-Z]{2,5}[a-z]?", 7, ""),
        _rule("By ", r"By [A-Z][\w.'-]++(?:,? (?:and )?[A-Z][\w.'-]++){1,6} *+$", r"^", 0),
        _rule("Copyright", r"Copyright (?:©|\(c\)|\d{4})[^\n]{0,200}"),
        _rule("©", r"©[^\n]{0,200}"),
        _rule("eserved", r"eserved\.?", r"All [Rr]ights [Rr]", 12),
        _rule("may not be", r"may not be published[^\n.]{0,80}+\.", r"This material ", 14),
        _rule(
            "\n",
            r"\n(?:Advertisement|ADVERTISEMENT|(?:Read [Mm]ore|READ MORE|Related|RELATED|MORE|Photo|PHOTO):|Click here"
            r"|Sign up for|Subscribe to|Follow [^\n]{0,40} on (?:Twitter|Facebook|X\b))[^\n]{0,160}+$",
        ),
        _EMAIL,
        _URL,
        _WWW,
    )


@cache
def rules(language: Language) -> tuple[Rule, ...]:
    """Compiled on first use, as patterns with Hangul ranges are slow to compile."""
    return {"ko": _korean, "zh": _chinese}.get(language, _spaced)()
