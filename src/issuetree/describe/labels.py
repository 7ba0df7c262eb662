"""A label as a person would write it: the few words that a node's headlines share, in the headlines' own order."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from issuetree.text.language import Language
from issuetree.text.vocabulary import RAREST, rarities
from issuetree.text.word import ADJECTIVE, MARK, NAME, NOMINAL, NOUN, NUMBER, PARTICIPLE, VERB, Word, written

# Characters: a label stops growing at the first, and never passes the second.
_LENGTHS: dict[Language, tuple[int, int]] = {"ko": (11, 22), "zh": (9, 18), "en": (22, 44), "other": (22, 44)}
_FITNESS: dict[Language, dict[str, float]] = {
    "ko": {NAME: 1.0, NOUN: 1.0, NUMBER: 0.5},
    "zh": {NAME: 1.0, NOUN: 1.0, VERB: 0.85, ADJECTIVE: 0.4, NUMBER: 0.2},
    "en": {NAME: 1.0, NOUN: 1.0, VERB: 0.6, PARTICIPLE: 0.6, ADJECTIVE: 0.5},
    "other": {NAME: 1.0, NOUN: 0.8},
}
_CANDIDATES = 16
_LONGEST_HEADLINE = 40  # words

Unit = tuple[str, ...]  # the keys of words that belong together, such as a name


class Headlines:
    """Distinct headlines in one language, and the share of them that has each word."""

    def __init__(self, words: Sequence[list[Word]], weights: Sequence[float], language: Language) -> None:
        self.language = language
        self.words = [headline[:_LONGEST_HEADLINE] for headline in words]
        self.weights = [weight / sum(weights) for weight in weights]
        self.keys = [[word.key for word in headline] for headline in self.words]
        self.holders: dict[str, list[int]] = {}
        self.fitness: dict[str, float] = {}
        for which, headline in enumerate(self.words):
            for key, fitness in _label_words(headline, language).items():
                self.holders.setdefault(key, []).append(which)
                self.fitness[key] = self.fitness.get(key, 0.0) + fitness

    def share(self, key: str) -> float:
        return sum([self.weights[which] for which in self.holders.get(key, ())])

    def start_of(self, unit: Unit, which: int) -> int | None:
        keys = self.keys[which]
        return next(
            (at for at, key in enumerate(keys) if key == unit[0] and (*keys[at : at + len(unit)],) == unit), None
        )


def word_scores(own: Headlines, leads: Sequence[str], others: Headlines | None) -> dict[str, float]:
    """The words fit for a label, best first: shared by its headlines and leads, and rare in its siblings' headlines."""
    rarity = rarities(own.language)
    scores, shares = {}, {}
    for key, holders in own.holders.items():
        if len(holders) > 1:
            shares[key] = own.share(key)
            telling = 0.25 + 0.75 * min(1.0, rarity.get(key, RAREST) / 4.5)
            scores[key] = shares[key] * own.fitness[key] / len(holders) * telling
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:_CANDIDATES]
    for key in best:
        if leads:
            in_leads = sum([key in lead for lead in leads]) / len(leads)
            scores[key] *= (0.5 + 0.5 * min(in_leads / shares[key], 4.0)) ** 0.8
        if others and not (key == best[0] and shares[key] >= 0.5):  # the subject stays, whoever shares it
            scores[key] *= shares[key] / (shares[key] + others.share(key))
    return {key: scores[key] for key in sorted(best, key=scores.__getitem__, reverse=True)}


def labels(own: Headlines, scores: dict[str, float]) -> list[str]:
    """The best label, then a longer one. There is none when the headlines have too little in common."""
    enough, most = _LENGTHS[own.language]
    units: list[Unit] = []
    found: list[str] = []
    label = ""
    company = set(range(len(own.words)))  # the headlines that have every unit so far
    waiting = dict(scores)
    while waiting and len(found) < 2:
        support = {key: _support(own, key, company) if units else 1.0 for key in waiting}
        key = max(waiting, key=lambda key: waiting[key] * support[key])
        strength = waiting.pop(key) * support[key] / max(scores.values())
        if not strength:
            break
        if (
            not found
            and (len(label) >= enough or (strength < 0.25 and sum(map(len, units)) > 1))
            and _says_enough(units)
        ):
            found.append(label)
        unit = _unit_around(own, key, company, {key for unit in units for key in unit})
        longer = _worded(own, [*units, unit])
        if len(longer) > most or any(_overlap(key, used) for used in map("".join, units)):
            continue
        units.append(unit)
        label = longer
        company.intersection_update(own.holders[key])
        waiting = {key: score for key, score in waiting.items() if key not in unit}
        if found:
            break
    return list(dict.fromkeys([*found, label])) if _says_enough(units) else []


