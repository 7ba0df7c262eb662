"""Spherical k-means, for topics and for word clusters.

It maximises the sum of each row's cosine with its centre, which equals the sum of the lengths of the clusters' vector
sums. A row moves whenever that raises the total (Hartigan's rule, or "first variation" in Dhillon, Guan and Kogan,
2002). Lloyd's rule stalls on text, where a row holds itself in place through its own share of its centre.

Sums are kept only for frequent terms, one dense line of k numbers each. A rare term is cheaper to look up in the few
rows that have it. So memory grows with the non-zeros, and not with terms times k.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import normalize

from issuetree.cluster.groups import Floats, Indices
from issuetree.compiled import inner, kernel, threads
from issuetree.cores import CORES
from issuetree.errors import InputError

UNASSIGNED = -1

_BLOCK = 2048  # rows that choose their cluster side by side; fixed, so that results don't depend on the threads
_DENSE_SPEEDUP = 16  # a dense line costs about as much as k / 16 look-ups
_SEED_SAMPLE = 10  # rows per cluster among which the seeds are chosen
_SEED_TRIALS = 4
_LEAST_GAIN = 1e-6  # above rounding error, so that ties don't move rows back and forth


@dataclass(frozen=True)
class Clustering:
    labels: NDArray[np.int32]  # UNASSIGNED for a row of zeros
    centres: Any  # unit rows; sparse if the input was
    objective: float  # the mean cosine of a row with its centre
    passes: int


class _Lines(NamedTuple):
    """A compressed sparse matrix as Numba takes it."""

    starts: Indices
    places: NDArray[np.int32]
    values: Floats


class _State(NamedTuple):
    rows: _Lines
    rare: _Lines  # by term, the rows that have it; empty for a frequent term
    line_of: NDArray[np.int32]  # by term, its line of `sums`, or -1 for a rare term
    sums: Floats
    lengths: NDArray[np.float64]  # of each cluster's sum
    sizes: Indices
    labels: NDArray[np.int32]


def spherical_kmeans(
    matrix: Any,
    k: int,
    *,
    seed: int = 0,
    max_passes: int = 50,
    tolerance: float = 1e-3,
    workers: int = CORES,
    on_pass: Callable[[int, float], None] | None = None,
) -> Clustering:
    """Group the rows of a sparse or dense matrix by cosine, until a pass gains less than the share `tolerance`.

    >>> labels = spherical_kmeans([[9, 1, 0], [0, 0, 2], [1, 0, 0]], k=2).labels
    >>> bool(labels[0] == labels[2] != labels[1])
    True
    """
    rows = _unit_rows(matrix)
    filled = np.flatnonzero(np.diff(rows.indptr))
    if not 1 <= k <= len(filled):
        raise InputError(f"k is {k}, and must be between 1 and the number of rows that aren't empty, {len(filled)}")
    random = np.random.default_rng(seed)
    order = random.permutation(filled)
    state = _empty_state(rows, k)
    sample = order[: max(_SEED_SAMPLE * k, _BLOCK)]
    _move(state, sample[_seeds(rows[sample], k, random)], np.arange(k))

    objective, passes = 0.0, 0
    while passes < max(max_passes, 1):
        for start in range(0, len(order), _BLOCK):
            block = order[start : start + _BLOCK]
            choices = threads().map(lambda part: _choose(state, part), np.array_split(block, workers))
            _move(state, block, np.concatenate(list(choices)))
        before, objective, passes = objective, float(state.lengths.sum()) / len(order), passes + 1
        if on_pass:
            on_pass(passes, objective)
        if objective - before <= tolerance * objective:
            break

    labels = state.labels
    members = sparse.csr_array(
        (np.ones(len(filled), np.float32), (labels[filled], filled.astype(np.int32))), (k, len(labels))
    )
    centres = normalize(members @ rows, copy=False)
    return Clustering(labels, centres if sparse.issparse(matrix) else centres.toarray(), objective, passes)


def _unit_rows(matrix: Any) -> sparse.csr_array:
    rows = sparse.csr_array(matrix, dtype=np.float32, copy=True)
    if rows.ndim != 2 or not np.isfinite(rows.data).all():
        raise InputError("k-means needs a two-dimensional matrix of finite numbers")
    rows.sum_duplicates()
    rows.eliminate_zeros()
    return normalize(rows, copy=False) if rows.nnz else rows


def _lines(matrix: Any) -> _Lines:
    return _Lines(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False), matrix.data)


def _empty_state(rows: sparse.csr_array, k: int) -> _State:
    counts = np.zeros(rows.shape[1], np.int64)
    np.add.at(counts, rows.indices, 1)
    frequent = counts * _DENSE_SPEEDUP >= k
    at = np.flatnonzero((~frequent)[rows.indices])
    owners = np.searchsorted(rows.indptr, at, side="right") - 1
    return _State(
        rows=_lines(rows),
        rare=_lines(sparse.csc_array((rows.data[at], (owners, rows.indices[at])), rows.shape)),
        line_of=np.where(frequent, np.cumsum(frequent) - 1, -1).astype(np.int32),
        sums=np.zeros((np.count_nonzero(frequent), k), np.float32),
        lengths=np.zeros(k),
        sizes=np.zeros(k, np.int64),
        labels=np.full(rows.shape[0], UNASSIGNED, np.int32),
    )


def _seeds(sample: sparse.csr_array, k: int, random: np.random.Generator) -> Indices:
    """Greedy k-means++: try a few rows for each seed, and keep the one that brings the rest closest."""
    rows, columns, size = _lines(sample), _lines(sample.tocsc()), sample.shape[0]
    distances, free, seeds = np.full(size, 2, np.float32), np.ones(size), np.zeros(k, np.int64)
    for number in range(k):
        chances = np.cumsum((distances + 1e-6) * free)  # a row that repeats a seed can still be drawn
        candidates = np.searchsorted(chances, random.random(_SEED_TRIALS) * chances[-1], side="right")
        trials = np.ones((_SEED_TRIALS, size), np.float32)
        _subtract_cosines(rows, columns, candidates, trials)
        trials = np.minimum(np.maximum(trials, 0), distances)
        best = trials.sum(axis=1).argmin()
        seeds[number], distances, free[candidates[best]] = candidates[best], trials[best], 0
    return seeds


@kernel
def _subtract_cosines(rows: _Lines, columns: _Lines, candidates: Indices, trials: Floats) -> None:
    for trial, row in enumerate(candidates):
        for at in range(rows.starts[row], rows.starts[row + 1]):
            term, value = rows.places[at], rows.values[at]
            for other in range(np.uint64(columns.starts[term]), np.uint64(columns.starts[term + 1])):
                trials[trial, np.uint32(columns.places[other])] -= value * columns.values[other]


def _choose(state: _State, block: Indices) -> Indices:
    """The cluster where each row would add most to the objective."""
    k, choices = len(state.lengths), np.empty(len(block), np.int64)
    dots = np.empty(k + 1, np.float32)  # the last place, UNASSIGNED, collects what belongs to no cluster
    scratch = dots, np.empty(k, np.float32), np.zeros(4, np.int64), np.zeros(4, np.float32)
    _fill_choices(state, state.lengths.astype(np.float32), block, choices, *scratch)
    return choices


@kernel
def _fill_choices(
    state: _State,
    lengths: Floats,
    block: Indices,
    choices: Indices,
    dots: Floats,
    gains: Floats,
    lines: Indices,
    weights: Floats,
) -> None:
    rows, rare, line_of, sums, _, _, labels = state
    k = len(lengths)
    for place in range(len(block)):
        row, waiting = block[place], 0
        for cluster in range(k + 1):
            dots[cluster] = 0
        last = rows.starts[row + 1] - 1
        for at in range(rows.starts[row], last + 1):
            term, value = rows.places[at], rows.values[at]
            for other in range(np.uint64(rare.starts[term]), np.uint64(rare.starts[term + 1])):
                dots[labels[np.uint32(rare.places[other])]] += value * rare.values[other]
            if line_of[term] >= 0:
                lines[waiting], weights[waiting] = line_of[term], value
                waiting += 1
            # Four lines at a time: the loop is bound by memory, and this keeps four reads in flight.
            if waiting == 4 or (waiting and at == last):
                for spare in range(waiting, 4):
                    weights[spare] = 0
                a, b, c, d = lines[0], lines[1], lines[2], lines[3]
                wa, wb, wc, wd = weights[0], weights[1], weights[2], weights[3]
                for j in range(k):
                    dots[j] += wa * sums[a, j] + wb * sums[b, j] + wc * sums[c, j] + wd * sums[d, j]
                waiting = 0
        for cluster in range(k):
            gains[cluster] = _growth(lengths[cluster], np.float32(2) * dots[cluster] + np.float32(1))
        own = labels[row]
        if own != UNASSIGNED:
            gains[own] = -_growth(lengths[own], np.float32(1) - np.float32(2) * dots[own])
        best = 0
        for cluster in range(k):
            if gains[cluster] > gains[best]:
                best = cluster
        choices[place] = best


@kernel
def _move(state: _State, block: Indices, choices: Indices) -> None:
    """Make each move that still pays after the moves before it."""
    rows, rare, line_of, sums, lengths, sizes, labels = state
    for place in range(len(block)):
        row, target = block[place], choices[place]
        source = labels[row]
        if source == target:
            continue
        with_source, with_target = 0.0, 0.0
        for at in range(rows.starts[row], rows.starts[row + 1]):
            term, value = rows.places[at], rows.values[at]
            if line_of[term] >= 0:
                with_source += value * sums[line_of[term], source]
                with_target += value * sums[line_of[term], target]
            for other in range(rare.starts[term], rare.starts[term + 1]):
                if labels[rare.places[other]] == source:
                    with_source += value * rare.values[other]
                elif labels[rare.places[other]] == target:
                    with_target += value * rare.values[other]
        gain = _growth(lengths[target], 2 * with_target + 1)
        if source != UNASSIGNED:
            loss = -_growth(lengths[source], 1 - 2 * with_source)
            if sizes[source] == 1 or gain - loss < _LEAST_GAIN:
                continue
            lengths[source] -= loss
            sizes[source] -= 1
        lengths[target] += gain
        sizes[target] += 1
        labels[row] = target
        for at in range(rows.starts[row], rows.starts[row + 1]):
            line = line_of[rows.places[at]]
            if line >= 0:
                sums[line, target] += rows.values[at]
                if source != UNASSIGNED:
                    sums[line, source] -= rows.values[at]


@inner
def _growth(length: Any, added_square: Any) -> Any:
    """How much a vector lengthens when its square grows by this much, in a form that loses no digits."""
    return added_square / (np.sqrt(abs(length * length + added_square)) + length)
