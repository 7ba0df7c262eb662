"""Undo disguises, keeping every letter's place in the original text.

A batch of comments is handled as one string, so that each rule is one pass of a regular expression or of NumPy.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from issuetree.comments import jamo
from issuetree.comments.jamo import FIRST_SYLLABLE, SYLLABLE_COUNT, code_points, from_code_points, is_syllable
from issuetree.comments.lookalikes import CONSONANT_SHAPES, INVISIBLE, SOUNDS, VOWEL_SHAPES, plain

BREAK = "\n"  # stands before each comment and after the last


class Mark(IntEnum):
    """What was dropped after a letter. Of several, the last in this order is kept."""

    NONE = 0
    SPACE = 1
    INSERTED = 2
    SYMBOL = 3
    STOP = 4
    SWEAT = 5
    TILDE = 6
    EXCLAMATION = 7
    QUESTION = 8
    EMOJI = 9
    SMILE = 10
    HEART = 11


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


class _PerCharacter:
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


_plain = _PerCharacter(lambda character: ord(plain(character)))
_mark = _PerCharacter(_mark_of)
_lower = _PerCharacter(lambda character: ord(character.lower()[0]))
is_hangul = _PerCharacter(lambda character: is_syllable(character) or "ㄱ" <= character <= "ㅣ")
is_foreign = _PerCharacter(lambda c: c.isalpha() and not is_syllable(c) and not "ㄱ" <= c <= "ㅣ")


def _any_of(shapes: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(shapes, key=len, reverse=True)))


_CONJOINING = re.compile("[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?")
_SHAPE_CHARACTERS = re.escape("".join(sorted({*"".join([*CONSONANT_SHAPES, *VOWEL_SHAPES, *SOUNDS]), "8"})))
_ODD_STRETCH = re.compile(f"[ㄱ-ㅣ{_SHAPE_CHARACTERS}]+")
_CONSONANT = f"[ㄱ-ㅎ]|{_any_of(CONSONANT_SHAPES)}"
_SHAPED_SYLLABLE = re.compile(f"({_CONSONANT})([ㅏ-ㅣ]|{_any_of(VOWEL_SHAPES)})")
_CONSONANT_SHAPE = re.compile(_any_of(CONSONANT_SHAPES))
_LATIN = re.compile("[A-Za-z][A-Za-z]+")
_EMOTICON = re.compile(r"([ㅠㅜㅡㅗ])\1+|[ㅠㅜ]{2,}")
_JAMO = re.compile("[ㄱ-ㅣ]+")
_ASCII_SYLLABLES = {"7H", "Al", "A1"}  # other pairs of letters and digits are themselves: AI, 71, 01
_COMMON_ENCODING = "iso2022_kr"  # holds the 2,350 syllables in everyday use


class _Draft:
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


class Undisguiser:
    """`spellings` are listed words, which settle what is ambiguous; `romanised` maps Latin spellings to words."""

    def __init__(self, spellings: Iterable[str] = (), romanised: Mapping[str, str] | None = None) -> None:
        self._spellings = frozenset(spellings)
        self._romanised = romanised or {}

    def __call__(self, texts: Sequence[str]) -> Letters:
        draft = _Draft(texts)
        typed = draft.per_comment(is_hangul(draft.codes)), draft.per_comment(is_foreign(draft.codes))
        draft.rewrite(_LATIN, self._retype)
        draft.rewrite(_ODD_STRETCH, self._reshape)
        draft.drop(_mark(draft.codes))
        draft.drop(_inserted(draft))
        draft.rewrite(_SPLIT, lambda found: self._rejoin(found, draft.spaced))
        draft.drop(_inserted_jamo(draft))
        draft.absorb(_unstretched(draft))
        codes = _lower(draft.codes)
        breaks = np.flatnonzero(codes == ord(BREAK))
        return Letters(codes, draft.marks, draft.spaced, draft.starts, draft.ends, breaks, *typed)

    def _retype(self, found: re.Match[str]) -> str:
        """Read Latin letters as Korean typed on an English layout, if that makes Korean of them."""
        keys = found[0]
        if word := self._romanised.get(keys.lower()):
            return word
        if keys in _ASCII_SYLLABLES:
            return keys
        if keys.isupper():
            if len(keys) < 5:
                return keys  # an acronym
            keys = keys.lower()
        typed = jamo.compose("".join(jamo.KEYBOARD.get(key) or jamo.KEYBOARD[key.lower()] for key in keys), INVISIBLE)
        word = typed.replace(INVISIBLE, "")
        if word in self._spellings or (word[:2] in self._spellings and all(map(is_syllable, word[1:]))):
            return typed
        word = word.rstrip("ㅋㅎ")
        if word in self._spellings:
            return typed
        if keys.istitle() and keys[0] not in jamo.KEYBOARD:
            return found[0]  # a name: Shift makes no other jamo on that key
        long_enough = len(keys) > 2 or any(map(is_syllable, _neighbours(found)))
        return typed if word and long_enough and all(map(_is_common_syllable, word)) else found[0]

    def _reshape(self, found: re.Match[str]) -> str:
        """Read shapes as the jamo that they resemble, where they touch Hangul."""
        stretch = found[0]
        before, after = _neighbours(found)
        if not _JAMO.search(stretch):
            if not (is_syllable(before) or is_syllable(after)):
                return stretch
            if stretch.isdigit():
                is_pun = stretch == "8" and before in "시씨" and (not is_syllable(after) or after in "놈년새롬련넘")
                return "팔" if is_pun else stretch
        elif _JAMO.fullmatch(stretch):
            return stretch

        context = before + stretch + after + " "

        def syllable(pair: re.Match[str]) -> str:
            consonant, vowel = pair.groups()
            previous, following = context[pair.start()], context[pair.end() + 1 : pair.end() + 3]
            if not self._is_shaped_syllable(previous, consonant, vowel, following):
                return pair[0]
            initial, medial = CONSONANT_SHAPES.get(consonant, consonant), VOWEL_SHAPES.get(vowel, vowel)
            return initial.ljust(len(consonant), INVISIBLE) + medial.ljust(len(vowel), INVISIBLE)

        def consonant(shape: re.Match[str]) -> str:
            previous, following = context[shape.start()], context[shape.end() + 1]
            lone = CONSONANT_SHAPES[shape[0]]
            is_final = shape[0] in "LOo2" and _is_open(previous) and not (following.isascii() and following.isalnum())
            is_final = is_final and (shape[0] != "2" or not is_syllable(previous))
            is_jamo = shape[0].isalpha() and not shape[0].isascii()
            is_listed = lone + following in self._spellings or previous + lone in self._spellings
            is_listed = is_listed and bool(_JAMO.search(previous + following))  # ^^ㅂ
            return lone.ljust(len(shape[0]), INVISIBLE) if is_final or is_jamo or is_listed else shape[0]

        sounded = "".join(SOUNDS.get(character, character) for character in stretch)
        shaped = _SHAPED_SYLLABLE.sub(syllable, sounded)
        context = before + shaped + after
        return _CONSONANT_SHAPE.sub(consonant, shaped)

    def _is_shaped_syllable(self, previous: str, consonant: str, vowel: str, following: str) -> bool:
        if vowel not in VOWEL_SHAPES:
            return not _EMOTICON.match(vowel + following)
        if consonant in CONSONANT_SHAPES:
            pair = consonant + vowel
            if pair.isascii() and pair.isalnum():
                return pair in _ASCII_SYLLABLES
            return any(character.isalpha() for character in pair) or is_syllable(following[0])
        if previous == consonant or consonant in "ㅋㅎ":
            return False  # ㄷㄷ!, ㅋ1
        ends_initials = "ㄱ" <= previous <= "ㅎ" and previous + consonant in self._spellings  # ㅅㅂ!
        splits_initials = consonant + following[0] in self._spellings and not _starts_with_vowel(following[1:])  # ㅅ1ㅂ
        return not (ends_initials or splits_initials)

    def _rejoin(self, found: re.Match[str], spaced: NDArray[np.bool_]) -> str:
        """Compose split jamo, with the open syllable before them if they start with its final."""
        before, run = found[0][0], found[0][1:]
        # A space ends a syllable, unless every jamo is set apart.
        gaps = spaced[found.start() + 1 : found.end() - 1].tolist()
        cuts = {at + 1 for at, gap in enumerate(gaps) if gap} if not all(gaps) else set()
        cuts.update(edge for emoticon in _EMOTICON.finditer(run) for edge in self._emoticon_edges(emoticon))
        edges = sorted({0, len(run), *cuts})
        joined = "".join(jamo.compose(run[a:b], INVISIBLE) for a, b in zip(edges, edges[1:], strict=False))
        joined = _ORPHAN_FINAL.sub(INVISIBLE, joined)
        final = joined[0]
        if (
            is_syllable(before)
            and _is_open(before)
            and final in "ㄱㄴㄹㅁㅇ"
            and not spaced[found.start()]
            and not "ㄱ" <= joined[1:2].replace("ㅋ", "") <= "ㅎ"
            and before + final not in self._spellings
        ):
            return jamo.syllable(*jamo.parts(before)[:2], final) + INVISIBLE + joined[1:]
        return before + joined

    @staticmethod
    def _emoticon_edges(emoticon: re.Match[str]) -> tuple[int, ...]:
        is_stretched_vowel = emoticon.string[emoticon.start() - 1 : emoticon.start()] not in "ㅋㅎㅂㄷ"
        return () if is_stretched_vowel else emoticon.span()


_SPLIT = re.compile("(?s:[^ㄱ-ㅣ])[ㄱ-ㅣ]+")
_ORPHAN_FINAL = re.compile("(?<=[ㅏ-ㅛㅣ])[ㄱㄴㄹㅁㅇ]")  # of a syllable whose initial was an unknown shape


def _neighbours(found: re.Match[str]) -> tuple[str, str]:
    return found.string[found.start() - 1], found.string[found.end()]


def _is_open(letter: str) -> bool:
    """A syllable with no final, or a vowel."""
    return (is_syllable(letter) and not jamo.parts(letter)[2]) or "ㅏ" <= letter <= "ㅣ"


def _starts_with_vowel(text: str) -> bool:
    return "ㅏ" <= text[:1] <= "ㅣ" or text[:1] in VOWEL_SHAPES


@cache
def _is_common_syllable(letter: str) -> bool:
    return is_syllable(letter) and bool(letter.encode(_COMMON_ENCODING, "ignore"))


def _runs_between(inner: NDArray[np.bool_], outer: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The start and end of each run of `inner` letters that has an `outer` one on both sides."""
    starts, ends = (np.flatnonzero(np.diff(inner)) + 1).reshape(-1, 2).T
    enclosed = outer[starts - 1] & outer[ends]
    return starts[enclosed], ends[enclosed]


