"""The feeds that a store follows."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple


class FeedRow(NamedTuple):
    id: int
    url: str
    outlet: str | None
    full_text: bool
    public_only: bool
    title: str | None
    etag: str | None
    modified: str | None
    polled: float | None
    succeeded: float | None
    changed: float | None
    failures: int
    error: str | None
    not_before: float | None
    items: int


_SELECT = f"SELECT {', '.join(FeedRow._fields)} FROM feeds"
_STATE = ", ".join(f"{name} = :{name}" for name in FeedRow._fields[FeedRow._fields.index("title") :])


def all_feeds(connection: Connection) -> list[FeedRow]:
    return list(map(FeedRow._make, connection.execute(f"{_SELECT} ORDER BY id")))


def count(connection: Connection) -> int:
    return int(connection.execute("SELECT count(*) FROM feeds").fetchone()[0])


def follow(connection: Connection, url: str, outlet: str | None, full_text: bool, public_only: bool) -> FeedRow:
    """Add a feed, or give one its new outlet and full text. A public-only request can't alter a trusted feed."""
    connection.execute(
        """INSERT INTO feeds (url, outlet, full_text, public_only) SELECT :url, :outlet, :full_text, :public_only
           WHERE NOT EXISTS (SELECT 1 FROM feeds WHERE url = :url)""",
        values := {"url": url, "outlet": outlet, "full_text": full_text, "public_only": public_only},
    )
    connection.execute(
        """UPDATE feeds SET outlet = coalesce(:outlet, outlet), full_text = max(full_text, :full_text),
           public_only = :public_only WHERE url = :url AND public_only >= :public_only""",
        values,
    )
    return FeedRow._make(connection.execute(f"{_SELECT} WHERE url = ?", (url,)).fetchone())


def remove(connection: Connection, id: int) -> None:
    connection.execute("DELETE FROM feeds WHERE id = ?", (id,))
    connection.execute("DELETE FROM feed_items WHERE feed = ?", (id,))


def seen(connection: Connection, id: int) -> set[int]:
    return {row[0] for row in connection.execute("SELECT digest FROM feed_items WHERE feed = ?", (id,))}


def record_poll(connection: Connection, feed: FeedRow, digests: Iterable[int] | None) -> None:
    """Save a feed's state and, if it sent any, its items. A feed removed meanwhile stays removed."""
    exists = connection.execute(f"UPDATE feeds SET {_STATE} WHERE id = :id", feed._asdict()).rowcount
    if exists and digests is not None:
        connection.execute("DELETE FROM feed_items WHERE feed = ?", (feed.id,))
        connection.executemany("INSERT INTO feed_items VALUES (?, ?)", ((feed.id, digest) for digest in digests))
