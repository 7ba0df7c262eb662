"""The log of corrections, their pins, and the edits that only a user makes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any, NamedTuple

import orjson

from issuetree.levels import ARTICLE
from issuetree.store.bulk import gather, insert, listed

_GIVEN = "(SELECT value FROM json_each(?))"
_ABOUT_NODE = (
    "(:node IS NULL OR node = :node OR :node IN (SELECT value FROM json_each(others))"
    " OR id IN (SELECT correction FROM correction_pins WHERE node = :node))"
)


class Former(NamedTuple):
    """A node as it was before a correction."""

    level: int
    parent: int | None
    name: str | None


@dataclass
class Trace:
    """What a correction did to nodes, in enough detail to take it back."""

    moved: dict[int, int] = field(default_factory=dict)  # each moved node's former parent
    created: dict[int, int] = field(default_factory=dict)  # the node that each new one would go back into
    retired: dict[int, Former] = field(default_factory=dict)
    redirects: dict[int, int] = field(default_factory=dict)  # older ids that led to a retired node
    names: dict[int, str | None] = field(default_factory=dict)  # former names
    ends: list[int] = field(default_factory=list)  # the nodes that things left or entered
    newest: int = 0  # the last key or id that had been given out at the level of what moved


class Entry(NamedTuple):
    id: int
    kind: str
    made: float
    undone: float | None
    node: int
    level: int
    others: list[int]
    articles: int
    name: str | None
    trace: Trace


class Placed(NamedTuple):
    key: int
    id: str
    event: int


def record(connection: Connection, entry: Entry, articles: list[Placed]) -> Entry:
    """Append to the log. The result has its id."""
    row = entry._replace(id=None, others=listed(entry.others), trace=_dumped(entry.trace))  # type: ignore[arg-type]
    id = connection.execute(f"INSERT INTO corrections VALUES ({','.join('?' * len(row))})", row).lastrowid or 0
    columns: list[list[Any]] = [[id] * len(articles), [each.id for each in articles], [each.event for each in articles]]
    insert(connection, "INSERT INTO correction_articles", columns)
    return entry._replace(id=id)


def entry(connection: Connection, id: int) -> Entry | None:
    return next(iter(_entries(connection, "id = ?", (id,))), None)


def latest_standing(connection: Connection) -> Entry | None:
    return next(iter(_entries(connection, "undone IS NULL ORDER BY id DESC LIMIT 1", ())), None)


def standing_after(connection: Connection, id: int) -> list[Entry]:
    return _entries(connection, "undone IS NULL AND id > ? ORDER BY id DESC", (id,))


def page(connection: Connection, node: int | None, limit: int, offset: int) -> tuple[list[Entry], int]:
    """Newest first, and how many there are in all."""
    values = {"node": node, "limit": limit, "offset": offset}
    total = connection.execute(f"SELECT count(*) FROM corrections WHERE {_ABOUT_NODE}", values).fetchone()[0]
    return _entries(connection, f"{_ABOUT_NODE} ORDER BY id DESC LIMIT :limit OFFSET :offset", values), total


def mark_undone(connection: Connection, id: int, when: float) -> None:
    connection.execute("UPDATE corrections SET undone = ? WHERE id = ?", (when, id))
    connection.execute("DELETE FROM correction_articles WHERE correction = ?", (id,))


def former_events(connection: Connection, id: int) -> dict[int, int]:
    """By today's key, the event from which the correction took each article."""
    rest = "FROM correction_articles c CROSS JOIN articles a ON a.id = c.article WHERE correction = ?"
    return dict(gather(connection, "json_array(a.key, c.event)", rest, (id,)))


def sharing_articles(connection: Connection, id: int) -> set[int]:
    """The standing corrections that moved any of this one's articles."""
    rest = "FROM correction_articles own CROSS JOIN correction_articles other USING (article) WHERE own.correction = ?"
    return set(gather(connection, "DISTINCT other.correction", rest, (id,)))


def placed_by_users(connection: Connection, level: int, ids: Iterable[int]) -> list[int]:
    """Those of the articles or nodes that a correction holds in place."""
    rest = f"FROM articles JOIN correction_articles ON article = id WHERE key IN {_GIVEN}"
    value, rest = ("key", rest) if level == ARTICLE else ("node", f"FROM pins WHERE node IN {_GIVEN}")
    return gather(connection, value, rest, [listed(ids)])


