"""Measure how mixed a cluster is."""

import numpy as np

from issuetree.cluster.groups import Floats, Groups, Indices
from issuetree.cluster.rows import Rows
from issuetree.cluster.sparse import dot, hold, new_lookup, release
from issuetree.compiled import kernel

_MOST_MEMBERS = 32  # larger clusters are sampled evenly


def noise(members: Groups, labels: Indices, count: int) -> Floats:
    """For each label below `count`, the variance of its members' pairwise similarities."""
    order = np.lexsort((members["id"], labels))
    variances = np.zeros(count, np.float32)
    _measure(members, order, np.searchsorted(labels[order], np.arange(count + 1)), new_lookup(), variances)
    return variances


@kernel
def _measure(members: Groups, order: Indices, starts: Indices, lookup: Rows, variances: Floats) -> None:
    for label in range(len(variances)):
        start, end = starts[label], starts[label + 1]
        step = (end - start - 1) // _MOST_MEMBERS + 1
        pairs = total = squares = 0.0
        for one in range(start, end, max(step, 1)):
            hold(lookup, members[order[one]]["row"])
            for other in range(one + step, end, step):
                similarity = dot(lookup, members[order[other]]["row"])
                pairs, total, squares = pairs + 1, total + similarity, squares + similarity * similarity
            release(lookup, members[order[one]]["row"])
        if pairs:
            variances[label] = max(0.0, squares / pairs - (total / pairs) * (total / pairs))
