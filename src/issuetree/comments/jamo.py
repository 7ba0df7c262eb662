"""Hangul arithmetic. A syllable is an initial, a medial and perhaps a final jamo; a jamo may also stand alone."""

import re

import numpy as np
from numpy.typing import NDArray

INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
MEDIALS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
FINALS = ("", *list("ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"))
FIRST_SYLLABLE = ord("가")
SYLLABLE_COUNT = len(INITIALS) * len(MEDIALS) * len(FINALS)

# Jamo that are typed with two keys.
_COMPOUNDS = "ㅗㅏㅘ ㅗㅐㅙ ㅗㅣㅚ ㅜㅓㅝ ㅜㅔㅞ ㅜㅣㅟ ㅡㅣㅢ ㄱㅅㄳ ㄴㅈㄵ ㄴㅎㄶ ㅂㅅㅄ"
_COMPOUNDS += " ㄹㄱㄺ ㄹㅁㄻ ㄹㅂㄼ ㄹㅅㄽ ㄹㅌㄾ ㄹㅍㄿ ㄹㅎㅀ"
COMPOUNDS = {keys[:2]: keys[2] for keys in _COMPOUNDS.split()}
# The standard two-set keyboard.
KEYBOARD = dict(
    zip(
        "qwertyuiopasdfghjklzxcvbnmQWERTOP",
        "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㅃㅉㄸㄲㅆㅒㅖ",
        strict=True,
    )
)

_TYPED_SYLLABLE = re.compile(
    f"([{INITIALS}])(ㅗ[ㅏㅐㅣ]|ㅜ[ㅓㅔㅣ]|ㅡㅣ|[ㅏ-ㅣ])"
    f"(?:(ㄱㅅ|ㄴ[ㅈㅎ]|ㄹ[ㄱㅁㅂㅅㅌㅍㅎ]|ㅂㅅ|[{''.join(FINALS).replace('ㅋ', '')}])(?![ㅏ-ㅣ]))?"
)


def is_syllable(letter: str) -> bool:
    return "가" <= letter <= "힣"


def is_consonant(letter: str) -> bool:
    return "ㄱ" <= letter <= "ㅎ"


def is_vowel(letter: str) -> bool:
    return "ㅏ" <= letter <= "ㅣ"


def is_open(letter: str) -> bool:
    """A syllable with no final."""
    return is_syllable(letter) and not parts(letter)[2]


def syllable(initial: str, medial: str, final: str = "") -> str:
    index = (INITIALS.index(initial) * len(MEDIALS) + MEDIALS.index(medial)) * len(FINALS) + FINALS.index(final)
    return chr(FIRST_SYLLABLE + index)


def parts(letter: str) -> tuple[str, str, str]:
    """
    >>> parts("발"), parts("시")
    (('ㅂ', 'ㅏ', 'ㄹ'), ('ㅅ', 'ㅣ', ''))
    """
    rest, final = divmod(ord(letter) - FIRST_SYLLABLE, len(FINALS))
    initial, medial = divmod(rest, len(MEDIALS))
    return INITIALS[initial], MEDIALS[medial], FINALS[final]


def all_parts() -> tuple[NDArray[np.intp], ...]:
    """For every syllable, the index of its initial, medial and final."""
    return np.unravel_index(np.arange(SYLLABLE_COUNT), (len(INITIALS), len(MEDIALS), len(FINALS)))


def compose(jamo: str, filler: str = "") -> str:
    """Join jamo into syllables as a keyboard does. `filler` takes the place of each jamo that is absorbed.

    >>> compose("ㅅㅏㄱㅗㅏㄴㅡㄴ"), compose("ㄴㅏㄹㅋ", "_")
    ('사과는', '날__ㅋ')
    """

    def join(found: re.Match[str]) -> str:
        return syllable(*(COMPOUNDS.get(part, part) for part in found.groups(""))) + filler * (len(found[0]) - 1)

    return _TYPED_SYLLABLE.sub(join, jamo)


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def from_code_points(codes: NDArray[np.uint32]) -> str:
    return codes.tobytes().decode("utf-32-le", "surrogatepass")
