"""Split Korean, Chinese and English text into sentences."""

import re
from collections.abc import Iterator

from issuetree.text.word import word_set

_STOPS = ".!?。！？．"
_CLOSERS = "\"”’'」』)）"
# A quotation or aside is passed over whole: a stop inside it ends no sentence.
_STOP_OR_QUOTATION = re.compile(
    rf"[{_STOPS}][{_STOPS}]*+[{_CLOSERS}]*+|“[^“”]{{1,500}}+”|「[^「」]{{1,500}}+」|《[^《》]{{1,80}}+》"
    r"|\"(?<![0-9]\")[^\"\s][^\"]{0,500}+\"|‘[^‘’]{1,80}+’|\([^()]{1,160}+\)|（[^（）]{1,160}+）"
)
_WRAPPED_LINE = re.compile(r"\n(?<=[a-z,]\n)(?=[a-z])")
_NEXT = re.compile(r"(\s*+)([\"“‘'(]?)(\w{0,16}+)")
_LAST_WORD = re.compile(r"(?<![\w.])[\w.]{1,12}+\Z")
_KOREAN_ATTRIBUTION = re.compile(r"(?:이?라|[고며는은을를의에와과]\b|하[고며는면]|[했한할]|면서|[이가] |[등던])")
_CHINESE_ATTRIBUTION = re.compile(r"[^。！？“「：]{1,24}(?:[说說道称稱]|表示|介[绍紹]|告[诉訴][记記]者)。")
_TITLES = word_set(
    "mr mrs ms dr prof st mt ft gov sen rep gen lt col sgt capt cpl maj adm det rev hon pres supt vs v no nos fig "
    "approx sr sra dra e.g i.e"
)
_ABBREVIATIONS = word_set(
    "inc corp co ltd bros jr etc dept univ ave blvd rd jan feb mar apr jun jul aug sep sept oct nov dec ala ariz "
    "calif colo conn fla ga ill ind kan ky la md mass mich minn miss mo mont neb nev okla ore pa tenn va vt wash "
    "wis wyo"
)
_OPENERS = word_set(
    "The A An It Its He She They We I You This That These Those There But And However In On At If As When While "
    "His Her Their After Police"
)


def sentences(text: str) -> list[str]:
    """The sentences of `text`, as written. A line break ends a sentence too.

    >>> sentences("정부가 발표했다.야당은 반발했다. Mr. Kim left the U.S. today.")
    ['정부가 발표했다.', '야당은 반발했다.', 'Mr. Kim left the U.S. today.']
    """
    lines = _WRAPPED_LINE.sub(" ", text).splitlines()
    return [sentence for line in lines for part in _split(line) if (sentence := part.strip())]


def _split(line: str) -> Iterator[str]:
    start = 0
    for found in _STOP_OR_QUOTATION.finditer(line):
        body = found[0].rstrip(_CLOSERS)
        if body and body[-1] in _STOPS:
            stop = found.start() + len(body) - 1
            if _ends_sentence(line, stop, found.end()):
                yield line[start : found.end()]
                start = found.end()
    yield line[start:]


def _ends_sentence(line: str, stop: int, end: int) -> bool:
    """Whether the mark at `stop`, with closing quotes up to `end`, is the end of a sentence."""
    following = _NEXT.match(line, end)
    assert following
    space, quote, word = following.groups()
    mark, before, quoted = line[stop], line[stop - 1 : stop], end > stop + 1
    if mark in "。！？":
        return not quoted or bool((word or quote) and not _CHINESE_ATTRIBUTION.match(line, end))
    if "가" <= before <= "힣":
        if quoted:
            return bool(quote or ((space or word) and not _KOREAN_ATTRIBUTION.match(line, end + len(space))))
        return bool(space or quote) or before in "다요까죠" or (mark == "." and "가" <= word[:1] <= "힣")
    if before == "." or word[:1].islower():
        return False
    if mark != ".":
        return bool(space) or "一" <= before <= "鿿"
    last = _LAST_WORD.search(line, max(stop - 13, 0), stop)
    previous = last[0] if last else ""
    lower = previous.lower()
    if not quoted and lower in _TITLES and (lower != "no" or word[:1].isdigit()):
        return False
    if not space:
        runs_on = len(previous) > 2 and previous[-2:].islower() and "." not in previous
        return runs_on and word.istitle() and word not in ("Com", "Net", "Org")
    if before.isdigit() and (
        word[:1].isdigit() or (len(previous) < 3 and (stop < 3 or word >= "가"))
    ):  # a date or a list item
        return False
    initial = len(previous.rpartition(".")[2]) == 1 and before.isalpha()
    if not quoted and (initial or (lower in _ABBREVIATIONS and (previous != lower or lower == "etc"))):
        return word in _OPENERS or bool(quote and quote != "(")
    return True
