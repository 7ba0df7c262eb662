"""Spherical k-means against scikit-learn's KMeans on one matrix, and alone on a matrix of the published size.

python benchmarks/topics.py SHARED              ko_portal, k = 1,000
python benchmarks/topics.py --published-size    synthetic; needs about 5 GB
"""

import argparse
import resource
import time
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans

import issuetree
from issuetree.cluster.kmeans import spherical_kmeans
from issuetree.describe.topics import tfidf

K = 1_000
PUBLISHED_DOCUMENTS, PUBLISHED_TERMS, PUBLISHED_NON_ZEROS = 1_230_000, 68_049, 181_000_000


def timed(name, work):
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{name}: {wall:.1f} s, {cpu:.1f} s of CPU", flush=True)
    return result, wall, cpu


def mean_cosine(matrix, labels):
    """Of each unit row with the direction of its cluster."""
    members = sparse.csr_array((np.ones(len(labels)), (labels, np.arange(len(labels)))))
    return np.sqrt((members @ matrix).power(2).sum(axis=1)).sum() / len(labels)


def against_scikit_learn(shared):
    (matrix, _), *_ = timed(
        "Reading and TF-IDF", lambda: tfidf(issuetree.read(shared / "data/streams/ko_portal.jsonl.gz"))
    )
    matrix = matrix[np.diff(matrix.indptr) > 0]
    print(f"{matrix.shape[0]:,} articles, {matrix.shape[1]:,} terms, {matrix.nnz:,} non-zeros, k = {K:,}")
    ours, our_wall, our_cpu = timed("issuetree", lambda: spherical_kmeans(matrix, K).labels)
    theirs, wall, cpu = timed("scikit-learn", lambda: KMeans(K, random_state=0).fit_predict(matrix))
    print(f"{wall / our_wall:.1f} times as fast, {cpu / our_cpu:.1f} times by CPU")
    print(f"Mean cosine: issuetree {mean_cosine(matrix, ours):.4f}, scikit-learn {mean_cosine(matrix, theirs):.4f}")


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
    timed("issuetree", lambda: spherical_kmeans(matrix, K, on_pass=lambda n, mean: print(f"Pass {n}: {mean:.4f}")))
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    choice = parser.add_mutually_exclusive_group(required=True)
    choice.add_argument("shared", nargs="?", type=Path)
    choice.add_argument("--published-size", action="store_true")
    arguments = parser.parse_args()
    spherical_kmeans(np.eye(2), 2)  # compiled, or loaded, before any timing
    if arguments.published_size:
        published_size()
    else:
        against_scikit_learn(arguments.shared)
