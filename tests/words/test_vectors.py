import io
import pickle

import numpy as np
import pytest
from gensim.models import FastText
from gensim.models.fasttext import ft_ngram_hashes, save_facebook_model
from hypothesis import given, settings
from hypothesis import strategies as st

from issuetree import InputError
from issuetree.words import WordModel, import_words, score_analogies, score_ratings, train_words
from issuetree.words.model import NO_CLUSTER
from issuetree.words.quality import Analogy, AnalogyScore
from issuetree.words.vectors import Subwords, WordVectors, unit

SUBJECTS = [
    ["storm", "flood", "rainfall", "hurricane", "coast", "wind"],
    ["bank", "inflation", "currency", "mortgage", "economy", "lender"],
]


def documents():
    random = np.random.default_rng(0)
    return [" ".join(random.choice(words, 20)) for words in SUBJECTS * 30]


@pytest.fixture(scope="module")
def model():
    return train_words(documents(), clusters=2, dimensions=16)


@pytest.fixture(scope="module")
def theirs():
    sentences = [[*text.split(), "금리", "Paris"] for text in documents()]
    return FastText(sentences, vector_size=8, min_n=2, max_n=4, bucket=50, epochs=1, workers=1)


def from_table(table):
    vectors = np.array(list(table.values()), np.float16)
    return WordModel.clustered(WordVectors(list(table), vectors, Subwords(0, 0, 0), np.zeros(0, int), vectors[:0]), 2)


@settings(derandomize=True, deadline=None)
@given(st.text("ab금리央行é😀", min_size=1, max_size=8), st.integers(1, 3), st.integers(3, 6))
def test_subwords_hash_as_fasttext_does(word, shortest, longest):
    assert list(Subwords(shortest, longest, 1009).of(word)) == ft_ngram_hashes(word, shortest, longest, 1009)


def test_words_of_one_subject_share_a_cluster(model):
    weather, money = (set(model.clusters_of(words)) for words in SUBJECTS)
    assert len(weather) == len(money) == 1
    assert weather != money


def test_an_unseen_word_is_placed_by_its_subwords(model):
    assert "hurricanes" not in model.vectors.index
    assert list(model.clusters_of(["hurricanes", "mortgages"])) == list(model.clusters_of(["storm", "bank"]))


def test_training_twice_gives_the_same_model(model):
    assert np.array_equal(train_words(documents(), clusters=2, dimensions=16).centres, model.centres)


def test_a_saved_model_is_the_same(model, tmp_path):
    model.save(tmp_path / "m.npz")
    words = ["storm", "storms", "lenders"]
    assert np.array_equal(WordModel.load(tmp_path / "m.npz").embed(words), model.embed(words))
    assert len(import_words(tmp_path / "m.npz", clusters=3).centres) == 3


def test_fasttexts_binary_file_gives_gensims_vectors(theirs, tmp_path):
    save_facebook_model(theirs, str(tmp_path / "cc.bin"))
    ours = import_words(tmp_path / "cc.bin", clusters=2)
    expected = unit(theirs.wv[["storm", "금리", "Paris", "기준금리"]])
    assert ours.embed(["storm", "금리", "paris", "기준금리"]) == pytest.approx(expected, abs=2e-3)


def test_a_text_file_of_vectors_has_no_subwords(theirs, tmp_path):
    theirs.wv.save_word2vec_format(str(tmp_path / "cc.vec"))
    known, unseen = import_words(tmp_path / "cc.vec", clusters=2).clusters_of(["storm", "storms"])
    assert known != unseen == NO_CLUSTER


@pytest.mark.parametrize("name", ["m.npz", "m.bin", "m.vec", "m.model"])
@pytest.mark.parametrize("content", [b"", b"not a model at all, but text\n" * 9, pickle.dumps({"a": 1})])
def test_other_files_are_refused_by_name(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=name):
        import_words(tmp_path / name)


def test_a_model_whose_parts_do_not_fit_is_refused(model):
    file = io.BytesIO()
    WordModel(model.vectors, model.centres[:, :5]).save(file)
    with pytest.raises(InputError, match="not a word model"):
        WordModel.load(file)


def test_too_little_text():
    with pytest.raises(InputError, match="too little text"):
        train_words(["storm"])
    with pytest.raises(InputError, match="12 words can't fill 13 clusters"):
        train_words(documents(), clusters=13, dimensions=4, epochs=1)


def test_analogies_and_ratings():
    model = from_table({"man": [1, 0, 0], "woman": [0, 1, 0], "king": [1, 0, 1], "queen": [0, 1, 1], "x": [-1, 0, 0]})
    questions = [Analogy("man", "woman", "king", answer, "family") for answer in ("queen", "x", "empress", "queen")]
    assert score_analogies(model, questions) == [AnalogyScore("family", 4, 3, 0.5)]
    rated = score_ratings(model, [("man", "king", 9), ("king", "queen", 7), ("man", "ghost", 3), ("man", "x", 1)])
    assert (rated.spearman, rated.known) == (pytest.approx(1), 3)
    assert score_ratings(model, [("man", "king", 9)]).spearman is None
