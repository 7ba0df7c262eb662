"""Strip bylines, datelines, credits and other boilerplate from titles and bodies."""

import re

from issuetree.text.boilerplate import CREDIT, Rule, rules
from issuetree.text.language import Language

_TAG = r"\[[^\[\]]{0,40}+\]|【[^【】]{0,40}+】"
_EDITION = r"[(<（](?:(?:종합 ?)?\d보|종합|상보|속보|단독|영상|사진|포토|[上中下상중하图圖]|组图|視頻|视频)[)>）]"
_TITLE_HEAD = re.compile(
    rf"(?:\s*(?:{_TAG}|{_EDITION}|（[^（）]{{2,10}}+）"
    r"|(?:UPDATE|WRAPUP|CORRECTED|REFILE|RPT|EXCLUSIVE|BREAKING|WATCH|VIDEO|ANALYSIS|FACTBOX"
    r"|HIGHLIGHTS|TEXT|TIMELINE|PREVIEW|INSTANT VIEW|Exclusive|Breaking)"
    r"(?: \d{1,2})? ?[-:]))+"
)
_TITLE_TAIL = re.compile(rf"(?:{_TAG}|{_EDITION})\Z")
_SITE_NAME = re.compile(r" (?:\||[-–—](?= (?:[A-Z0-9][\w.&']*+,? ?){1,5}(?:$|[-|])))")
_LONGEST_TAG = 42
_SHORTEST_TITLE = 24  # what is left of a title once the site's name is cut

_ENGLISH_DATELINE = re.compile(r"\s*[A-Z]{3}[A-Z .'/-]{0,30}(?:, [A-Z][\w. ]{1,14})? ?(?:--|[–—]| - ) *")
_DATE_STAMP = re.compile(r"20\d\d\. ?\d\d?\. ?\d\d?\.? *\Z")
_LONGEST_CAPTION = 200
_SHORTEST_REPORT = 120


def clean_title(title: str) -> str:
    """The headline without section tags, edition marks or the site's name. A title of nothing else is kept.

    >>> clean_title("[속보] 한은, 기준금리 동결(종합)"), clean_title("UPDATE 2-Fed holds rates")
    ('한은, 기준금리 동결', 'Fed holds rates')
    """
    head = _TITLE_HEAD.match(title)
    text = (title[head.end() :] if head else title).strip()
    for _ in range(3):
        tail = text.endswith(("]", ")", "】", ">", "）")) and _TITLE_TAIL.search(text, len(text) - _LONGEST_TAG)
        if not tail:
            break
        text = text[: tail.start()].rstrip()
    if (" - " in text or "|" in text) and (site := _SITE_NAME.search(text, _SHORTEST_TITLE)):
        text = text[: site.start()]
    return text or title.strip()


def clean_body(body: str, language: Language, limit: int | None = None) -> str:
    """The report itself, from the first `limit` characters. A line break stands where something was removed.

    >>> clean_body("(서울=연합뉴스) 홍길동 기자 = 금리가 올랐다. hong@example.com", "ko")
    '금리가 올랐다.'
    """
    text = body[:limit]
    for rule in rules(language):
        if rule.trigger in text:
            text = _without(rule, text) if rule.before else rule.pattern.sub(rule.replacement, text)
    if CREDIT in text:
        text = _without_captions(text)
    if language == "en" and (dateline := _ENGLISH_DATELINE.match(text)):
        text = text[dateline.end() :]
    return text.strip()


def _without(rule: Rule, text: str) -> str:
    _, pattern, before, reach, replacement = rule
    assert before
    kept, done = [], 0
    for hit in pattern.finditer(text):
        start = hit.start()
        if left := before.search(text, max(done, start - reach), start):
            kept.append(text[done : left.start()])
            done = hit.end()
    if not kept:
        return text
    kept.append(text[done:])
    return replacement.join(kept)


def _without_captions(text: str) -> str:
    """Drop the short line before each credit, unless that is all there is, as in a photo story."""
    *credited, rest = text.split(CREDIT)
    whole, report = [], []
    for part in credited:
        if stamp := _DATE_STAMP.search(part, len(part) - 16):
            part = part[: stamp.start()]
        above, _, line = part.rpartition("\n")
        line = line.rstrip()
        narrates = line.endswith("다.") and not (stamp or line.endswith("고 있다."))
        whole.append(part)
        report.append(part if narrates or len(line) > _LONGEST_CAPTION or line.count("다.") > 2 else above)
    shortened = "\n".join([*report, rest])
    return shortened if len(shortened) >= _SHORTEST_REPORT else "\n".join([*whole, rest])
