import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from issuetree import InputError
from issuetree.evaluation.metrics import TopicScore, score

labellings = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=25)
quick = settings(derandomize=True, deadline=None, max_examples=40)


def test_worked_example():
    scores = score(list("aaabbb"), [1, 1, 2, 2, 3, 3])
    assert scores.ari == pytest.approx(8 / 33)
    assert scores.nmi == pytest.approx(0.5158, abs=1e-4)
    assert scores.fscore == pytest.approx(0.8)
    assert (scores.bcubed_precision, scores.bcubed_recall) == pytest.approx((5 / 6, 5 / 9))
    assert (scores.found_clusters, scores.gold_clusters) == (3, 2)
    assert scores.topics[0] == TopicScore("a", 3, 1, 1.0, 2 / 3, 0.8)


def test_fscore_weighs_topics_by_size():
    assert score(list("aaab"), [1, 1, 1, 1]).fscore == pytest.approx(3 / 4 * 6 / 7 + 1 / 4 * 2 / 5)


def test_unlabelled_articles_do_not_count():
    assert score(["a", None, "a", 0], [1, 1, 1, 2]) == score(["a", "a", 0], [1, 1, 2])


@pytest.mark.parametrize(("gold", "found"), [([None], [1]), ([1, 2], [1]), ([], [])])
def test_refuses_labels_it_cannot_compare(gold, found):
    with pytest.raises(InputError):
        score(gold, found)


@quick
@given(labellings)
def test_bcubed_matches_its_definition(pairs):
    precision = sum(pairs.count(pair) / sum(found == pair[1] for _, found in pairs) for pair in pairs) / len(pairs)
    gold, found = zip(*pairs, strict=True)
    assert score(gold, found).bcubed_precision == pytest.approx(precision)
    assert score(found, gold).bcubed_recall == pytest.approx(precision)


@quick
@given(labellings)
def test_renamed_labels_score_one(pairs):
    gold = [topic for topic, _ in pairs]
    scores = score(gold, [f"x{topic}" for topic in gold])
    assert (scores.ari, scores.nmi, scores.fscore, scores.bcubed) == pytest.approx((1, 1, 1, 1))
