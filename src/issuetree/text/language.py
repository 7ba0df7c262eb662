"""Recognise an article's language."""

import re
from typing import Literal

Language = Literal["ko", "zh", "en", "other"]

LANGUAGES: tuple[Language, ...] = ("ko", "zh", "en", "other")

_SAMPLE = 160
# By the high byte of a character: K for Hangul, H for Han, J for kana and the punctuation beside it.
_BLOCKS = {"K": range(0xAC, 0xD8), "H": range(0x4E, 0xA0), "J": range(0x30, 0x31)}
_SCRIPT_OF_BLOCK = bytes(next((ord(name) for name, own in _BLOCKS.items() if at in own), 0) for at in range(256))
_KANA = re.compile("[ぁ-ヺ]")
_LETTERS = re.compile(r"[^\W\d_]+")
_ENGLISH = frozenset(re.findall(r"\w+", "the and of to is was for that with by from said has have are it at his will"))
_NOT_ENGLISH = frozenset(
    re.findall(
        r"\w+",
        "el la los las del que una por con para le les des du et est une dans pour der die das und ist mit von den im "
        "il di che della não em uma het een van och att yang dan ve bir się nie",
    )
)


def language_of(text: str) -> Language:
    """Judge by the opening. A Hangul or Han character counts for more than a letter, as it says more.

    >>> language_of("삼성전자 Galaxy S26 출시"), language_of("央行宣布降息"), language_of("Rates are cut")
    ('ko', 'zh', 'en')
    """
    sample = text[:_SAMPLE]
    if not sample.isascii():
        scripts = sample.encode("utf-16-be", "ignore")[::2].translate(_SCRIPT_OF_BLOCK)
        hangul, han = scripts.count(b"K"), scripts.count(b"H")
        if 3 * hangul > len(sample):
            return "ko"
        if 6 * (hangul + han) > len(sample) or 6 * (hangul + han) > _count(_LETTERS, sample):
            if 2 * hangul > han:
                return "ko"
            return "other" if 5 * scripts.count(b"J") > han and 5 * _count(_KANA, sample) > han else "zh"
        if 2 * len(sample.encode("ascii", "ignore")) < len(sample):
            return "other"
    words = set(text[: 2 * _SAMPLE].lower().split())
    return "other" if len(words & _NOT_ENGLISH) > len(words & _ENGLISH) + 1 else "en"


def _count(script: re.Pattern[str], text: str) -> int:
    return len("".join(script.findall(text)))
