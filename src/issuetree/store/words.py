"""What the published methods keep and ask for: the word model, the words' clusters and the IDF table."""

from collections.abc import Iterable, Iterator, Mapping
from sqlite3 import Connection
from typing import Any

from xxhash import xxh3_64_intdigest

from issuetree.article import Article
from issuetree.store.bulk import gather, insert, listed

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


def clusters(connection: Connection, words: Iterable[str]) -> dict[str, int]:
    rest = "FROM json_each(?) CROSS JOIN word_clusters ON word = value"
    return dict(gather(connection, "json_array(word, cluster)", rest, [listed(words)]))


def keep_clusters(connection: Connection, clusters: Mapping[str, int]) -> None:
    _keep(connection, "word_clusters", clusters)


def word_hash(word: str) -> int:
    return xxh3_64_intdigest(word.encode()) >> 1


def article_counts(connection: Connection, words: Iterable[str]) -> dict[str, int]:
    rest = "FROM json_each(?) CROSS JOIN idf_table ON word = value"
    hashed = {word_hash(word): word for word in words}
    return {
        hashed[word]: count for word, count in gather(connection, "json_array(word, articles)", rest, [listed(hashed)])
    }


def keep_article_counts(connection: Connection, counts: Mapping[str, int]) -> None:
    _keep(connection, "idf_table", {word_hash(word): count for word, count in counts.items()})


def fewest_articles(connection: Connection) -> int:
    return int(connection.execute("SELECT ifnull(min(articles), 1) FROM idf_table").fetchone()[0])


def first_articles(connection: Connection, events: Iterable[int]) -> list[int]:
    """The key of each event's earliest article."""
    first = "(SELECT key FROM articles WHERE event = value ORDER BY time NULLS LAST, key LIMIT 1)"
    return [key for key in gather(connection, first, "FROM json_each(?)", [listed(events)]) if key]


def events_under(connection: Connection, issues: Iterable[int]) -> dict[int, list[int]]:
    """For each event of these issues, its issue, its story and itself."""
    rest = (
        "FROM json_each(?) CROSS JOIN nodes AS story ON story.parent = value"
        " CROSS JOIN nodes AS event ON event.parent = story.id"
    )
    return {
        path[-1]: path for path in gather(connection, "json_array(value, story.id, event.id)", rest, [listed(issues)])
    }


def _keep(connection: Connection, table: str, numbers: Mapping[Any, int]) -> None:
    words = sorted(numbers)
    insert(connection, f"INSERT OR REPLACE INTO {table}", [words, map(numbers.__getitem__, words)])
