"""What has changed since a point, read from the revision that each row carries."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import Any, NamedTuple

from issuetree.store.bulk import gather, listed


class Position(NamedTuple):
    """A place in the order of changes. `kind` indexes KINDS, and `row` is the rowid in that kind's table."""

    revision: int
    kind: int
    row: int


# For each kind, its table, its fields and a condition. A node comes before the articles and redirects that name it.
_SOURCES = {
    "node": ("nodes", "id, level, parent, size, first, last, name", "1"),
    "article": ("articles", "id, numeric_id, event, title, published, source, url", "1"),
    "redirect": ("redirects", "id, target", "1"),
    "removal": ("removals", "article, numeric_id", "NOT EXISTS (SELECT 1 FROM articles WHERE id = article)"),
}
KINDS = tuple(_SOURCES)


class Stamp(NamedTuple):
    """Between them, these differ whenever anything that a reader of the tree sees does."""

    revision: str | None
    besides: str  # comments and alerts
    decisions: str  # what users did: corrections, removals and watchlists


def stamp(connection: Connection) -> Stamp:
    query = """SELECT
        (SELECT value FROM settings WHERE name = 'revision'),
        json_array((SELECT value FROM settings WHERE name = 'comments_revision'), (SELECT max(id) FROM alerts)),
        json_array(
            (SELECT count(*) + count(undone) FROM corrections),
            (SELECT max(revision) FROM removals),
            (SELECT group_concat(id) FROM watchlists)
        )"""
    return Stamp._make(connection.execute(query).fetchone())


def after(connection: Connection, position: Position, limit: int) -> list[tuple[Position, list[Any]]]:
    """The next changes in order, each with its fields."""
    found = []
    for kind, (table, fields, condition) in enumerate(_SOURCES.values()):
        # Two ranges, as SQLite would scan the whole revision for a comparison of (revision, rowid).
        ranges = ["revision > :revision"]
        if kind >= position.kind:
            ranges.append("revision = :revision" + " AND rowid > :row" * (kind == position.kind))
        for where in ranges:
            rest = (
                f"FROM (SELECT revision, rowid AS row, {fields} FROM {table} WHERE {where} AND {condition}"
                " ORDER BY revision, rowid LIMIT :limit)"
            )
            values: Any = {"revision": position.revision, "row": position.row, "limit": limit}
            rows = gather(connection, f"json_array(revision, row, {fields})", rest, values)
            found += [(Position(revision, kind, row), rest) for revision, row, *rest in rows]
    return sorted(found)[:limit]


def places(connection: Connection, article_ids: Iterable[str]) -> list[list[Any]]:
    """The id, whether that is a number, and the issue, story and event of each stored one of these articles."""
    rest = (
        "FROM json_each(?) j CROSS JOIN articles a ON a.id = j.value"
        " CROSS JOIN nodes e ON e.id = a.event CROSS JOIN nodes s ON s.id = e.parent"
    )
    return gather(connection, "json_array(a.id, a.numeric_id, s.parent, s.id, e.id)", rest, [listed(article_ids)])
