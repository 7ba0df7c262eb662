"""The numbers that the network takes: each letter's jamo, and hashed n-grams of jamo and syllables."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from issuetree.comments import respelling
from issuetree.comments.jamo import FINALS, FIRST_SYLLABLE, INITIALS, MEDIALS, SYLLABLE_COUNT, all_parts, code_points
from issuetree.comments.letters import BREAK, Mark
from issuetree.comments.matching import HIDDEN
from issuetree.comments.wordlist import Tier

VERSION = 1  # a model file records the version that it was trained with

# The alphabet keeps initial, medial, final and stand-alone jamo apart. 0 is padding, and 1 any other letter.
_STAND_ALONE = "".join(map(chr, range(ord("ㄱ"), ord("ㅣ") + 1)))
_OTHERS = _STAND_ALONE + "abcdefghijklmnopqrstuvwxyz0123456789" + BREAK + chr(HIDDEN)
_FIRST_OTHER, _FIRST_INITIAL, _FIRST_MEDIAL, _FIRST_FINAL, ALPHABET_SIZE = np.cumsum(
    [2, len(_OTHERS), len(INITIALS), len(MEDIALS), len(FINALS)]
).tolist()
CONTEXT_SIZE = 1 + len(Mark) * len(Tier)
SYLLABLE_BUCKETS = 1 << 12
PAIR_BUCKETS = 1 << 15
GRAM_BUCKETS = 1 << 19


class Features(NamedTuple):
    """A row for each letter. The last row, all zeros, is padding."""

    letters: NDArray[np.int32]  # initial, medial, final, mark and tier, syllable, pair of syllables
    grams: NDArray[np.int32]


@cache
def _jamo_table() -> NDArray[np.uint32]:
    """For each character its three jamo, and a number that it shares with syllables of nearly the same sound."""
    table = np.zeros((4, 0x10000), np.uint32)
    table[0], table[3] = 1, np.arange(0x10000)
    table[0, code_points(_OTHERS)] = _FIRST_OTHER + np.arange(len(_OTHERS))
    initials, medials, finals = all_parts()
    table[:, FIRST_SYLLABLE : FIRST_SYLLABLE + SYLLABLE_COUNT] = [
        _FIRST_INITIAL + initials,
        _FIRST_MEDIAL + medials,
        _FIRST_FINAL + finals,
        FIRST_SYLLABLE
        + respelling.sound_classes(INITIALS, respelling.NEAR_INITIALS)[initials] * len(MEDIALS) * len(FINALS)
        + respelling.sound_classes(MEDIALS, respelling.NEAR_MEDIALS)[medials] * len(FINALS)
        + respelling.sound_classes(FINALS, respelling.NEAR_FINALS)[finals],
    ]
    return table


def _hash(first: NDArray[np.uint32], *others: NDArray[np.uint32], salt: int) -> NDArray[np.uint32]:
    value = first + np.uint32(salt << 21)
    for other in others:
        value *= np.uint32(0x9E3779B1)
        value ^= value >> 15
        value += other
    value *= np.uint32(0x85EBCA6B)
    return value


def _bucket(hashes: NDArray[np.uint32], buckets: int) -> NDArray[np.uint32]:
    return np.maximum(hashes >> (33 - buckets.bit_length()), 1)


def features(codes: NDArray[np.uint32], marks: NDArray[np.uint8], tiers: NDArray[np.uint8]) -> Features:
    """A comment's rows start at the break before it. No row depends on another comment."""
    letter = np.minimum(codes, 0xFFFF)
    initial, medial, final, sound = _jamo_table()[:, letter]
    inside = letter != ord(BREAK)

    def following(values: NDArray[np.uint32]) -> NDArray[np.uint32]:
        return np.roll(values * inside, -1)

    mark, tier = marks.astype(np.uint32), tiers.astype(np.uint32)
    tier[tiers == Tier.ONLY_OFFENSIVE] = Tier.NONE
    next_letter, next_initial, next_medial = following(letter), following(initial), following(medial)
    gap = np.minimum(mark | ~inside | (next_letter == 0), 1)
    grams = [
        (letter,),
        (letter, next_letter),
        (letter, next_initial, next_medial),
        (medial, final, next_letter),
        (sound, following(sound)),
        (letter, next_letter, following(next_letter)),
        (letter, gap),
        (gap, next_letter),
        (mark, tier),
    ]
    hashes = [_hash(*parts, salt=number) for number, parts in enumerate(grams)]
    columns = [initial, medial, final, 1 + mark * len(Tier) + tier]
    columns += [_bucket(hashes[0], SYLLABLE_BUCKETS), _bucket(hashes[1], PAIR_BUCKETS)]
    rows = Features(np.stack(columns, 1).view(np.int32), _bucket(np.stack(hashes, 1), GRAM_BUCKETS).view(np.int32))
    rows.letters[-1] = rows.grams[-1] = 0
    return rows


def padded(rows: Features, starts: NDArray[np.intp], lengths: NDArray[np.intp]) -> Features:
    """A batch for the network: `lengths[i]` rows from `starts[i]`."""
    steps = np.arange(lengths.max())
    positions = np.where(steps < lengths[:, None], starts[:, None] + steps, -1)
    return Features(*(table.take(positions, axis=0) for table in rows))
