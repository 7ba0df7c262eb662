"""Sum groups up into larger ones."""

import numpy as np

from issuetree.cluster.groups import SKETCH_BYTES, Group, Groups, Indices, blank
from issuetree.cluster.rows import WIDTH
from issuetree.cluster.sparse import Tally, add_row, drain, new_tally
from issuetree.compiled import inner, kernel

_MOST_TERMS = 1 << 16


def summarise(members: Groups, labels: Indices, count: int) -> Groups:
    """One group for each label below `count`: the mean of its members. A label with no member has size 0."""
    wholes = blank(count)
    order = np.lexsort((members["id"], labels))  # a fixed order of additions gives the same floats every time
    starts = np.searchsorted(labels[order], np.arange(count + 1))
    largest = int(np.diff(starts).max(initial=1))
    _summarise(members, order, starts, new_tally(min(largest * WIDTH, _MOST_TERMS)), wholes)
    return wholes


@kernel
def _summarise(members: Groups, order: Indices, starts: Indices, tally: Tally, wholes: Groups) -> None:
    for label in range(len(wholes)):
        whole, own = wholes[label], order[starts[label] : starts[label + 1]]
        if len(own) == 1:
            wholes[label] = members[own[0]]
        else:
            whole["first"] = whole["last"] = whole["time"] = np.nan
            for member in own:
                absorb_traits(whole, members[member])
            for member in own[::-1]:
                add_row(tally, members[member]["row"], members[member]["size"] / whole["size"])
            whole["norm"] = drain(tally, whole["row"])
        whole["id"] = whole["parent"] = whole["original"] = whole["fence"] = 0


@inner
def absorb(whole: Group, part: Group, tally: Tally) -> None:
    share = part["size"] / (whole["size"] + part["size"])
    add_row(tally, whole["row"], 1 - share)
    add_row(tally, part["row"], share)
    whole["norm"] = drain(tally, whole["row"])
    absorb_traits(whole, part)


@inner
def absorb_traits(whole: Group, part: Group) -> None:
    share = part["size"] / (whole["size"] + part["size"])
    if np.isnan(whole["time"]):
        whole["first"], whole["last"] = part["first"], part["last"]
        whole["time"], whole["spread"] = part["time"], part["spread"]
    elif not np.isnan(part["time"]):
        shift = part["time"] - whole["time"]
        own, other = whole["spread"] * whole["spread"], part["spread"] * part["spread"]
        whole["spread"] = np.sqrt((1 - share) * (own + share * shift * shift) + share * other)
        whole["time"] += share * shift
        whole["first"], whole["last"] = min(whole["first"], part["first"]), max(whole["last"], part["last"])
    whole["crowding"] += share * (part["crowding"] - whole["crowding"])
    whole["routine_day"] = max(whole["routine_day"], part["routine_day"])
    whole["size"] += part["size"]
    if part["newest"] > whole["newest"]:
        whole["newest"] = part["newest"]
        for at in range(SKETCH_BYTES):
            whole["sketch"][at] = part["sketch"][at]
