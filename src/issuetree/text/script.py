"""Fold Traditional Chinese into Simplified, so that both scripts share their terms."""

from functools import cache

_IDEOGRAPHS = range(0x3400, 0xA000)
_LAST_BMP = 0xFFFF


@cache
def simplified_table() -> dict[int, int]:
    """Traditional code point -> Simplified code point, all within the Basic Multilingual Plane."""
    import opencc

    # Line breaks keep OpenCC from reading neighbours as a phrase.
    folded = opencc.OpenCC("t2s").convert("\n".join(map(chr, _IDEOGRAPHS)))[::2]
    table = {old: new for old, new in zip(_IDEOGRAPHS, map(ord, folded), strict=True) if old != new <= _LAST_BMP}
    return {old: table.get(new, new) for old, new in table.items()}


def simplified(text: str) -> str:
    """Fold character by character, so a position in the result is the same position in `text`.

    >>> simplified("央行宣佈降息")
    '央行宣布降息'
    """
    return text if text.isascii() else text.translate(simplified_table())
