"""Everything in the store, in bulk."""

from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any, NamedTuple


class Selection(NamedTuple):
    node: int | None = None  # only what is under this node
    until: float | None = None  # only the articles dated by then


class ExportedArticle(NamedTuple):
    id: str | int
    title: str
    published: str | None
    source: str | None
    url: str | None
    body: str
    keywords: str
    issue: int
    story: int
    event: int
    copy_of: str | int | None
    extra: str | None  # JSON


_PLACED = "articles a CROSS JOIN nodes e ON e.id = a.event CROSS JOIN nodes s ON s.id = e.parent"
_SELECTED = "(:node IS NULL OR :node IN (a.event, e.parent, s.parent)) AND (:until IS NULL OR +a.time <= :until)"


def articles(connection: Connection, selection: Selection) -> Iterator[ExportedArticle]:
    """In order of arrival."""
    rows = connection.execute(
        f"""SELECT a.id, a.numeric_id, o.id, o.numeric_id, a.title, a.published, a.source, a.url, t.body, t.keywords,
                   s.parent, e.parent, a.event, t.extra
            FROM {_PLACED} CROSS JOIN texts t ON t.key = a.key LEFT JOIN articles o ON o.key = a.original
            WHERE {_SELECTED} ORDER BY a.key""",
        selection._asdict(),
    )
    for id, is_number, original, original_is_number, *middle, extra in rows:
        copy_of = int(original) if original_is_number else original
        yield ExportedArticle._make((int(id) if is_number else id, *middle, copy_of, extra))


def extras(connection: Connection, selection: Selection) -> Iterator[Any]:
    """The JSON of the users' own columns, for the articles that have any."""
    query = (
        f"SELECT t.extra FROM {_PLACED} CROSS JOIN texts t ON t.key = a.key "
        f"WHERE {_SELECTED} AND t.extra IS NOT NULL ORDER BY a.key"
    )
    return (row[0] for row in connection.execute(query, selection._asdict()))


def ids_are_numbers(connection: Connection) -> bool:
    return bool(connection.execute("SELECT min(numeric_id) FROM articles").fetchone()[0])


def paths(connection: Connection, selection: Selection) -> list[tuple[int, int, int]]:
    """The (issue, story, event) of every event that has a selected article, in the tree's order."""
    query = f"SELECT DISTINCT s.parent, e.parent, a.event FROM {_PLACED} WHERE {_SELECTED} ORDER BY 1, 2, 3"
    return connection.execute(query, selection._asdict()).fetchall()


def outlet_counts(connection: Connection, selection: Selection) -> dict[int, int]:
    """How many outlets each node has."""
    counts: dict[int, int] = {}
    for node in ("s.parent", "e.parent", "a.event"):
        query = f"SELECT {node}, count(DISTINCT a.source) FROM {_PLACED} WHERE {_SELECTED} GROUP BY 1"
        counts.update(connection.execute(query, selection._asdict()))
    return counts
