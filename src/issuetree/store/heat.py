"""What ranking by heat reads."""

from sqlite3 import Connection

from issuetree.store.queries import NODE_COLUMNS, NodeRow


def ended_between(connection: Connection, level: int, start: float, end: float, smallest: float) -> list[NodeRow]:
    """The nodes of at least `smallest` articles whose last article is after `start` and by `end`."""
    query = f"SELECT {NODE_COLUMNS} FROM nodes n WHERE level = ? AND last > ? AND last <= ? AND +size >= ?"
    return list(map(NodeRow._make, connection.execute(query, (level, start, end, smallest))))


def going_on_at(connection: Connection, level: int, time: float) -> list[NodeRow]:
    """The nodes that began by `time` and ended after it."""
    query = f"SELECT {NODE_COLUMNS} FROM nodes n WHERE level = :level AND last > :time AND first <= :time"
    return list(map(NodeRow._make, connection.execute(query, {"level": level, "time": time})))


def undated(connection: Connection, level: int, after_key: float) -> list[NodeRow]:
    query = f"SELECT {NODE_COLUMNS} FROM nodes n WHERE level = ? AND last IS NULL AND newest > ?"
    return list(map(NodeRow._make, connection.execute(query, (level, after_key))))


def openings(connection: Connection, event: int, length: int) -> list[tuple[float | None, str | None, bool, str, str]]:
    """(time, source, is a copy, title, start of the body), earliest first. Future-dated articles are left out."""
    return connection.execute(
        "SELECT time, source, original IS NOT NULL, title, substr(body, 1, ?) FROM articles JOIN texts USING (key) "
        "WHERE event = ? AND (time IS NOT NULL OR published IS NULL) "
        "ORDER BY +time NULLS LAST, original IS NOT NULL, key",
        (length, event),
    ).fetchall()
