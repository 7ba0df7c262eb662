"""Build the store that every later release must open, from the bundled sample.

Usage: python scripts/build_fixture.py

It writes tests/fixtures/format-N.db.gz for the current format version.
Run it once for each new version, before its release. Never rebuild the fixture of a released version.
"""

import gzip
import tempfile
from pathlib import Path

import issuetree
from issuetree.node import DESCRIBED
from issuetree.search.index import SMALL_BLOCK
from issuetree.store.migrations import MIGRATIONS

SAMPLE = Path(issuetree.__file__).parent / "sample"
FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
HELD_BACK = 30
QUERY = "산불"


def fill(news: issuetree.News) -> None:
    articles = list(issuetree.read(SAMPLE / "articles.jsonl"))
    assert len(articles) > SMALL_BLOCK, "the search index would stay empty"
    news.add(articles[:HELD_BACK], lexicon=issuetree.Lexicon(stop_words=frozenset({"속보"})))
    news.watchlists.add(QUERY, name="Fires")
    news.watchlists.add("tortoise")
    news.add(articles[HELD_BACK:-HELD_BACK])
    news.watchlists.check()
    news.feeds.add("https://bailu-wire.example/feed.xml", outlet="白鹭通讯社")

    first, second, third, fourth = news.tree(4)
    news.corrections.rename(first.id, "A name given by a user")
    news.corrections.split(first.id)
    news.corrections.move(articles=[second.articles(1)[0].id])
    news.corrections.undo()
    news.corrections.merge([third.id, fourth.id])

    news.add(articles[-HELD_BACK:])
    news.comments.add(SAMPLE / "comments.jsonl")
    news.remove(ids=[articles[-1].id])
    news.view().update_index()
    for issue in news.hot():
        issue.to_json(DESCRIBED)  # fills the caches


def main() -> None:
    FIXTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "news.db")
        with issuetree.open(path) as news:
            fill(news)
            if faults := news.check():
                raise SystemExit("\n".join(faults))
        (FIXTURES / f"format-{len(MIGRATIONS)}.db.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))


if __name__ == "__main__":
    main()
