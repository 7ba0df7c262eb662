from datetime import date, timedelta
from itertools import chain, count

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import issuetree
from issuetree import InputError, Lexicon
from issuetree.cli import build
from issuetree.store import tree
from issuetree.store import words as stored
from issuetree.store.database import get_setting
from issuetree.words import WordModel
from issuetree.words.vectors import Subwords, WordVectors

WORDS = ["storm", "flood", "coast", "bank", "loan", "rocket", "orbit", "virus"]
SYNONYMS = {"hurricane": "storm"}
NUMBERS = count()


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """A cluster for each of WORDS. The subwords of "storm" point its way."""
    subwords, axes = Subwords(4, 4, 10_000), np.eye(len(WORDS), dtype=np.float16)
    buckets = np.unique(list(subwords.of("storm")))
    places = [*range(len(WORDS)), *map(WORDS.index, SYNONYMS.values())]
    vectors = WordVectors([*WORDS, *SYNONYMS], axes[places], subwords, buckets, axes[[0] * len(buckets)])
    path = tmp_path_factory.mktemp("model") / "words.npz"
    WordModel(vectors, axes.astype(np.float32)).save(path)
    return str(path)


@pytest.fixture(params=["word-clusters", "single-pass"])
def method(request, model):
    return {"method": request.param, "settings": {"words": model, "size": 2} if request.param[0] == "w" else {}}


def articles(*texts, day=0):
    return [{"id": next(NUMBERS), "body": text, "published": date(2026, 1, 1) + timedelta(day)} for text in texts]


def paths(news):
    assert news.check() == []
    with news.database.reading() as connection:
        return tree.paths(connection)


def shape(labels):
    """Letters in order of first sight, as in "aab"."""
    letters = {}
    return "".join(letters.setdefault(label, chr(97 + len(letters))) for label in labels)


def word_clusters(model, **settings):
    return {"method": "word-clusters", "settings": {"words": model, **settings}}


def test_an_update_joins_its_subject_and_ids_stay(news, method):
    news.add(articles(*["storm flood"] * 4, "bank loan"), **method)
    before = paths(news)
    news.add(articles("flood storm", "loan bank", "rocket orbit", "?", day=1))
    assert shape(paths(news)[:, 0]) == "aaaababcd"
    assert np.array_equal(paths(news)[:5], before)


@pytest.mark.parametrize(("closing", "expected"), [(True, "aaaaab"), (False, "aaaaaa")])
@pytest.mark.parametrize("at_once", [True, False])
def test_a_subject_that_returns_after_a_month_is_new(news, method, closing, expected, at_once):
    parts = articles(*["storm flood"] * 4), articles("storm flood", day=25), articles("storm flood", day=60)
    for part in [list(chain(*parts))] if at_once else parts:
        news.add(part, method=method["method"], settings=method["settings"] | {"closing": closing})
    assert shape(paths(news)[:, 0]) == expected


def test_why_names_the_shared_words(news, method):
    added = articles("storm flood coast", "storm flood", "bank loan")
    news.add(added, **method)
    assert set(news.why(added[0]["id"]).event.terms) == {"storm", "flood"}


def test_a_correction_outlasts_updates(news, method):
    added = articles(*["storm flood"] * 4, "bank loan")
    news.add(added, **method)
    news.corrections.move(articles=[added[4]["id"]], to=int(paths(news)[0, 2]))
    news.add([*articles("storm flood", "storm flood", day=1), added[4] | {"body": "bank loan loan"}])
    assert news.view().article(added[4]["id"]).event == news.view().article(added[0]["id"]).event


def test_the_lexicon_applies(news, method):
    lexicon = Lexicon(stop_words=frozenset({"virus"}), synonyms={"orbit": "bank"})
    news.add(articles("orbit", "bank", "virus virus virus storm", "virus virus virus loan"), lexicon=lexicon, **method)
    assert shape(paths(news)[:, 0]) == "aabc"


@settings(derandomize=True, deadline=None, max_examples=8)
@given(st.integers(0, 10_000), st.sampled_from(["word-clusters", "mean", "first"]))
def test_any_run_of_adds_and_edits_leaves_a_sound_tree(tmp_path_factory, model, seed, kind):
    random, ever = np.random.default_rng(seed), set()
    choice = word_clusters(model, size=4) if kind[0] == "w" else {"method": "single-pass", "settings": {"centre": kind}}
    with issuetree.open(tmp_path_factory.mktemp("run") / "news.db") as news:
        for _ in range(6):
            batch = [
                articles(" ".join(random.choice(WORDS[:5], 3)), day=int(random.integers(70)))[0] | {"id": int(id)}
                for id in random.integers(50, size=random.integers(1, 20))
            ]
            batch[0]["published"] = None
            news.add(batch, **choice)
            ever.update(paths(news).ravel().tolist())
        assert all(news.node(id).size for id in ever)


