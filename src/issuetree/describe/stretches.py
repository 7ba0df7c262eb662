"""The stretches of words that recur in a node's headlines and cut no name in two."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from issuetree.describe.label_words import Headline, is_incidental, label_words
from issuetree.text.language import Language
from issuetree.text.word import CONTENT, MARK, NAME, NOMINAL, NUMBER, Word

_MOST_WORDS: dict[Language, int] = {"ko": 5, "zh": 8, "en": 6, "other": 6}
_INNER_MARKS = frozenset("·“”《》/&")
_CHINESE_LINKS = frozenset("的了在和与将就对为是等被已年月日从向把以")
_KOREAN_UNITS = frozenset(("달러", "유로", "위안", "포인트", "가구"))
_KOREAN_DEPENDENTS = frozenset("채전후속끝날")  # of the word before, as in 숨진 채
_USES_OF_A_TERM = 5

Keys = tuple[str, ...]
Neighbours = list[tuple[Word, Word]]  # the word just outside a stretch and the one just inside, at each use


class Stretch(NamedTuple):
    words: list[Word]  # as first met
    places: dict[int, int]  # headline -> where in it
    sizes: list[float]  # how much of a word each of its words is
    cohesion: float  # 1 for a fixed term, whose rarest word is never used without the rest
    opens: float  # the share of its uses at which a phrase starts
    closes: float


def whole_stretches(
    headlines: Sequence[Headline], counts: Counter[str], wanted: set[str], language: Language
) -> Iterator[Stretch]:
    """Those with any of the wanted words. `counts` says how many headlines have each word."""
    for keys, places in _recurring(headlines, counts, language).items():
        if len(places) < 2 or wanted.isdisjoint(keys) or len(set(keys)) < len(keys):
            continue
        uses = [(headlines[which].words, start, start + len(keys)) for which, start in places.items()]
        before = [(words[start - 1], words[start]) for words, start, _ in uses if start]
        after = [(words[end], words[end - 1]) for words, _, end in uses if end < len(words)]
        if not (_is_bound(before, len(uses), language) or _is_bound(after, len(uses), language)):
            words, start, end = uses[0]
            is_term = len(keys) > 1 and len(uses) >= _USES_OF_A_TERM
            yield Stretch(
                words[start:end],
                places,
                _sizes(words[start:end], language),
                len(uses) / min([counts[key] for key in keys]) if is_term else 0.0,
                1 - _continuing(before, language) / len(uses),
                1 - _continuing(after, language) / len(uses),
            )


def _recurring(headlines: Sequence[Headline], counts: Counter[str], language: Language) -> dict[Keys, dict[int, int]]:
    found: dict[Keys, dict[int, int]] = defaultdict(dict)
    for which, (words, *_) in enumerate(headlines):
        fit = label_words(words, language)
        for start, first in enumerate(words):
            if counts[first.key] > 1 and (first.key in fit or _may_open(first, language)):
                keys: Keys = ()
                for word in words[start : start + _MOST_WORDS[language]]:
                    if counts[word.key] < 2 or not (word.key in fit or _may_be_inside(word, language)):
                        break
                    keys += (word.key,)
                    if word.key in fit or _may_close(word, language):
                        found[keys].setdefault(which, start)
    return found


def _may_open(word: Word, language: Language) -> bool:
    """A word that is no label by itself can still be part of a name, as in 李 대통령."""
    if language == "zh":
        return word.kind != MARK and word.key not in _CHINESE_LINKS
    return word.kind in NOMINAL and len(word.key) == 1 and word.key not in _KOREAN_DEPENDENTS


def _may_close(word: Word, language: Language) -> bool:
    return language == "zh" and _may_open(word, language) and word.key[0] not in "0123456789第"


def _may_be_inside(word: Word, language: Language) -> bool:
    if word.kind == MARK:
        return word.text in _INNER_MARKS
    return not is_incidental(word.key) and (language != "ko" or word.kind in NOMINAL or word.kind == NUMBER)


def _is_bound(neighbours: Neighbours, uses: int, language: Language) -> bool:
    """Whether one word is nearly always next to a stretch, or often so and part of the same name."""
    pull: dict[str, float] = defaultdict(float)
    for outer, inner in neighbours:
        if language != "ko" and outer.kind == inner.kind == NAME:
            pull[outer.key] += 1.6
        elif language == "zh":
            if outer.kind == NUMBER and len(inner.key) == 1:  # a measure word, as in 5级
                pull[NUMBER] += 1.6
            elif _may_open(outer, language) and min(len(outer.key), len(inner.key)) == 1:  # a word cut wrongly
                pull[outer.key] += 1.6
        elif outer.kind == NUMBER and inner.text in _KOREAN_UNITS:
            pull[NUMBER] += 1.6
        elif outer.kind in NOMINAL and inner.kind in NOMINAL and uses > 3 and not is_incidental(outer.key):
            pull[outer.key] += 1.15
    return max(pull.values(), default=0) >= max(uses, 2.1)


def _continuing(neighbours: Neighbours, language: Language) -> int:
    kinds = CONTENT if language == "zh" else NOMINAL
    return sum([outer.kind in kinds or outer.kind == NUMBER for outer, _ in neighbours])


def _sizes(words: list[Word], language: Language) -> list[float]:
    """The rest of a name such as Bear Stearns adds little, in length or in meaning."""
    spaced = language in ("en", "other")
    sizes = [1.0 if word.kind in CONTENT and len(word.key) > 1 else 0.3 if spaced else 0.6 for word in words]
    for at, word in enumerate(words):
        if word.kind == MARK:
            sizes[at] = 0.0
        elif spaced and at and word.kind == words[at - 1].kind == NAME and sizes[at - 1] == 1:
            sizes[at] = 0.2
    return sizes
