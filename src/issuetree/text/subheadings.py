"""Korean portals run sub-headings into the first sentence with no space. This finds the seam."""

import re

from issuetree.text.vocabulary import korean_actions

_CHUNK = re.compile(r"\S+")
_SUBJECT_SOON = re.compile(r"(?:\S+ ){0,4}?\S*[^하되있없][은는이가] ")
_PLAIN_OPENING = re.compile(r"(?:[\w·()]{1,7} ){0,3}[\w·()]{1,12}[은는이가] ")
_QUOTE_SEAM = re.compile(r"(?<=[가-힣”’])[“‘]|(?<=[”’])(?![이가은는을를의에와과도만로으라고며면하인등])\w")
# What may end a heading, and then no particle or verb ending but the start of another word.
_RUN_TOGETHER = re.compile(
    r"(?:(?<= )([가-힣]{2})|[%’”]|뉴스1?|뉴시스)"
    r"(?![하했한할함해합되된될됐돼됩받시에으까부이입였라처보만])[가-힣]{2}(?<![은는을를])"
    r"|[’”]이(?![라란었다며고자나])[가-힣]{2}"
)
_GRAMMAR = re.compile(r"(?:[은는이가을를린진된과와]|에서|에게|오[전후]) ")  # which headings leave out
_LONGEST_HEADING_WORD = 6
_LONGEST_HEADINGS = 80
_SHORTEST_HEADING = 10
_SHORTEST_SENTENCE = 30
_LONGEST_SENTENCE = 600
_CONTEXT = 3000


def chance_of_heading(sentence: str, rest: str) -> float:
    """How likely it is that a sub-heading or a credit is still in front of an article's first sentence."""
    for found in _RUN_TOGETHER.finditer(sentence, 0, _LONGEST_HEADINGS):
        if found[0] not in rest[:_CONTEXT] and (not found[1] or found[1] in korean_actions()):
            return 0.92
    return 0.0 if _PLAIN_OPENING.match(sentence) else 0.6


def seam(sentence: str, rest: str) -> int:
    """Where the report starts within an article's first sentence, going by the `rest` of the article; else 0.

    >>> sentence = "청소년 열람실 새로 개관가온도서관은 다음 달부터 주말에도 밤 10시까지 문을 연다고 밝혔다."
    >>> sentence[seam(sentence, "가온도서관 야간 개방") :][:6]
    '가온도서관은'
    """
    if len(sentence) > _LONGEST_SENTENCE:
        return 0
    rest = rest[:_CONTEXT]
    seams = [found.start() for found in _QUOTE_SEAM.finditer(sentence)]
    for chunk in _CHUNK.finditer(sentence):
        text = chunk[0]
        seams += [
            chunk.start() + at
            for at in range(2, min(len(text) - 2, _LONGEST_HEADING_WORD))
            if _joins_two(text[:at], text[at:], rest)
        ][:1]
    fitting = [
        at
        for at in seams
        if _SHORTEST_HEADING <= at <= len(sentence) - _SHORTEST_SENTENCE
        and _SUBJECT_SOON.match(sentence, at)
        and _reads_as_headings(sentence[:at])
    ]
    return max(fitting, default=0)


def _joins_two(left: str, right: str, rest: str) -> bool:
    """The right half starts a word elsewhere in the article, and the left is how a heading would end."""
    opening = right[:2] if right[:2].isascii() else right[:3]
    if not (opening.isalnum() and "가" <= left[-1] <= "힣") or left[-2:] + right[:1] in rest:
        return False
    if not (rest.startswith(opening) or f" {opening}" in rest or f".{opening}" in rest):
        return False
    return left[-2:] in korean_actions()


def _reads_as_headings(text: str) -> bool:
    closed = text.count("“") == text.count("”") and text.count("‘") == text.count("’") and not text.count('"') % 2
    return closed and text.count("(") == text.count(")") and 8 * len(_GRAMMAR.findall(text)) < text.count(" ")
