"""Digits, letters and symbols that stand in for jamo: ^^ㅣ발, 7ㅐ, ㅂr보."""

import re
from collections.abc import Container, Iterable

from issuetree.comments.jamo import is_consonant, is_open, is_syllable, is_vowel
from issuetree.comments.letters import neighbours
from issuetree.comments.shapes import ASCII_SYLLABLES, CONSONANT_SHAPES, INVISIBLE, SOUNDS, VOWEL_SHAPES


def _any_of(shapes: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(shapes, key=len, reverse=True)))


_SHAPE_CHARACTERS = re.escape("".join(sorted({*"".join([*CONSONANT_SHAPES, *VOWEL_SHAPES, *SOUNDS]), "8"})))
ODD_STRETCH = re.compile(f"[ㄱ-ㅣ{_SHAPE_CHARACTERS}]+")

_SYLLABLE = re.compile(f"([ㄱ-ㅎ]|{_any_of(CONSONANT_SHAPES)})([ㅏ-ㅣ]|{_any_of(VOWEL_SHAPES)})")
_CONSONANT = re.compile(_any_of(CONSONANT_SHAPES))
_JAMO = re.compile("[ㄱ-ㅣ]+")
_SOUNDS = str.maketrans(SOUNDS)
_EMOTICON_VOWELS = "ㅠㅜㅡ"


def reshaped(listed: Container[str], found: re.Match[str]) -> str:
    """Shapes are read as jamo only where they touch Hangul."""
    stretch = found[0]
    if _JAMO.fullmatch(stretch):
        return stretch
    before, after = neighbours(found)
    if not _JAMO.search(stretch):
        if stretch == "8" and before in "시씨" and (not is_syllable(after) or after in "놈년새롬련넘"):
            return "팔"
        if stretch.isdigit() or not stretch.strip("!") or not (is_syllable(before) or is_syllable(after)):
            return stretch

    def syllable(pair: re.Match[str]) -> str:
        consonant, vowel = pair.groups()
        if not _is_syllable(listed, context[pair.start()], consonant, vowel, context[pair.end() + 1 : pair.end() + 3]):
            return pair[0]
        initial, medial = CONSONANT_SHAPES.get(consonant, consonant), VOWEL_SHAPES.get(vowel, vowel)
        return initial.ljust(len(consonant), INVISIBLE) + medial.ljust(len(vowel), INVISIBLE)

    def consonant(shape: re.Match[str]) -> str:
        is_jamo = _is_consonant(listed, context[shape.start()], shape[0], context[shape.end() + 1])
        return CONSONANT_SHAPES[shape[0]].ljust(len(shape[0]), INVISIBLE) if is_jamo else shape[0]

    context = before + stretch + after
    stretch = _SYLLABLE.sub(syllable, stretch.translate(_SOUNDS))
    context = before + stretch + after
    return _CONSONANT.sub(consonant, stretch)


def _is_syllable(listed: Container[str], previous: str, consonant: str, vowel: str, following: str) -> bool:
    if vowel not in VOWEL_SHAPES:
        return not (vowel in _EMOTICON_VOWELS and following[0] in _EMOTICON_VOWELS)  # ^^ㅠㅠ
    if consonant in CONSONANT_SHAPES:
        pair = consonant + vowel
        if pair.isascii() and pair.isalnum():
            return pair in ASCII_SYLLABLES
        return any(character.isalpha() for character in pair) or is_syllable(following[0])
    if previous == consonant or (consonant in "ㅋㅎ" and vowel in "!/_"):
        return False  # ㄷㄷ!
    ends_initials = is_consonant(previous) and previous + consonant in listed  # ㅅㅂ!
    opens_syllable = is_vowel(following[1:]) or following[1:] in VOWEL_SHAPES
    splits_initials = vowel in "1!/_|" and consonant + following[0] in listed and not opens_syllable  # ㅅ1ㅂ
    return not (ends_initials or splits_initials)


def _is_consonant(listed: Container[str], previous: str, shape: str, following: str) -> bool:
    lone = CONSONANT_SHAPES[shape]
    if shape.isalpha() and not shape.isascii():
        return True
    if (is_consonant(following) and lone + following in listed) or (
        is_consonant(previous) and previous + lone in listed
    ):
        return True  # ^^ㅂ
    if following == shape or (following.isascii() and following.isalnum()):
        return False
    if is_vowel(previous):  # the final of a split syllable
        return previous not in _EMOTICON_VOWELS or is_syllable(following)
    return is_open(previous) and lone in "ㄴㅁㅇ" and shape not in "0@"
