"""What descriptions are made from, and their cache."""

from collections import defaultdict
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from issuetree.levels import EVENT, ISSUE, STORY
from issuetree.store.bulk import listed
from issuetree.text.language import Language

_BASIS = 16  # characters
_IDS = "(SELECT value FROM json_each(?))"
_NODES = """
    SELECT n.id, n.level, n.parent, n.size, n.name, n.revision, coalesce(p.revision, 0)
    FROM nodes n LEFT JOIN nodes p ON p.id = n.parent
"""
_EVENTS_UNDER = {
    EVENT: "nodes e ON e.id = given.value",
    STORY: "nodes e ON e.parent = given.value",
    ISSUE: "nodes s ON s.parent = given.value CROSS JOIN nodes e ON e.parent = s.id",
}


class NodeRow(NamedTuple):
    id: int
    level: int
    parent: int | None
    size: int
    name: str | None
    revision: int
    parent_revision: int


class Member(NamedTuple):
    key: int
    event: int
    story: int


class Report(NamedTuple):
    key: int
    original: int  # its own key, unless it is a copy
    title: str
    language: Language
    source: str | None
    published: str | None
    time: float | None
    id: str | int
    url: str | None


class Draft(NamedTuple):
    """A node's caption, before its label is told apart from those of its siblings."""

    labels: list[str]
    headline: str
    headline_key: int
    basis: str = ""  # a 64-bit hash of all that it was made from, in hexadecimal


def nodes(connection: Connection, ids: Iterable[int]) -> list[NodeRow]:
    return list(map(NodeRow._make, connection.execute(f"{_NODES} WHERE n.id IN {_IDS}", (listed(ids),))))


def largest_children(connection: Connection, parent: int | None, limit: int) -> list[NodeRow]:
    """The children of None are the issues."""
    if parent is None:
        query = "SELECT id FROM nodes INDEXED BY issues_by_size WHERE level = 0 ORDER BY size DESC, id DESC LIMIT ?"
        return nodes(connection, [id for (id,) in connection.execute(query, (limit,))])
    query = f"{_NODES} WHERE n.parent = ? ORDER BY n.size DESC, n.id LIMIT ?"
    return list(map(NodeRow._make, connection.execute(query, (parent, limit))))


def members(connection: Connection, levels: dict[int, int], until: float | None) -> dict[int, list[Member]]:
    """The articles of each node, given with its level, in order of arrival."""
    found = defaultdict(list)
    for level in set(levels.values()):
        query = f"""
            SELECT given.value, a.key, e.id, e.parent FROM json_each(?) given CROSS JOIN {_EVENTS_UNDER[level]}
            CROSS JOIN articles a ON a.event = e.id {"" if until is None else "WHERE a.time <= ?"}
        """
        ids = (listed(id for id, its_level in levels.items() if its_level == level),)
        for node, key, event, story in connection.execute(query, ids if until is None else (*ids, until)):
            found[node].append(Member(key, event, story))
    return {node: sorted(articles) for node, articles in found.items()}


def reports(connection: Connection, keys: Iterable[int]) -> dict[int, Report]:
    query = f"""
        SELECT key, coalesce(original, key), title, language, source, published, time,
            iif(numeric_id AND CAST(CAST(id AS INTEGER) AS TEXT) = id, CAST(id AS INTEGER), id), url
        FROM articles WHERE key IN {_IDS}
    """
    return {row[0]: Report._make(row) for row in connection.execute(query, (listed(keys),))}


def latest_reports(connection: Connection, keys: Iterable[int], limit: int) -> dict[int, float]:
    """The times of the latest of some articles that are not copies, latest first."""
    query = f"SELECT key, time FROM articles WHERE key IN {_IDS} AND original IS NULL AND time NOT NULL"
    return dict(connection.execute(f"{query} ORDER BY time DESC, key DESC LIMIT ?", (listed(keys), limit)))


def openings(connection: Connection, keys: Iterable[int], characters: int) -> dict[int, str]:
    query = f"SELECT key, substr(body, 1, ?) FROM texts WHERE key IN {_IDS}"
    return dict(connection.execute(query, (characters, listed(keys))))


def vectors(connection: Connection, keys: Iterable[int]) -> dict[int, bytes]:
    return dict(connection.execute(f"SELECT key, vector FROM vectors WHERE key IN {_IDS}", (listed(keys),)))


def cached_drafts(connection: Connection, ids: Iterable[int]) -> dict[int, tuple[str, Draft]]:
    """Each with the stamp that it was kept under."""
    rows = connection.execute(f"SELECT * FROM captions WHERE node IN {_IDS}", (listed(ids),))
    return {
        node: (stamp[:-_BASIS], Draft(labels.split("\n"), headline, key, stamp[-_BASIS:]))
        for node, stamp, labels, headline, key in rows
    }


def keep_drafts(connection: Connection, stamps: dict[int, str], drafts: dict[int, Draft]) -> None:
    rows = [
        (node, stamps[node] + basis, "\n".join(labels), headline, key)
        for node, (labels, headline, key, basis) in drafts.items()
    ]
    connection.executemany("INSERT OR REPLACE INTO captions VALUES (?, ?, ?, ?, ?)", rows)


def cached_digests(connection: Connection, stamps: dict[int, str]) -> dict[int, str]:
    rows = connection.execute(f"SELECT * FROM digests WHERE node IN {_IDS}", (listed(stamps),))
    return {node: digest for node, stamp, digest in rows if stamp == stamps[node]}


def keep_digests(connection: Connection, stamps: dict[int, str], digests: dict[int, str]) -> None:
    rows = [(node, stamps[node], digest) for node, digest in digests.items()]
    connection.executemany("INSERT OR REPLACE INTO digests VALUES (?, ?, ?)", rows)


def forget(connection: Connection) -> None:
    """Empty the cache, which may quote articles that have been removed."""
    connection.execute("DELETE FROM captions")
    connection.execute("DELETE FROM digests")
