import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from issuetree.describe.chains import chain_score
from issuetree.describe.textrank import cooccurrences, pagerank, rank_sentences

EDGES = ([0, 0, 1, 2], [1, 3, 3, 3])  # A-B, A-D, B-D, C-D


def test_published_ranks():
    assert pagerank(4, *EDGES, steps=1)[1] == pytest.approx(0.2146, abs=5e-5)
    assert pagerank(4, *EDGES) == pytest.approx([0.2459, 0.2459, 0.1414, 0.3667], abs=5e-5)


def test_published_chain_stops_at_two_words():
    ranks, pmis = [0.026183, 0.089849, 0.013122], [2.815783, 1.198046]
    assert chain_score(ranks[:2], pmis[:1]) == pytest.approx(0.273, abs=5e-4)
    assert chain_score(ranks, pmis) == pytest.approx(0.189, abs=5e-4)


def test_words_are_linked_within_five_words_of_one_sentence():
    edges = set(zip(*cooccurrences(range(7), [0] * 6 + [1]), strict=True))
    assert edges == {(a, b) for a in range(6) for b in range(a + 1, 6)} - {(0, 5)}


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.sets(st.integers(0, 9), min_size=2), min_size=1, max_size=8))
def test_sentences_are_linked_by_the_published_similarity(sentences):
    pairs = [(a, b) for a in range(len(sentences)) for b in range(a) if sentences[a] & sentences[b]]
    weights = [len(sentences[a] & sentences[b]) / math.log(len(sentences[a]) * len(sentences[b])) for a, b in pairs]
    expected = pagerank(len(sentences), [a for a, _ in pairs], [b for _, b in pairs], weights)
    assert rank_sentences(sentences) == pytest.approx(expected, abs=1e-5)
