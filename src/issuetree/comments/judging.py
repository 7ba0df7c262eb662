"""Tell a listed word from ordinary text that is spelled like it, by its letters and its neighbours."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from issuetree.comments import ordinary
from issuetree.comments.jamo import FINALS, FIRST_SYLLABLE, code_points
from issuetree.comments.letters import BREAK, SHAPE_MARKS, Letters
from issuetree.comments.wordlist import Tier

# Bit lengths of counts in `ordinary`.
_KNOWN, _COMMON = 6, 10
_ENDINGS = code_points("이은는을를아야들도같짓놈년새임인한하네냐가라의만련")
_TENSE = code_points("ㄲㄸㅃㅆㅉ")
_EMOTICON_VOWELS = code_points("ㅜㅠㅡㅗ")


class Candidates(NamedTuple):
    """Places where a listed word may be written."""

    starts: NDArray[np.intp]
    lengths: NDArray[np.intp]
    costs: NDArray[np.intp]  # of the respelling; 0 is exact
    tiers: NDArray[np.intp]
    is_alias: NDArray[np.bool_]  # listed as a short form or distant respelling
    # For each letter of each candidate in turn:
    expected: NDArray[np.uint32]
    may_follow_space: NDArray[np.bool_]


def positions(starts: NDArray[np.intp], lengths: NDArray[np.intp]) -> NDArray[np.intp]:
    """All the positions of each range, one range after another."""
    return np.arange(lengths.sum()) + np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)


def judge(letters: Letters, found: Candidates) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which candidates are the word, and which only spell an abusive one by accident."""
    lengths, tiers, alias, expected = found.lengths, found.tiers, found.is_alias, found.expected
    owner = np.repeat(np.arange(len(lengths)), lengths)
    at = positions(found.starts, lengths)
    codes, joint = letters.codes[at], at > found.starts[owner]

    def count(flags: NDArray[np.bool_]) -> NDArray[np.intp]:
        return np.bincount(owner[flags], minlength=len(lengths))

    changed, is_lone = codes != expected, _within(codes, "ㄱ", "ㅣ")
    lone, exact = count(is_lone), found.costs == 0
    spaces, gaps = count(joint & letters.spaced[at - 1]), count(joint & (letters.marks[at - 1] > 0))
    apart = count(joint & letters.spaced[at - 1] & ~found.may_follow_space) > 0
    spelled_out = (spaces == lengths - 1) & (lengths > 2)
    pair_frequency = ordinary.frequency(letters.codes[at - 1], codes)
    changed_pair = joint & (changed | np.roll(changed, 1))
    no_word = count(changed_pair & (pair_frequency == 0)) > 0
    unusual = count(changed_pair & (pair_frequency < _KNOWN)) > 0
    rare = count(changed & ~ordinary.is_rare(codes)) == 0
    patched = count(changed & ~_is_patched(letters, at, expected)) == 0
    stray_vowel = count(changed & np.isin(codes, _EMOTICON_VOWELS)) > 0
    # A vowel that lost its initial has absorbed its final, if it had one.
    has_final = letters.ends[at] - letters.starts[at] > 1
    wrong_final = count(changed & _within(codes, "ㅏ", "ㅣ") & (has_final != (_final(expected) > 0))) > 0
    # Few harmless words share initials that are many, or that hold a tense consonant.
    telling = (lengths + (count(np.isin(codes, _TENSE)) > 0) > 3) & (count(_within(codes, "ㅏ", "ㅣ")) == 0)
    opens_with_vowel = _within(letters.codes[found.starts], "ㅏ", "ㅣ")

    ends = found.starts + lengths
    firm = (tiers < Tier.HARMLESS) & np.where(lone == lengths, exact | telling, exact & (gaps == 0))
    left = _Edge(letters, found.starts - 1, np.isin(found.starts, ends[firm]), is_right=False)
    right = _Edge(letters, ends - 1, np.isin(ends, found.starts[firm]), is_right=True)
    unbound, whole = ~left.loose & ~right.loose, left.open & right.open
    detached, never = ~left.tight & ~right.tight, np.zeros(len(lengths), np.bool_)

    # The first case that applies decides. The further a spelling is from the word, the more evidence it needs.
    cases = [
        (wrong_final | left.runs_on | right.runs_on, never),
        (tiers >= Tier.HARMLESS, (~apart | spelled_out) & (exact | (no_word & rare & (lone == 0)))),
        (exact & opens_with_vowel, ~np.isin(letters.marks[found.starts - 1], SHAPE_MARKS)),  # ㅗ, but not ☆ㅗ
        ((lone == lengths) & (gaps > 0), (exact | telling) & whole & (gaps == lengths - 1)),  # ㅅ.ㅂ
        (lone == lengths, (exact | telling) & detached),  # ㄱㅅㄲ
        (~exact & patched & ~apart, ~left.tight | ~right.tight),  # ㅅ★발
        (exact & (lone > 0), ~left.tight & (~apart | whole)),  # ㅈ같
        (lone > 0, unbound & ~stray_vowel & (~apart | whole) & rare & ~alias),  # ㅂ신
        (~exact & (lengths == 1), count(ordinary.is_unseen(codes)) > 0),  # 쓉
        (exact & apart, spelled_out | (unbound & (~alias | left.open))),  # 시 발, but not 3시 발표
        (exact & ((gaps > 0) | alias), ~(left.loose & right.loose)),  # 병1신, 생퀴
        (exact, ~(left.tight & right.tight)),  # not 다시발표
        (gaps > 0, no_word & ((rare & whole) | (~alias & (found.costs == 1) & (gaps == lengths - 1) & whole))),
        (rare, no_word & (unbound | left.open | (found.costs <= lengths))),  # 뼝씬
        (alias, never),
        (found.costs < lengths, (no_word | (unusual & (lengths > 2))) & (unbound | (left.open & detached))),
        (found.costs == lengths, no_word & whole),
    ]
    otherwise = no_word & whole & (lengths > 2) & (found.costs == lengths + 1)
    genuine = np.select([case for case, _ in cases], [ruling for _, ruling in cases], otherwise)
    return genuine, ~genuine & exact & ~alias & ~(detached & left.open) & (tiers == Tier.ABUSIVE)


