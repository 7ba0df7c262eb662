"""Single pass: in order, each group joins the most similar centre that reaches the threshold, or starts a cluster.

There are two ways to find that centre: `single_pass` asks an index for the likeliest few, and `exact_single_pass`
considers every one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from issuetree.cluster.centres import absorb, absorb_traits
from issuetree.cluster.groups import Floats, Groups, Indices
from issuetree.cluster.neighbours import Positions, rank
from issuetree.cluster.rows import TOP_CODE, WEIGHT_BITS, WEIGHTS, WIDTH, Rows
from issuetree.cluster.scoring import Rule, affinity, pull, pulls
from issuetree.cluster.sparse import Tally, dot, hold, new_lookup, new_tally, release
from issuetree.compiled import inner, kernel
from issuetree.levels import DAY

_LANES = 64  # groups whose ceilings are found in one reading of the centres
_LANE_SLOTS = 1 << 12
_ROUNDING = 0.999


class Effort(NamedTuple):
    """How hard to look for the best centre."""

    terms: int  # the heaviest terms of a row that are indexed and probed
    postings: int  # of each term, the latest
    centres: int  # the most that are compared in full, by their score on those terms


class Pass(NamedTuple):
    roots: Indices  # for each group, the position of the group that started its cluster
    comparisons: int


class _Postings(NamedTuple):
    """Linked lists, as the index grows during the pass. Position 0 ends a list."""

    heads: Positions
    earlier: Positions
    owners: Positions
    entries: Rows


class _Centres(NamedTuple):
    """The clusters so far, in order of their start."""

    positions: Positions
    lasts: NDArray[np.float64]
    pulls: Floats
    ceilings: Floats  # by centre and lane: no less than its product with the lane's group, times its own pull


def single_pass(groups: Groups, rule: Rule, effort: Effort) -> Pass:
    """Cluster `groups`. Each root among them becomes its cluster's centre."""
    count, room = len(groups), len(groups) * effort.terms + 1
    heads = np.zeros(1 << min(room.bit_length(), 22), np.int32)
    postings = _Postings(heads, np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room, np.uint32))
    roots = np.arange(count)
    shortlist = np.empty(effort.centres, np.int32), np.empty(effort.centres, np.float32)
    scratch = np.zeros(count, np.float32), np.empty(count + 1, np.int32), *shortlist, new_lookup(), new_tally(2 * WIDTH)
    return Pass(roots, _run(groups, rule, effort, postings, roots, *scratch))


def exact_single_pass(
    groups: Groups, rule: Rule, *, seeds: int = 0, moving_centres: bool = True, starts_clusters: bool = True
) -> Pass:
    """As `single_pass`, but the first `seeds` groups are clusters already.

    Without `moving_centres` a centre stays its first row. Without `starts_clusters` only seeds can be joined.
    """
    count = len(groups)
    roots = np.arange(count)
    ceilings = np.empty((count, _LANES), np.float32)
    centres = _Centres(roots.astype(np.int32), groups["last"].copy(), pulls(groups, rule), ceilings)
    lanes = np.zeros((_LANE_SLOTS, _LANES), np.float32)
    scratch = lanes, np.empty(count, np.int32), new_lookup(), new_tally(2 * WIDTH)
    return Pass(roots, _run_exact(groups, rule, seeds, moving_centres, starts_clusters, centres, roots, *scratch))


@inner
def _best(groups: Groups, own: int, candidates: Positions, rule: Rule, lookup: Rows) -> int:
    """The candidate that the group joins, or the group itself."""
    group, root = groups[own], own
    best, own_pull = rule.threshold, pull(group, rule)
    hold(lookup, group["row"])
    for other in candidates:
        centre = groups[other]
        score = affinity(group, centre, dot(lookup, centre["row"]), rule) * own_pull * pull(centre, rule)
        if score > best or (score == best and root == own):
            best, root = score, np.int64(other)  # type: ignore[assignment]
    release(lookup, group["row"])
    return root


