"""Each group's nearest neighbours, through an inverted index of the heaviest terms."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from issuetree.cluster.groups import Floats, Groups, Indices
from issuetree.cluster.rows import TOP_CODE, WEIGHT_BITS, WEIGHTS, Rows
from issuetree.cluster.scoring import Rule, affinity, closeness, pulls
from issuetree.cluster.sparse import dot, hold, new_lookup, release
from issuetree.compiled import inner, kernel, threads

Positions = NDArray[np.int32]

NEIGHBOURS = 16
_PROBED_TERMS = 32
_INDEXED_TERMS = 48
_LONGEST_WALK = 192  # of one term's postings, around the group's own place: cost stays linear on any input
_QUERIES_A_TASK = 1024


class Neighbours(NamedTuple):
    """A row for each group asked about: positions (-1 for none), and affinities."""

    positions: Positions
    affinities: Floats


class _Index(NamedTuple):
    starts: Positions  # by bucket, a hash of the term and the cell
    owners: Rows
    entries: Rows


def nearest(groups: Groups, asked: Indices, rule: Rule, cells: Indices | None = None) -> Neighbours:
    """The likeliest partners of the groups at `asked`, among the groups of the same cell."""
    cells = np.zeros(len(groups), np.int64) if cells is None else cells
    starts = np.zeros((2 << (len(asked) * _PROBED_TERMS).bit_length()) + 1, np.int32)
    wanted = np.zeros(len(starts), np.bool_)
    postings = _count_postings(groups, asked, cells, wanted, starts)
    index = _Index(starts, np.empty(postings, np.uint32), np.empty(postings, np.uint32))
    _fill_postings(groups, cells, wanted, index)

    found = Neighbours(np.full((len(asked), NEIGHBOURS), -1, np.int32), np.zeros((len(asked), NEIGHBOURS), np.float32))
    pull = pulls(groups, rule._replace(crowding_power=0.0))  # a new group's crowding comes from this search

    def search(start: int) -> None:
        part = slice(start, start + _QUERIES_A_TASK)
        scratch = np.zeros(len(groups), np.float32), np.empty(len(groups) + 1, np.uint32), new_lookup()
        _search(groups, asked[part], rule, cells, pull, index, *scratch, found.positions[part], found.affinities[part])

    tasks = range(0, len(asked), _QUERIES_A_TASK)
    list(threads().map(search, tasks) if len(tasks) > 1 else map(search, tasks))
    return found


@inner
def _bucket(entry: int, cell: int, starts: Positions) -> np.uint64:
    return np.uint64(((entry >> WEIGHT_BITS) + cell * 0x9E3779B1) & (len(starts) - 2))


@kernel
def _count_postings(groups: Groups, asked: Indices, cells: Indices, wanted: NDArray[np.bool_], ends: Positions) -> int:
    for index in asked:
        for entry in groups[index]["row"][:_PROBED_TERMS]:
            wanted[_bucket(entry, cells[index], ends)] = True
    for index in range(len(groups)):
        if groups[index]["size"]:
            for entry in groups[index]["row"][:_INDEXED_TERMS]:
                bucket = _bucket(entry, cells[index], ends)
                ends[bucket] += wanted[bucket] & (entry != 0)
    for at in range(1, len(ends)):
        ends[at] += ends[at - 1]
    return int(ends[-1])


@kernel
def _fill_postings(groups: Groups, cells: Indices, wanted: NDArray[np.bool_], index: _Index) -> None:
    # Filled backwards, which turns each bucket's end into its start and leaves the owners ascending.
    for owner in range(len(groups) - 1, -1, -1):
        if groups[owner]["size"]:
            for entry in groups[owner]["row"][:_INDEXED_TERMS]:
                bucket = _bucket(entry, cells[owner], index.starts)
                if wanted[bucket] and entry:
                    index.starts[bucket] -= 1
                    index.owners[index.starts[bucket]], index.entries[index.starts[bucket]] = owner, entry


@kernel
def _search(
    groups: Groups,
    asked: Indices,
    rule: Rule,
    cells: Indices,
    pull: Floats,
    index: _Index,
    partial: Floats,
    touched: Rows,
    lookup: Rows,
    positions: Positions,
    affinities: Floats,
) -> None:
    for query in range(len(asked)):
        own = asked[query]
        group, best, scores = groups[own], positions[query], affinities[query]
        for other in touched[: _probe(index, group["row"], own, cells[own], partial, touched)]:
            ceiling = partial[other] * pull[other]
            partial[other] = 0
            if ceiling > scores[NEIGHBOURS - 1] and other != own and cells[other] == cells[own]:
                rank(best, scores, np.int64(other), ceiling * closeness(group, groups[other], rule))  # type: ignore[arg-type]
        hold(lookup, group["row"])
        for at in range(NEIGHBOURS):
            if best[at] >= 0:
                scores[at] = affinity(group, groups[best[at]], dot(lookup, groups[best[at]]["row"]), rule)
        release(lookup, group["row"])


@inner
def _probe(index: _Index, row: Rows, own: int, cell: int, partial: Floats, touched: Rows) -> int:
    """Add up the products of the heaviest terms in `partial`, and return how many groups were `touched`."""
    count = 0
    for entry in row[:_PROBED_TERMS]:
        if entry == 0:
            break
        bucket = np.int64(_bucket(entry, cell, index.starts))
        start, end = np.int64(index.starts[bucket]), np.int64(index.starts[bucket + 1])
        if end - start > _LONGEST_WALK:
            low, high = start, end
            while low < high:
                middle = (low + high) >> 1
                low, high = (middle + 1, high) if index.owners[middle] < own else (low, middle)
            start = max(start, min(low - _LONGEST_WALK // 2, end - _LONGEST_WALK))
            end = start + _LONGEST_WALK
        weight = WEIGHTS[entry & TOP_CODE]
        for at in range(np.uint64(start), np.uint64(end)):
            posted, owner = index.entries[at], index.owners[at]
            if (posted ^ entry) <= TOP_CODE:
                touched[np.uint64(count)] = owner
                count += partial[owner] == 0
                partial[owner] += weight * WEIGHTS[np.uint32(posted & TOP_CODE)]
    return count


@inner
def rank(positions: Positions, scores: Floats, position: int, score: float) -> None:
    """Put a candidate into a list that is kept best first, if it is good enough."""
    at = len(scores) - 1
    if score > scores[at]:
        while at and score > scores[at - 1]:
            positions[at], scores[at] = positions[at - 1], scores[at - 1]
            at -= 1
        positions[at], scores[at] = position, score
