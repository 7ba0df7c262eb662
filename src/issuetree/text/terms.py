"""Cut text into hashed terms, with no dictionary: character pairs in Korean and Chinese, stems elsewhere.

The hashes are part of the store's format.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from issuetree.compiled import inner, kernel
from issuetree.text.rewriting import ENDINGS, PARTICLES

Codes = NDArray[np.uint32]

GAP, LOWER, UPPER, DIGIT, HANGUL, UNSPACED = range(6)  # kinds of character
HASH_BITS = 20  # above them, a term holds its article's language
TABLES = Path(__file__).parent / "data" / "terms.npz"

_STEM_LETTERS = 6
_NAME_STRENGTH = 1.4
_FIGURE_STRENGTH = 0.8
_INNER_PAIR_STRENGTH = 0.8
_PARTICLES = np.array([ord(particle) for particle in PARTICLES], np.uint32)
_ENDINGS = np.array([ord(pair[0]) << 16 | ord(pair[1]) for pair in ENDINGS.split()], np.uint32)


class Terms(NamedTuple):
    """The terms of one text, in order."""

    hashes: Codes
    strengths: NDArray[np.float32]
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    is_figure: NDArray[np.bool_]


def new_terms(capacity: int) -> Terms:
    return Terms(*(np.empty(capacity, kind) for kind in ("u4", "f4", "i4", "i4", "?")))


@cache
def alphabet() -> Codes:
    """For each character below U+10000: its kind, shifted by 16, and its lower-case or Simplified form."""
    with np.load(TABLES) as tables:
        folded = tables["fold"] ^ np.arange(1 << 16, dtype=np.uint32)
        return np.asarray(tables["kind"].astype(np.uint32) << 16 | folded, np.uint32)


def encode(texts: Sequence[str]) -> Codes:
    """The texts end to end, as entries of the alphabet."""
    points = np.frombuffer("".join(texts).encode("utf-32-le", "replace"), "<u4")
    codes = np.empty(len(points), np.uint32)
    _look_up(points, alphabet(), codes)
    return codes


@kernel
def _look_up(points: Codes, table: Codes, codes: Codes) -> None:
    for at in range(len(points)):
        codes[at] = table[min(points[at], np.uint32(0xFFFF))]


def words_for(text: str, language: int, weights: dict[int, float]) -> dict[str, float]:
    """The stretches of `text` that make up some terms, with their weights. The terms found leave `weights`."""
    terms, codes = new_terms(len(text) + 1), encode([text])
    count = scan(codes, terms)
    hashes = (terms.hashes[:count] | language << HASH_BITS).tolist()
    stretches: list[tuple[int, int, set[int]]] = []
    for term, start, end in zip(hashes, terms.starts.tolist(), terms.ends.tolist(), strict=False):
        if term in weights:
            while end < len(text) and LOWER <= codes[start] >> 16 <= UPPER and LOWER <= codes[end] >> 16 <= UPPER:
                end += 1  # from the stem to the whole word
            while start and codes[start - 1] >> 16 == codes[start] >> 16 == HANGUL:
                start -= 1
            overlaps = stretches and start < stretches[-1][1]
            earlier, _, others = stretches.pop() if overlaps else (start, end, set())
            stretches.append((min(earlier, start), end, others | {term}))
    words = {text[start:end]: own for start, end, own in stretches}
    return {word: weight for word, own in words.items() if (weight := sum(weights.pop(term, 0) for term in own))}


@kernel
def scan(text: Codes, terms: Terms) -> int:
    """Fill `terms`, which has room for one a character, and return how many there are."""
    count, start = np.int64(0), np.int64(0)
    while start < len(text):
        kind, end = text[start] >> 16, start + 1
        if kind >= HANGUL:
            while end < len(text) and text[end] >> 16 == kind:
                end += 1
            stop = _before_particle(text, start, end) if kind == HANGUL else end
            for at in range(start, stop - 1):
                strength = _INNER_PAIR_STRENGTH if kind == HANGUL and at > start else 1.0
                count = _emit(text, np.int64(at), np.int64(at + 2), strength, terms, count)
            if kind == UNSPACED and end - start == 1:  # as 李 or 美 in a Korean headline
                count = _emit(text, start, end, _INNER_PAIR_STRENGTH, terms, count)
        elif kind == DIGIT:
            end = _figure_end(text, end)
            count = _emit(text, start, end, _FIGURE_STRENGTH, terms, count)
        elif kind != GAP:
            while end < len(text) and LOWER <= text[end] >> 16 <= UPPER:
                end += 1
            if end - start > 1:
                strength = _NAME_STRENGTH if kind == UPPER else 1.0
                count = _emit(text, start, _stem_end(text, start, end), strength, terms, count)
        start = end
    return int(count)


@inner
def _emit(text: Codes, start: np.int64, end: np.int64, strength: float, terms: Terms, count: np.int64) -> np.int64:
    hashed = np.uint64(0)
    for at in range(start, end):
        if text[np.uint64(at)] != ord(","):
            hashed = mix(hashed, np.uint64(text[np.uint64(at)] & 0xFFFF))
    place = np.uint64(count)
    terms.hashes[place], terms.strengths[place] = hashed >> np.uint64(64 - HASH_BITS), strength
    terms.starts[place], terms.ends[place], terms.is_figure[place] = start, end, text[start] >> 16 == DIGIT
    return count + 1


@inner
def mix(hashed: np.uint64, value: np.uint64) -> np.uint64:
    return ((hashed ^ (hashed >> np.uint64(29))) + value) * np.uint64(0x9E3779B97F4A7C15)


@inner
def _before_particle(text: Codes, start: np.int64, end: np.int64) -> np.int64:
    if end - start < 3:
        return end
    last = text[end - 1] & 0xFFFF
    pair = np.uint32((text[end - 2] & 0xFFFF) << 16 | last)
    has_ending = has_particle = False
    for at in range(len(_ENDINGS)):
        has_ending |= _ENDINGS[at] == pair
    for at in range(len(_PARTICLES)):
        has_particle |= _PARTICLES[at] == np.uint32(last)
    return end - (2 if has_ending and end - start > 3 else has_particle)


@inner
def _figure_end(text: Codes, end: np.int64) -> np.int64:
    """A figure takes its separators, and the Korean or Chinese unit after it."""
    while end < len(text):
        separates = (
            (text[end] == ord(",") or text[end] == ord(".")) and end + 1 < len(text) and text[end + 1] >> 16 == DIGIT
        )
        if not separates and text[end] >> 16 != DIGIT:
            return end + (text[end] >> 16 >= HANGUL)
        end += 1
    return end


@inner
def _stem_end(text: Codes, start: np.int64, end: np.int64) -> np.int64:
    """Strip English inflections, and cut what is left short, which also serves other languages."""
    if end - start > 3 and _letter(text, end - 1) == ord("s") and _letter(text, end - 2) != ord("s"):
        end -= 1
    if end - start > 3:
        last_three = _letter(text, end - 3) << 32 | _letter(text, end - 2) << 16 | _letter(text, end - 1)
        if end - start > 5 and last_three == ord("i") << 32 | ord("n") << 16 | ord("g"):
            end -= 3
        elif end - start > 4 and last_three & 0xFFFFFFFF == ord("e") << 16 | ord("d"):
            end -= 2
        elif _letter(text, end - 1) == ord("e"):
            end -= 1
    last = _letter(text, end - 1)
    if end - start > 3 and (last == _letter(text, end - 2) or last == ord("y") or last == ord("i")):
        end -= 1
    return min(end, start + _STEM_LETTERS)


@inner
def _letter(text: Codes, at: np.int64) -> np.int64:
    return np.int64(text[at] & 0xFFFF)
