"""The one vector format: a row of uint32, each a 22-bit term and a 10-bit weight, heaviest first, zero-padded.

An article's row has unit length. A node's centre is the mean of its articles' rows, so the dot product of two centres
is the average similarity between their articles. This module needs NumPy alone, so readers start quickly.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.uint32]

WIDTH = 128
TERM_BITS = 22
WEIGHT_BITS = 10
TERMS = 1 << TERM_BITS
TOP_CODE = (1 << WEIGHT_BITS) - 1
# Codes are square roots, which keeps the small weights of a large centre apart.
WEIGHTS = ((np.arange(TOP_CODE + 1) / TOP_CODE) ** 2).astype(np.float32)


def to_blobs(rows: Rows) -> list[bytearray]:  # sqlite3 binds these faster than bytes
    raw, lengths = bytearray(rows.astype("<u4", copy=False).tobytes()), 4 * np.count_nonzero(rows, axis=1)
    return [raw[at : at + length] for at, length in zip(range(0, len(raw), 4 * WIDTH), lengths.tolist(), strict=True)]


def from_blobs(blobs: Sequence[bytes]) -> Rows:
    raw = bytearray().join([blob.ljust(4 * WIDTH, b"\0") for blob in blobs])
    return np.frombuffer(raw, "<u4").reshape(-1, WIDTH)


def centrality(rows: Rows) -> NDArray[np.float64]:
    """Each row's average similarity to all the rows."""
    weights = WEIGHTS[rows & TOP_CODE]
    terms = np.unique(rows >> WEIGHT_BITS, return_inverse=True)[1].reshape(rows.shape)
    centre = np.bincount(terms.ravel(), weights.ravel()) / max(len(rows), 1)
    return np.asarray((centre[terms] * weights).sum(axis=1), dtype=np.float64)


def weights_in(row: Rows, terms: NDArray[np.integer]) -> NDArray[np.float32]:
    """The weight that one row gives to each of `terms`."""
    table = np.zeros(TERMS, np.float32)
    table[row[::-1] >> WEIGHT_BITS] = WEIGHTS[row[::-1] & TOP_CODE]
    return table[terms]


def cosines(rows: Rows, row: Rows) -> NDArray[np.float32]:
    weights = WEIGHTS[rows & TOP_CODE]
    norms = np.linalg.norm(weights, axis=1) * np.linalg.norm(WEIGHTS[row & TOP_CODE])
    return np.asarray((weights * weights_in(row, rows >> WEIGHT_BITS)).sum(axis=1) / np.maximum(norms, 1e-9))


def paired_cosines(rows: Rows, others: Rows, heaviest: int = 32) -> NDArray[np.float32]:
    """Of each row with the other row at its position, on their heaviest terms."""
    rows, others = rows[:, :heaviest], others[:, :heaviest]
    mine, theirs = WEIGHTS[rows & TOP_CODE], WEIGHTS[others & TOP_CODE]
    pair, at, other_at = np.nonzero((rows >> WEIGHT_BITS)[:, :, None] == (others >> WEIGHT_BITS)[:, None, :])
    products = np.bincount(pair, mine[pair, at] * theirs[pair, other_at], len(rows))
    norms = np.linalg.norm(mine, axis=1) * np.linalg.norm(theirs, axis=1)
    return np.asarray(products / np.maximum(norms, 1e-9), np.float32)