def test_words_of_one_cluster_and_unseen_words_count_alike(news, model):
    news.add(articles("storm", "hurricane", "snowstorm", "bank", "zebra"), **word_clusters(model, size=2))
    assert shape(paths(news)[:, 0]) == "aaabc"
    with news.database.reading() as connection:
        assert stored.clusters(connection, ["snowstorm", "zebra", "orbit"]) == {"snowstorm": 0, "zebra": -1}


def test_others_wait_until_there_are_enough(news, model):
    news.add(articles("storm", "storm", "storm", "storm"), **word_clusters(model, size=6))
    waiting = paths(news)[:, 0]
    assert shape(waiting) == "abcd"
    news.add(articles("bank", "storm"))
    assert shape(paths(news)[:, 0]) == "aaaaba"
    assert {news.node(int(id)).id for id in waiting} == {waiting[0]}


def test_an_issue_is_subdivided_once_it_is_large(news, model):
    near, far = "storm flood", "storm coast"  # their cosine is 0.5
    news.add(articles(near, far, near, near, "bank", "bank"), **word_clusters(model, size=6, noise=1))
    before = paths(news)
    assert [shape(level) for level in before.T] == ["aaaabb"] * 3
    news.add(articles(far, near))
    after = paths(news)
    assert [shape(level) for level in after.T] == ["aaaabbaa", "abaaccba", "abaaccba"]
    assert np.array_equal(after[0], before[0])


def test_the_store_keeps_its_word_model(news, model, tmp_path):
    own = WordModel.load(model)
    own.save(tmp_path / "mine.npz")
    news.add(articles("storm", "bank"), **word_clusters(str(tmp_path / "mine.npz"), size=2))
    (tmp_path / "mine.npz").unlink()
    with issuetree.open(news.database.path) as again:
        again.add(articles("hurricane"))
    WordModel(own.vectors, own.centres[::-1]).save(tmp_path / "other.npz")
    with pytest.raises(InputError, match="another word model"):
        news.add(articles("loan"), settings={"words": str(tmp_path / "other.npz")})
    news.add(articles("snowstorm"))
    assert shape(paths(news)[:, 0]) == "abaa"


def test_the_idf_table_comes_from_the_first_days(news):
    choice = {"method": "single-pass", "settings": {"idf_days": 2, "idf_articles": 1}}
    news.add(articles("storm flood", "storm flood storm", "storm bank"), **choice)
    news.add(articles("storm bank", day=1) + articles("rocket storm", "rocket", "rocket", day=2))
    news.add(articles("orbit flood", day=3))
    with news.database.reading() as connection:
        assert stored.article_counts(connection, WORDS) == {"storm": 4, "flood": 2, "bank": 2, "rocket": 2, "orbit": 2}


@pytest.mark.parametrize(("centre", "expected", "comparisons"), [("mean", "aaaa", 3), ("first", "aaab", 3)])
def test_centres_and_comparisons_carry_over_between_adds(news, centre, expected, comparisons):
    for text in "storm flood", "storm flood coast", "storm flood coast", "coast":
        news.add(articles(text), method="single-pass", settings={"centre": centre, "threshold": 0.4})
    assert shape(paths(news)[:, 0]) == expected
    with news.database.reading() as connection:
        assert get_setting(connection, "comparisons") == comparisons


@pytest.mark.parametrize(
    ("name", "chosen", "message"),
    [
        ("word-clusters", {}, "issuetree train words"),
        ("word-clusters", {"words": "w.npz", "size": "big"}, "size must be a number"),
        ("single-pass", {"threshold": 80}, "at most 1"),
        ("single-pass", {"centre": "median"}, "mean or first"),
        ("single-pass", {"closing": "maybe"}, "true or false"),
    ],
)
def test_bad_settings_are_explained(news, name, chosen, message):
    with pytest.raises(InputError, match=message):
        news.add(articles("storm"), method=name, settings=chosen)


def test_a_model_of_another_language_is_pointed_out(news, model, caplog):
    news.add(articles("정부가 금리를 인상했다"), **word_clusters(model))
    assert "knows only 0%" in caplog.text


def test_words_can_be_trained_on_a_store(news, tmp_path):
    news.add(articles("storm flood virus", "bank loan virus"), lexicon=Lexicon(stop_words=frozenset({"virus"})))
    command = ["train", "words", "--db", str(news.database.path), "--output", str(tmp_path / "w.npz")]
    assert CliRunner().invoke(build(), command, catch_exceptions=False).exit_code == 0
    assert set(WordModel.load(tmp_path / "w.npz").vectors.words) == {"storm", "flood", "bank", "loan"}
