"""Read and write the tree as groups. Articles count as the level below events."""

from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import Any

import numpy as np
import orjson

from issuetree.cluster.groups import Groups, Indices, from_stored, traits_to_blobs
from issuetree.cluster.rows import WIDTH, to_blobs
from issuetree.levels import ARTICLE, EVENT, ISSUE
from issuetree.store.bulk import gather, insert, listed

# All the groups in one step, which gives the GIL up once instead of once a row: their places, and the rest as bytes.
_RECORDS = (
    "SELECT json_group_array(json_array({})),"
    f" CAST(group_concat(traits || vector || zeroblob({4 * WIDTH} - length(vector)), '') AS BLOB) FROM json_each(?)"
)
_ARTICLES = (
    _RECORDS.format("articles.key, event, ifnull(original, 0)")
    + " CROSS JOIN articles ON articles.{} = value CROSS JOIN vectors ON vectors.key = articles.key"
)
_NODES = (
    _RECORDS.format("nodes.id, ifnull(nodes.parent, 0), 0")
    + " CROSS JOIN nodes ON nodes.{} = value CROSS JOIN centres ON centres.id = nodes.id"
)
_IDS_A_QUERY = 4096


def load(connection: Connection, level: int, ids: Iterable[int]) -> Groups:
    """The articles or nodes with these keys or ids, in that order."""
    return _groups(connection, _ARTICLES.format("key") if level == ARTICLE else _NODES.format("id"), ids)


def children(connection: Connection, level: int, ids: Iterable[int]) -> Groups:
    return _groups(connection, _ARTICLES.format("event") if level == EVENT else _NODES.format("parent"), ids)


def _groups(connection: Connection, query: str, ids: Iterable[int]) -> Groups:
    wanted = ids.tolist() if isinstance(ids, np.ndarray) else list(ids)
    places, contents = [], []
    for at in range(0, len(wanted), _IDS_A_QUERY):
        found, content = connection.execute(query, [listed(wanted[at : at + _IDS_A_QUERY])]).fetchone()
        places += orjson.loads(found)
        contents.append(content or b"")
    return from_stored(places, contents)


def parents(connection: Connection, level: int, ids: Iterable[int]) -> dict[int, int]:
    """Each one's parent, 0 for an issue. Unknown ids are left out."""
    table, own, parent = _columns(level)
    pair = f"json_array({table}.{own}, ifnull({table}.{parent}, 0))"
    return dict(
        gather(connection, pair, f"FROM json_each(?) CROSS JOIN {table} ON {table}.{own} = value", [listed(ids)])
    )


def paths(connection: Connection) -> Indices:
    """Every article's issue, story and event, in order of arrival."""
    rows = connection.execute(
        "SELECT story.parent, story.id, event.id FROM articles CROSS JOIN nodes AS event ON event.id = articles.event"
        " CROSS JOIN nodes AS story ON story.id = event.parent ORDER BY key"
    )
    return np.array(rows.fetchall(), np.int64).reshape(-1, 3)


def ids_during(connection: Connection, level: int, periods: Sequence[tuple[float, float]], oldest_key: int) -> Indices:
    """The nodes that overlap any of the periods, and the undated ones with an article from `oldest_key` on."""
    ids = gather(connection, "id", "FROM nodes WHERE level = ? AND last IS NULL AND newest >= ?", (level, oldest_key))
    for period in periods:
        ids += gather(connection, "id", "FROM nodes WHERE level = ? AND last >= ? AND first <= ?", (level, *period))
    return np.unique(np.array(ids, np.int64))


def sizes(connection: Connection, ids: Iterable[int]) -> Indices:
    found = gather(connection, "size", "FROM json_each(?) CROSS JOIN nodes ON nodes.id = value", [listed(ids)])
    return np.array(found, np.int64)


def recent_articles(connection: Connection, level: int, smallest: int) -> float:
    """The articles in those of a level's latest nodes that have at least `smallest`."""
    latest = "SELECT size FROM nodes WHERE level = ? ORDER BY last DESC LIMIT 8000"
    query = f"SELECT total(size) FROM ({latest}) WHERE size >= ?"
    return float(connection.execute(query, (level, smallest)).fetchone()[0])


def ids_changed(connection: Connection, since_revision: int) -> Indices:
    return np.array(gather(connection, "id", "FROM nodes WHERE revision >= ?", (since_revision,)), np.int64)


def fences(connection: Connection, level: int) -> dict[int, int]:
    """For each node of the level that is pinned or lies under a pin, the nearest such pin."""
    pins = gather(connection, "json_array(id, level)", "FROM pins CROSS JOIN nodes ON id = node")
    found: dict[int, int] = {}
    for depth in range(ISSUE, level + 1 if pins else 0):
        below = "FROM json_each(?) CROSS JOIN nodes ON nodes.parent = value"
        pairs = gather(connection, "json_array(nodes.id, nodes.parent)", below, [listed(found)])
        found = {child: found[parent] for child, parent in pairs} | {pin: pin for pin, at in pins if at == depth}
    return found


def write_vectors(connection: Connection, articles: Groups) -> None:
    insert(connection, "INSERT OR REPLACE INTO vectors", [articles["id"].tolist(), *_blobs(articles)])


def write_nodes(connection: Connection, level: int, nodes: Groups, revision: int) -> None:
    """Insert new nodes, and bring the totals and centres of existing ones up to date. NaN is stored as NULL."""
    ids, count = nodes["id"].tolist(), len(nodes)
    totals = [nodes[name].tolist() for name in ("size", "first", "last", "newest")]
    insert(
        connection,
        "INSERT INTO nodes (id, level, parent, size, first, last, newest, revision)",
        [ids, [level] * count, [parent or None for parent in nodes["parent"].tolist()], *totals, [revision] * count],
        "ON CONFLICT (id) DO UPDATE SET size = excluded.size, first = excluded.first, last = excluded.last,"
        " newest = excluded.newest, revision = excluded.revision",
    )
    insert(connection, "INSERT OR REPLACE INTO centres", [ids, *_blobs(nodes)])


def _blobs(groups: Groups) -> tuple[list[bytearray], list[bytearray]]:
    return to_blobs(groups["row"]), traits_to_blobs(groups)


def set_parents(connection: Connection, level: int, moves: dict[int, int], revision: int) -> None:
    table, own, parent = _columns(level)
    connection.execute(
        f"UPDATE {table} SET {parent} = json_extract(value, '$[1]'), revision = ? FROM json_each(?)"
        f" WHERE {table}.{own} = json_extract(value, '$[0]')",
        (revision, listed(moves.items())),
    )


def retire(connection: Connection, heirs: dict[int, int | None], revision: int) -> None:
    """Replace nodes by redirects to their heirs, and lead older redirects on."""
    pairs: list[Any] = [revision, listed(heirs.items())]
    for table, column in (("nodes", "id"), ("centres", "id"), ("pins", "node")):
        connection.execute(f"DELETE FROM {table} WHERE {column} IN (SELECT value FROM json_each(?))", [listed(heirs)])
    connection.execute(
        "UPDATE redirects SET target = json_extract(value, '$[1]'), revision = ? FROM json_each(?)"
        " WHERE target = json_extract(value, '$[0]')",
        pairs,
    )
    insert(connection, "INSERT INTO redirects", [heirs.keys(), heirs.values(), [revision] * len(heirs)])


def _columns(level: int) -> tuple[str, str, str]:
    return ("articles", "key", "event") if level == ARTICLE else ("nodes", "id", "parent")
