"""The search index's rows, and filtering and counting the articles that it finds."""

import json
from collections.abc import Iterable, Iterator, Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple

from issuetree.levels import EVENT, ISSUE, STORY
from issuetree.store.queries import EVENTS_UNDER, NodeRow

BUCKETS = 512  # rows of a segment

_SEARCHED_BODY = "CASE keywords WHEN '' THEN body ELSE body || char(10) || keywords END"


class Filters(NamedTuple):
    since: float | None = None
    until: float | None = None
    outlets: tuple[str, ...] = ()
    node: NodeRow | None = None
    after_key: int = 0


class Tally(NamedTuple):
    """One node's matching articles."""

    node: int
    matches: int
    in_title: int
    reports: int  # distinct texts
    size: int


def segments(connection: Connection) -> list[tuple[int, int, int]]:
    """(after, upto, id), in key order."""
    return connection.execute("SELECT after, upto, id FROM search_segments ORDER BY after, upto").fetchall()


def layout(connection: Connection, segment: int) -> bytes:
    return bytes(connection.execute("SELECT layout FROM search_segments WHERE id = ?", (segment,)).fetchone()[0])


def bucket(connection: Connection, segment: int, number: int) -> tuple[bytes, bytes]:
    query = "SELECT directory, gaps FROM search_buckets WHERE id = ?"
    return connection.execute(query, (segment * BUCKETS + number,)).fetchone() or (b"", b"")


def holds_articles(connection: Connection, after: int, upto: int) -> bool:
    query = "SELECT 1 FROM articles WHERE key > ? AND key <= ? LIMIT 1"
    return connection.execute(query, (after, upto)).fetchone() is not None


def count(connection: Connection, after: int, upto: int) -> int:
    return int(
        connection.execute("SELECT count(*) FROM articles WHERE key > ? AND key <= ?", (after, upto)).fetchone()[0]
    )


def texts(connection: Connection, after: int, upto: int) -> Iterator[tuple[int, str, str]]:
    query = f"SELECT key, title, {_SEARCHED_BODY} FROM articles JOIN texts USING (key) WHERE key > ? AND key <= ?"
    return connection.execute(f"{query} ORDER BY key", (after, upto))


def text(connection: Connection, key: int) -> str:
    return str(connection.execute(f"SELECT {_SEARCHED_BODY} FROM texts WHERE key = ?", (key,)).fetchone()[0])


def insert(
    connection: Connection,
    block: tuple[int, int],
    articles: int,
    layout: bytes,
    buckets: Iterable[tuple[int, bytes, bytes]],
) -> None:
    query = "INSERT INTO search_segments VALUES (NULL, ?, ?, ?, ?)"
    segment = connection.execute(query, (*block, articles, layout)).lastrowid
    connection.executemany(f"INSERT INTO search_buckets VALUES ({segment} * {BUCKETS} + ?, ?, ?)", buckets)


def drop(connection: Connection, after: int, upto: int) -> None:
    """Drop the blocks within this range of keys."""
    query = "DELETE FROM search_segments WHERE after >= ? AND upto <= ? RETURNING id"
    for (segment,) in connection.execute(query, (after, upto)).fetchall():
        first = segment * BUCKETS
        connection.execute("DELETE FROM search_buckets WHERE id >= ? AND id < ?", (first, first + BUCKETS))


def forget(connection: Connection) -> None:
    """Drop every block that holds the text of a removed or replaced article. The next search rebuilds them."""
    stale = connection.execute(
        "SELECT after, upto FROM search_segments GROUP BY after, upto "
        "HAVING sum(articles) != (SELECT count(*) FROM articles WHERE key > after AND key <= upto)"
    )
    for after, upto in stale.fetchall():
        drop(connection, after, upto)


def tally(connection: Connection, hits: Sequence[int], filters: Filters, level: int) -> list[Tally]:
    """Count by node. Each hit is an article's key, doubled, plus 1 if its title matches."""
    source, values = _filtered(hits, filters)
    events = (
        "SELECT event, count(*) AS matches, sum(j.value & 1) AS in_title, "
        f"count(DISTINCT coalesce(original, a.key)) AS reports {source} GROUP BY +event"
    )
    ancestors = {
        EVENT: "nodes n ON n.id = event",
        STORY: "nodes e ON e.id = event CROSS JOIN nodes n ON n.id = e.parent",
        ISSUE: "nodes e ON e.id = event CROSS JOIN nodes s ON s.id = e.parent CROSS JOIN nodes n ON n.id = s.parent",
    }
    query = (
        f"SELECT n.id, sum(matches), sum(in_title), sum(reports), n.size FROM ({events}) "
        f"CROSS JOIN {ancestors[level]} GROUP BY n.id"
    )
    return list(map(Tally._make, connection.execute(query, values)))


def passing(connection: Connection, hits: Sequence[int], filters: Filters, newest: bool) -> Iterator[tuple[int, int]]:
    """(key, key of its report) of the hits that pass the filters, in their own order or newest first."""
    source, values = _filtered(hits, filters)
    order = "ORDER BY +time DESC, a.key DESC" if newest else ""
    cursor = connection.execute(f"SELECT a.key, coalesce(original, a.key) {source} {order}", values)
    try:
        yield from cursor
    finally:
        cursor.close()


def _filtered(hits: Sequence[int], filters: Filters) -> tuple[str, dict[str, Any]]:
    conditions = ["+a.key > :after_key"]
    if filters.since is not None:
        conditions.append("+time >= :since")
    if filters.until is not None:
        conditions.append("+time <= :until")
    if filters.outlets:
        conditions.append("source COLLATE NOCASE IN (SELECT value FROM json_each(:outlets))")
    if filters.node:
        conditions.append(f"+event IN ({EVENTS_UNDER[filters.node.level]})")
    values = filters._asdict() | {
        "hits": json.dumps(hits),
        "outlets": json.dumps(filters.outlets, ensure_ascii=False),
        "node": filters.node and filters.node.id,
    }
    return (
        f"FROM json_each(:hits) j CROSS JOIN articles a ON a.key = j.value >> 1 WHERE {' AND '.join(conditions)}",
        values,
    )
