"""A label as a person would write it: one or two stretches of words that recur in a node's headlines."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from issuetree.describe.headlines import balanced
from issuetree.describe.label_words import Headline, folded
from issuetree.describe.stretches import Stretch, whole_stretches
from issuetree.text.language import Language
from issuetree.text.vocabulary import korean_actions
from issuetree.text.word import FUNCTION, MARK, NAME, NOMINAL, NOUN, NUMBER, VERB, Memo, written


class _Taste(NamedTuple):
    """What a label's words must make up for, where the best word gains 1."""

    most_characters: int
    word_cost: float
    pair_cost: float  # of joining two stretches
    ending_gain: float  # for stopping where the headlines' phrases stop
    comma: str


_TASTES: dict[Language, _Taste] = {
    "ko": _Taste(24, 0.22, 0.15, 0.35, "·"),
    "zh": _Taste(20, 0.16, 0.45, 0.5, "、"),
    "en": _Taste(48, 0.2, 0.35, 0.35, ", "),
    "other": _Taste(48, 0.2, 0.35, 0.35, ", "),
}
_LENGTH_COST = 0.045  # times the square of the length
_ENDINGS = {NOUN: 1.0, NAME: 0.4, NUMBER: 0.4}
_ACTION_GAIN = 0.08
_ONLY_NAMES_COST = 0.25
_STRAY_WORD_COST = 0.25  # for a word taken from the end of a longer phrase
_RESTATED_GAIN = 0.9
_SUPPORT_GAIN = 0.1  # times the logarithm of the share of headlines that have the label

_STRETCHES_PAIRED = 16
_OPTIONS_TRIED = 12
_ALTERNATIVES = 3
_FEW_HEADLINES = 12
_MANY_HEADLINES = 40
_CORNER_SHARE = 0.07
_COMMON_SHARE = 0.35


class _Part(NamedTuple):
    stretch: Stretch
    keys: list[str]
    gain: float
    restated: float  # the share of leads that have two of its words just so
    size: float
    only_names: bool
    is_action: bool
    is_actor: bool  # it mostly opens its headlines
    has_subject: bool  # the best word of all


def labels(headlines: Sequence[Headline], scores: dict[str, float], language: Language) -> list[str]:
    """The best labels, each with a word that those before lack. None if the headlines have too little in common."""
    top = max(scores.values(), default=1.0)
    gains = {key: (score / top) ** 0.5 for key, score in scores.items()}
    leads = [headline.lead for headline in headlines[::3] if headline.lead] if len(headlines) >= _MANY_HEADLINES else []
    in_leads: Memo[str, float] = Memo(lambda term: _share_having(folded(term, language), leads))
    parts = [_part(stretch, gains, in_leads) for stretch in whole_stretches(headlines, set(gains), language)]
    options = [(_merit([part], len(part.stretch.places) / len(headlines), language), [part]) for part in parts]
    options.sort(key=lambda option: -option[0])
    best = [part for _, [part] in options[: min(_STRETCHES_PAIRED, 4 + len(headlines))]]
    options += _joined(combinations(best, 2), headlines, language)
    options.sort(key=lambda option: -option[0])
    if language == "ko" and options and len(pair := options[0][1]) == 2 and not pair[-1].is_action:
        options += _joined([(*pair, part) for part in best if part.is_action], headlines, language)
        options.sort(key=lambda option: -option[0])
    found: list[str] = []
    if options and _is_miscellany(options[0][1], parts, len(headlines)):
        found.append(_TASTES[language].comma.join([_spelling(part.stretch, headlines) for part in _themes(parts)]))
    said: set[str] = set()
    for _, option in options[:_OPTIONS_TRIED]:
        keys = [key for part in option for key in part.keys if key in gains]
        if len(found) < _ALTERNATIVES and _says_enough(option, len(headlines)) and not said.issuperset(keys):
            label = " ".join([_spelling(part.stretch, headlines) for part in option])
            if len(label) <= _TASTES[language].most_characters:
                found.append(label)
                said.update(keys)
    return found


def _share_having(term: str, leads: list[str]) -> float:
    return sum([term in lead for lead in leads]) / max(len(leads), 1)


def _part(stretch: Stretch, gains: dict[str, float], in_leads: Memo[str, float]) -> _Part:
    words, _, sizes, cohesion, *_ = stretch
    gain = sum([gains.get(word.key, 0.0) * min(1, 2 * size) for word, size in zip(words, sizes, strict=True)])
    terms = [written(words[at : at + 2]) for at in range(len(words) - 1) if sizes[at] == sizes[at + 1] == 1]
    restated = max([in_leads[term] for term in terms], default=0.0)
    size = max(1.0, sum(sizes) - 0.5 * cohesion**2)
    only_names = all(word.kind in (NAME, MARK) for word in words)
    is_action = words[-1].kind == NOUN and words[-1].key[-2:] in korean_actions()
    keys = [word.key for word in words]
    is_actor = len(words) == 1 and 2 * list(stretch.places.values()).count(0) > len(stretch.places)
    return _Part(
        stretch, keys, gain, restated, size, only_names, is_action, is_actor, any(gains.get(key) == 1 for key in keys)
    )


