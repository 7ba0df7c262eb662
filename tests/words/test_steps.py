import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from issuetree.cluster.adaptive import Adaptive, adaptive
from issuetree.cluster.groups import blank
from issuetree.cluster.scoring import Rule
from issuetree.cluster.single_pass import exact_single_pass
from issuetree.cluster.sparse import unit_rows
from issuetree.levels import DAY


def groups_of(matrix, days=np.nan):
    rows, groups = sparse.csr_array(np.array(matrix, float)), blank(len(matrix))
    groups["row"], groups["norm"], groups["size"] = unit_rows(rows.indptr, rows.indices, rows.data), 1, 1
    groups["id"] = np.arange(len(groups))
    groups["first"] = groups["last"] = groups["time"] = np.array(days) * DAY
    return groups


def at_angles(*degrees):
    return [[np.cos(angle), np.sin(angle)] for angle in np.radians(degrees)]


def cosine(degrees):
    return float(np.cos(np.radians(degrees)))


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.integers(0, 1000), st.booleans(), st.sampled_from([0.3, 0.6]), st.sampled_from([5.0, np.inf]))
def test_each_article_joins_the_best_open_centre(seed, moving, threshold, span):
    random = np.random.default_rng(seed)
    matrix = random.random((150, 40)) ** 20 + 1e-3
    matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
    days = np.sort(random.uniform(0, 60, 150))
    found = exact_single_pass(groups_of(matrix, days), Rule(threshold, span), moving_centres=moving)
    sums, lasts, comparisons = {}, {}, 0
    for own, root in enumerate(found.roots):
        scores = {at: matrix[own] @ sums[at] / np.linalg.norm(sums[at]) for at in sums if days[own] - lasts[at] <= span}
        comparisons += len(scores)
        assert (threshold if root == own else scores[root]) > max([threshold, *scores.values()]) - 0.01  # rounding
        sums[root] = sums.get(root, 0) + matrix[own] * (moving or root == own)
        lasts[root] = days[own]
    assert found.comparisons == comparisons


def test_a_mean_centre_follows_its_topic_and_a_first_article_does_not():
    drifting, rule = at_angles(0, 25, 40), Rule(cosine(30))
    assert exact_single_pass(groups_of(drifting), rule).roots.tolist() == [0, 0, 0]
    assert exact_single_pass(groups_of(drifting), rule, moving_centres=False).roots.tolist() == [0, 0, 2]


def test_only_seeds_can_be_joined_when_asked():
    found = exact_single_pass(groups_of(at_angles(0, 1, 80, 81, 2)), Rule(0.9), seeds=2, starts_clusters=False)
    assert found.roots.tolist() == [0, 1, 2, 3, 1]


def test_windows_are_joined_by_the_merge_threshold_alone():
    groups = groups_of(at_angles(0, 20, 10, 10), days=[0, 1, 8, 60])
    assert adaptive(groups, Adaptive(cosine(30), cosine(5), 1, 7, 30)).tolist() == [0, 0, 0, 3]
    groups = groups_of(at_angles(0, 20, 25), days=[0, 1, 8])
    assert adaptive(groups, Adaptive(cosine(30), cosine(5), 1, 7, 30)).tolist() == [0, 0, 2]


def test_a_noisy_cluster_is_clustered_again_with_a_higher_threshold():
    groups = groups_of(at_angles(0, 1, 2, 50, 51, 52))
    assert adaptive(groups, Adaptive(0.6, 0.6, 1, 7, 30)).tolist() == [0] * 6
    assert adaptive(groups, Adaptive(0.6, 0.6, 0.01, 7, 30)).tolist() == [0, 0, 0, 3, 3, 3]
