"""Compiled arithmetic on rows: dot products, sums, and packing a sum into a row again."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from issuetree.cluster.rows import TOP_CODE, WEIGHT_BITS, WEIGHTS, WIDTH, Rows
from issuetree.compiled import inner, kernel

_LOOKUP_SLOTS = 1 << 15  # small enough for the cache; when two terms share a slot, the lighter is passed over


def new_lookup() -> Rows:
    return np.zeros(_LOOKUP_SLOTS, np.uint32)


@inner
def hold(lookup: Rows, row: Rows) -> None:
    """Spread a row over the lookup table, for any number of `dot`s. `release` it afterwards."""
    for at in range(WIDTH - 1, -1, -1):
        if row[at]:
            lookup[(row[at] >> WEIGHT_BITS) & (_LOOKUP_SLOTS - 1)] = row[at]


@inner
def release(lookup: Rows, row: Rows) -> None:
    for at in range(WIDTH):
        lookup[(row[at] >> WEIGHT_BITS) & (_LOOKUP_SLOTS - 1)] = 0


@inner
def dot(lookup: Rows, row: Rows) -> float:
    total = np.int64(0)
    for at in range(WIDTH):
        entry = np.int64(row[at])
        if entry == 0:
            break
        held = np.int64(lookup[np.uint64((entry >> WEIGHT_BITS) & (_LOOKUP_SLOTS - 1))])
        product = (held & TOP_CODE) * (entry & TOP_CODE) * ((held ^ entry) <= TOP_CODE)
        total += product * product
    return float(total) / TOP_CODE**4


class Tally(NamedTuple):
    """Sums by term, in order of first sight. Terms beyond its capacity are passed over."""

    slots: NDArray[np.int32]  # a hash table of positions in `terms`, plus one
    terms: NDArray[np.uint32]
    sums: NDArray[np.float32]
    homes: NDArray[np.uint32]  # each term's slot
    used: NDArray[np.int64]
    ranks: NDArray[np.int32]  # scratch space of `pack`


def new_tally(capacity: int) -> Tally:
    return Tally(
        np.zeros(4 << capacity.bit_length(), np.int32),
        np.empty(capacity, np.uint32),
        np.empty(capacity, np.float32),
        np.empty(capacity, np.uint32),
        np.zeros(1, np.int64),
        np.empty(TOP_CODE + 1, np.int32),
    )


@inner
def add(tally: Tally, term: int, amount: float) -> int:
    """Return the term's position, or -1 if the tally is full."""
    mask = len(tally.slots) - 1
    slot = term & mask
    while True:
        at = tally.slots[np.uint64(slot)] - 1
        if at < 0:
            break
        if tally.terms[np.uint64(at)] == term:
            tally.sums[np.uint64(at)] += amount
            return int(at)
        slot = (slot + 1) & mask
    at = tally.used[0]
    if at == len(tally.terms):
        return -1
    tally.used[0] = tally.slots[np.uint64(slot)] = at + 1
    tally.terms[at], tally.sums[at], tally.homes[at] = term, amount, slot
    return int(at)


@inner
def add_row(tally: Tally, row: Rows, share: float) -> None:
    for at in range(WIDTH):
        if row[at] == 0:
            break
        add(tally, np.int64(row[at] >> WEIGHT_BITS), share * WEIGHTS[row[at] & TOP_CODE])  # type: ignore[arg-type]


@inner
def clear(tally: Tally) -> None:
    for at in range(tally.used[0]):
        tally.slots[tally.homes[at]] = 0
    tally.used[0] = 0


@inner
def pack(terms: Rows, weights: NDArray[np.float32], ranks: NDArray[np.int32], row: Rows) -> float:
    """Fill `row` with the heaviest terms, by a counting sort, and return its norm. Overwrites `weights`."""
    top = 0
    for at in range(len(terms)):
        weights[at] = np.floor(np.sqrt(min(weights[at], np.float32(1))) * np.float32(TOP_CODE) + np.float32(0.5))
        top = max(top, np.int64(weights[at]))  # type: ignore[assignment]
    for code in range(top + 1):
        ranks[code] = 0
    for at in range(len(terms)):
        ranks[np.uint32(weights[at])] += 1
    taken = 0
    for code in range(top, 0, -1):
        ranks[code], taken = taken, taken + ranks[code]
    ranks[0] = WIDTH
    for at in range(WIDTH):
        row[at] = 0
    squares = 0.0
    for at in range(len(terms)):
        weight = np.uint32(weights[at])
        if ranks[weight] < WIDTH:
            row[ranks[weight]] = terms[at] << WEIGHT_BITS | weight
            ranks[weight] += 1
            squares += WEIGHTS[weight] * WEIGHTS[weight]
    return float(np.sqrt(squares))


@inner
def drain(tally: Tally, row: Rows) -> float:
    """Move the tally into `row`, and return its norm."""
    norm = pack(tally.terms[: tally.used[0]], tally.sums[: tally.used[0]], tally.ranks, row)
    clear(tally)
    return norm


def unit_rows(starts: NDArray[np.integer], terms: NDArray[np.integer], weights: NDArray[np.floating]) -> Rows:
    """Rows of unit length from a CSR matrix with non-negative weights, keeping each row's heaviest terms."""
    rows = np.zeros((len(starts) - 1, WIDTH), np.uint32)
    ranks = np.empty(TOP_CODE + 1, np.int32)
    _fill_unit_rows(starts.astype(np.int64), terms.astype(np.uint32, copy=False), weights.astype("f4"), ranks, rows)
    return rows


@kernel
def _fill_unit_rows(
    starts: NDArray[np.int64], terms: Rows, weights: NDArray[np.float32], ranks: NDArray[np.int32], rows: Rows
) -> None:
    for index in range(len(rows)):
        own, row = weights[starts[index] : starts[index + 1]], rows[index]
        squares = 1e-30
        for weight in own:
            squares += weight * weight
        for at in range(len(own)):
            own[at] *= np.float32(1 / np.sqrt(squares))
        norm = pack(terms[starts[index] : starts[index + 1]], own, ranks, row)
        for at in range(WIDTH):
            if row[at]:
                code = min(TOP_CODE, int((row[at] & TOP_CODE) / np.sqrt(norm) + 0.5))
                row[at] = row[at] >> WEIGHT_BITS << WEIGHT_BITS | code
