import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import normalize

from issuetree import InputError
from issuetree.cluster.kmeans import UNASSIGNED, spherical_kmeans


def planted(groups, size, seed=0):
    """Documents that mix their group's own terms with common ones and one-offs."""
    random = np.random.default_rng(seed)
    truth = np.repeat(np.arange(groups), size)
    own = 50 + 20 * truth[:, None] + random.integers(20, size=(len(truth), 15))
    common = random.integers(50, size=(len(truth), 5))
    stray = 50 + 20 * groups + random.integers(5000, size=(len(truth), 5))
    terms = np.hstack([own, common, stray]).astype(np.int32)
    owners = np.repeat(np.arange(len(truth), dtype=np.int32), terms.shape[1])
    return sparse.csr_array((np.ones(terms.size), (owners, terms.ravel()))), truth


def objective(matrix, labels):
    rows = normalize(sparse.csr_array(matrix, dtype=float))
    kept = labels != UNASSIGNED
    return sum(np.linalg.norm(rows[labels == label].sum(axis=0)) for label in set(labels[kept])) / kept.sum()


def test_finds_planted_groups():
    matrix, truth = planted(8, 30)
    assert adjusted_rand_score(truth, spherical_kmeans(matrix, 8).labels) == 1


def test_finds_directions_whatever_the_lengths():
    random = np.random.default_rng(0)
    truth = np.repeat(np.arange(6), 40)
    points = (random.normal(size=(6, 20))[truth] + random.normal(0, 0.2, (240, 20))) * random.uniform(0.1, 50, (240, 1))
    found = spherical_kmeans(points, 6)
    assert adjusted_rand_score(truth, found.labels) == 1
    assert np.array_equal((points @ found.centres.T).argmax(axis=1), found.labels)


def test_objective_is_true_and_no_worse_than_scikit_learn():
    matrix, _ = planted(80, 10)  # k is large enough for both rare and frequent terms
    found = spherical_kmeans(matrix, 80)
    assert found.objective == pytest.approx(objective(matrix, found.labels), abs=1e-5)
    assert found.objective >= objective(matrix, KMeans(80, random_state=0).fit_predict(normalize(matrix))) - 1e-5


def test_threads_do_not_change_the_result():
    matrix, _ = planted(100, 50)
    one, three = (spherical_kmeans(matrix, 70, workers=workers).labels for workers in (1, 3))
    assert np.array_equal(one, three)


def test_the_input_is_left_alone():
    matrix = planted(3, 5)[0].astype(np.float32)
    before = matrix.toarray()
    spherical_kmeans(matrix, 3)
    assert np.array_equal(matrix.toarray(), before)


@pytest.mark.parametrize(
    ("matrix", "k"), [([[1, 0], [0, 0]], 2), ([[1, 0]], 0), ([[np.nan, 1]], 1), (np.zeros((0, 3)), 1), ([1, 2], 1)]
)
def test_refuses_what_it_cannot_cluster(matrix, k):
    with pytest.raises(InputError):
        spherical_kmeans(matrix, k)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(st.lists(st.integers(-1, 2), min_size=3, max_size=3), min_size=1, max_size=60), st.data())
def test_fills_every_cluster_and_never_gets_worse(rows, data):
    matrix = np.array([*rows, [1, 1, 1]])
    filled = matrix.any(axis=1)
    k = data.draw(st.integers(1, filled.sum()))
    history = []
    found = spherical_kmeans(matrix, k, tolerance=0, on_pass=lambda _, value: history.append(value))
    assert set(found.labels[filled]) == set(range(k))
    assert (found.labels[~filled] == UNASSIGNED).all()
    assert history == sorted(history)
    assert found.objective == pytest.approx(objective(matrix, found.labels), abs=1e-3)
