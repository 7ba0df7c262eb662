"""A label as a person would write it: one or two stretches of words that recur in a node's headlines."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from issuetree.describe.headlines import balanced
from issuetree.describe.label_words import Headline
from issuetree.describe.stretches import Stretch, whole_stretches
from issuetree.text.language import Language
from issuetree.text.word import MARK, NAME, NOUN, written


class _Taste(NamedTuple):
    """What a label's words must make up for, where the best word gains 1."""

    most_characters: int
    word_cost: float
    pair_cost: float  # of joining two stretches
    ending_gain: float  # for stopping where the headlines' phrases stop


_TASTES: dict[Language, _Taste] = {
    "ko": _Taste(24, 0.22, 0.15, 0.35),
    "zh": _Taste(20, 0.16, 0.45, 0.5),
    "en": _Taste(48, 0.2, 0.35, 0.35),
    "other": _Taste(48, 0.2, 0.35, 0.35),
}
_LENGTH_COST = 0.045  # times the square of the length
_ONLY_NAMES_COST = 0.25
_STRAY_WORD_COST = 0.25  # for a word taken from the end of a longer phrase
_SUPPORT_GAIN = 0.1  # times the logarithm of the share of headlines that have the label

_STRETCHES_PAIRED = 24
_OPTIONS_TRIED = 12
_ALTERNATIVES = 3
_FEW_HEADLINES = 12


class _Part(NamedTuple):
    stretch: Stretch
    keys: list[str]
    gain: float
    size: float
    only_names: bool


def labels(headlines: Sequence[Headline], scores: dict[str, float], language: Language) -> list[str]:
    """The best labels, each with a word that those before lack. None if the headlines have too little in common."""
    top = max(scores.values(), default=1.0)
    gains = {key: (score / top) ** 0.5 for key, score in scores.items()}
    parts = [_part(stretch, gains) for stretch in whole_stretches(headlines, set(gains), language)]
    options = [(_merit([part], len(part.stretch.places) / len(headlines), language), [part]) for part in parts]
    options.sort(key=lambda option: -option[0])
    for (_, [one]), (_, [other]) in combinations(options[:_STRETCHES_PAIRED], 2):
        shared = one.stretch.places.keys() & other.stretch.places.keys()
        if len(shared) > 1 and not _overlap(one.keys, other.keys):
            pair = _in_order(one, other, shared, language)
            options.append((_merit(pair, len(shared) / len(headlines), language), pair))
    options.sort(key=lambda option: -option[0])
    found: list[str] = []
    said: set[str] = set()
    for _, option in options[:_OPTIONS_TRIED]:
        keys = [key for part in option for key in part.keys if key in gains]
        if len(found) < _ALTERNATIVES and _says_enough(option, len(headlines)) and not said.issuperset(keys):
            label = " ".join([_spelling(part.stretch, headlines) for part in option])
            if len(label) <= _TASTES[language].most_characters:
                found.append(label)
                said.update(keys)
    return found


def _part(stretch: Stretch, gains: dict[str, float]) -> _Part:
    words, _, sizes, cohesion, *_ = stretch
    gain = sum([gains.get(word.key, 0.0) * min(1, 2 * size) for word, size in zip(words, sizes, strict=True)])
    size = max(1.0, sum(sizes) - 0.5 * cohesion**2)
    return _Part(stretch, [word.key for word in words], gain, size, all(word.kind in (NAME, MARK) for word in words))


def _merit(parts: list[_Part], support: float, language: Language) -> float:
    taste, last = _TASTES[language], parts[-1].stretch
    size = sum([part.size for part in parts])
    merit = sum([part.gain for part in parts]) - size * (taste.word_cost + _LENGTH_COST * size)
    merit += taste.ending_gain * last.closes * (1 if last.words[-1].kind == NOUN or language == "zh" else 0.4)
    if len(parts) > 1:
        merit -= taste.pair_cost + _STRAY_WORD_COST * (1 - last.opens) * (len(last.words) == 1)
    return merit - _ONLY_NAMES_COST * all(part.only_names for part in parts) + _SUPPORT_GAIN * math.log(support)


def _in_order(one: _Part, other: _Part, shared: set[int], language: Language) -> list[_Part]:
    if language == "ko" and one.only_names != other.only_names:  # the subject leads and the event closes
        return [one, other] if one.only_names else [other, one]
    first = sum([one.stretch.places[which] < other.stretch.places[which] for which in shared])
    return [one, other] if 2 * first >= len(shared) else [other, one]


def _says_enough(parts: list[_Part], headlines: int) -> bool:
    """Of a few headlines, any one says more than two stray words that they share."""
    is_few = headlines < (_FEW_HEADLINES if len(parts) > 1 else _FEW_HEADLINES // 2)
    return sum([part.stretch.sizes.count(1) for part in parts]) >= (3 if is_few else 2)


def _overlap(one: list[str], other: list[str]) -> bool:
    return any(a == b or (not a.isascii() and (a in b or b in a)) for a in one for b in other)


def _spelling(stretch: Stretch, headlines: Sequence[Headline]) -> str:
    length = len(stretch.words)
    spellings = Counter([written(headlines[which].words[at : at + length]) for which, at in stretch.places.items()])
    return balanced(spellings.most_common(1)[0][0])
