"""Vectors for syllables and pairs of syllables from unlabelled text: positive PMI, reduced by SVD."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from issuetree.comments.features import PAIR_BUCKETS, SYLLABLE_BUCKETS
from issuetree.comments.training.corpus import Corpus

DIMENSIONS = 128
_REACH = 10  # letters
_SMOOTHING = 0.75


def vectors(corpus: Corpus) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """A row for each pair bucket, and one for each syllable bucket."""
    syllables, pairs = corpus.rows.letters[:-1, 4] + PAIR_BUCKETS, corpus.rows.letters[:-1, 5]
    comment = np.repeat(np.arange(len(corpus.lengths)), corpus.lengths)
    size = PAIR_BUCKETS + SYLLABLE_BUCKETS
    counts = sparse.csr_array((size, size), dtype=np.float32)
    for distance in range(2, _REACH + 1):  # at 1, two pairs share a letter
        near = np.flatnonzero(comment[distance:] == comment[:-distance])
        for left, right in ((pairs, pairs), (syllables, pairs), (pairs, syllables)):
            places = left[near], right[near + distance]
            counts += sparse.csr_array((np.ones(len(near), np.float32), places), shape=counts.shape)
    both = (counts + counts.T).tocoo()
    totals = both.sum(axis=1)
    contexts = totals**_SMOOTHING
    pmi = np.log(both.data * contexts.sum() / totals[both.row] / contexts[both.col])
    kept = (pmi > 0) & (both.data > 1)
    positive = sparse.csr_array((pmi[kept], (both.row[kept], both.col[kept])), shape=both.shape)
    basis, strengths, _ = randomized_svd(positive, DIMENSIONS + 1, n_iter=3, random_state=0)
    found = (basis * np.sqrt(strengths))[:, 1:]  # the first direction is frequency
    norms = np.linalg.norm(found, axis=1, keepdims=True)
    found = (found / (norms + np.median(norms) / 2 + 1e-3)).astype(np.float32)
    found[[0, PAIR_BUCKETS]] = 0  # padding
    return found[:PAIR_BUCKETS], found[PAIR_BUCKETS:]
