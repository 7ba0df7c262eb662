"""Words that are frequent in one cluster's centre and rare in the others, after lovit's labelling of k-means."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from issuetree.errors import InputError


def label_centres(
    centres: Any,
    vocabulary: Sequence[str] | NDArray[Any],
    labels: ArrayLike | None = None,
    *,
    sizes: ArrayLike | None = None,
    top: int = 10,
    candidates: int = 300,
    scoring: Literal["default", "published"] = "default",
) -> list[list[tuple[str, float]]]:
    """For each row of `centres` (dense or sparse, clusters × words), its `top` words with their scores.

    Let p be a word's share of the centre, and q its share of the other centres, weighted by cluster size. Sizes come
    from `labels` (each document's cluster; negative is noise) or `sizes`, and are equal without either. The
    `candidates` heaviest words are scored p / (p + q). `scoring="published"` orders them by that alone, which puts
    a rare word before the obvious name. The default orders them by p × log(p / q), a word's part in how far the
    cluster is from the rest.

    >>> [words[0] for words in label_centres([[3, 1, 0], [0, 1, 3]], ["rates", "news", "storm"])]
    [('rates', 1.0), ('storm', 1.0)]
    """
    matrix = _checked(centres, len(vocabulary))
    weights = _sizes(matrix.shape[0], labels, sizes)
    if scoring not in ("default", "published") or top < 0 or candidates < 1:
        raise InputError('scoring is "default" or "published", top is 0 or more and candidates is 1 or more.')
    totals = np.asarray(matrix.sum(axis=1), dtype=np.float64).ravel()
    weights = weights * (totals > 0)
    everywhere = matrix.T @ (weights / np.where(totals > 0, totals, 1)).astype(matrix.dtype)
    found = []
    for cluster, weight in enumerate(weights):
        words, values = _heaviest(matrix, cluster, candidates)
        p = values / totals[cluster] if len(words) else values
        rest = everywhere[words] - weight * p
        q = np.where(rest > 1e-6 * everywhere[words], rest, 0) / max(weights.sum() - weight, 1e-12)
        scores = p / (p + q)
        merit = scores if scoring == "published" else p * np.log(p / (q + 0.02 * p))
        found.append([(str(vocabulary[words[at]]), float(scores[at])) for at in np.lexsort((-p, -merit))[:top]])
    return found


def _heaviest(matrix: Any, row: int, count: int) -> tuple[NDArray[Any], NDArray[np.float64]]:
    if sparse.issparse(matrix):
        span = slice(matrix.indptr[row], matrix.indptr[row + 1])
        words, values = matrix.indices[span], matrix.data[span]
    else:
        words = np.flatnonzero(matrix[row])
        values = matrix[row, words]
    kept = np.sort(np.argpartition(-values, count)[:count]) if len(values) > count else np.arange(len(values))
    kept = kept[values[kept] > 0]
    return words[kept], values[kept].astype(np.float64)


def _checked(centres: Any, words: int) -> Any:
    matrix = sparse.csr_array(centres) if sparse.issparse(centres) else np.asarray(centres)
    if matrix.ndim != 2 or matrix.shape[1] != words or matrix.dtype.kind not in "biuf":
        raise InputError(f"The centres must be numbers, clusters × {words} words; their shape is {matrix.shape}.")
    matrix = matrix.astype(matrix.dtype if matrix.dtype == np.float32 else np.float64, copy=False)
    values: Any = matrix.data if sparse.issparse(matrix) else matrix
    # KMeans centres dense input and shifts it back, which leaves zeros slightly negative.
    if values.size and not (np.isfinite(values.max()) and values.min() >= -1e-5 * abs(values.max())):
        raise InputError("The centres must be word weights: finite and not negative.")
    return matrix


def _sizes(clusters: int, labels: ArrayLike | None, sizes: ArrayLike | None) -> NDArray[np.float64]:
    if labels is not None:
        given = np.asarray(labels)
        if sizes is not None or given.ndim != 1 or given.dtype.kind not in "iu":
            raise InputError("Give either labels, a whole number for each document, or sizes.")
        sizes = np.bincount(given[given >= 0], minlength=clusters)
    found = np.ones(clusters) if sizes is None else np.asarray(sizes, dtype=np.float64)
    if found.shape != (clusters,) or not (found >= 0).all():
        raise InputError(f"There are {clusters} centres, but the labels or sizes are for {found.size} clusters.")
    return found