def _says_enough(units: list[Unit]) -> bool:
    return len(units) > 1 or (bool(units) and len(units[0]) > 2)


def _label_words(headline: list[Word], language: Language) -> dict[str, float]:
    fitness = _FITNESS[language]
    found = {word.key: fitness[word.kind] for word in headline if word.kind in fitness and len(word.key) > 1}
    if language == "ko":
        for word, after in pairwise(headline):
            if after.text in ("하는", "받는", "된", "한") and not after.gap:  # as in a photo's 답변하는
                found.pop(word.key, None)
    return found


def _support(own: Headlines, key: str, company: set[int]) -> float:
    """How much a word goes with the words chosen so far. A label must not join what no headline does."""
    together = len(company.intersection(own.holders[key]))
    return 0.0 if together < 2 else (together / min(len(company), len(own.holders[key]))) ** 0.5


def _overlap(key: str, used: str) -> bool:
    return not key.isascii() and (key in used or used in key)


def _unit_around(own: Headlines, key: str, company: set[int], used: set[str]) -> Unit:
    """Grow a word into the name or term that it is mostly written in."""
    places = [(which, own.keys[which].index(key)) for which in own.holders[key] if which in company]
    unit: Unit = (key,)
    for step in (-1, 1, -1, 1, -1, 1):
        neighbours: dict[str, list[tuple[int, int]]] = {}
        needed = {}
        for which, start in places:
            words = own.words[which]
            at = start - 1 if step < 0 else start + len(unit)
            if 0 <= at < len(words) and words[at].key not in used:
                needed[words[at].key] = _bond_needed(words[at], words[at - step], step, own.language)
                neighbours.setdefault(words[at].key, []).append((which, min(at, start)))
        for neighbour, its_places in sorted(neighbours.items(), key=lambda item: -len(item[1])):
            if len(its_places) >= max(2, needed[neighbour] * len(places)):
                unit = (neighbour, *unit) if step < 0 else (*unit, neighbour)
                places = its_places
                break
    return unit


def _bond_needed(neighbour: Word, inner: Word, step: int, language: Language) -> float:
    """The share of a word's uses that must have this neighbour for the two to be one unit."""
    if language == "zh":
        if neighbour.kind == MARK or neighbour.key in "的了在和与将就对为是等被已":
            return 2.0
        return 0.55 if len(neighbour.key) == 1 or neighbour.kind == inner.kind == NAME else 0.8
    if neighbour.kind == inner.kind == NAME and language != "ko":
        return 0.35
    if neighbour.kind in NOMINAL or (neighbour.kind == ADJECTIVE and step < 0):
        return 0.5
    return 0.6 if language == "ko" and neighbour.kind == NUMBER else 2.0


def _worded(own: Headlines, units: list[Unit]) -> str:
    """The stretch of a real headline that has all the units and little else; failing that, the units in order."""
    holders = set.intersection(*[set(own.holders[key]) for unit in units for key in unit if key in own.holders])
    orders: Counter[tuple[int, ...]] = Counter()
    stretches: Counter[str] = Counter()
    spellings: list[Counter[str]] = [Counter() for _ in units]
    for which in sorted(holders):
        starts = [own.start_of(unit, which) for unit in units]
        words = own.words[which]
        for start, unit, spelling in zip(starts, units, spellings, strict=True):
            if start is not None:
                spelling[written(words[start : start + len(unit)])] += 1
        if None not in starts:
            order = sorted(range(len(units)), key=starts.__getitem__)
            orders[tuple(order)] += 1
            stretch = words[starts[order[0]] : starts[order[-1]] + len(units[order[-1]])]
            if _reads_well(stretch, sum(map(len, units)), own.language):
                stretches[written(stretch)] += 1
    fitting = [stretch for stretch in stretches if len(stretch) <= _LENGTHS[own.language][1]]
    if fitting:
        return max(fitting, key=lambda stretch: stretches[stretch] / len(stretch) ** 2)
    order = max(orders, key=orders.__getitem__, default=range(len(units)))
    texts = [max(spelling, key=spelling.__getitem__, default="") for spelling in spellings]
    return " ".join(texts[at] for at in order)


def _reads_well(stretch: list[Word], chosen: int, language: Language) -> bool:
    if language == "ko":
        return len(stretch) == chosen
    return len(stretch) <= chosen + 2 and not any(word.kind == MARK for word in stretch)