def _marked(size: int, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.uint32]:
    steps = np.zeros(size, np.int32)
    steps[starts], steps[ends] = Mark.INSERTED, -Mark.INSERTED
    return np.cumsum(steps).astype(np.uint32)


def _inserted(draft: _Draft) -> NDArray[np.uint32]:
    """Digits or one foreign letter between Hangul, with no space or with one on both sides."""
    hangul = is_hangul(draft.codes).astype(np.bool_)
    starts, ends = _runs_between(~hangul & (draft.codes != ord(BREAK)), hangul)
    foreign = np.cumsum(is_foreign(draft.codes))
    inserted = (draft.spaced[starts - 1] == draft.spaced[ends - 1]) & (
        (ends - starts == 1) | (foreign[ends - 1] == foreign[starts - 1])
    )
    return _marked(len(hangul), starts[inserted], ends[inserted])


def _inserted_jamo(draft: _Draft) -> NDArray[np.uint32]:
    """Laughter, tears or dashes between two syllables, with no space."""
    starts, ends = _runs_between(_is_filler(draft.codes) > 0, draft.codes - FIRST_SYLLABLE < SYLLABLE_COUNT)
    inserted = ~draft.spaced[starts - 1] & ~draft.spaced[ends - 1]
    return _marked(len(draft.codes), starts[inserted], ends[inserted])


_is_filler = _PerCharacter(lambda character: character in "ㅋㅎㅇㅡㅠㅜ")

_HELD_VOWELS = ("ㅏㅑㅘ", "ㅓㅕㅝ", "ㅐㅔㅒㅖㅙㅞㅚ", "ㅗㅛ", "ㅜㅠ", "ㅡ", "ㅣㅟㅢ")  # alike when drawn out


def _held_vowel(letter: str) -> int:
    medial = jamo.parts(letter)[1] if is_syllable(letter) else letter
    return next((number for number, vowels in enumerate(_HELD_VOWELS, 1) if medial in vowels), 0)


def _echoed_vowel(letter: str) -> int:
    initial, medial, _ = jamo.parts(letter) if is_syllable(letter) else ("ㅇ", letter, "")
    return _held_vowel(letter) if initial == "ㅇ" and medial in "ㅏㅓㅕㅐㅔㅗㅜㅡㅣ" else 0


_held = _PerCharacter(_held_vowel)
_echoed = _PerCharacter(_echoed_vowel)
_final = _PerCharacter(lambda letter: jamo.FINALS.index(jamo.parts(letter)[2]) if is_syllable(letter) else 0)


def _unstretched(draft: _Draft) -> NDArray[np.uint32]:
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
