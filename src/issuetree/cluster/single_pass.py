"""Single pass: in order, each group joins the most similar centre that reaches the threshold, or starts a cluster."""

from typing import NamedTuple

import numpy as np

from issuetree.cluster.centres import absorb, absorb_traits
from issuetree.cluster.groups import Floats, Groups, Indices
from issuetree.cluster.neighbours import Positions, rank
from issuetree.cluster.rows import TOP_CODE, WEIGHT_BITS, WEIGHTS, WIDTH, Rows
from issuetree.cluster.scoring import Rule, affinity, pull
from issuetree.cluster.sparse import Tally, dot, hold, new_lookup, new_tally, release
from issuetree.compiled import inner, kernel


class Effort(NamedTuple):
    """How hard to look for the best centre."""

    terms: int  # the heaviest terms of a row that are indexed and probed
    postings: int  # of each term, the latest
    centres: int  # the most that are compared in full, by their score on those terms; 0 for all


EXHAUSTIVE = Effort(WIDTH, 1 << 62, 0)


class Pass(NamedTuple):
    roots: Indices  # for each group, the position of the group that started its cluster
    comparisons: int


class _Postings(NamedTuple):
    """Linked lists, as the index grows during the pass. Position 0 ends a list."""

    heads: Positions
    earlier: Positions
    owners: Positions
    entries: Rows


def single_pass(
    groups: Groups,
    rule: Rule,
    effort: Effort = EXHAUSTIVE,
    *,
    seeds: int = 0,
    moving_centres: bool = True,
    starts_clusters: bool = True,
) -> Pass:
    """Cluster `groups`, of which the first `seeds` are clusters already. Each root in `groups` becomes its centre.

    Without `moving_centres` a centre stays its first row. Without `starts_clusters` only seeds can be joined.
    """
    count, room = len(groups), len(groups) * effort.terms + 1
    heads = np.zeros(1 << min(room.bit_length(), 22), np.int32)
    postings = _Postings(heads, np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room, np.uint32))
    roots = np.arange(count)
    shortlist = np.empty(effort.centres, np.int32), np.empty(effort.centres, np.float32)
    scratch = np.zeros(count, np.float32), np.empty(count + 1, np.int32), *shortlist, new_lookup(), new_tally(2 * WIDTH)
    return Pass(roots, _run(groups, rule, effort, seeds, moving_centres, starts_clusters, postings, roots, *scratch))


@kernel
def _run(
    groups: Groups,
    rule: Rule,
    effort: Effort,
    seeds: int,
    moving_centres: bool,
    starts_clusters: bool,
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
        group, root = groups[own], own
        if own >= seeds:
            count = _candidates(group["row"], effort, postings, partial, touched, shortlist, shortlist_scores)
            candidates = shortlist[: min(count, effort.centres)] if effort.centres else touched[:count]
            comparisons += len(candidates)
            best, own_pull = rule.threshold, pull(group, rule)
            hold(lookup, group["row"])
            for other in candidates:
                centre = groups[other]
                score = affinity(group, centre, dot(lookup, centre["row"]), rule) * own_pull * pull(centre, rule)
                if score > best or (score == best and root == own):
                    best, root = score, np.int64(other)  # type: ignore[assignment]
            release(lookup, group["row"])
        roots[own] = root
        if root == own and own >= seeds and not starts_clusters:
            continue
        if root != own and not moving_centres:
            absorb_traits(groups[root], group)
            continue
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
        if effort.centres:
            rank(shortlist, scores, np.int64(owner), np.float64(partial[owner]))  # type: ignore[arg-type]
        partial[owner] = 0
    return count
