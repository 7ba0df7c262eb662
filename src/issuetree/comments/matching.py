"""Find listed words in undisguised text, and tell them from ordinary words that look alike."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from issuetree.comments import ordinary, respelling
from issuetree.comments.jamo import FINALS, FIRST_SYLLABLE, code_points, is_syllable
from issuetree.comments.letters import BREAK, SHAPE_MARKS, Letters
from issuetree.comments.undisguise import undisguised
from issuetree.comments.wordlist import Entry, Tier
from issuetree.errors import InputError

HIDDEN = ord("_")  # what the model sees of a harmless word

# Bit lengths of counts in `ordinary`.
_KNOWN, _COMMON = 6, 10
_ENDINGS = code_points("이은는을를아야들도같짓놈년새임인한하네냐가라의만련")
_TENSE = code_points("ㄲㄸㅃㅆㅉ")
_EMOTICON_VOWELS = code_points("ㅜㅠㅡㅗ")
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

    def __getitem__(self, kept: NDArray[np.bool_] | NDArray[np.intp]) -> "_Candidates":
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


def _is_patched(letters: Letters, at: NDArray[np.intp], expected: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """Letters that lack a jamo just where a symbol was dropped: an unknown shape stood in for it."""
    codes = letters.codes[at]
    before, after = (np.isin(letters.marks[place], SHAPE_MARKS) for place in (at - 1, at))
    was_split = letters.ends[at] - letters.starts[at] > 1
    lacks_final = was_split & (codes == expected - (expected - FIRST_SYLLABLE) % len(FINALS))
    return np.where(_within(codes, "ㅏ", "ㅣ"), before, after & (lacks_final | _within(codes, "ㄱ", "ㅎ")))


def _within(codes: NDArray[np.uint32], first: str, last: str) -> NDArray[np.bool_]:
    return (codes >= ord(first)) & (codes <= ord(last))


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
        genuine, accidental = self._judge(letters, found)
        return self._apply(letters, found[genuine], found[accidental])

    def _candidates(self, codes: NDArray[np.uint32]) -> _Candidates:
        """Every place where a word is spelled within its budget."""
        present = np.flatnonzero(np.bincount(codes)).astype(np.uint32)
        rows = np.zeros(present[-1] + 1, np.intp)
        rows[present] = np.arange(len(present))
        letters = rows[codes]
        distances = respelling.distances(present, self._alphabet)

        # A bit for each word: whether a letter may be its first, and whether its second.
        slack = np.minimum(self._budgets, respelling.FAR)
        first, second = (distances[:, self._spellings[self._offsets + step]] <= slack for step in (0, 1))
        first, second = (_packed(fits) for fits in (first, second | (self._lengths == 1)))
        both = first.take(letters[:-1], axis=0) & second.take(letters[1:], axis=0)
        blocks = np.flatnonzero(both != 0)
        bits = np.flatnonzero(np.unpackbits(both.ravel()[blocks].view(np.uint8)) != 0)
        starts, words = np.divmod(blocks[bits // 64] * 64 + bits % 64, both.shape[1] * 64)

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

        expected = self._alphabet[self._spellings[listed]]
        changed, is_lone = codes != expected, _within(codes, "ㄱ", "ㅣ")
        lone, exact, alias = count(is_lone), found.costs == 0, self._is_alias[found.words]
        spaces, gaps = count(joint & letters.spaced[at - 1]), count(joint & (letters.marks[at - 1] > 0))
        apart = count(joint & letters.spaced[at - 1] & ~self._spaced[listed - 1]) > 0
        spelled_out = (spaces == lengths - 1) & (lengths > 2)
        pair_frequency = ordinary.frequency(letters.codes[at - 1], codes)
        changed_pair = joint & (changed | np.roll(changed, 1))
        no_word = count(changed_pair & (pair_frequency == 0)) > 0
        unusual = count(changed_pair & (pair_frequency < _KNOWN)) > 0
        rare = count(changed & ~ordinary.is_rare(codes)) == 0
        patched = count(changed & ~_is_patched(letters, at, expected)) == 0
        stray_vowel = count(changed & np.isin(codes, _EMOTICON_VOWELS)) > 0
        telling = exact | (lengths > 3) | (count(np.isin(codes, _TENSE)) > 0)  # few harmless words share the initials

        firm = np.zeros(len(letters.codes), np.bool_)
        firm[at[((tiers < Tier.HARMLESS) & np.where(lone == lengths, telling, exact & (gaps == 0)))[owner]]] = True
        left = _Edge(letters, found.starts - 1, firm, is_right=False)
        right = _Edge(letters, found.starts + lengths - 1, firm, is_right=True)
        unbound, whole = ~left.loose & ~right.loose, left.open & right.open
        detached = ~left.tight & ~right.tight

        # The first case that applies decides. The further a spelling is from the word, the more evidence it needs.
        cases = [
            (tiers >= Tier.HARMLESS, (~apart | spelled_out) & (exact | (no_word & rare & (lone == 0)))),
            (lone == lengths, detached & telling & ~stray_vowel & (~apart | (spaces == lengths - 1))),
            (~exact & patched & ~apart, ~left.tight | ~right.tight),
            (exact & (lone > 0), ~left.tight & (~apart | whole)),
            (lone > 0, unbound & ~stray_vowel & (~apart | whole) & rare & ~alias),
            (~exact & (lengths == 1), count(ordinary.is_unseen(codes)) > 0),
            (exact & apart, spelled_out | (unbound & (~alias | left.open))),
            (exact & ((gaps > 0) | alias), ~(left.loose & right.loose)),
            (exact, ~(left.tight & right.tight) & ~left.numbered),
            (gaps > 0, no_word & ((rare & whole) | (~alias & (found.costs == 1) & (gaps == lengths - 1) & whole))),
            (rare, no_word & (unbound | left.open | (found.costs <= lengths))),
            (alias, np.zeros_like(alias)),
            (found.costs < lengths, (no_word | (unusual & (lengths > 2))) & (unbound | (left.open & detached))),
            (found.costs == lengths, no_word & whole),
        ]
        otherwise = no_word & whole & (lengths > 2) & (found.costs == lengths + 1)
        genuine = np.select([case for case, _ in cases], [ruling for _, ruling in cases], otherwise)
        return genuine, ~genuine & exact & ~alias & ~(detached & left.open) & (tiers == Tier.ABUSIVE)

    def _apply(self, letters: Letters, found: _Candidates, accidents: _Candidates) -> Reading:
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

    def _each(self, found: _Candidates) -> Iterator[tuple[slice, int, int]]:
        spans = map(slice, found.starts.tolist(), (found.starts + self._lengths[found.words]).tolist())
        return zip(spans, found.words.tolist(), found.costs.tolist(), strict=True)


def _packed(flags: NDArray[np.bool_]) -> NDArray[np.uint64]:
    return np.ascontiguousarray(np.packbits(np.pad(flags, ((0, 0), (0, -flags.shape[1] % 64))), axis=1)).view(np.uint64)


def _budget(entry: Entry, spelling: str) -> int:
    """The most that a respelling of the word may cost."""
    if not all(map(is_syllable, spelling)):
        return 0
    if len(spelling) == 1:
        return respelling.NEAR
    return respelling.LONE_JAMO * (1 if entry.reading else len(spelling))
