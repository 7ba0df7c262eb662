import numpy as np
import pytest
from scipy import sparse

from issuetree import InputError, label_centres

WORDS = ["titanic", "zane", "film", "alien"]
CENTRES = np.array([[60, 1, 39, 0], [1, 0, 39, 60], [1, 0, 79, 20]])


@pytest.mark.parametrize("form", [np.array, sparse.csr_matrix, sparse.coo_array, np.ndarray.tolist])
def test_published_scores(form):
    scores = dict(label_centres(form(CENTRES[:2]), WORDS, scoring="published")[0])
    assert scores == pytest.approx({"zane": 1, "titanic": 60 / 61, "film": 0.5})
    assert list(scores) == ["zane", "titanic", "film"]


def test_the_default_puts_the_obvious_name_first():
    assert [word for word, _ in label_centres(CENTRES, WORDS)[0]] == ["titanic", "zane", "film"]


def test_other_centres_are_weighted_by_size():
    by_labels = label_centres(CENTRES, WORDS, [0, 1, 1, 1, 2, -1])
    assert dict(by_labels[0])["film"] == pytest.approx(39 / (39 + (3 * 39 + 79) / 4))
    assert by_labels == label_centres(CENTRES, WORDS, sizes=[1, 3, 1])


def test_only_the_heaviest_words_are_candidates():
    assert label_centres(CENTRES, WORDS, candidates=2, top=1, scoring="published")[0][0][0] == "titanic"


def test_one_cluster_and_an_empty_one():
    assert label_centres([[1, 0, 3, 0], [0, 0, 0, 0]], WORDS) == [[("film", 1.0), ("titanic", 1.0)], []]


def test_scikit_learn_centres():
    from sklearn.cluster import KMeans
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer()
    rows = vectorizer.fit_transform(["storm news", "storm storm coast", "rates news", "rates rates bank"]).toarray()
    model = KMeans(2, n_init=5, random_state=0).fit(rows)
    found = label_centres(model.cluster_centers_, vectorizer.get_feature_names_out(), model.labels_, top=1)
    assert {words[0][0] for words in found} == {"storm", "rates"}


@pytest.mark.parametrize(
    "arguments",
    [
        (CENTRES, WORDS[:3]),
        (-CENTRES, WORDS),
        (CENTRES * np.nan, WORDS),
        (CENTRES, WORDS, [3]),
        (CENTRES, WORDS, ["a"]),
    ],
)
def test_bad_input(arguments):
    with pytest.raises(InputError):
        label_centres(*arguments)
