import json

import pytest
from typer.testing import CliRunner

import issuetree
from issuetree.cli import build

ARTICLES = [
    {
        "id": "k1",
        "title": "[속보] 기준금리 동결",
        "body": "(서울=연합뉴스) 홍길동 기자 = 한국은행이 기준금리를 동결했다.",
    },
    {"id": "k2", "title": "기준금리 그대로", "body": "한국은행은 물가 때문에 기준금리를 묶었다."},
    {"id": "k3", "title": "한국은행의 선택", "body": "기준금리 동결에 대출 시장이 안도했다."},
    {"id": "e1", "title": "Storm floods the coast", "body": "The storm reached Lisbon on the coast."},
    {"id": "e2", "title": "Lisbon cleans up after storms", "body": "A second storm is near Lisbon."},
    {"id": "z1", "title": "火箭发射成功", "body": "火箭把卫星送入轨道。"},
]


def test_topics_come_largest_first_with_whole_words():
    korean, english, chinese = issuetree.topics(ARTICLES, 3, top=30)
    assert [sorted(topic.ids) for topic in (korean, english, chinese)] == [["k1", "k2", "k3"], ["e1", "e2"], ["z1"]]
    assert sorted(korean.label.split(", ")) == ["기준금리", "동결", "한국은행"]
    assert "홍길동" not in korean.keywords
    assert korean.headline == "기준금리 동결"
    assert set(english.keywords[:2]) == {"storm", "Lisbon"}
    assert "storms" not in english.keywords


def test_stop_words_are_left_out():
    lexicon = issuetree.Lexicon(stop_words=frozenset({"기준금리"}))
    assert set(issuetree.topics(ARTICLES, 3, lexicon=lexicon)[0].keywords[:2]) == {"동결", "한국은행"}


@pytest.mark.parametrize(("articles", "k"), [(ARTICLES, 7), (ARTICLES, 0), ([], 1), (["123 456"], 1)])
def test_more_topics_than_articles_is_an_error(articles, k):
    with pytest.raises(issuetree.InputError, match="can't make"):
        issuetree.topics(articles, k)


def test_the_command(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps([*ARTICLES, {"id": "none", "title": "1 2 3"}]))
    command = ["topics", str(tmp_path / "a.json"), "-k", "3"]
    result = CliRunner().invoke(build(), [*command, "--json"])
    assert [json.loads(line)["size"] for line in result.stdout.splitlines()] == [3, 2, 1]
    assert "for want of nouns: 1 article" in result.stderr
    assert CliRunner().invoke(build(), command).stdout.startswith("1. 기준금리, ")
