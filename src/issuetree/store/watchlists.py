"""Watchlists, what they have reported, and their alerts."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import Any, NamedTuple

from issuetree.store.bulk import gather, insert, listed


class WatchlistRow(NamedTuple):
    id: int
    name: str
    query: str
    outlet: str | None
    min_articles: int
    webhook: str | None
    public_only: int
    created: float
    checked: int


class AlertRow(NamedTuple):
    id: int
    uuid: str
    watchlist: int
    kind: Any
    story: int
    matches: int
    raised: float
    due: float | None
    attempts: int
    error: str | None


class Placed(NamedTuple):
    """An article in its story."""

    key: int
    id: str
    time: float | None
    story: int


_PLACED = "json_array(a.key, a.id, a.time, e.parent)"
_STANDING = (
    "FROM alerts WHERE (:watchlist IS NULL OR watchlist = :watchlist)"
    " AND NOT EXISTS (SELECT 1 FROM redirects r WHERE r.id = story AND target IS NULL)"
)


def all_watchlists(connection: Connection) -> list[WatchlistRow]:
    return list(map(WatchlistRow._make, connection.execute("SELECT * FROM watchlists ORDER BY id")))


def create(connection: Connection, row: WatchlistRow) -> WatchlistRow:
    cursor = connection.execute(f"INSERT INTO watchlists VALUES (NULL{', ?' * (len(row) - 1)})", row[1:])
    return row._replace(id=cursor.lastrowid or 0)


def remove(connection: Connection, id: int) -> None:
    for table, column in (("watchlists", "id"), ("watched_articles", "watchlist"), ("alerts", "watchlist")):
        connection.execute(f"DELETE FROM {table} WHERE {column} = ?", (id,))


def advance(connection: Connection, row: WatchlistRow, key: int) -> bool:
    """False if another check got there first, or the watchlist is gone."""
    query = "UPDATE watchlists SET checked = ? WHERE id = ? AND checked = ?"
    return connection.execute(query, (key, row.id, row.checked)).rowcount == 1


def placed(connection: Connection, keys: Iterable[int]) -> list[Placed]:
    rest = "FROM json_each(?) j CROSS JOIN articles a ON a.key = j.value CROSS JOIN nodes e ON e.id = a.event"
    return list(map(Placed._make, gather(connection, _PLACED, rest, [listed(keys)])))


def of_stories(connection: Connection, stories: Iterable[int]) -> list[Placed]:
    rest = "FROM json_each(?) j CROSS JOIN nodes e ON e.parent = j.value CROSS JOIN articles a ON a.event = e.id"
    return list(map(Placed._make, gather(connection, _PLACED, rest, [listed(stories)])))


def known(connection: Connection, watchlist: int, hashes: Iterable[int]) -> dict[int, bool]:
    """Those of the articles that were reported, each with whether that was in a surge."""
    rest = "FROM json_each(?) CROSS JOIN watched_articles ON watchlist = ? AND article = value"
    pairs = gather(connection, "json_array(article, surged)", rest, [listed(hashes), watchlist])
    return {article: bool(surged) for article, surged in pairs}


def note_known(connection: Connection, watchlist: int, hashes: list[int], surged: bool) -> None:
    columns: list[list[int]] = [[watchlist] * len(hashes), hashes, [surged] * len(hashes)]
    insert(connection, "INSERT OR REPLACE INTO watched_articles", columns)


def add_alert(connection: Connection, row: AlertRow) -> AlertRow:
    cursor = connection.execute(f"INSERT INTO alerts VALUES (NULL{', ?' * (len(row) - 1)})", row[1:])
    return row._replace(id=cursor.lastrowid or 0)


def alerts(connection: Connection, watchlist: int | None, limit: int, offset: int) -> tuple[list[AlertRow], int]:
    """A page, newest first, and the total. An alert whose story was removed is left out."""
    values = {"watchlist": watchlist, "limit": limit, "offset": offset}
    rows = connection.execute(f"SELECT * {_STANDING} ORDER BY id DESC LIMIT :limit OFFSET :offset", values).fetchall()
    return list(map(AlertRow._make, rows)), connection.execute(f"SELECT count(*) {_STANDING}", values).fetchone()[0]


def standing(connection: Connection, watchlist: int) -> tuple[int, int, str | None]:
    """Its alerts, how many wait for the webhook, and the error of the latest one that was tried."""
    latest = "SELECT error FROM alerts WHERE watchlist = :watchlist AND attempts ORDER BY id DESC LIMIT 1"
    query = f"SELECT count(*), count(due), ({latest}) {_STANDING}"
    total, waiting, error = connection.execute(query, {"watchlist": watchlist}).fetchone()
    return total, waiting, error


def due(connection: Connection, now: float) -> list[AlertRow]:
    return sorted(map(AlertRow._make, connection.execute("SELECT * FROM alerts WHERE due <= ?", (now,))))


def claim(connection: Connection, row: AlertRow, next_due: float | None) -> bool:
    """Count an attempt before it is made, so that no other process makes it too."""
    query = "UPDATE alerts SET attempts = attempts + 1, due = ? WHERE id = ? AND attempts = ?"
    return connection.execute(query, (next_due, row.id, row.attempts)).rowcount == 1


def record_attempt(connection: Connection, id: int, error: str | None, *, final: bool) -> None:
    connection.execute("UPDATE alerts SET error = ?, due = iif(?, NULL, due) WHERE id = ?", (error, final, id))
