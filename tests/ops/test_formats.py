"""Every release opens the store of every format version. scripts/build_fixture.py builds the current one."""

import gzip
import io
import json
from pathlib import Path

import pytest
from ops.helpers import paths

import issuetree
from issuetree.store.migrations import MIGRATIONS

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_the_store_opens_with_all_that_it_held_and_takes_more(version, tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress((FIXTURES / f"format-{version}.db.gz").read_bytes()))
    before = paths(path)
    with issuetree.open(path, create=False) as news:
        assert news.check() == []
        news.export(exported := io.BytesIO(), "jsonl")
        rows = [json.loads(line) for line in exported.getvalue().splitlines()]
        assert len(rows) == 300
        assert {row["id"]: (row["issue"], row["story"], row["event"]) for row in rows} == before

        merge, move, split, rename = news.corrections.log()
        assert (split.kind, bool(move.undone)) == ("split", True)
        assert news.node(rename.node).label == "A name given by a user"
        assert news.node(merge.others[0]).id == merge.node
        assert [feed.title for feed in news.feeds.list()] == ["白鹭通讯社"]
        assert len(news.watchlists.list()) == 2 and news.watchlists.alerts().total > 0
        assert news.comments.of_article("ko-001")
        assert news.search("산불").matches > 0
        assert all(issue.label and issue.summary for issue in news.hot(3))

        # Digests, terms and sketches must still mean what they did.
        articles = list(issuetree.read(io.BytesIO(exported.getvalue()), format="jsonl"))
        assert news.add(articles).repeated == len(rows)
        articles[-1].id = "pickup"
        news.add(articles[-1:])
        assert rows[-1]["id"] in [copy.id for copy in news.view().article("pickup").copies]

        news.corrections.undo()
        assert news.node(merge.others[0]).id == merge.others[0]
        assert news.check() == []
