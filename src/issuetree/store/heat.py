"""What ranking by heat reads."""

from sqlite3 import Connection

from issuetree.levels import DAY
from issuetree.store.queries import EVENTS_UNDER, NODE_COLUMNS, NodeRow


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


def events_between(connection: Connection, under: NodeRow, start: float, until: float | None) -> list[tuple[int, int]]:
    """(id, revision) of the node's events that went on at `start` or later, or have no date."""
    query = f"SELECT id, revision {_events(under)} AND (last IS NULL OR last >= :start) ORDER BY +id"
    return connection.execute(query, {"node": under.id, "start": start, "until": until}).fetchall()


def sizes_by_age(connection: Connection, under: NodeRow, until: float | None) -> list[tuple[int, int]]:
    """(whole days between their last article and the node's, total size) of its events."""
    query = f"SELECT CAST(coalesce(:last - last, 0) / :day AS INTEGER), sum(size) {_events(under)} GROUP BY 1"
    return connection.execute(query, {"node": under.id, "last": under.last, "day": DAY, "until": until}).fetchall()


def openings(
    connection: Connection, event: int, until: float | None, length: int
) -> list[tuple[float | None, str | None, bool, str, str]]:
    """(time, source, is a copy, title, start of the body), earliest first. Future-dated articles are left out."""
    return connection.execute(
        "SELECT time, source, original IS NOT NULL, title, substr(body, 1, :length) "
        "FROM articles JOIN texts USING (key) WHERE event = :event AND (:until IS NULL OR time <= :until) "
        "AND (time IS NOT NULL OR published IS NULL) ORDER BY +time NULLS LAST, original IS NOT NULL, key",
        {"length": length, "event": event, "until": until},
    ).fetchall()


def _events(under: NodeRow) -> str:
    return f"FROM nodes WHERE id IN ({EVENTS_UNDER[under.level]}) AND (:until IS NULL OR first <= :until)"
