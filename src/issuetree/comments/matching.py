"""Find listed words in undisguised text, and tell them from ordinary words that look alike."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from issuetree.comments import ordinary, respelling
from issuetree.comments.jamo import code_points, is_syllable
from issuetree.comments.undisguise import BREAK, Letters, Undisguiser
from issuetree.comments.wordlist import Entry, Tier
from issuetree.errors import InputError

HIDDEN = ord("_")  # what the model sees of a harmless word

# Bit lengths of counts in `ordinary`.
_KNOWN, _COMMON = 6, 10
_ENDINGS = code_points("이은는을를아야들도같짓놈년새임인한하네냐가라의만련")
_LAUGHTER = code_points("ㅋㅎ")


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
class _Candidates:
    starts: NDArray[np.intp]
    words: NDArray[np.intp]
    costs: NDArray[np.intp]

    def __getitem__(self, kept: NDArray[np.bool_]) -> "_Candidates":
        return _Candidates(self.starts[kept], self.words[kept], self.costs[kept])


class _Edge:
    """How the letter at one end of each candidate relates to its neighbour outside. `at` is the first of the two."""

    def __init__(self, letters: Letters, at: NDArray[np.intp], firm: NDArray[np.bool_], *, is_right: bool) -> None:
        a, b = letters.codes[at], letters.codes[at + 1]
        outside = b if is_right else a
        self.gap = (letters.marks[at] > 0) | (outside == ord(BREAK)) | np.isin(outside, _LAUGHTER)
        self.open = self.gap | firm[at + is_right] | (is_right & np.isin(b, _ENDINGS))
        self.numbered = _within(a, "0", "9") & ~self.gap & _within(b, "0", "9")
        same_kind = _within(a, "ㄱ", "ㅎ") & _within(b, "ㄱ", "ㅎ") | _within(a, "0", "9")
        if not is_right:
            same_kind |= _within(a, "a", "z") & _within(b, "a", "z")
        frequency = ordinary.frequency(a, b, opening=is_right)
        self.tight = ~self.open & (same_kind | (frequency >= _COMMON))  # the two make a common word
        self.loose = ~self.open & (same_kind | (frequency >= _KNOWN))


def _within(codes: NDArray[np.uint32], first: str, last: str) -> NDArray[np.bool_]:
    return (codes >= ord(first)) & (codes <= ord(last))


class Reader:
    """Undisguises comments and finds the words of one list in them. Later entries replace earlier ones."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        entries = list(entries)
        romanised = {e.spelling: e.reading for e in entries if e.reading and e.spelling.isascii()}
        entries = [entry for entry in entries if entry.from_user or entry.spelling not in romanised]
        flagged = (entry.spelling for entry in entries if entry.tier < Tier.HARMLESS)
        self.undisguise = Undisguiser(flagged, romanised)

        spelled = self.undisguise([entry.spelling for entry in entries])
        texts = spelled.texts()
        for entry, text in zip(entries, texts, strict=True):
            if not text:
                raise InputError(f"the word {entry.spelling!r} has no letters or digits")
        allowed = {entry.spelling for entry in entries if entry.tier == Tier.ALLOWED}
        chosen = sorted({text: number for number, text in enumerate(texts)}.values())
        self._entries = [
            replace(entry, tier=Tier.ALLOWED) if entry.reading in allowed else entry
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
        letters = self.undisguise(texts)
        found = self._candidates(letters.codes)
        genuine, accidental = self._judge(letters, found)
        reading = Reading(letters, np.zeros(len(letters.codes), np.uint8), [])
        self._apply(reading, found[genuine], found[accidental])
        return reading

    def _candidates(self, codes: NDArray[np.uint32]) -> _Candidates:
        """Every place where a word is spelled within its budget."""
        present = np.flatnonzero(np.bincount(codes)).astype(np.uint32)
        rows = np.zeros(present[-1] + 1, np.intp)
        rows[present] = np.arange(len(present))
        letters = rows[codes]
        distances = respelling.distances(present, self._alphabet)

        # Words that each distinct letter may open, then those of them that the next letter continues, and so on.
        may_open = distances[:, self._spellings[self._offsets]] <= np.minimum(self._budgets, respelling.FAR)
        opened = np.nonzero(may_open)[1]
        per_letter = may_open.sum(axis=1)
        counts = per_letter[letters]
        starts = np.repeat(np.arange(len(codes)), counts)
        shifts = (np.cumsum(per_letter) - per_letter)[letters] - (np.cumsum(counts) - counts)
        words = opened[np.arange(len(starts)) + shifts[starts]]
        alive = _Candidates(starts, words, np.zeros(len(starts), np.intp))
        complete = []
        for step in range(self._lengths.max()):
            alive.costs += distances[letters[alive.starts + step], self._spellings[self._offsets[alive.words] + step]]
            alive = alive[alive.costs <= self._budgets[alive.words]]
            ended = self._lengths[alive.words] == step + 1
            complete.append(alive[ended])
            alive = alive[~ended]
            if not len(alive.starts):
                break
        return _Candidates(*(np.concatenate([getattr(c, name) for c in complete]) for name in _Candidates.__slots__))

    def _judge(self, letters: Letters, found: _Candidates) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Which candidates are the word, and which only spell it by accident."""
        lengths, tiers = self._lengths[found.words], self._tiers[found.words]
        owner = np.repeat(np.arange(len(lengths)), lengths)
        step = np.arange(len(owner)) - (np.cumsum(lengths) - lengths)[owner]
        at, listed = found.starts[owner] + step, self._offsets[found.words][owner] + step
        codes, joint = letters.codes[at], step > 0

        def count(flags: NDArray[np.bool_]) -> NDArray[np.intp]:
            return np.bincount(owner[flags], minlength=len(lengths))

        changed, is_lone = codes != self._alphabet[self._spellings[listed]], _within(codes, "ㄱ", "ㅣ")
        lone, exact = count(is_lone), found.costs == 0
        spaces, gaps = count(joint & letters.spaced[at - 1]), count(joint & (letters.marks[at - 1] > 0))
        apart = count(joint & letters.spaced[at - 1] & ~self._spaced[listed - 1]) > 0
        spelled_out = (spaces == lengths - 1) & (lengths > 2)
        unseen_pair = ordinary.frequency(letters.codes[at - 1], codes) == 0
        no_word = count(joint & (changed | np.roll(changed, 1)) & unseen_pair) > 0
        rare = count(changed & ~ordinary.is_rare(codes)) == 0
        alias = self._is_alias[found.words]

        firm = np.zeros(len(letters.codes), np.bool_)
        firm[at[((tiers < Tier.HARMLESS) & ((exact & (gaps == 0)) | (lone == lengths)))[owner]]] = True
        left = _Edge(letters, found.starts - 1, firm, is_right=False)
        right = _Edge(letters, found.starts + lengths - 1, firm, is_right=True)
        unbound, whole = ~left.loose & ~right.loose, left.open & right.open

        cases = [
            (tiers >= Tier.HARMLESS, (~apart | spelled_out) & (exact | (no_word & rare))),
            (
                lone == lengths,
                ~left.tight & ~right.tight & (exact | (lengths > 2)) & (~apart | (spaces == lengths - 1)),
            ),
            (lone > 0, unbound & (~apart | whole) & (exact | (count(changed) == lone) | rare)),
            (exact & apart, spelled_out | (unbound & (~alias | whole))),
            (exact & ((gaps > 0) | alias), ~(left.loose & right.loose)),
            (exact, ~(left.tight & right.tight) & ~left.numbered),
            (gaps > 0, no_word & rare & whole),
            (rare, no_word & (unbound | left.open | (found.costs <= lengths))),
            (found.costs <= lengths, no_word & (whole | (unbound & (found.costs < lengths)))),
        ]
        genuine = np.select(*zip(*cases, strict=True), no_word & whole & (lengths > 2) & (found.costs <= lengths + 1))
        return genuine, ~genuine & exact & ~alias & (tiers == Tier.ABUSIVE)

    def _apply(self, reading: Reading, found: _Candidates, accidents: _Candidates) -> None:
        codes, marks, spaced = reading.letters.codes, reading.letters.marks, reading.letters.spaced
        tiers, lengths = self._tiers[found.words], self._lengths[found.words]
        harmless = np.zeros(len(codes), np.bool_)
        hidden = []
        for start, word in zip(*(a[tiers >= Tier.HARMLESS].tolist() for a in (found.starts, found.words)), strict=True):
            span = slice(start, start + self._lengths[word])
            harmless[span] = True
            if self._tiers[word] == Tier.ALLOWED:
                hidden.append(span)
        for start, word in zip(accidents.starts.tolist(), accidents.words.tolist(), strict=True):
            hidden.append(slice(start, start + self._lengths[word]))

        # Of words that overlap, the gravest wins, then the best spelled, then the longest.
        order = np.lexsort((-lengths, found.costs, -tiers))
        order = order[tiers[order] < Tier.HARMLESS]
        for start, word, cost in zip(
            *(a[order].tolist() for a in (found.starts, found.words, found.costs)), strict=True
        ):
            entry, spelling = self._entries[word], self._readings[word]
            end = start + len(spelling)
            span = slice(start, end)
            if harmless[span].any():
                if harmless[span].all() and not (entry.from_user and cost == 0):
                    hidden.append(span)
                    continue
                if cost or spaced[start : end - 1].any():
                    continue
            taken = np.count_nonzero(reading.tiers[span])
            if taken == len(spelling) or (taken and cost):
                continue
            codes[span] = spelling
            marks[start : end - 1] = 0
            reading.tiers[span] = np.maximum(reading.tiers[span], entry.tier)
            reading.matches.append(Match(start, end, entry))
        for span in hidden:
            codes[span][reading.tiers[span] == 0] = HIDDEN


def _budget(entry: Entry, spelling: str) -> int:
    """The most that a respelling of the word may cost."""
    if entry.reading or len(spelling) < 2 or not all(map(is_syllable, spelling)):
        return 0
    return respelling.LONE_JAMO * len(spelling)
