"""A group is an article or a node as the clustering steps see it: one NumPy record, summing up its articles."""

from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from issuetree.cluster.rows import WIDTH

Groups = NDArray[np.void]
Group = Any  # one record, inside a kernel
Indices = NDArray[np.int64]
Floats = NDArray[np.float32]

WORDING_BINS = 48
FIGURE_BYTES = 16
SKETCH_BYTES = WORDING_BINS + FIGURE_BYTES

NEW = -1  # the fence of a group that is in no node yet: it may join anything

_PLACE = [
    ("id", "<i8"),  # an article's key or a node's id
    ("parent", "<i8"),  # 0 for none
    ("original", "<i8"),  # for an article that is a copy
    ("fence", "<i8"),  # the corrected node that it is or lies under, else 0; groups never merge across a fence
]
_TRAITS = [
    ("newest", "<i8"),  # the largest article key
    ("first", "<f8"),  # times are in seconds, NaN when undated
    ("last", "<f8"),
    ("time", "<f8"),  # the mean
    ("spread", "<f4"),  # the standard deviation
    ("size", "<i4"),  # 0 once merged away
    ("norm", "<f4"),  # of the row
    ("crowding", "<f4"),  # how like their nearest neighbours its articles were on arrival: a log, 0 for usual
    ("routine_day", "<i8"),  # for weather, market closes and the like: the day's ordinal, else 0
    ("sketch", "u1", (SKETCH_BYTES,)),  # of the newest article's wording and figures
]
GROUP = np.dtype([*_PLACE, *_TRAITS, ("row", "<u4", (WIDTH,))])

_TRAITS_START = np.dtype(_PLACE).itemsize
_TRAITS_SIZE = np.dtype(_TRAITS).itemsize
_OPAQUE = np.dtype((np.void, GROUP.itemsize))


def blank(count: int) -> Groups:
    return np.zeros(count, GROUP)


def joined(*parts: Groups) -> Groups:
    # As opaque bytes, or NumPy would copy field by field.
    return np.concatenate([part.view(_OPAQUE) for part in parts]).view(GROUP)


def from_stored(places: list[list[int]], contents: list[bytes]) -> Groups:
    """From each group's id, parent and original, and from runs of their traits and rows, end to end."""
    groups = blank(len(places))
    groups["id"], groups["parent"], groups["original"] = np.fromiter(chain.from_iterable(places), "i8").reshape(-1, 3).T
    unfilled = _bytes(groups)[:, _TRAITS_START:]
    for content in contents:
        run = np.frombuffer(content, np.uint8).reshape(-1, unfilled.shape[1])
        unfilled[: len(run)] = run
        unfilled = unfilled[len(run) :]
    return groups


def traits_to_blobs(groups: Groups) -> list[bytearray]:
    raw = bytearray(_bytes(groups)[:, _TRAITS_START : _TRAITS_START + _TRAITS_SIZE].tobytes())
    return [raw[at : at + _TRAITS_SIZE] for at in range(0, len(raw), _TRAITS_SIZE)]


def _bytes(groups: Groups) -> NDArray[np.uint8]:
    return groups.view(np.uint8).reshape(-1, GROUP.itemsize)
