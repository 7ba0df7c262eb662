"""Write and delete articles."""

from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import NamedTuple

import orjson

from issuetree.article import Article
from issuetree.store.bulk import gather, insert, listed


class Known(NamedTuple):
    """What tells a stored article from an arriving one."""

    key: int
    event: int
    digest: int
    source: str | None
    url: str | None
    title: str


class Arrival(NamedTuple):
    key: int
    article: Article
    time: float | None
    language: str
    digest: int


def known(connection: Connection, ids: Iterable[str]) -> dict[str, Known]:
    rows = gather(
        connection,
        "json_array(articles.id, articles.key, event, digest, source, url, title)",
        "FROM json_each(?) CROSS JOIN articles ON articles.id = value",
        [listed(ids)],
    )
    return {row[0]: Known(*row[1:]) for row in rows}


def texts(connection: Connection, keys: Iterable[int]) -> list[Article]:
    """The id and text of some articles."""
    rows = connection.execute(
        "SELECT articles.id, title, body, keywords FROM json_each(?)"
        " CROSS JOIN articles ON articles.key = value CROSS JOIN texts ON texts.key = value",
        [listed(keys)],
    )
    return [Article(id, title, body, keywords=keywords) for id, title, body, keywords in rows]


def write(connection: Connection, arrivals: Sequence[Arrival], events: Sequence[int], revision: int) -> None:
    keys, articles, times, languages, digests = zip(*arrivals, strict=True)
    columns = {
        "key": keys,
        "id": [str(article.id) for article in articles],
        "numeric_id": [int(isinstance(article.id, int)) for article in articles],
        "title": [article.title for article in articles],
        "published": [article.published and article.published.isoformat() for article in articles],
        "time": times,
        "source": [article.source for article in articles],
        "url": [article.url for article in articles],
        "language": languages,
        "digest": digests,
        "event": events,
        "revision": [revision] * len(keys),
    }
    insert(connection, f"INSERT INTO articles ({', '.join(columns)})", list(columns.values()))
    extras = [orjson.dumps(article.extra).decode() if article.extra else None for article in articles]
    parts = [article.body for article in articles], [article.keywords for article in articles]
    insert(connection, "INSERT INTO texts (key, body, keywords, extra)", [keys, *parts, extras])


def delete(connection: Connection, keys: Iterable[int]) -> None:
    chosen = [listed(keys)]
    for table in ("articles", "texts", "vectors"):
        connection.execute(f"DELETE FROM {table} WHERE key IN (SELECT value FROM json_each(?))", chosen)


def set_originals(connection: Connection, keys: Iterable[int], originals: Iterable[int]) -> None:
    """An original of 0 marks an article as no copy."""
    connection.execute(
        "UPDATE articles SET original = nullif(json_extract(value, '$[1]'), 0) FROM json_each(?)"
        " WHERE articles.key = json_extract(value, '$[0]')",
        [listed(zip(keys, originals, strict=True))],
    )
