"""The closed nodes that a node might continue."""

from sqlite3 import Connection

from issuetree.levels import DAY, ISSUE, SPAN_DAYS

_LATEST = 2_000
_LARGEST = 4_000


def earlier_nodes(connection: Connection, id: int) -> list[tuple[int, float, bytes]]:
    """The id, last time and centre of nodes of the same level that had closed when this one began.

    Their number is bounded: for an issue the latest and the largest, for a lower node the latest and its siblings.
    """
    level, parent, first = connection.execute("SELECT level, parent, first FROM nodes WHERE id = ?", (id,)).fetchone()
    if first is None:
        return []
    notable = (
        f"SELECT id FROM (SELECT id, last FROM nodes INDEXED BY issues_by_size WHERE level = {ISSUE} AND size > 1"
        f" ORDER BY size DESC LIMIT {10 * _LARGEST}) WHERE last < :before LIMIT {_LARGEST}"
        if level == ISSUE
        else f"SELECT id FROM nodes WHERE parent = :parent AND last < :before ORDER BY last DESC LIMIT {_LARGEST}"
    )
    latest = f"SELECT id FROM nodes WHERE level = :level AND last < :before ORDER BY last DESC LIMIT {_LATEST}"
    return connection.execute(
        f"SELECT id, last, vector FROM (SELECT * FROM ({notable}) UNION SELECT * FROM ({latest}))"
        " CROSS JOIN nodes USING (id) CROSS JOIN centres USING (id)",
        {"level": level, "parent": parent, "before": first - SPAN_DAYS[level] * DAY},
    ).fetchall()


def centre(connection: Connection, id: int) -> bytes:
    vector: bytes = connection.execute("SELECT vector FROM centres WHERE id = ?", (id,)).fetchone()[0]
    return vector
