import json

import pytest
from typer.testing import CliRunner

from issuetree.cli import build

BODY = "The council approved a tidal barrier for the harbour. The tidal barrier opens in spring. Buns were served."


def run(*arguments):
    return CliRunner().invoke(build(), list(map(str, arguments)))


@pytest.fixture
def articles(tmp_path):
    path = tmp_path / "articles.jsonl"
    rows = [{"id": 7, "title": "Barrier approved", "body": BODY}, {"id": "b", "title": "Ferry strike ends"}]
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


@pytest.mark.parametrize("options", [[], ["--plain"]])
def test_a_json_line_per_article(articles, options):
    phrases = list(map(json.loads, run("keywords", articles, "--top", 1, "--json", *options).stdout.splitlines()))
    assert [line["id"] for line in phrases] == [7, "b"]
    assert "tidal barrier" in phrases[0]["keyphrases"][0]
    lines = list(map(json.loads, run("summarize", articles, "--sentences", 2, "--json", *options).stdout.splitlines()))
    assert " ".join(lines[0]["sentences"]) == BODY.removesuffix(" Buns were served.")
    assert lines[1] == {"id": "b", "sentences": ["Ferry strike ends"]}


def test_a_text_file_is_one_article_whose_first_line_counts(tmp_path):
    path = tmp_path / "note.txt"
    path.write_text(BODY.replace(". ", ".\n"))
    [line] = run("summarize", path, "--json").stdout.splitlines()
    assert " ".join(json.loads(line)["sentences"]) == BODY
    assert "\n  tidal barrier\n" in run("keywords", path).stdout


def test_a_bad_row_is_told_and_the_rest_go_on(articles):
    articles.write_text(articles.read_text() + "\n{broken")
    result = run("keywords", articles, "--json")
    assert (result.exit_code, len(result.stdout.splitlines())) == (3, 2)
    assert "articles.jsonl:3" in result.stderr
