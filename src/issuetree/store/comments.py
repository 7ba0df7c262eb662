"""Comments, and their counts per node. `until` leaves out the articles and comments published after it."""

import json
from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple

from issuetree.levels import EVENT, ISSUE, STORY
from issuetree.store.queries import LARGEST_INTEGER


class CommentCounts(NamedTuple):
    total: int = 0
    scored: int = 0  # in a language that the model knows
    abusive: int = 0
    offensive: int = 0  # offensive but not abusive

    @property
    def abusive_share(self) -> float | None:
        """The share of the scored comments, or None if there are none."""
        return self.abusive / self.scored if self.scored else None


class Unchecked(NamedTuple):
    article: str
    identity: int
    text: str
    published: str | None
    time: float | None


class CommentRow(NamedTuple):
    article: str
    identity: int
    text: str
    published: str | None
    time: float | None
    verdict: Any
    score: float | None
    offensive_score: float | None


_COUNTS = "count(*), sum(c.verdict != 'unscored'), sum(c.verdict = 'abusive'), sum(c.verdict = 'offensive')"
_IN_TIME = "(:until IS NULL OR (coalesce(a.time <= :until, 1) AND coalesce(c.time <= :until, 1)))"
_EVENTS = {
    EVENT: ":node",
    STORY: "SELECT id FROM nodes WHERE parent = :node",
    ISSUE: "SELECT e.id FROM nodes s JOIN nodes e ON e.parent = s.id WHERE s.parent = :node",
}
_ANCESTOR = {EVENT: "e.id", STORY: "s.id", ISSUE: "s.parent"}
_JOINED = "articles a CROSS JOIN comments c ON c.article = a.id"
ORDERS = {"score": "c.score DESC, c.key", "time": "c.time, c.key"}


def is_empty(connection: Connection) -> bool:
    return connection.execute("SELECT 1 FROM comments LIMIT 1").fetchone() is None


def counts(connection: Connection, node: int, level: int, until: float | None = None) -> CommentCounts:
    """The comments on one node's articles."""
    if is_empty(connection):
        return CommentCounts()
    row = connection.execute(
        f"SELECT {_COUNTS} FROM {_JOINED} WHERE a.event IN ({_EVENTS[level]}) AND {_IN_TIME}",
        {"node": node, "until": until},
    ).fetchone()
    return CommentCounts(*row) if row[0] else CommentCounts()


def counts_by_node(connection: Connection, level: int, until: float | None = None) -> dict[int, CommentCounts]:
    """Every node of a level that has comments."""
    rows = connection.execute(
        f"SELECT {_ANCESTOR[level]}, {_COUNTS} FROM comments c CROSS JOIN articles a ON a.id = c.article "
        f"JOIN nodes e ON e.id = a.event JOIN nodes s ON s.id = e.parent WHERE {_IN_TIME} GROUP BY 1",
        {"until": until},
    )
    return {node: CommentCounts(*numbers) for node, *numbers in rows}


def listed(
    connection: Connection,
    subject: tuple[int, int] | str,
    *,
    verdicts: Sequence[str],
    order: str,
    limit: int,
    offset: int,
    until: float | None,
) -> list[CommentRow]:
    """The comments of a (node, level), or of the article with this id."""
    where = "a.id = :node" if isinstance(subject, str) else f"a.event IN ({_EVENTS[subject[1]]})"
    values = {"node": subject if isinstance(subject, str) else subject[0], "until": until}
    limit, offset = (min(max(number, 0), LARGEST_INTEGER) for number in (limit, offset))
    rows = connection.execute(
        f"SELECT {', '.join('c.' + field for field in CommentRow._fields)} FROM {_JOINED} "
        f"WHERE {where} AND {_IN_TIME} AND c.verdict IN (SELECT value FROM json_each(:verdicts)) "
        f"ORDER BY {ORDERS[order]} LIMIT :limit OFFSET :offset",
        {**values, "verdicts": json.dumps(verdicts), "limit": limit, "offset": offset},
    )
    return [CommentRow(*row) for row in rows]


def stored_articles(connection: Connection, ids: Iterable[str]) -> set[str]:
    """Those of the ids that belong to a stored article."""
    rows = connection.execute(
        "SELECT id FROM articles WHERE id IN (SELECT value FROM json_each(?))", (json.dumps(list(ids)),)
    )
    return {id for (id,) in rows}


def articles_by_url(connection: Connection) -> dict[str, str]:
    """The id for each URL that only one article has."""
    return dict(connection.execute("SELECT url, id FROM articles WHERE url != '' GROUP BY url HAVING count(*) = 1"))


def unchecked(connection: Connection, article: str, identity: int) -> Unchecked | None:
    row = connection.execute(
        f"SELECT {', '.join(Unchecked._fields)} FROM comments WHERE article = ? AND identity = ?", (article, identity)
    ).fetchone()
    return None if row is None else Unchecked(*row)


def put(connection: Connection, rows: Iterable[CommentRow]) -> None:
    """Add comments, replacing those with the same article and identity."""
    fields = CommentRow._fields
    connection.executemany(
        f"INSERT OR REPLACE INTO comments ({', '.join(fields)}) VALUES ({', '.join('?' * len(fields))})", rows
    )


def texts_after(connection: Connection, key: int, limit: int) -> list[tuple[int, str]]:
    return connection.execute(
        "SELECT key, text FROM comments WHERE key > ? ORDER BY key LIMIT ?", (key, limit)
    ).fetchall()


def set_verdicts(connection: Connection, rows: Iterable[tuple[str, float | None, float | None, int]]) -> None:
    """Each row is a verdict, a score, an offensive score and the comment's key."""
    connection.executemany("UPDATE comments SET verdict = ?, score = ?, offensive_score = ? WHERE key = ?", rows)


def forget(connection: Connection, article_ids: Iterable[str]) -> None:
    """Delete the comments of articles that are being removed."""
    connection.executemany("DELETE FROM comments WHERE article = ?", ((id,) for id in article_ids))
