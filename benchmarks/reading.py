"""Time `hot`, `tree`, `show` and `search` as whole processes, and the search index against SQLite's FTS5.

Usage: python benchmarks/reading.py SHARED_FOLDER [--stream ko_portal] [--query 금리 ...] [--no-baseline]
"""

import argparse
import json
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import issuetree


def timed(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def python(*arguments: object) -> str:
    return subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True, text=True).stdout


def commands(stream: Path, store: Path, query: str) -> float:
    """Print each command's time, and return that of `add`, the first `hot` and the first `search` together."""

    def run(*arguments: object) -> str:
        return python("-m", "issuetree", *arguments, "--db", store)

    def twice(*arguments: object) -> float:
        first, again = timed(run, *arguments), timed(run, *arguments)
        print(f"{arguments[0]:8} first {first:6.2f} s, again {again:5.2f} s")
        return first

    add = timed(run, "add", stream)
    print(f"add            {add:6.2f} s")
    total = add + twice("hot") + twice("search", query)
    twice("tree")
    twice("show", json.loads(run("tree", "--top", 1, "--depth", 1, "--json"))["issues"][0]["id"])
    return total


def against_fts5(store: Path, queries: list[str]) -> None:
    """Only its trigram tokenizer finds a word inside another, and under 3 characters that needs LIKE."""
    with issuetree.open(store) as news, closing(sqlite3.connect(store.with_name("fts5.db"))) as peer:
        with news.database.writing() as connection:
            connection.execute("DELETE FROM search_segments")
            connection.execute("DELETE FROM search_buckets")
        ours = timed(news.view().update_index)
        peer.execute("ATTACH ? AS news", (str(store),))
        peer.execute("CREATE VIRTUAL TABLE fts USING fts5(text, tokenize='trigram')")
        fill = "INSERT INTO fts SELECT title || char(10) || body FROM articles JOIN texts USING (key)"
        theirs = timed(lambda: (peer.execute(fill), peer.commit()))
        print(f"index: {ours:.2f} s, FTS5 {theirs:.2f} s ({theirs / ours:.1f}x)")

        def count(query: str) -> int:
            where = "fts MATCH '\"' || ? || '\"'" if len(query) >= 3 else "+text LIKE '%' || ? || '%'"
            return int(peer.execute(f"SELECT count(*) FROM fts WHERE {where}", (query,)).fetchone()[0])

        news.search("warm up")
        for query in queries:
            ours, theirs = timed(lambda text: news.search(text, top=0), query), timed(count, query)
            print(
                f"{query}: {news.search(query, top=0).matches:,} articles ranked and grouped in {1000 * ours:.0f} ms; "
                f"FTS5 counts {count(query):,} in {1000 * theirs:.0f} ms"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--stream", default="ko_portal")
    parser.add_argument("--query", nargs="+", default=["금리", "대통령", "개인정보"])
    parser.add_argument("--no-baseline", action="store_true", help="skip baseline.py and FTS5, which are slow")
    options = parser.parse_args()
    stream = options.shared / "data" / "streams" / f"{options.stream}.jsonl.gz"
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder) / "news.db"
        total = commands(stream, store, options.query[0])
        print(f"add, first hot and first search: {total:.1f} s")
        if not options.no_baseline:
            baseline = timed(python, options.shared / "baseline.py", stream)
            print(f"baseline.py: {baseline:.1f} s, of which that is {total / baseline:.2f}")
            against_fts5(store, options.query)


if __name__ == "__main__":
    main()
