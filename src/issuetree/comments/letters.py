"""A batch of comments as one array of letters, each with its place in the original text."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from issuetree.comments.jamo import code_points, from_code_points, is_syllable
from issuetree.comments.shapes import INVISIBLE, plain

BREAK = "\n"  # stands before each comment and after the last


class Mark(IntEnum):
    """What was dropped after a letter. Of several, the last in this order is kept."""

    NONE = 0
    SPACE = 1
    STOP = 2
    SYMBOL = 3
    SWEAT = 4
    TILDE = 5
    EXCLAMATION = 6
    QUESTION = 7
    EMOJI = 8
    SMILE = 9
    HEART = 10
    INSERTED = 11


SHAPE_MARKS = (Mark.INSERTED, Mark.SYMBOL, Mark.EMOJI)  # what an unknown look-alike leaves behind
_MARKS = {
    character: mark
    for mark, characters in {
        Mark.SPACE: " ",
        Mark.STOP: ".,",
        Mark.SWEAT: ";",
        Mark.TILDE: "~",
        Mark.EXCLAMATION: "!",
        Mark.QUESTION: "?",
        Mark.SMILE: "^",
        Mark.HEART: "♡♥❤💕💖💗💜💙💛😍",
    }.items()
    for character in characters
}


@dataclass(slots=True)
class Letters:
    """The letters and digits of a batch of comments. Spaces and symbols survive as marks on the letter before."""

    codes: NDArray[np.uint32]
    marks: NDArray[np.uint8]
    spaced: NDArray[np.bool_]  # a space follows, among the other marks
    starts: NDArray[np.int64]  # offsets in the letter's own comment
    ends: NDArray[np.int64]
    breaks: NDArray[np.intp]  # comment i lies between breaks[i] and breaks[i + 1]
    typed_hangul: NDArray[np.intp]  # per comment, as it was written
    typed_foreign: NDArray[np.intp]

    def texts(self) -> list[str]:
        return from_code_points(self.codes).split(BREAK)[1:-1]


class PerCharacter:
    """A function of one character, applied to arrays. Each character is worked out once, when first met."""

    _UNSET = 0xFFFFFFFF

    def __init__(self, function: Callable[[str], int]) -> None:
        self._function = function
        self._table = np.full(0x110000, self._UNSET, np.uint32)

    def __call__(self, codes: NDArray[np.uint32]) -> NDArray[np.uint32]:
        values = self._table.take(codes)
        if unseen := set(codes[values == self._UNSET].tolist()):
            self._table[list(unseen)] = [self._function(chr(code)) for code in unseen]
            return self._table.take(codes)
        return values


def _mark_of(character: str) -> Mark:
    if character.isalnum() or character == BREAK:
        return Mark.NONE
    return _MARKS.get(character, Mark.EMOJI if character >= "\U0001f000" else Mark.SYMBOL)


_plain = PerCharacter(lambda character: ord(plain(character)))
mark_of = PerCharacter(_mark_of)
is_hangul = PerCharacter(lambda character: is_syllable(character) or "ㄱ" <= character <= "ㅣ")
is_foreign = PerCharacter(lambda c: c.isalpha() and not is_syllable(c) and not "ㄱ" <= c <= "ㅣ")


_CONJOINING = re.compile("[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?")


class Draft:
    """The text in the course of being rewritten. No rule makes it longer."""

    def __init__(self, texts: Sequence[str]) -> None:
        lengths = np.fromiter((len(text) + 1 for text in texts), np.int64, len(texts))
        text = _CONJOINING.sub(
            lambda found: unicodedata.normalize("NFC", found[0]).ljust(len(found[0]), INVISIBLE),
            BREAK.join(["", *texts, ""]),
        )
        codes = _plain(code_points(text))
        breaks = np.concatenate([[0], np.cumsum(lengths)])
        codes[breaks] = ord(BREAK)
        self.starts = np.arange(len(codes)) - np.repeat(breaks + 1, [*lengths, 1])
        self.ends = self.starts + 1
        self.marks = np.zeros(len(codes), np.uint8)
        self.spaced = np.zeros(len(codes), np.bool_)
        self.absorb(codes)

    def per_comment(self, flags: NDArray[np.uint32]) -> NDArray[np.intp]:
        return np.add.reduceat(flags, np.flatnonzero(self.codes == ord(BREAK)), dtype=np.intp)[:-1]

    def rewrite(self, pattern: re.Pattern[str], rule: Callable[[re.Match[str]], str]) -> None:
        text = from_code_points(self.codes)
        rewritten = pattern.sub(lambda found: rule(found).ljust(len(found[0]), INVISIBLE), text)
        if rewritten != text:
            self.absorb(code_points(rewritten))

    def absorb(self, codes: NDArray[np.uint32]) -> None:
        """Take new codes. An INVISIBLE one becomes part of the character before it."""
        kept = np.flatnonzero(codes)
        last = np.append(kept[1:], len(codes)) - 1
        self.codes, self.starts = codes[kept], self.starts[kept]
        self.ends, self.marks, self.spaced = self.ends[last], self.marks[last], self.spaced[last]

    def drop(self, marks: NDArray[np.uint32]) -> None:
        """Turn the characters that have a mark into that mark on the letter before them."""
        kept = np.flatnonzero(marks == 0)
        spaces = np.cumsum(self.spaced | (marks == Mark.SPACE))
        self.spaced = self.spaced[kept] | (spaces[np.append(kept[1:], len(marks)) - 1] > spaces[kept])
        self.marks = np.maximum.reduceat(np.maximum(self.marks, marks.astype(np.uint8)), kept)
        self.codes, self.starts, self.ends = self.codes[kept], self.starts[kept], self.ends[kept]


def neighbours(found: re.Match[str]) -> tuple[str, str]:
    """The characters before and after a match in a draft."""
    return found.string[found.start() - 1], found.string[found.end()]
