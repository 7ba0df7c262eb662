"""`add`, `why` and `demo`."""

import gzip
import json

import pytest
from engine.looking import run
from engine.texts import articles
from ops.helpers import home, paths, write

import issuetree
from issuetree.levels import LEVELS


def test_add_reads_gzip_and_counts_what_it_did(tmp_path):
    store, file = tmp_path / "news.db", write(tmp_path / "news.jsonl", articles("ko"))
    (tmp_path / "news.jsonl.gz").write_bytes(gzip.compress(file.read_bytes()))
    first = run("add", tmp_path / "news.jsonl.gz", "--db", store)
    assert (first.exit_code, first.stdout) == (0, "13 added\n")
    again = run("add", file, "--db", store, "--json")
    assert json.loads(again.stdout) == {"added": 0, "updated": 0, "repeated": 13, "rejected": 0}


def test_a_bad_row_is_named_and_the_good_rows_go_in(tmp_path):
    file = write(tmp_path / "news.jsonl", articles("en"))
    lines = file.read_text().splitlines()
    file.write_text("\n".join([*lines[:4], lines[4][:30], *lines[5:]]))
    result = run("add", file, "--db", tmp_path / "news.db")
    assert (result.exit_code, result.stdout) == (3, "12 added\n")
    assert "news.jsonl:5: " in result.stderr and "JSON" in result.stderr
    assert len(paths(tmp_path / "news.db")) == 12


@pytest.mark.parametrize(("language", "word"), [("en", "ferry"), ("ko", "여객선"), ("zh", "客轮")])
def test_why_gives_the_shared_words(news, language, word):
    rows = articles(language)
    news.add(rows)
    found = news.why(rows[0]["id"])
    steps = [getattr(found, level) for level in LEVELS]
    assert tuple(step.node.id for step in steps) == paths(news)[rows[0]["id"]]
    lowest = next(step for step in steps[::-1] if step.score is not None)
    assert lowest.score >= lowest.threshold > (lowest.runner_up_score or 0)
    assert any(word in term.lower() for term in lowest.terms)
    assert 0.5 < sum(lowest.terms.values()) < 1.01


def test_why_of_a_lone_article_and_of_a_moved_one(news):
    rows = [*articles("en"), {"id": 7, "title": "Museum buys a tapestry"}]
    news.add(rows)
    assert (news.why(7).event.score, news.why(7).event.terms, news.why(7).event.corrected) == (None, {}, False)
    news.corrections.move(articles=[7], to=home(news, rows[0]["id"], "event"))
    assert news.why(7).event.corrected
    with pytest.raises(issuetree.NotFoundError):
        news.why("missing")


def test_why_names_a_whole_word(news):
    rows = [{"id": 1, "title": "Golden Harbour Bank fined"}, {"id": 2, "title": "Golden Harbour Bank fined again"}]
    news.add(rows, lexicon=issuetree.Lexicon(whole_words=["Golden Harbour Bank"]))
    assert {term.lower() for term in news.why(1).event.terms} == {"golden harbour bank", "fined"}


def test_the_why_command(sample):
    found = sample.why("ko-001")
    text = run("why", "ko-001", "--db", sample.database.path).stdout
    assert found.article.title in text and found.issue.node.label in text and "shared: " in text
    assert json.loads(run("why", "ko-001", "--json", "--db", sample.database.path).stdout) == found.to_json()


def test_the_demo_builds_its_own_store_and_can_run_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = run("demo").stdout
    assert [file.name for file in tmp_path.iterdir()] == ["demo.db"]
    assert "fictional" in shown and "serve --db demo.db" in shown
    with issuetree.open("demo.db") as news:
        assert news.tree()[0].label in shown
        assert news.comments.hostile()
    assert run("demo").stdout == shown
    assert json.loads(run("demo", "--json").stdout)["articles"] == 301


def test_the_demo_puts_no_fiction_among_real_articles(news):
    news.add(articles("en"))
    with pytest.raises(issuetree.InputError, match="holds other articles"):
        run("demo", "--db", news.database.path)
    assert news.tree().articles == 13
