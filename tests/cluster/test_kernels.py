"""The compiled steps against plain NumPy."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import adjusted_rand_score

from issuetree.cluster import rows
from issuetree.cluster.centres import summarise
from issuetree.cluster.groups import NEW, blank, joined
from issuetree.cluster.halves import smaller_half
from issuetree.cluster.merging import merge
from issuetree.cluster.neighbours import NEIGHBOURS, nearest
from issuetree.cluster.scoring import Rule, pulls
from issuetree.cluster.single_pass import Effort, exact_single_pass, single_pass
from issuetree.cluster.sparse import unit_rows
from issuetree.levels import DAY

TERMS = 400
ROUNDING = 0.005  # of weights, to ten bits


def seeded(test):
    return settings(derandomize=True, deadline=None, max_examples=20)(
        given(st.integers(0, 10_000).map(np.random.default_rng))(test)
    )


def random_matrix(random, count, terms=24, among=100):
    """Rows of unit length."""
    matrix = np.zeros((count, TERMS))
    for row in matrix:
        row[random.choice(among, terms, replace=False)] = random.uniform(0.2, 1, terms)
    return matrix / np.linalg.norm(matrix, axis=1, keepdims=True)


def planted(random, count, subjects):
    labels = random.permutation(count) % subjects
    matrix = random_matrix(random, subjects, 16, TERMS)[labels] + 0.4 * random_matrix(random, count, 8, TERMS)
    return matrix, labels


def groups_of(matrix, days=np.nan):
    csr, groups = sparse.csr_array(matrix), blank(len(matrix))
    groups["row"], groups["norm"], groups["size"] = unit_rows(csr.indptr, csr.indices, csr.data), 1, 1
    groups["id"] = groups["newest"] = np.arange(1, len(groups) + 1)
    groups["first"] = groups["last"] = groups["time"] = days * DAY
    groups["fence"] = NEW
    return groups


def dense(packed):
    matrix = np.zeros((len(packed), TERMS))
    where = np.arange(len(packed))[:, None], packed >> rows.WEIGHT_BITS
    np.add.at(matrix, where, rows.WEIGHTS[packed & rows.TOP_CODE])
    return matrix


@seeded
def test_a_row_holds_the_heaviest_terms_in_order_at_unit_length(random):
    matrix = random_matrix(random, 10, random.integers(1, 300), TERMS)
    packed = groups_of(matrix * random.uniform(0.01, 1000))["row"]
    kept = dense(packed) > 0
    assert (kept.sum(axis=1) == np.minimum(np.count_nonzero(matrix, axis=1), rows.WIDTH)).all()
    assert (np.where(kept, matrix, 1).min(axis=1) > np.where(kept, 0, matrix).max(axis=1) - ROUNDING).all()
    assert (np.diff((packed & rows.TOP_CODE).astype(int)) <= 0).all()
    assert dense(packed) == pytest.approx(matrix * kept / np.linalg.norm(matrix * kept, axis=1)[:, None], abs=ROUNDING)


def test_a_row_without_terms_is_blank_and_joins_nothing():
    groups = groups_of(np.zeros((3, TERMS)))
    groups["norm"] = 0
    assert not groups["row"].any()
    assert merge(groups, np.arange(3), Rule(0.01)).tolist() == [0, 1, 2]


@seeded
def test_rows_read_back_from_their_bytes(random):
    packed = joined(groups_of(random_matrix(random, 3)), groups_of(random_matrix(random, 2, 200, TERMS)))["row"]
    assert np.array_equal(rows.from_blobs(rows.to_blobs(packed)), packed)


@seeded
def test_cosines_and_centrality(random):
    packed = groups_of(random_matrix(random, 12))["row"]
    products = dense(packed) @ dense(packed).T
    assert rows.cosines(packed, packed[0]) == pytest.approx(products[0], abs=ROUNDING)
    assert rows.centrality(packed) == pytest.approx(products.mean(axis=1), abs=1e-5)


@seeded
def test_a_summary_is_the_mean_of_its_articles_even_in_two_steps(random):
    matrix, days, labels = random_matrix(random, 40), random.uniform(0, 30, 40), random.permutation(40) % 12
    parents = np.arange(12) % 5
    wholes = summarise(summarise(groups_of(matrix, days), labels, 12), parents, 6)
    assert wholes["size"].tolist() == np.bincount(parents[labels], minlength=6).tolist()
    for label, whole in enumerate(wholes[:5]):
        own = parents[labels] == label
        assert dense(wholes["row"])[label] == pytest.approx(matrix[own].mean(axis=0), abs=ROUNDING)
        assert whole["norm"] == pytest.approx(np.linalg.norm(matrix[own].mean(axis=0)), abs=ROUNDING)
        times = [whole[name] / DAY for name in ("first", "last", "time", "spread")]
        assert times == pytest.approx([days[own].min(), days[own].max(), days[own].mean(), days[own].std()], abs=1e-3)
        assert whole["newest"] == np.flatnonzero(own).max() + 1


@seeded
def test_a_summary_is_the_same_to_the_bit_in_any_order(random):
    groups, labels = groups_of(random_matrix(random, 30, 60, TERMS), random.random(30)), random.integers(0, 3, 30)
    order = random.permutation(30)
    assert summarise(groups, labels, 3).tobytes() == summarise(groups[order], labels[order], 3).tobytes()


@seeded
def test_neighbours_are_the_best_of_all_pairs_by_terms_and_time(random):
    days, cells = random.uniform(0, 10, 80), random.integers(0, 2, 80)
    groups, asked = groups_of(random_matrix(random, 80), days), np.arange(0, 80, 3)
    found = nearest(groups, asked, Rule(0.0, span_days=6.0, decay_days=2.0, time_floor=0.3), cells)
    gaps = np.abs(days[:, None] - days)
    scores = dense(groups["row"]) @ dense(groups["row"]).T * (0.3 + 0.7 * np.exp(-gaps / 2))
    scores *= (gaps <= 6) & (cells[:, None] == cells) & ~np.eye(80, dtype=bool)
    assert found.affinities == pytest.approx(-np.sort(-scores[asked])[:, :NEIGHBOURS], abs=1e-4)
    listed = np.take_along_axis(scores[asked], found.positions, axis=1) * (found.positions >= 0)
    assert found.affinities == pytest.approx(listed, abs=1e-4)


@seeded
def test_pulls(random):
    groups = groups_of(random_matrix(random, 9))
    groups["norm"], groups["size"], groups["crowding"] = (
        random.uniform(0.1, 1, 9),
        random.integers(1, 999, 9),
        random.normal(size=9),
    )
    expected = groups["norm"] ** -0.5 * groups["size"] ** -0.1 * np.exp(-0.3 * groups["crowding"])
    assert pulls(groups, Rule(0.0, norm_power=0.5, size_power=0.1, crowding_power=0.3)) == pytest.approx(expected, 1e-4)


@seeded
def test_merging_by_mean_rows_is_average_link(random):
    matrix = random_matrix(random, NEIGHBOURS, 10, 40)
    links = linkage(matrix, "average", "cosine")
    widest = np.diff(links[:, 2]).argmax()  # so that rounding can't decide
    cut = links[widest : widest + 2, 2].mean()
    roots = merge(groups_of(matrix), np.arange(len(matrix)), Rule(float(1 - cut), norm_power=0.0))
    assert adjusted_rand_score(fcluster(links, cut, "distance"), roots) == 1


@seeded
def test_merging_finds_subjects_far_larger_than_a_list_of_neighbours(random):
    matrix, labels = planted(random, 600, 4)
    groups = groups_of(matrix)
    roots = merge(groups, np.arange(600), Rule(0.6))
    assert adjusted_rand_score(labels, roots) == 1
    assert groups["size"].tolist() == np.bincount(roots, minlength=600).tolist()


@seeded
def test_the_indexed_single_pass_agrees_with_the_exhaustive_one(random):
    matrix, labels = planted(random, 120, 15)
    indexed = single_pass(groups_of(matrix), Rule(0.6), Effort(terms=12, postings=16, centres=3)).roots
    assert indexed.tolist() == exact_single_pass(groups_of(matrix), Rule(0.6)).roots.tolist()
    assert adjusted_rand_score(labels, indexed) == 1


@pytest.mark.parametrize(
    ("fences", "sizes", "roots"),
    [((0, 0), (1, 5), [1, 1]), ((0, NEW), (1, 5), [0, 0]), ((7, NEW), (1, 5), [0, 0]), ((7, 8), (1, 5), [0, 1])],
    ids=["the larger node", "a node over a newcomer", "a corrected node takes newcomers", "two corrected nodes"],
)
def test_who_survives_a_merge(fences, sizes, roots):
    groups = groups_of(np.ones((2, 5)))
    groups["fence"], groups["size"] = fences, sizes
    assert merge(groups, np.arange(2), Rule(0.5)).tolist() == roots


@seeded
def test_halving_parts_two_subjects_and_marks_the_one_with_fewer_articles(random):
    matrix, labels = planted(random, 20, 2)
    groups = groups_of(matrix)
    groups["size"] = np.where(labels, 2, 3)
    assert smaller_half(groups).tolist() == (labels == 1).tolist()