class _Edge:
    """How the letter at one end of each candidate relates to its neighbour outside. `at` is the first of the two."""

    def __init__(
        self, letters: Letters, at: NDArray[np.intp], meets_word: NDArray[np.bool_], *, is_right: bool
    ) -> None:
        a, b = letters.codes[at], letters.codes[at + 1]
        outside = b if is_right else a
        further = letters.codes.take(at + 2 if is_right else at - 1, mode="clip")
        laughter = (outside == ord("ㅋ")) | ((outside == ord("ㅎ")) & (further == outside))
        self.gap = (letters.marks[at] > 0) | (outside == ord(BREAK)) | laughter
        self.open = self.gap | meets_word | (is_right & np.isin(b, _ENDINGS))
        digits, latin = (_within(a, *span) & _within(b, *span) for span in (("0", "9"), ("a", "z")))
        self.runs_on = (digits | latin) & ~self.gap  # 2018, class
        same_kind = (_within(a, "ㄱ", "ㅎ") & _within(b, "ㄱ", "ㅎ")) | _within(a, "0", "9")
        frequency = ordinary.frequency(a, b, opening=is_right)
        self.tight = ~self.open & (same_kind | (frequency >= _COMMON))  # the two make a common word
        self.loose = ~self.open & (same_kind | (frequency >= _KNOWN))


def _is_patched(letters: Letters, at: NDArray[np.intp], expected: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """Letters that lack a jamo just where a symbol was dropped: an unknown shape stood in for it."""
    codes = letters.codes[at]
    before, after = (np.isin(letters.marks[place], SHAPE_MARKS) for place in (at - 1, at))
    was_split = letters.ends[at] - letters.starts[at] > 1
    lacks_final = was_split & (codes == expected - _final(expected))
    return np.where(_within(codes, "ㅏ", "ㅣ"), before, after & (lacks_final | _within(codes, "ㄱ", "ㅎ")))


def _final(syllables: NDArray[np.uint32]) -> NDArray[np.uint32]:
    return (syllables - FIRST_SYLLABLE) % len(FINALS)


def _within(codes: NDArray[np.uint32], first: str, last: str) -> NDArray[np.bool_]:
    return (codes >= ord(first)) & (codes <= ord(last))