def _joined(
    groups: Iterable[Sequence[_Part]], headlines: Sequence[Headline], language: Language
) -> Iterator[tuple[float, list[_Part]]]:
    """The groups that headlines do put together, in the headlines' order, each with its merit."""
    for group in groups:
        shared = set(group[0].stretch.places).intersection(*[part.stretch.places for part in group[1:]])
        if len(shared) > 1 and not any(_overlap(one.keys, other.keys) for one, other in combinations(group, 2)):
            parts = sorted(group, key=lambda part: sum([part.stretch.places[which] for which in shared]))
            if not _are_one_stretch(parts[0], parts[1], shared, headlines, language):
                if language == "ko":  # the subject leads and the event closes
                    parts.sort(key=lambda part: part.is_action - (part.only_names or part.has_subject) - part.is_actor)
                elif language == "en" and parts[0].stretch.words[-1].kind == NOUN:  # not "ship Gannet Bridge"
                    parts.sort(key=lambda part: not part.only_names)
                yield _merit(parts, len(shared) / len(headlines), language), parts


def _are_one_stretch(
    first: _Part, second: _Part, shared: set[int], headlines: Sequence[Headline], language: Language
) -> bool:
    """Whether the headlines mostly write them together, but for a word that it would be odd to drop."""
    together = 0
    for which in shared:
        start, end = first.stretch.places[which] + len(first.keys), second.stretch.places[which]
        gap = headlines[which].words[start:end]
        together += start == end or (language == "zh" and len(gap) == 1 and gap[0].kind in (NUMBER, FUNCTION))
    return 2 * together > len(shared)


def _merit(parts: list[_Part], support: float, language: Language) -> float:
    taste, last = _TASTES[language], parts[-1].stretch
    size = sum([part.size for part in parts])
    merit = sum([part.gain for part in parts]) - size * (taste.word_cost + _LENGTH_COST * size)
    if not parts[-1].is_actor:
        merit += taste.ending_gain * last.closes * (1 if language == "zh" else _ENDINGS.get(last.words[-1].kind, 0.0))
    if language == "en":
        merit -= _STRAY_WORD_COST * ((parts[0].stretch.words[0].kind == VERB) + (last.words[-1].kind == VERB))
    merit += _ACTION_GAIN * parts[-1].is_action + _RESTATED_GAIN * max([part.restated for part in parts])
    if len(parts) > 1:
        merit -= taste.pair_cost * (len(parts) - 1) + _STRAY_WORD_COST * (1 - last.opens) * (len(last.words) == 1)
    return merit - _ONLY_NAMES_COST * all(part.only_names for part in parts) + _SUPPORT_GAIN * math.log(support)


def _is_miscellany(best: list[_Part], parts: list[_Part], headlines: int) -> bool:
    """Whether a large node has no one subject, so that any phrase would name only a corner of it."""
    if headlines < _MANY_HEADLINES or max([part.restated for part in best]) > _COMMON_SHARE / 2:
        return False
    having = set.intersection(*[set(part.stretch.places) for part in best])
    commonest = max([len(part.stretch.places) for part in parts])
    return len(having) < _CORNER_SHARE * headlines and commonest < _COMMON_SHARE * headlines and len(_themes(parts)) > 1


def _themes(parts: list[_Part]) -> list[_Part]:
    """The three best nouns or names, in alphabetical order, which doesn't change when they swap ranks."""
    themes: list[_Part] = []
    for part in sorted(parts, key=lambda part: -part.gain / part.size):
        is_noun = part.stretch.sizes.count(1) == 1 and all(word.kind in NOMINAL for word in part.stretch.words)
        if len(themes) < 3 and is_noun and not any(_overlap(part.keys, theme.keys) for theme in themes):
            themes.append(part)
    return sorted(themes, key=lambda theme: theme.keys)


def _says_enough(parts: list[_Part], headlines: int) -> bool:
    """Of a few headlines, any one says more than two stray words that they share."""
    ideas = sum([part.stretch.sizes.count(1) for part in parts])
    if headlines >= _FEW_HEADLINES:
        return ideas >= 2
    last = parts[-1].stretch
    is_shared = 2 * min([len(part.stretch.places) for part in parts]) >= headlines
    return (ideas >= 3 and (is_shared or last.closes > 0.7)) or (ideas == 2 and is_shared and len(parts) == 1)


def _overlap(one: list[str], other: list[str]) -> bool:
    return any(a == b or (not a.isascii() and (a in b or b in a)) for a in one for b in other)


def _spelling(stretch: Stretch, headlines: Sequence[Headline]) -> str:
    length = len(stretch.words)
    spellings = Counter([written(headlines[which].words[at : at + length]) for which, at in stretch.places.items()])
    return balanced(spellings.most_common(1)[0][0])
