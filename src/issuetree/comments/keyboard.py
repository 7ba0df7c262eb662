"""Korean typed on an English layout: tlqkf."""

import re
from collections.abc import Container, Mapping
from functools import cache

from issuetree.comments import jamo
from issuetree.comments.jamo import is_syllable
from issuetree.comments.letters import neighbours
from issuetree.comments.shapes import ASCII_SYLLABLES, INVISIBLE

LATIN = re.compile("[A-Za-z][A-Za-z]+")

_LONGEST_ACRONYM = 4
_COMMON_ENCODING = "iso2022_kr"  # holds the 2,350 syllables in everyday use


def retyped(listed: Container[str], romanised: Mapping[str, str], found: re.Match[str]) -> str:
    """What the keys type, if that is a listed word or could be Korean."""
    keys = found[0]
    if word := romanised.get(keys.lower()):
        return word
    if keys in ASCII_SYLLABLES or (keys.isupper() and len(keys) <= _LONGEST_ACRONYM):
        return keys
    pressed = keys.lower() if keys.isupper() else keys
    typed = jamo.compose("".join(jamo.KEYBOARD.get(key) or jamo.KEYBOARD[key.lower()] for key in pressed), INVISIBLE)
    whole = typed.replace(INVISIBLE, "")
    word = whole.rstrip("ㅋㅎ")
    if whole in listed or word in listed or (word[:2] in listed and all(map(is_syllable, word[1:]))):
        return typed
    is_name = keys.istitle() and keys[0] not in jamo.KEYBOARD  # Shift types no other jamo on that key
    is_long_enough = len(keys) > 2 or any(map(is_syllable, neighbours(found)))
    return typed if word and is_long_enough and not is_name and all(map(_is_common, word)) else keys


@cache
def _is_common(letter: str) -> bool:
    return is_syllable(letter) and bool(letter.encode(_COMMON_ENCODING, "ignore"))
