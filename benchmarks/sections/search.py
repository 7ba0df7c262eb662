"""The search index against SQLite's FTS5."""

import sqlite3
from contextlib import closing

from measuring import duration, timed

import issuetree
from sections.trial import Trial, count

QUERIES = ("금리", "대통령", "개인정보")


def fill(peer: sqlite3.Connection) -> None:
    """Only the trigram tokenizer finds a word inside another."""
    peer.execute("CREATE VIRTUAL TABLE fts USING fts5(text, tokenize='trigram')")
    peer.execute("INSERT INTO fts SELECT title || char(10) || body FROM articles JOIN texts USING (key)")
    peer.commit()


def matches(peer: sqlite3.Connection, query: str) -> int:
    where = "fts MATCH '\"' || ? || '\"'" if len(query) >= 3 else "+text LIKE '%' || ? || '%'"
    return peer.execute(f"SELECT count(*) FROM fts WHERE {where}", (query,)).fetchone()[0]


def measure(trial: Trial) -> None:
    stream, store = trial.data("streams/ko_portal", trial.size(4000, 300)), trial.folder / "news.db"
    with issuetree.open(trial.folder / "warm-up.db") as news:
        news.add(trial.data("stories/ko_naver"))
        news.search("정부")
    with issuetree.open(store) as news, closing(sqlite3.connect(trial.folder / "fts5.db")) as peer:
        news.add(stream)
        peer.execute("ATTACH ? AS news", (str(store),))
        ours, theirs = timed(news.view().update_index).wall, timed(fill, peer).wall
        ratio = trial.findings.ratio("search index: FTS5", ours, theirs)
        rows = [[f"Index {count(stream):,} articles", "", duration(ours), duration(theirs), ratio]]
        for query in QUERIES:
            ours, theirs = timed(news.search, query, top=0), timed(matches, peer, query)
            found = f"{ours.result.matches:,} / {theirs.result:,}"
            ratio = trial.findings.ratio(f"search for {len(query)} characters: FTS5's count", ours.wall, theirs.wall)
            rows.append([query, found, duration(ours.wall), duration(theirs.wall), ratio])
    trial.findings.table("search", ["Task", "Matches", "issuetree", "FTS5", "Ratio"], rows)
