"""Tell copies of a report, and editions of a template, by their sketches.

A sketch is a MinHash of the text's runs of terms, one byte a bin, then a bit set of its figures.
"""

import numpy as np
from numpy.typing import NDArray

from issuetree.cluster.groups import SKETCH_BYTES, WORDING_BINS, Groups, Indices
from issuetree.compiled import inner, kernel

Sketch = NDArray[np.uint8]

COPY_WORDING = 0.6  # the share of runs that a copy has in common with its original
_MOST_ORIGINALS = 256  # how far back in one event a copy looks


def originals(articles: Groups) -> Indices:
    """For each article, the key of the earliest one in its event that it copies, or 0."""
    found = np.zeros(len(articles), np.int64)
    order = np.lexsort((articles["id"], articles["time"], articles["parent"]))
    _find_originals(articles, order, np.empty(len(articles), np.int64), found)
    return found


@kernel
def _find_originals(articles: Groups, order: Indices, reports: Indices, found: Indices) -> None:
    count = 0
    for index in order:
        article = articles[index]
        if count and articles[reports[0]]["parent"] != article["parent"]:
            count = 0
        for report in reports[max(0, count - _MOST_ORIGINALS) : count]:
            mine, theirs = article["sketch"], articles[report]["sketch"]
            if shared_wording(mine, theirs) >= COPY_WORDING and not figures_differ(mine, theirs):
                found[index] = articles[report]["id"]
                break
        else:
            reports[count] = index
            count += 1


@inner
def shared_wording(one: Sketch, other: Sketch) -> float:
    same = used = 0
    for at in range(WORDING_BINS):
        same += (one[at] == other[at]) & (one[at] != 0)
        used += (one[at] | other[at]) != 0
    return same / max(used, 1)


@inner
def figures_differ(one: Sketch, other: Sketch) -> bool:
    """Each has a figure that the other lacks. A text that is only cut shorter doesn't."""
    only_one = only_other = 0
    for at in range(WORDING_BINS, SKETCH_BYTES):
        only_one |= one[at] & ~other[at]
        only_other |= other[at] & ~one[at]
    return only_one != 0 and only_other != 0
