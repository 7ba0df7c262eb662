"""Merge groups, best pair first, for as long as a pair reaches the threshold."""

from typing import NamedTuple

import numpy as np

from issuetree.cluster.centres import absorb
from issuetree.cluster.groups import NEW, Floats, Groups, Indices
from issuetree.cluster.neighbours import NEIGHBOURS, Neighbours, Positions, nearest, rank
from issuetree.cluster.rows import WIDTH, Rows
from issuetree.cluster.scoring import Rule, affinity, pull, pulls
from issuetree.cluster.sparse import Tally, dot, hold, new_lookup, new_tally, release
from issuetree.compiled import inner, kernel

_MOST_ROUNDS = 6


class _State(NamedTuple):
    roots: Indices
    pulls: Floats
    partners: Positions  # each group's neighbours, best first
    scores: Floats  # their affinity times their pull
    changed: Positions  # the merge that last changed each group
    scored: Positions  # the merge at which its partners were last scored
    best: Floats  # a tournament tree over each group's best score
    pending: Positions  # scratch space of `_rescore`
    pending_scores: Floats


def merge(
    groups: Groups, asked: Indices, rule: Rule, cells: Indices | None = None, found: Neighbours | None = None
) -> Indices:
    """Return, for each group, the position of the group that it ends up in. `groups` is changed to match.

    Only pairs with a group of `asked` are tried, and with `cells` only pairs of one cell. `found` is the result of
    `nearest`, if the caller has it. A group that has a node outlives a new one; otherwise the larger does.
    """
    count = len(groups)
    roots = np.arange(count)
    for _ in range(_MOST_ROUNDS):
        if not len(asked):
            break
        found = found or nearest(groups, asked, rule, cells)
        state = _State(
            np.arange(count),
            pulls(groups, rule),
            np.full((count, NEIGHBOURS), -1, np.int32),
            np.zeros((count, NEIGHBOURS), np.float32),
            np.zeros(count, np.int32),
            np.zeros(count, np.int32),
            np.zeros(2 << count.bit_length(), np.float32),
            np.empty(2 * NEIGHBOURS, np.int32),
            np.empty(2 * NEIGHBOURS, np.float32),
        )
        state.partners[asked] = found.positions
        state.scores[asked] = found.affinities * state.pulls[found.positions]
        _merge(groups, asked, rule, state, new_lookup(), new_tally(2 * WIDTH))
        roots = state.roots[roots]
        # A group that swallowed most of its neighbours may have partners that no list held.
        asked, found = np.flatnonzero(np.bincount(state.roots) > NEIGHBOURS // 2), None
    return roots


@kernel
def _merge(groups: Groups, asked: Indices, rule: Rule, state: _State, lookup: Rows, tally: Tally) -> None:
    merges = np.int64(0)
    for index in asked:
        _rescore(groups, index, index, rule, state, lookup, merges)
    while state.best[1] >= rule.threshold:
        one = _leader(state.best)
        other = np.int64(state.partners[one, 0])
        if state.changed[other] > state.scored[one]:
            _rescore(groups, one, one, rule, state, lookup, merges)
            continue
        if _outlives(groups, other, one):
            one, other = other, one
        merges += 1
        absorb(groups[one], groups[other], tally)
        groups[other]["size"] = 0
        state.roots[other] = one
        state.changed[one] = state.changed[other] = merges
        state.pulls[one] = pull(groups[one], rule)
        _post(state.best, other, 0.0)
        _rescore(groups, one, other, rule, state, lookup, merges)
    for index in range(len(groups)):
        state.roots[index] = _root(state.roots, index)


@inner
def _outlives(groups: Groups, one: np.int64, other: np.int64) -> bool:
    mine, theirs = groups[one], groups[other]
    if (mine["fence"] == NEW) != (theirs["fence"] == NEW):
        return bool(mine["fence"] != NEW)
    return bool(mine["size"] > theirs["size"] or (mine["size"] == theirs["size"] and one < other))


@inner
def _rescore(
    groups: Groups, own: np.int64, absorbed: np.int64, rule: Rule, state: _State, lookup: Rows, merges: np.int64
) -> None:
    """Rank the partners of `own`, and those of the group it has just absorbed, as they are now."""
    count = 0
    for source in (own, absorbed):
        for at in range(NEIGHBOURS):
            partner = np.int64(state.partners[source, at])
            if partner >= 0:
                fresh = max(state.changed[own], state.changed[partner]) <= state.scored[own]
                state.pending[count] = _root(state.roots, partner)
                state.pending_scores[count] = state.scores[source, at] if fresh else -1
                count += 1
            state.partners[source, at], state.scores[source, at] = -1, 0
    group, held = groups[own], False
    for at in range(count):
        partner, score = np.int64(state.pending[at]), np.float64(state.pending_scores[at])
        known = partner == own
        for earlier in range(at):
            known |= state.pending[earlier] == partner
        if known:
            continue
        if score < 0:
            if not held:
                hold(lookup, group["row"])
                held = True
            score = affinity(group, groups[partner], dot(lookup, groups[partner]["row"]), rule) * state.pulls[partner]
        rank(state.partners[own], state.scores[own], partner, score)  # type: ignore[arg-type]
    if held:
        release(lookup, group["row"])
    state.scored[own] = merges
    _post(state.best, own, float(np.float64(state.scores[own, 0]) * state.pulls[own]))


@inner
def _root(roots: Indices, index: int | np.int64) -> np.int64:
    while roots[index] != index:
        roots[index] = roots[roots[index]]
        index = roots[index]
    return np.int64(index)


@inner
def _post(best: Floats, index: np.int64, score: float) -> None:
    at = len(best) // 2 + index
    best[at] = score
    while at > 1:
        at >>= 1
        best[at] = max(best[2 * at], best[2 * at + 1])


@inner
def _leader(best: Floats) -> np.int64:
    at = 1
    while at < len(best) // 2:
        at = 2 * at + (best[2 * at + 1] > best[2 * at])
    return np.int64(at - len(best) // 2)
