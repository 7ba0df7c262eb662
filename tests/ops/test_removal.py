import json
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from ops.helpers import home, members, paths, query, report, stream

import issuetree
from issuetree import InputError, NotFoundError, StoreError
from issuetree.store import removal

SECRET = "quagmirezebra"


def traces(news):
    files = news.database.path.parent.glob(f"{news.database.path.name}*")
    return sum(file.read_bytes().lower().count(SECRET.encode()) for file in files)


def secret(id, version=0):
    row = report(id, "secret", day=1, version=version, source=f"{SECRET} Times")
    text = f"The {SECRET} affair grew on Monday, officials said. " * 400
    return row | {"title": f"The {SECRET} affair", "body": text + row["body"], "note": SECRET}


@pytest.mark.parametrize("method", ["default", "single-pass"])
def test_no_trace_of_the_text_stays(news, method):
    with news.database.writing() as connection:  # as in most builds of SQLite
        connection.execute("PRAGMA secure_delete = OFF")
    news.add(stream(200, 30), method=method)
    news.add([secret("s0"), secret("s1"), *stream(600, 30)[200:]])
    news.add([secret("s0", version=1)])
    news.comments.add([{"article_id": "s1", "text": f"{SECRET} 기사 잘 봤습니다"}])
    news.watchlists.add("affair")
    issue = news.corrections.move(articles=["s0", "s1"]).node
    assert SECRET in news.node(issue).summary.lower() and SECRET in news.node(issue).label.lower()
    news.corrections.rename(issue, f"{SECRET} affair")
    news.corrections.rename(issue, f"{SECRET} scandal")
    assert news.search(SECRET).matches == 2
    indexed = query(news, "SELECT sum(articles) FROM search_segments")[0][0]

    with issuetree.open(news.database.path) as other:  # while the first stays open, as a server does
        assert other.remove(outlet=f"{SECRET} times") == 2
    assert traces(news) == 0
    assert query(news, "SELECT sum(articles) FROM search_segments")[0][0] < indexed
    assert news.search(SECRET).matches == 0
    assert news.check() == []
    with pytest.raises(NotFoundError):
        news.node(issue)


def test_conditions_combine_and_the_rest_stays_where_it_is(desk):
    desk.add([report("undated", "a", day=None), report(17, "a", day=5, source="Courier")])
    before = paths(desk)
    assert desk.remove(before="2024-01-02", dry_run=True) == 18
    assert desk.remove(ids=[]) == desk.remove(ids=17, outlet="Herald") == 0
    assert desk.remove(since=date(2024, 1, 2), outlet=["courier"]) == 1
    assert desk.remove(before="2024-01-02") == 18
    assert paths(desk) == {id: path for id, path in before.items() if id == "undated" or id[1] == "1"}
    assert desk.check() == []
    with pytest.raises(InputError, match="Say which"):
        desk.remove()


def test_a_copy_takes_the_place_of_its_removed_original(desk):
    desk.add([report("a000", "a") | {"id": f"pickup{n}"} for n in range(2)])
    desk.remove(ids="a000")
    assert [copy.id for copy in desk.view().article("pickup0").copies] == ["pickup1"]


def test_an_emptied_id_is_not_given_out_again(desk):
    issue = home(desk, "c000", "issue")
    desk.remove(ids=members(desk, issue))
    assert desk.add([report("c000", "c")]).added == 1
    assert issue not in paths(desk)["c000"]


def test_a_removal_held_up_by_a_reader_says_so_and_is_finished_later(news, monkeypatch):
    monkeypatch.setattr(removal, "READER_PATIENCE_S", 0)
    news.add([secret("s0"), report("other", "a")])
    with closing(sqlite3.connect(news.database.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM texts").fetchone()
        with pytest.raises(StoreError, match="may still be in the file"):
            news.remove(ids="s0")
    assert traces(news) > 0
    assert news.remove(ids="s0") == 0
    assert traces(news) == 0


def test_a_warm_engine_and_a_fresh_one_agree_after_changes(desk, tmp_path):
    desk.corrections.merge([home(desk, "a000", "event"), home(desk, "b000", "event")])
    desk.corrections.split(home(desk, "c000", "issue"))
    desk.remove(ids=["a010", "a011", "b100"])
    desk.backup(tmp_path / "copy.db")
    later = [report(f"late{n}", "abc"[n % 3], n % 2, n // 6 % 2, day=2) for n in range(30)]
    with issuetree.open(tmp_path / "copy.db") as fresh:
        for news in (desk, fresh):
            news.add(later)
        assert paths(fresh) == paths(desk)


def test_command(desk, command):
    assert command("remove", "--outlet", "Herald", "--dry-run").stdout == "36 articles would be removed\n"
    result = command("remove", "--id", "a000", "--id", "nothing", "--json")
    assert json.loads(result.stdout) == {"removed": 1}
    assert "1 id matched no article" in result.stderr
