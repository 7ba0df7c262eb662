"""Spherical k-means against scikit-learn's KMeans on one matrix, and alone on a matrix of the published size.

python benchmarks/topics.py SHARED              ko_portal, k = 1,000; KMeans takes many minutes
python benchmarks/topics.py --published-size    synthetic; needs about 5 GB
"""

import argparse
from pathlib import Path

import numpy as np
from measuring import table, timed
from scipy import sparse
from sklearn.cluster import KMeans

import issuetree
from issuetree.cluster.kmeans import spherical_kmeans
from issuetree.describe.topics import tfidf

K = 1_000
PUBLISHED_DOCUMENTS, PUBLISHED_TERMS, PUBLISHED_NON_ZEROS = 1_230_000, 68_049, 181_000_000


def mean_cosine(matrix, labels):
    """Of each unit row with the direction of its cluster."""
    members = sparse.csr_array((np.ones(len(labels)), (labels, np.arange(len(labels)))))
    return np.sqrt((members @ matrix).power(2).sum(axis=1)).sum() / len(labels)


def against_scikit_learn(stream, k=K):
    """Each one's seconds and mean cosine."""
    matrix, _ = tfidf(issuetree.read(stream))
    matrix = matrix[np.diff(matrix.indptr) > 0]
    spherical_kmeans(np.eye(2), 2)  # compiled, or loaded, before any timing
    costs = {
        "issuetree": timed(lambda: spherical_kmeans(matrix, k).labels),
        "scikit-learn": timed(KMeans(k, random_state=0).fit_predict, matrix),
    }
    return {name: (cost.wall, mean_cosine(matrix, cost.result)) for name, cost in costs.items()}


def synthetic():
    """Zipfian terms; half of each document's are shifted to those of one of K subjects."""
    random = np.random.default_rng(0)
    shifts, parts = random.integers(PUBLISHED_TERMS, size=K), []
    for _ in range(PUBLISHED_DOCUMENTS // 10_000):
        terms = (PUBLISHED_TERMS ** random.random((10_000, 176))).astype(np.int32)  # about 148 distinct
        terms[:, ::2] = (terms[:, ::2] + random.choice(shifts, (10_000, 1))) % PUBLISHED_TERMS
        starts = np.arange(0, terms.size + 1, terms.shape[1], dtype=np.int32)
        part = sparse.csr_array((np.ones(terms.size, np.float32), terms.ravel(), starts), (10_000, PUBLISHED_TERMS))
        part.sum_duplicates()
        parts.append(part)
    return sparse.vstack(parts, format="csr")


def published_size():
    matrix = synthetic()
    assert matrix.nnz >= PUBLISHED_NON_ZEROS, matrix.nnz
    print(f"{matrix.shape[0]:,} documents, {matrix.shape[1]:,} terms, {matrix.nnz:,} non-zeros, k = {K:,}")
    spherical_kmeans(np.eye(2), 2)
    cost = timed(spherical_kmeans, matrix, K, on_pass=lambda n, mean: print(f"Pass {n}: {mean:.4f}", flush=True))
    print(f"{cost.wall:.1f} s, {cost.cpu:.1f} s of CPU, {cost.megabytes / 1024:.1f} GB at the peak")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    choice = parser.add_mutually_exclusive_group(required=True)
    choice.add_argument("shared", nargs="?", type=Path)
    choice.add_argument("--published-size", action="store_true")
    arguments = parser.parse_args()
    if arguments.published_size:
        published_size()
    else:
        figures = against_scikit_learn(arguments.shared / "data/streams/ko_portal.jsonl.gz")
        print(table(["", "Seconds", "Mean cosine"], [[name, *pair] for name, pair in figures.items()]))