@kernel
def _run(
    groups: Groups,
    rule: Rule,
    effort: Effort,
    postings: _Postings,
    roots: Indices,
    partial: Floats,
    touched: Positions,
    shortlist: Positions,
    shortlist_scores: Floats,
    lookup: Rows,
    tally: Tally,
) -> int:
    posted = comparisons = 0
    for own in range(len(groups)):
        group = groups[own]
        count = _candidates(group["row"], effort, postings, partial, touched, shortlist, shortlist_scores)
        candidates = shortlist[: min(count, effort.centres)]
        comparisons += len(candidates)
        root = roots[own] = _best(groups, own, candidates, rule, lookup)
        # A centre is posted under each term once: when it starts, or when a member brings the term.
        indexed = groups[root]["row"][: 0 if root == own else effort.terms]
        for entry in group["row"][: effort.terms]:
            known = entry == 0
            for held in indexed:
                known |= (held ^ entry) <= TOP_CODE
            if not known:
                posted += 1
                bucket = (entry >> WEIGHT_BITS) & (len(postings.heads) - 1)
                postings.earlier[posted], postings.heads[bucket] = postings.heads[bucket], posted
                postings.owners[posted], postings.entries[posted] = root, entry
        if root != own:
            absorb(groups[root], group, tally)
    return comparisons


@inner
def _candidates(
    row: Rows,
    effort: Effort,
    postings: _Postings,
    partial: Floats,
    touched: Positions,
    shortlist: Positions,
    scores: Floats,
) -> int:
    count = 0
    for entry in row[: effort.terms]:
        at, left = postings.heads[(entry >> WEIGHT_BITS) & (len(postings.heads) - 1)], effort.postings
        while entry and at and left:
            if (postings.entries[at] ^ entry) <= TOP_CODE:
                owner = touched[count] = postings.owners[at]
                count += partial[owner] == 0
                partial[owner] += WEIGHTS[entry & TOP_CODE] * WEIGHTS[postings.entries[at] & TOP_CODE]
            at, left = postings.earlier[at], left - 1
    for place in range(len(scores)):
        scores[place] = 0
    for owner in touched[:count]:
        rank(shortlist, scores, np.int64(owner), np.float64(partial[owner]))  # type: ignore[arg-type]
        partial[owner] = 0
    return count


@kernel
def _run_exact(
    groups: Groups,
    rule: Rule,
    seeds: int,
    moving_centres: bool,
    starts_clusters: bool,
    centres: _Centres,
    roots: Indices,
    lanes: Floats,
    candidates: Positions,
    lookup: Rows,
    tally: Tally,
) -> int:
    count, comparisons = seeds, 0
    for own in range(seeds, len(groups)):
        group, lane = groups[own], (own - seeds) % _LANES
        if lane == 0:
            _find_ceilings(groups, own, count, rule, centres, lanes)
        found, own_pull, closed_before = 0, pull(group, rule), group["first"] - rule.span_days * DAY
        for at in range(count):
            if not centres.lasts[at] < closed_before:
                comparisons += 1
                if centres.ceilings[at, lane] * own_pull >= rule.threshold * _ROUNDING:
                    candidates[found] = centres.positions[at]
                    found += 1
        root = roots[own] = _best(groups, own, candidates[:found], rule, lookup)
        if root == own:
            if not starts_clusters:
                continue
            centres.positions[count] = own
            count += 1
        elif moving_centres:
            absorb(groups[root], group, tally)
        else:
            absorb_traits(groups[root], group)
        at = count - 1
        while centres.positions[at] != root:
            at -= 1
        centres.lasts[at], centres.pulls[at] = groups[root]["last"], pull(groups[root], rule)
        _set_ceiling(groups[root]["row"], centres.pulls[at], lanes, centres.ceilings[at])
    return comparisons


@inner
def _find_ceilings(groups: Groups, start: int, count: int, rule: Rule, centres: _Centres, lanes: Floats) -> None:
    """Spread the next groups over the lanes. Terms that share a slot only raise a product, so it is a ceiling."""
    for slot in range(_LANE_SLOTS):
        for lane in range(_LANES):
            lanes[slot, lane] = 0
    earliest = np.inf
    for lane in range(min(_LANES, len(groups) - start)):
        group = groups[start + lane]
        earliest = min(earliest, -np.inf if np.isnan(group["first"]) else group["first"])
        for entry in group["row"]:
            lanes[(entry >> WEIGHT_BITS) & (_LANE_SLOTS - 1), lane] += WEIGHTS[entry & TOP_CODE]
    for at in range(count):
        if not centres.lasts[at] < earliest - rule.span_days * DAY:
            _set_ceiling(groups[centres.positions[at]]["row"], centres.pulls[at], lanes, centres.ceilings[at])


@inner
def _set_ceiling(row: Rows, scale: float, lanes: Floats, ceiling: Floats) -> None:
    for lane in range(len(ceiling)):
        ceiling[lane] = 0
    for entry in row:
        if entry == 0:
            break
        slot, weight = (entry >> WEIGHT_BITS) & (_LANE_SLOTS - 1), WEIGHTS[entry & TOP_CODE] * scale
        for lane in range(len(ceiling)):
            ceiling[lane] += weight * lanes[slot, lane]
