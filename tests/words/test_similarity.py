import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from issuetree import InputError
from issuetree.cli import build
from issuetree.words import WordModel, read_analogies, read_ratings, train_similarity
from issuetree.words.lists import read_synonyms
from issuetree.words.pairs import Splits
from issuetree.words.vectors import Subwords, WordVectors

PAIRS = [{"a": f"w{n}", "b": f"w{n + 600}"} for n in range(600)]


@pytest.fixture(scope="module")
def plain():
    """Synonyms agree in half of the dimensions. The other half is noise, which cosine can't ignore."""
    random = np.random.default_rng(0)
    vectors = np.hstack([np.tile(random.normal(size=(600, 6)), (2, 1)), random.normal(0, 2, (1200, 6))]).astype("f2")
    words = [f"w{n}" for n in range(1200)]
    return WordModel.clustered(WordVectors(words, vectors, Subwords(0, 0, 0), np.zeros(0, int), vectors[:0]), 8)


@pytest.fixture(scope="module")
def trained(plain):
    return train_similarity(plain, [*PAIRS, {"a": "w1", "b": "unknown"}], patience=3)


def test_it_learns_what_cosine_misses(trained):
    _, training = trained
    accuracy = {(test.similarity, test.tuned): test.accuracy for test in training.test}
    assert accuracy["learned", False] > accuracy["cosine", True] + 0.15
    assert (training.pairs, training.without_vectors) == (600, 1)
    assert np.sum(training.test[0].confusion, axis=1).tolist() == [120, 120]


def test_it_stops_early_and_keeps_the_best_epoch(plain, trained):
    model, training = trained
    assert training.best_epoch == 1 + np.argmin([epoch.validation_loss for epoch in training.epochs])
    assert len(training.epochs) == training.best_epoch + 3
    stopped_there, _ = train_similarity(plain, PAIRS, max_epochs=training.best_epoch)
    assert stopped_there.similarity("w0", "w1") == pytest.approx(model.similarity("w0", "w1"), abs=1e-5)


def test_words_are_clustered_under_the_learned_similarity(plain, trained):
    def together(model):
        return np.mean(np.equal(*model.clusters_of(plain.vectors.words).reshape(2, -1)))

    assert together(trained[0]) > together(plain) + 0.3


def test_using_a_model_needs_neither_torch_nor_gensim(trained, tmp_path):
    trained[0].save(tmp_path / "m.npz")
    code = (
        "import sys; sys.modules.update(torch=None, gensim=None); from issuetree.words import WordModel;"
        "print(WordModel.load('m.npz').similarity('w0', 'w600'))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)
    assert float(printed) == pytest.approx(trained[0].similarity("w0", "w600"), abs=1e-5)


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60)), max_size=80), st.integers(0, 9))
def test_no_pair_is_in_two_splits_in_either_order(pairs, seed):
    pairs += [(n, n + 30) for n in range(30)]
    splits = Splits(pairs + [(b, a) for a, b in pairs], seed)
    synonyms, seen = set(map(frozenset, pairs)), set()
    for examples in splits.training(), splits.validation, splits.test:
        own = list(map(frozenset, examples.pairs.tolist()))
        assert [pair in synonyms for pair in own] == examples.synonymous.tolist()
        assert examples.synonymous.mean() == 0.5
        assert seen.isdisjoint(own)
        seen.update(own)


def test_too_few_pairs(plain):
    with pytest.raises(InputError, match="only 5 distinct pairs"):
        train_similarity(plain, PAIRS[:5])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.csv", "a,b\n풍경,풍광\nCar,auto\n"),
        ("p.csv", "Word 1;Word 2;Relation\n풍경;풍광;Synonym\nhot;cold;antonym\n\ncar;auto;synonym\n"),
        ("p.csv", "풍경,풍광,1\nhot,cold,-1\ncar,auto,1\n"),
        ("p.tsv", "풍경\t풍광\ncar\tauto\n"),
        ("p.txt", "풍경 풍광\ncar auto\n"),
        ("p.jsonl", '{"a": "풍경", "b": "풍광"}\n{"a": "car", "b": "auto"}\n'),
    ],
)
def test_pairs_are_read_from_any_table(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert read_synonyms(tmp_path / name) == [("풍경", "풍광"), ("car", "auto")]


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (read_synonyms, "a,b\ncar,auto\nhot,\n", r"p\.csv:3: nothing in column 'b'"),
        (read_synonyms, "a,b,relation\nhot,cold,opposite\n", "--relation: opposite"),
        (read_ratings, "a,b,score\ncar,auto,high\n", r"p\.csv:2: the score 'high'"),
        (read_analogies, "a,b,c,d\n", "no rows"),
    ],
)
def test_a_bad_list_is_explained(tmp_path, reader, text, message):
    (tmp_path / "p.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        reader(tmp_path / "p.csv")


def test_the_commands_train_both_models(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = [f"{first}{second}ton" for first in ("ka", "lo", "mi", "nu", "pe", "ro", "su") for second in "bcdfgmnp"]
    articles = [{"id": n, "body": " ".join(np.roll(words, n)[:12])} for n in range(len(words))]
    (tmp_path / "a.json").write_text(json.dumps(articles))
    (tmp_path / "pairs.txt").write_text("".join(f"{a} {b}\n" for a, b in zip(words[::2], words[1::2], strict=True)))
    (tmp_path / "rated.csv").write_text("a,b,score\nkabton,kacton,9\nkabton,nubton,1\n")

    def run(command):
        result = CliRunner().invoke(build(), command.split(), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    assert json.loads(run("train words a.json --clusters 4 --dimensions 8 --json"))["words"] == len(words)
    assert "28 synonym pairs" in run("train similarity pairs.txt --epochs 2 --plot curves.svg")
    assert "<svg" in (tmp_path / "curves.svg").read_text()
    table = run("train score words.npz words-learned.npz --ratings rated.csv")
    assert "similarity cosine learned ratings: Spearman" in " ".join(table.split())
