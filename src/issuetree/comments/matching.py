"""Find listed words in undisguised text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from issuetree.comments import judging, respelling
from issuetree.comments.jamo import code_points, is_syllable
from issuetree.comments.letters import Letters
from issuetree.comments.undisguise import undisguised
from issuetree.comments.wordlist import Entry, Tier
from issuetree.errors import InputError

HIDDEN = ord("_")  # what the model sees of a harmless word


class Match(NamedTuple):
    start: int  # positions in the batch's letters
    end: int
    entry: Entry


@dataclass(slots=True)
class Reading:
    """A batch of comments as the model sees it: listed words in their usual spelling, and harmless ones hidden."""

    letters: Letters
    tiers: NDArray[np.uint8]  # of the listed word that each letter is part of
    matches: list[Match]


@dataclass(slots=True)
class _Found:
    starts: NDArray[np.intp]
    words: NDArray[np.intp]
    costs: NDArray[np.intp]

    def __getitem__(self, kept: NDArray[np.bool_] | NDArray[np.intp]) -> "_Found":
        return _Found(self.starts[kept], self.words[kept], self.costs[kept])


class Reader:
    """Undisguises comments and finds the words of one list in them. Later entries replace earlier ones."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        entries = list(entries)
        romanised = {e.spelling: e.reading for e in entries if e.reading and e.spelling.isascii()}
        entries = [entry for entry in entries if entry.from_user or entry.spelling not in romanised]
        listed = {entry.spelling for entry in entries if entry.tier < Tier.HARMLESS}
        self._undisguised = partial(undisguised, listed=listed, romanised=romanised)

        spelled = self._undisguised([entry.spelling for entry in entries])
        texts = spelled.texts()
        for entry, text in zip(entries, texts, strict=True):
            if not text:
                raise InputError(f"the word {entry.spelling!r} has no letters or digits")
            if len(text) == 1 and text.isalnum() and not entry.spelling.isalnum():
                raise InputError(f"symbols are ignored, which leaves only {text!r} of the word {entry.spelling!r}")
        changed = {entry.spelling: entry.tier for entry in entries if entry.from_user}  # short forms follow their word
        chosen = sorted({text: number for number, text in enumerate(texts)}.values())
        self._entries = [
            replace(entry, tier=changed[entry.reading]) if entry.reading in changed else entry
            for entry in map(entries.__getitem__, chosen)
        ]
        self._readings = [code_points(entries[number].reading or texts[number]) for number in chosen]
        self._tiers = np.array([entry.tier for entry in self._entries])
        self._is_alias = np.array([entry.reading is not None for entry in self._entries])
        self._lengths = np.array([len(texts[number]) for number in chosen])
        self._offsets = spelled.breaks[chosen] + 1
        self._spaced = spelled.spaced
        self._alphabet, self._spellings = np.unique(spelled.codes, return_inverse=True)
        self._budgets = np.array([_budget(entry, texts[n]) for entry, n in zip(self._entries, chosen, strict=True)])

    def __call__(self, texts: list[str]) -> Reading:
        letters = self._undisguised(texts)
        found = self._candidates(letters.codes)
        genuine, accidental = judging.judge(letters, self._described(found))
        return self._apply(letters, found[genuine], found[accidental])

    def _candidates(self, codes: NDArray[np.uint32]) -> _Found:
        """Every place where a word is spelled within its budget."""
        present = np.flatnonzero(np.bincount(codes)).astype(np.uint32)
        rows = np.zeros(present[-1] + 1, np.intp)
        rows[present] = np.arange(len(present))
        letters = rows[codes]
        distances = respelling.distances(present, self._alphabet)

        # A bit for each word: whether a letter may be its first, and whether its second.
        slack = np.minimum(self._budgets, respelling.FAR)
        first, second = (distances.take(self._spellings[self._offsets + step], axis=1) <= slack for step in (0, 1))
        first, second = (_packed(fits) for fits in (first, second | (self._lengths == 1)))
        both = first.take(letters[:-1], axis=0) & second.take(letters[1:], axis=0)
        blocks = np.flatnonzero(both != 0)
        bits = np.flatnonzero(np.unpackbits(both.ravel()[blocks].view(np.uint8)) != 0)
        starts, words = np.divmod(blocks[bits // 64] * 64 + bits % 64, both.shape[1] * 64)

        alive = _Found(starts, words, np.zeros(len(starts), np.intp))
        complete = []
        for step in range(self._lengths.max()):
            alive.costs += distances[letters[alive.starts + step], self._spellings[self._offsets[alive.words] + step]]
            alive = alive[alive.costs <= self._budgets[alive.words]]
            ended = self._lengths[alive.words] == step + 1
            complete.append(alive[ended])
            alive = alive[~ended]
            if not len(alive.starts):
                break
        return _Found(*(np.concatenate([getattr(c, name) for c in complete]) for name in _Found.__slots__))

    def _described(self, found: _Found) -> judging.Candidates:
        lengths = self._lengths[found.words]
        listed = judging.positions(self._offsets[found.words], lengths)
        tiers, is_alias = self._tiers[found.words], self._is_alias[found.words]
        expected = self._alphabet[self._spellings[listed]]
        return judging.Candidates(
            found.starts, lengths, found.costs, tiers, is_alias, expected, self._spaced[listed - 1]
        )

    def _apply(self, letters: Letters, found: _Found, accidents: _Found) -> Reading:
        """Respell the listed words in place, and hide the harmless ones."""
        harmless, tiers = bytearray(len(letters.codes)), bytearray(len(letters.codes))
        hidden = [span for span, *_ in self._each(accidents)]
        is_harmless = self._tiers[found.words] >= Tier.HARMLESS
        for span, word, _ in self._each(found[is_harmless]):
            harmless[span] = b"\1" * (span.stop - span.start)
            if self._entries[word].tier == Tier.ALLOWED:
                hidden.append(span)

        found = found[~is_harmless]
        gravest_then_longest = np.lexsort((found.costs, -self._lengths[found.words], -self._tiers[found.words]))
        matches = []
        for span, word, cost in self._each(found[gravest_then_longest]):
            entry = self._entries[word]
            if all(harmless[span]) and not (entry.from_user and cost == 0):
                hidden.append(span)
                continue
            is_doubtful = cost or (any(harmless[span]) and letters.spaced[span.start : span.stop - 1].any())
            if all(tiers[span]) or (is_doubtful and (any(tiers[span]) or any(harmless[span]))):
                continue
            letters.codes[span] = HIDDEN if entry.tier == Tier.ONLY_OFFENSIVE else self._readings[word]
            letters.marks[span.start : span.stop - 1] = 0
            tiers[span] = bytes(max(tier, entry.tier) for tier in tiers[span])
            matches.append(Match(span.start, span.stop, entry))

        reading = Reading(letters, np.frombuffer(tiers, np.uint8), matches)
        for span in hidden:
            letters.codes[span][reading.tiers[span] == 0] = HIDDEN
        return reading

    def _each(self, found: _Found) -> Iterator[tuple[slice, int, int]]:
        spans = map(slice, found.starts.tolist(), (found.starts + self._lengths[found.words]).tolist())
        return zip(spans, found.words.tolist(), found.costs.tolist(), strict=True)


def _packed(flags: NDArray[np.bool_]) -> NDArray[np.uint64]:
    padded = np.ascontiguousarray(np.pad(flags, ((0, 0), (0, -flags.shape[1] % 64))))
    return np.packbits(padded, axis=1).view(np.uint64)


def _budget(entry: Entry, spelling: str) -> int:
    """The most that a respelling of the word may cost."""
    if not all(map(is_syllable, spelling)):
        return 0
    if len(spelling) == 1:
        return respelling.NEAR
    return respelling.LONE_JAMO * (1 if entry.reading else len(spelling))
