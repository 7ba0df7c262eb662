"""Undo disguises, in the order that lets each rule build on the last.

A batch of comments is handled as one string, so that each rule is one pass of a regular expression or of NumPy.
"""

from collections.abc import Container, Mapping, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from issuetree.comments import jamo, keyboard, lookalikes, split_jamo
from issuetree.comments.jamo import FIRST_SYLLABLE, SYLLABLE_COUNT, is_syllable
from issuetree.comments.letters import BREAK, Draft, Letters, Mark, PerCharacter, is_foreign, is_hangul, mark_of
from issuetree.comments.shapes import INVISIBLE

_lower = PerCharacter(lambda character: ord(character.lower()[0]))


def undisguised(texts: Sequence[str], listed: Container[str], romanised: Mapping[str, str]) -> Letters:
    """The `listed` words settle what is ambiguous, and `romanised` maps Latin spellings to words."""
    draft = Draft(texts)
    typed = draft.per_comment(is_hangul(draft.codes)), draft.per_comment(is_foreign(draft.codes))
    draft.rewrite(keyboard.LATIN, partial(keyboard.retyped, listed, romanised))
    draft.rewrite(lookalikes.ODD_STRETCH, partial(lookalikes.reshaped, listed))
    draft.drop(mark_of(draft.codes))
    draft.drop(_inserted(draft))
    draft.rewrite(split_jamo.LETTER_AND_JAMO, partial(split_jamo.rejoined, listed, draft.marks))
    draft.drop(_inserted_jamo(draft))
    draft.absorb(_unstretched(draft))
    within_word = ~draft.spaced[:-1] & (is_hangul(draft.codes[1:]) > 0)
    draft.marks[:-1][within_word & (draft.marks[:-1] >= Mark.EMOJI)] = Mark.INSERTED  # or 병♥신 would seem affectionate
    codes = _lower(draft.codes)
    return Letters(
        codes, draft.marks, draft.spaced, draft.starts, draft.ends, np.flatnonzero(codes == ord(BREAK)), *typed
    )


def _runs_between(inner: NDArray[np.bool_], outer: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The start and end of each run of `inner` letters that has an `outer` one on both sides."""
    starts, ends = (np.flatnonzero(np.diff(inner)) + 1).reshape(-1, 2).T
    enclosed = outer[starts - 1] & outer[ends]
    return starts[enclosed], ends[enclosed]


def _marked(size: int, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.uint32]:
    steps = np.zeros(size, np.int32)
    steps[starts], steps[ends] = Mark.INSERTED, -Mark.INSERTED
    return np.cumsum(steps).astype(np.uint32)


def _inserted(draft: Draft) -> NDArray[np.uint32]:
    """Digits or one foreign letter between Hangul, with no space or with one on both sides."""
    hangul = is_hangul(draft.codes).astype(np.bool_)
    starts, ends = _runs_between(~hangul & (draft.codes != ord(BREAK)), hangul)
    foreign = np.cumsum(is_foreign(draft.codes))
    is_lone = draft.codes - ord("ㄱ") <= ord("ㅣ") - ord("ㄱ")
    inserted = (draft.spaced[starts - 1] == draft.spaced[ends - 1]) & (
        (ends - starts == 1) | (foreign[ends - 1] == foreign[starts - 1])
    )
    shapes = np.flatnonzero(is_foreign(draft.codes) & (draft.codes > 0x7F))  # unknown ones, that touch a lone jamo
    shapes = shapes[(is_lone[shapes - 1] & ~draft.spaced[shapes - 1]) | (is_lone[shapes + 1] & ~draft.spaced[shapes])]
    marks = _marked(len(hangul), starts[inserted], ends[inserted])
    marks[shapes] = Mark.INSERTED
    return marks


def _inserted_jamo(draft: Draft) -> NDArray[np.uint32]:
    """Laughter, tears or dashes between two syllables, with no space."""
    starts, ends = _runs_between(_is_filler(draft.codes) > 0, draft.codes - FIRST_SYLLABLE < SYLLABLE_COUNT)
    inserted = ~draft.spaced[starts - 1] & ~draft.spaced[ends - 1]
    return _marked(len(draft.codes), starts[inserted], ends[inserted])


_is_filler = PerCharacter(lambda character: character in "ㅋㅎㅇㅡㅠㅜ")

_HELD_VOWELS = ("ㅏㅑㅘ", "ㅓㅕㅝ", "ㅐㅔㅒㅖㅙㅞㅚ", "ㅗㅛ", "ㅜㅠ", "ㅡ", "ㅣㅟㅢ")  # alike when drawn out


def _held_vowel(letter: str) -> int:
    medial = jamo.parts(letter)[1] if is_syllable(letter) else letter
    return next((number for number, vowels in enumerate(_HELD_VOWELS, 1) if medial in vowels), 0)


def _echoed_vowel(letter: str) -> int:
    initial, medial, _ = jamo.parts(letter) if is_syllable(letter) else ("ㅇ", letter, "")
    return _held_vowel(letter) if initial == "ㅇ" and medial in "ㅏㅓㅕㅐㅔㅗㅜㅡㅣ" else 0


_held = PerCharacter(_held_vowel)
_echoed = PerCharacter(_echoed_vowel)
_final = PerCharacter(lambda letter: jamo.FINALS.index(jamo.parts(letter)[2]) if is_syllable(letter) else 0)


def _unstretched(draft: Draft) -> NDArray[np.uint32]:
    """씨이이발 becomes 씨발, 벼어엉신 병신, and ㅋㅋㅋㅋ ㅋㅋ."""
    codes = draft.codes.copy()
    echoed, final, is_whole = _echoed(codes), _final(codes), codes - FIRST_SYLLABLE < SYLLABLE_COUNT
    echo = np.zeros(len(codes), np.bool_)
    echo[1:] = (echoed[1:] > 0) & (echoed[1:] == _held(codes)[:-1]) & ~draft.spaced[:-1]
    # After a final, one plain echo is an ending (살아), not a stretch.
    echo[1:-1] &= (final[:-2] == 0) | (final[1:-1] == final[:-2]) | ~is_whole[1:-1] | echo[2:]
    heads = np.maximum.accumulate(np.where(echo, 0, np.arange(len(codes))))
    closing = np.flatnonzero(echo & (final > 0) & is_whole[heads] & (final[heads] == 0))
    codes[heads[closing]] += final[closing]
    repeated = (draft.codes[2:] == draft.codes[1:-1]) & (draft.codes[2:] == draft.codes[:-2])
    echo[2:] |= repeated & (draft.codes[2:] != ord(BREAK))
    codes[echo] = ord(INVISIBLE)
    return codes