def hold(connection: Connection, correction: int, nodes: Iterable[int]) -> None:
    """Make these the nodes that the correction keeps pinned."""
    connection.execute("DELETE FROM correction_pins WHERE correction = ?", (correction,))
    connection.execute(
        "INSERT INTO correction_pins SELECT DISTINCT value, ? FROM json_each(?)", (correction, listed(nodes))
    )
    connection.execute("DELETE FROM pins WHERE node NOT IN (SELECT node FROM correction_pins)")
    connection.execute("INSERT OR IGNORE INTO pins SELECT node FROM correction_pins CROSS JOIN nodes ON id = node")


def set_name(connection: Connection, node: int, name: str | None, revision: int) -> None:
    connection.execute("UPDATE nodes SET name = ?, revision = ? WHERE id = ?", (name, revision, node))


def redirects_to(connection: Connection, nodes: Iterable[int]) -> dict[int, int]:
    return dict(
        gather(connection, "json_array(id, target)", f"FROM redirects WHERE target IN {_GIVEN}", [listed(nodes)])
    )


def reclaim(connection: Connection, node: int, older_ids: Iterable[int], revision: int) -> None:
    """The id is a node again, and the ids that once led to it do so again."""
    connection.execute("DELETE FROM redirects WHERE id = ?", (node,))
    connection.execute(
        f"UPDATE redirects SET target = ?, revision = ? WHERE id IN {_GIVEN}", (node, revision, listed(older_ids))
    )


def in_events(connection: Connection, events: Iterable[int]) -> list[Placed]:
    return _placed(connection, f"event IN {_GIVEN}", [listed(events)])


def with_ids(connection: Connection, ids: Iterable[str]) -> list[Placed]:
    return _placed(connection, f"id IN {_GIVEN}", [listed(ids)])


def with_copies(connection: Connection, keys: Iterable[int]) -> list[Placed]:
    """These articles, and all that carry the same reports."""
    chosen = f"FROM articles WHERE key IN {_GIVEN}"
    condition = f"event IN (SELECT event {chosen}) AND ifnull(original, key) IN (SELECT ifnull(original, key) {chosen})"
    return _placed(connection, condition, [listed(keys)] * 2)


def forget(connection: Connection, article_ids: Iterable[str]) -> None:
    """After a removal: drop the articles from the log, and the names of the nodes that are gone with them."""
    connection.execute(f"DELETE FROM correction_articles WHERE article IN {_GIVEN}", [listed(article_ids)])
    logged = _entries(connection, "true", ())
    named = {node for each in logged for node in (*each.trace.names, *each.trace.retired)}
    gone = set(gather(connection, "id", f"FROM redirects WHERE target IS NULL AND id IN {_GIVEN}", [listed(named)]))
    for each in logged:
        trace = each.trace
        if not gone.isdisjoint([*trace.names, *trace.retired]):
            trace.names = {node: name for node, name in trace.names.items() if node not in gone}
            trace.retired |= {node: was._replace(name=None) for node, was in trace.retired.items() if node in gone}
            values = None if each.node in gone else each.name, _dumped(trace), each.id
            connection.execute("UPDATE corrections SET name = ?, trace = ? WHERE id = ?", values)


def _placed(connection: Connection, condition: str, parameters: list[str]) -> list[Placed]:
    rows = gather(connection, "json_array(key, id, event)", f"FROM articles WHERE {condition}", parameters)
    return sorted(map(Placed._make, rows))


def _entries(connection: Connection, condition: str, parameters: Any) -> list[Entry]:
    rows = map(Entry._make, connection.execute(f"SELECT * FROM corrections WHERE {condition}", parameters))
    return [row._replace(others=orjson.loads(row.others), trace=_loaded(row.trace)) for row in rows]  # type: ignore[arg-type]


def _dumped(trace: Trace) -> str:
    return orjson.dumps(trace, default=list, option=orjson.OPT_NON_STR_KEYS).decode()


def _loaded(text: str) -> Trace:
    parts = orjson.loads(text)
    maps = {name: {int(id): each for id, each in part.items()} for name, part in parts.items() if type(part) is dict}
    trace = Trace(**parts | maps)
    trace.retired = {id: Former(*was) for id, was in trace.retired.items()}
    return trace
