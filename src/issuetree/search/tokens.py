"""Cut text into what the index holds: each Korean, Chinese or Japanese character alone, and other words whole.

A token's position is 2 past the one before, or 3 when spaces or punctuation come between. A run of positions thus
matches exactly: 금리 is found in 금리를, and not in 지금 리더.
"""

import hashlib
import unicodedata
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from issuetree.text.script import simplified

TERM_BITS = 38  # a word's term is its hash; two words in a segment collide about once in ten million queries
BREAK = "\0"  # no phrase matches across it, as no query holds it

# A folded character is its code point plus one of these flags. 0 is a separator.
_ALONE, _IN_WORD, _UNSEEN = 1 << 21, 1 << 22, 1 << 23
_UNSPACED = ("CJK", "HANGUL", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC", "THAI", "LAO", "KHMER", "MYANMAR")
_FOLDED = np.full(0x110000, _UNSEEN, np.uint32)  # filled as characters are met
_PLACE_WEIGHTS = np.frombuffer(hashlib.shake_128(b"issuetree").digest(8 * 64), "<u8") | np.uint64(1)


class Tokens(NamedTuple):
    terms: NDArray[np.uint64]
    positions: NDArray[np.int32]
    starts: NDArray[np.intp]  # where each token begins in the text
    ends: NDArray[np.intp]  # and the index of its last character


def tokenize(text: str) -> Tokens:
    folded = _fold(np.frombuffer(text.encode("utf-32-le", "replace"), "<u4"))
    in_word, kept = folded >= _IN_WORD, folded != 0
    joined = in_word[1:] & in_word[:-1]
    begins, finishes = kept.copy(), kept.copy()
    begins[1:] &= ~joined
    finishes[:-1] &= ~joined
    starts, ends = np.flatnonzero(begins), np.flatnonzero(finishes)

    terms = folded[starts].astype(np.uint64)
    words = np.flatnonzero(in_word[starts])
    terms[words] = _hashes(folded[in_word], ends[words] - starts[words] + 1)

    steps = np.full(len(starts), 2, np.int32)
    steps[1:] += starts[1:] - ends[:-1] > 1
    return Tokens(terms, np.cumsum(steps, dtype=np.int32), starts, ends)


def _hashes(letters: NDArray[np.uint32], lengths: NDArray[np.intp]) -> NDArray[np.uint64]:
    firsts = np.cumsum(lengths) - lengths
    places = np.arange(len(letters), dtype=np.uint8) - np.repeat(firsts.astype(np.uint8), lengths)  # modulo 256
    weighted = _PLACE_WEIGHTS.take(places & 63)
    weighted *= letters
    return np.add.reduceat(weighted, firsts) >> np.uint64(64 - TERM_BITS)


def _fold(points: NDArray[np.uint32]) -> NDArray[np.uint32]:
    folded = _FOLDED.take(points)
    if folded.max(initial=0) == _UNSEEN:
        for point in np.flatnonzero(np.bincount(points[folded == _UNSEEN])).tolist():
            _FOLDED[point] = _fold_one(chr(point))
        folded = _FOLDED.take(points)
    return folded


def _fold_one(character: str) -> int:
    """Fold case, width, accents and Traditional Chinese. One character stays one character."""
    category = unicodedata.category(character)
    if character == BREAK or category == "So":
        return _ALONE | ord(character)
    if category[0] not in "LNM" or character in "ㆍ\ufe0f":  # ㆍ is a letter that serves as a middle dot
        return 0
    if len(plain := unicodedata.normalize("NFKC", character)) == 1:
        character = plain
    name = unicodedata.name(character, "")
    if any(script in name for script in _UNSPACED):
        return _ALONE | ord(simplified(character) if name.startswith("CJK") else character)
    if name.startswith(("LATIN", "GREEK")):
        character = unicodedata.normalize("NFD", character)[0]
    return _IN_WORD | ord(character.upper()[0].lower()[0] if len(character.upper()) == 1 else character)
