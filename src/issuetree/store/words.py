"""The word model, the words' clusters and the IDF table of the published methods."""

import json
from collections.abc import Collection, Iterator, Mapping
from sqlite3 import Connection

from issuetree.article import Article

_PART_BYTES = 1 << 26  # SQLite takes no value over a gigabyte, and a model can be larger


def texts(connection: Connection) -> Iterator[Article]:
    """The text of each article that isn't a copy, to train on."""
    for id, title, body, keywords in connection.execute(
        "SELECT id, title, body, keywords FROM articles JOIN texts USING (key) WHERE original IS NULL ORDER BY key"
    ):
        yield Article(id, title, body, keywords=keywords)


def model(connection: Connection) -> bytes:
    return b"".join(part for (part,) in connection.execute("SELECT bytes FROM word_model ORDER BY part"))


def keep_model(connection: Connection, model: bytes) -> None:
    parts = (memoryview(model)[at : at + _PART_BYTES] for at in range(0, len(model), _PART_BYTES))
    connection.executemany("INSERT INTO word_model VALUES (?, ?)", enumerate(parts))


def clusters(connection: Connection, words: Collection[str]) -> dict[str, int]:
    query = "SELECT word, cluster FROM json_each(?) JOIN word_clusters ON word = value"
    return dict(connection.execute(query, (_listed(words),)))


def keep_clusters(connection: Connection, clusters: Mapping[str, int]) -> None:
    connection.executemany("INSERT INTO word_clusters VALUES (?, ?)", sorted(clusters.items()))


def idf(connection: Connection, words: Collection[str]) -> dict[str, tuple[int, float]]:
    """The term number and IDF of those words that the table has."""
    query = "SELECT word, term, idf FROM json_each(?) JOIN word_idf ON word = value"
    return {word: (term, weight) for word, term, weight in connection.execute(query, (_listed(words),))}


def keep_idf(connection: Connection, entries: Mapping[str, tuple[int, float]]) -> None:
    rows = sorted((word, *entry) for word, entry in entries.items())
    connection.executemany("INSERT OR REPLACE INTO word_idf VALUES (?, ?, ?)", rows)


def _listed(words: Collection[str]) -> str:
    return json.dumps(sorted(words), ensure_ascii=False)
