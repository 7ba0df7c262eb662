import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from engine.texts import articles, subject
from sklearn.base import clone, is_clusterer
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import estimator_checks

from issuetree import InputError, IssueClusterer, Lexicon

ROWS = articles("en")
TEXTS = [f"{row['title']}. {row['body']}" for row in ROWS]
LABELS = [["ferry", "strike", "comet"].index(subject(row["id"])) for row in ROWS]


@pytest.mark.parametrize(
    "given",
    [
        TEXTS,
        tuple(TEXTS),
        np.array(TEXTS),
        pd.Series(TEXTS),
        pl.Series(TEXTS),
        ROWS,
        pd.DataFrame(ROWS),
        pl.DataFrame(ROWS),
    ],
    ids=["list", "tuple", "array", "pandas series", "polars series", "dicts", "pandas frame", "polars frame"],
)
def test_labels_count_from_zero_in_the_order_of_the_input(given):
    labels = IssueClusterer().fit_predict(given)
    assert (labels.tolist(), labels.dtype) == (LABELS, np.int64)


def test_every_row_gets_its_own_label_whatever_its_date_or_id():
    rows = [row | {"id": "same"} for row in ROWS[::-1]]
    assert IssueClusterer().fit_predict(rows).tolist() == [[0, 2, 1][label] for label in LABELS[::-1]]


def test_no_text_one_text_and_an_empty_one():
    assert IssueClusterer().fit_predict([]).tolist() == []
    assert IssueClusterer().fit_predict(TEXTS[:1]).tolist() == [0]
    assert IssueClusterer().fit_predict([TEXTS[0], "", TEXTS[0]]).tolist() == [0, 1, 0]


@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_no_attributes_set_in_init,
        estimator_checks.check_parameters_default_constructible,
        estimator_checks.check_get_params_invariance,
        estimator_checks.check_set_params,
        estimator_checks.check_estimator_repr,
    ],
)
def test_scikit_learns_checks_that_need_no_numbers(check):
    check("IssueClusterer", IssueClusterer())


def test_a_clone_has_the_parameters_and_no_fit():
    fitted = IssueClusterer("event", settings={"detail": 2}, lexicon=Lexicon(frozenset({"ferry"}))).fit(TEXTS)
    copy = clone(fitted)
    assert is_clusterer(copy) and copy.get_params() == fitted.get_params()
    with pytest.raises(NotFittedError):
        copy.predict(TEXTS)
    assert copy.fit_predict(TEXTS).tolist() == fitted.labels_.tolist()


def test_it_ends_a_pipeline():
    pipeline = make_pipeline(FunctionTransformer(lambda rows: rows[:6]), IssueClusterer())
    assert pipeline.fit_predict(TEXTS).tolist() == LABELS[:6]


def test_fit_starts_afresh_and_partial_fit_goes_on():
    clusterer = IssueClusterer().partial_fit(TEXTS[:7])
    assert clusterer.partial_fit(TEXTS[7:]).labels_.tolist() == LABELS[7:]
    assert clusterer.tree_.shape == (13, 3)
    assert clusterer.fit(TEXTS[1:3]).labels_.tolist() == [0, 1]
    assert clusterer.tree_.shape == (2, 3)


def test_predict_changes_nothing():
    clusterer = IssueClusterer().fit(TEXTS[:9])
    tree = clusterer.tree_.copy()
    assert clusterer.predict([*TEXTS[9:], "Museum buys a tapestry"]).tolist() == [*LABELS[9:], -1]
    assert clusterer.labels_.tolist() == LABELS[:9]
    assert np.array_equal(clusterer.partial_fit([]).tree_, tree)


def test_a_pickled_clusterer_goes_on_as_the_original_does():
    original = IssueClusterer().fit(TEXTS[:7])
    restored = pickle.loads(pickle.dumps(original))
    assert np.array_equal(restored.partial_fit(TEXTS[7:]).tree_, original.partial_fit(TEXTS[7:]).tree_)
    assert len(restored.tree_) == 13


@pytest.mark.parametrize("given", ["one text", 7, [TEXTS[0], None], np.ones((3, 2)), [ROWS[0], {}]], ids=repr)
def test_input_that_cannot_be_labelled_row_by_row_is_refused(given):
    with pytest.raises(InputError):
        IssueClusterer().fit(given)


def test_an_unknown_level_is_refused_by_fit():
    clusterer = IssueClusterer("topic")
    with pytest.raises(InputError, match="issue, story, event"):
        clusterer.fit(TEXTS)
