"""A label as a person would write it: a name and what happened, in words that recur in a node's headlines."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from issuetree.describe.label_parts import MANY_HEADLINES, Part, label_parts, spelling
from issuetree.describe.label_words import Headline
from issuetree.describe.roles import MODIFIER, POST
from issuetree.text.language import Language
from issuetree.text.word import FUNCTION, NAME, NOMINAL, NOUN, NUMBER, VERB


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
_EASY_LENGTH = 4  # Korean words
_EXTRA_WORD_COST = 0.2
_ENDINGS = {NOUN: 1.0, NAME: 0.4, NUMBER: 0.4}
_ACTION_GAIN = 0.08
_HAPPENING_GAIN = 0.45
_NAME_GAIN = 0.2  # for saying to whom it happened
_NATURAL_PAIR_COST = 0.15  # of joining a subject and what happened to it
_ONLY_NAMES_COST = 0.35
_LOOSE_END_COST = 0.4  # for a modifier with nothing after it, or a post with no deed
_STRAY_WORD_COST = 0.25  # for a word taken from the end of a longer phrase
_TWO_CLAUSES_COST = 0.5
_RESTATED_GAIN = 0.9
_SUPPORT_GAIN = 0.1  # times the logarithm of the share of headlines that have the label
_PLAIN_GAIN = 1.5  # from which a subject and what happened say enough by themselves
_LEAST_MERIT = 0.4
_MOST_BEHIND = 0.5  # the best phrase of a few headlines; past that, a headline says more

_STRETCHES_PAIRED = 12
_SUBJECTS = 5  # stretches that are tried with every happening
_NAMES = 3  # that are tried with every paired stretch
_OPTIONS_TRIED = 12
_ALTERNATIVES = 3
_FEW_HEADLINES = 12
_CORNER_SHARE = 0.07
_COMMON_SHARE = 0.35

Option = tuple[float, list[Part]]  # with its merit


def labels(headlines: Sequence[Headline], scores: dict[str, float], language: Language) -> list[str]:
    """The best labels, each with a word that those before lack. None if the headlines have too little in common."""
    parts = label_parts(headlines, scores, language)
    options = _options(parts, headlines, language)[:_OPTIONS_TRIED]
    if not options:
        return []
    least = options[0][0] - _MOST_BEHIND if len(headlines) < _FEW_HEADLINES else _LEAST_MERIT
    good = [option for merit, option in options if merit >= least and _says_enough(option, len(headlines))]
    found: list[str] = []
    is_mixed = _is_miscellany(options[0][1], parts, len(headlines)) if good else len(headlines) >= _FEW_HEADLINES
    if is_mixed and len(themes := _themes(parts)) > 1:
        found.append(_TASTES[language].comma.join([spelling(part, headlines, language) for part in themes]))
    said: set[str] = set()
    for option in good:
        keys = [key for part in option for key in part.keys if key in scores]
        if len(found) < _ALTERNATIVES and not said.issuperset(keys):
            label = _joiner(option, language).join([spelling(part, headlines, language) for part in option])
            if len(label) <= _TASTES[language].most_characters:
                found.append(label)
                said.update(keys)
    return [label[0].upper() + label[1:] if label.split()[0].islower() else label for label in found]


def _joiner(parts: list[Part], language: Language) -> str:
    if all((part.only_names or part.is_actor) and part.last_role != POST for part in parts):
        return _TASTES[language].comma
    if language == "ko" and len(parts) == 2 and parts[0].is_actor and parts[1].is_action:
        return ", " if parts[1].stretch.words[0].kind == NAME else " "  # who did it, then to whom
    return "" if language == "zh" and (parts[-1].happened or parts[-1].stretch.words[0].kind == VERB) else " "


def _options(parts: list[Part], headlines: Sequence[Headline], language: Language) -> list[Option]:
    """Single stretches and the likely groups of them, best first."""
    options = [(_merit([part], len(part.stretch.places) / len(headlines), language), [part]) for part in parts]
    options.sort(key=lambda option: -option[0])
    ranked = [part for _, [part] in options]
    paired = min(_STRETCHES_PAIRED, 4 + len(headlines))
    best, rest = ranked[:paired], ranked[paired:]
    happenings = [part for part in rest if part.happened and len(part.keys) == 1]
    names = [part for part in rest if part.only_names][:_NAMES]
    pairs = [*combinations(best, 2), *product(best[:_SUBJECTS] + names, happenings), *product(names, best)]
    options += _joined(pairs, headlines, language)
    options.sort(key=lambda option: -option[0])
    if language == "ko" and options and len(pair := options[0][1]) == 2 and not pair[-1].is_action:
        options += _joined([(*pair, part) for part in best if part.is_action], headlines, language)
        options.sort(key=lambda option: -option[0])
    return options


def _joined(groups: Iterable[Sequence[Part]], headlines: Sequence[Headline], language: Language) -> Iterator[Option]:
    """The groups that headlines do put together, in the order that a label would have them."""
    for group in groups:
        shared = set(group[0].stretch.places).intersection(*[part.stretch.places for part in group[1:]])
        if len(shared) > 1 and not any(_overlap(one.keys, other.keys) for one, other in combinations(group, 2)):
            parts = sorted(group, key=lambda part: sum([part.stretch.places[which] for which in shared]))
            if not _are_one_stretch(parts[0], parts[1], shared, headlines, language):
                parted = _share_parted(parts[0], parts[1], shared, headlines)
                if language == "ko":  # the subject leads and the event closes
                    parts.sort(key=lambda part: part.is_action - (part.only_names or part.has_subject) - part.is_actor)
                elif any(part.happened and len(part.keys) == 1 for part in parts):
                    parts.sort(key=lambda part: part.happened > 0)
                elif language == "en" and parts[0].stretch.words[-1].kind == NOUN:  # not "chief Acme"
                    parts.sort(key=lambda part: not part.only_names)
                yield _merit(parts, len(shared) / len(headlines), language) - _TWO_CLAUSES_COST * parted, parts


def _are_one_stretch(
    first: Part, second: Part, shared: set[int], headlines: Sequence[Headline], language: Language
) -> bool:
    """Whether the headlines mostly write them together, but for a word that it would be odd to drop."""
    together = 0
    for which in shared:
        start, end = first.stretch.places[which] + len(first.keys), second.stretch.places[which]
        gap = headlines[which].words[start:end]
        together += start == end or (language == "zh" and len(gap) == 1 and gap[0].kind in (NUMBER, FUNCTION))
    return 2 * together > len(shared)


def _share_parted(first: Part, second: Part, shared: set[int], headlines: Sequence[Headline]) -> float:
    """How often an ellipsis parts two phrases, which then tend to tell of different things. A name goes with any."""
    if any(part.only_names or len(part.keys) == 1 for part in (first, second)):
        return 0.0
    between = [headlines[at].words[first.stretch.places[at] : second.stretch.places[at]] for at in shared]
    return sum([any(word.text in "…⋯." for word in words) for words in between]) / len(shared)


def _merit(parts: list[Part], support: float, language: Language) -> float:
    size = sum([part.size for part in parts])
    merit = sum([part.gain for part in parts]) - size * (_TASTES[language].word_cost + _LENGTH_COST * size)
    if language == "ko":
        words = sum([size > 0 for part in parts for size in part.stretch.sizes])
        merit -= _EXTRA_WORD_COST * max(0, words - _EASY_LENGTH)
    happened = max([part.happened for part in (parts if language == "zh" else parts[-1:])])
    if all(part.only_names for part in parts):
        merit -= _ONLY_NAMES_COST
    else:
        merit += _HAPPENING_GAIN * happened + _NAME_GAIN * (0.3 + happened) * max([part.named for part in parts])
    merit += _RESTATED_GAIN * max([part.restated for part in parts]) + _SUPPORT_GAIN * math.log(support)
    return merit + _ending_merit(parts, language) - _joining_cost(parts, language)


def _ending_merit(parts: list[Part], language: Language) -> float:
    last = parts[-1]
    kind, closes = last.stretch.words[-1].kind, last.stretch.closes
    if last.happened:
        fitness = max(closes, (closes + last.happened) / 2 if language == "ko" else last.happened)
    else:
        fitness = 0.0 if last.is_actor else closes * (1 if language == "zh" else _ENDINGS.get(kind, 0.0))
    merit = _TASTES[language].ending_gain * fitness + _ACTION_GAIN * last.is_action
    if language == "en":
        merit -= _STRAY_WORD_COST * ((parts[0].stretch.words[0].kind == VERB) + (kind == VERB and not last.happened))
    return merit - _LOOSE_END_COST * (last.last_role == POST or any(part.last_role == MODIFIER for part in parts))


def _joining_cost(parts: list[Part], language: Language) -> float:
    if len(parts) == 1:
        return 0.0
    last = parts[-1]
    is_stray = (1 - last.stretch.opens) * (len(last.keys) == 1) + (last.stretch.words[0].kind == NUMBER) / 2
    if last.happened and len(last.keys) == 1 and language != "ko" and parts[0].has_subject:
        return _NATURAL_PAIR_COST
    return _TASTES[language].pair_cost * (len(parts) - 1) + _STRAY_WORD_COST * is_stray


def _is_miscellany(best: list[Part], parts: list[Part], headlines: int) -> bool:
    """Whether a large node has no one subject, so that any phrase would name only a corner of it."""
    if headlines < MANY_HEADLINES or max([part.restated for part in best]) > _COMMON_SHARE / 2:
        return False
    if best[-1].happened == 1 and best[-1].has_subject:
        return False
    having = set.intersection(*[set(part.stretch.places) for part in best])
    commonest = max([len(part.stretch.places) for part in parts])
    return len(having) < _CORNER_SHARE * headlines and commonest < _COMMON_SHARE * headlines


def _themes(parts: list[Part]) -> list[Part]:
    """The three best nouns or names, in alphabetical order, which doesn't change when they swap ranks."""
    themes: list[Part] = []
    for part in sorted(parts, key=lambda part: -part.gain / part.size):
        is_noun = part.stretch.sizes.count(1) == 1 and all(word.kind in NOMINAL for word in part.stretch.words)
        is_new = not any(a in b or b in a for theme in themes for a, b in product(part.keys, theme.keys))
        if is_noun and is_new and part.last_role != MODIFIER:
            themes.append(part)
        if len(themes) == 3:
            break
    return sorted(themes, key=lambda theme: theme.keys)


def _says_enough(parts: list[Part], headlines: int) -> bool:
    """Of a few headlines, any one says more than a name, or two stray words that they share."""
    if parts[-1].last_role == MODIFIER:
        return False
    ideas = sum([part.stretch.sizes.count(1) for part in parts])
    is_plain = parts[-1].happened == 1 and sum([part.gain for part in parts]) > _PLAIN_GAIN
    if headlines >= _FEW_HEADLINES or is_plain:
        return ideas >= 2
    if all(part.only_names for part in parts):
        return False
    last = parts[-1].stretch
    is_shared = 2 * min([len(part.stretch.places) for part in parts]) >= headlines
    return (ideas >= 3 and (is_shared or last.closes > 0.7)) or (
        ideas == 2 and is_shared and len(parts) == 1 and parts[0].named > 0
    )


def _overlap(one: list[str], other: list[str]) -> bool:
    return any(a == b or (not a.isascii() and (a in b or b in a)) for a in one for b in other)
