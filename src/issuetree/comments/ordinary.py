"""How often two syllables stand together in ordinary Korean words.

This is what tells a respelling (븅쉰) from a real word that is as near to a bad one (변신), and a bad word with a
space in it (시 발) from the end of one word and the start of the next (3시 발표).
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from issuetree.comments.jamo import FIRST_SYLLABLE, SYLLABLE_COUNT, code_points

BUNDLED = Path(__file__).parent / "data" / "syllable_pairs.npz"
_RAREST_KEPT = 4
_COMMON_SYLLABLES = 1000


def _keys(first: NDArray[np.uint32], second: NDArray[np.uint32]) -> NDArray[np.uint32]:
    return (np.minimum(first, 0xFFFF) << 16) | np.minimum(second, 0xFFFF)


@cache
def _table() -> dict[str, NDArray[np.uint32]]:
    with np.load(BUNDLED) as arrays:
        return dict(arrays)


def frequency(first: NDArray[np.uint32], second: NDArray[np.uint32], *, opening: bool = False) -> NDArray[np.uint32]:
    """The bit length of each pair's count, anywhere in a word or only at its opening."""
    table, keys = _table(), _keys(first, second)
    at = np.minimum(np.searchsorted(table["pairs"], keys), len(table["pairs"]) - 1)
    return np.where(table["pairs"][at] == keys, table["opening" if opening else "anywhere"][at], 0)


def is_rare(syllables: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """Syllables that ordinary words hardly use."""
    return np.isin(syllables, _table()["common"], kind="table", invert=True)


def is_unseen(syllables: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """Syllables that no ordinary word uses."""
    return ~_used()[np.minimum(syllables, 0xFFFF)]


@cache
def _used() -> NDArray[np.bool_]:
    return np.bincount(_table()["pairs"].view(np.uint16), minlength=0x10000) > 0


def count_pairs(texts: Iterable[str], output: Path) -> None:
    """Build the table from text that is free of abuse."""
    codes = code_points(" " + " ".join(texts))
    hangul = codes - FIRST_SYLLABLE < SYLLABLE_COUNT
    inside = hangul[1:-1] & hangul[2:]
    keys = _keys(codes[1:-1], codes[2:])
    pairs, counts = np.unique(keys[inside], return_counts=True)
    openers, opener_counts = np.unique(keys[inside & ~hangul[:-2]], return_counts=True)
    openings = np.zeros_like(counts)
    openings[np.searchsorted(pairs, openers)] = opener_counts
    kept = counts >= _RAREST_KEPT
    anywhere, opening = (np.frexp(numbers[kept])[1].astype(np.uint8) for numbers in (counts, openings))
    common = np.argsort(-np.bincount(codes[hangul]), kind="stable")[:_COMMON_SYLLABLES].astype(np.uint32)
    np.savez_compressed(output, pairs=pairs[kept], anywhere=anywhere, opening=opening, common=common)
