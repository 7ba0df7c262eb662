"""Every invariant of a store, each as a query for the rows that break it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from sqlite3 import Connection

from issuetree.cluster.groups import blank, traits_to_blobs
from issuetree.cluster.rows import WIDTH
from issuetree.levels import EVENT, ISSUE, STORY
from issuetree.store import tree
from issuetree.store.bulk import gather
from issuetree.store.database import Database
from issuetree.store.migrations import MIGRATIONS

_EXAMPLES = 5
_NODES_AT_ONCE = 20_000


def _counter(name: str) -> str:
    return f"ifnull((SELECT CAST(value AS INTEGER) FROM settings WHERE name = '{name}'), 0)"


def _missing(table: str, column: str, among: str, name: str | None = None) -> str:
    return f"SELECT {name or column} FROM {table} WHERE {column} NOT IN (SELECT {among})"


def _malformed(table: str, column: str) -> str:
    traits = len(traits_to_blobs(blank(1))[0])
    return (
        f"SELECT {column} FROM {table} WHERE typeof(vector) != 'blob' OR typeof(traits) != 'blob'"
        f" OR length(vector) % 4 OR length(vector) > {4 * WIDTH} OR length(traits) != {traits}"
    )


_TOTALS = "(n.size, n.first, n.last, n.newest)"
_INVARIANTS = {
    "settings that are not JSON": "SELECT name FROM settings WHERE NOT json_valid(value)",
    "articles without their text": _missing("articles", "key", "key FROM texts", "id"),
    "articles without a vector": _missing("articles", "key", "key FROM vectors", "id"),
    "texts of no article": _missing("texts", "key", "key FROM articles"),
    "vectors of no article": _missing("vectors", "key", "key FROM articles"),
    "malformed vectors": _malformed("vectors", "key"),
    "articles in no event": (
        f"SELECT a.id FROM articles a LEFT JOIN nodes n ON n.id = a.event WHERE n.level IS NOT {EVENT}"
    ),
    "articles whose time is not their date": (
        "SELECT id FROM articles WHERE time IS NOT NULL"
        " AND (published IS NULL OR abs((julianday(published) - 2440587.5) * 86400 - time) > 1)"
    ),
    "copies of no report in their event": (
        "SELECT a.id FROM articles a LEFT JOIN articles o ON o.key = a.original"
        " WHERE a.original IS NOT NULL AND (o.event IS NOT a.event OR o.original IS NOT NULL)"
    ),
    "nodes of no level": f"SELECT id FROM nodes WHERE level NOT IN ({ISSUE}, {STORY}, {EVENT})",
    "nodes with a missing or wrong parent": (
        "SELECT n.id FROM nodes n LEFT JOIN nodes p ON p.id = n.parent"
        f" WHERE iif(n.level = {ISSUE}, n.parent IS NOT NULL, p.level IS NOT n.level - 1)"
    ),
    "events that are empty, or not the sum of their articles": (
        f"SELECT id FROM nodes n WHERE +level = {EVENT} AND {_TOTALS} IS NOT"
        " (SELECT count(*), min(time), max(time), max(key) FROM articles WHERE event = n.id)"
    ),
    "issues and stories that are empty, or not the sum of their children": (
        f"SELECT id FROM nodes n WHERE +level < {EVENT} AND {_TOTALS} IS NOT"
        " (SELECT sum(size), min(first), max(last), max(newest) FROM nodes WHERE parent = n.id)"
    ),
    "nodes without a centre": _missing("nodes", "id", "id FROM centres"),
    "centres of no node": _missing("centres", "id", "id FROM nodes"),
    "malformed centres": _malformed("centres", "id"),
    "ids that are both a node and a redirect": "SELECT id FROM redirects JOIN nodes USING (id)",
    "redirects to no node": _missing("(SELECT * FROM redirects WHERE target)", "target", "id FROM nodes", "id"),
    "ids that would be given out again": (
        f"SELECT id FROM (SELECT id FROM nodes UNION ALL SELECT id FROM redirects) WHERE id > {_counter('last_node')}"
    ),
    "article keys that would be given out again": f"SELECT key FROM articles WHERE key > {_counter('last_key')}",
    "revisions ahead of the store's": " UNION ".join(
        f"SELECT revision FROM {table} WHERE revision > {_counter('revision')}"
        for table in ("articles", "nodes", "redirects", "removals")
    ),
    "events that have missed a change of their articles": (
        "SELECT DISTINCT n.id FROM articles a CROSS JOIN nodes n ON n.id = a.event WHERE n.revision < a.revision"
    ),
    "pins on no node": _missing("pins", "node", "id FROM nodes"),
    "corrected nodes without a pin": (
        "SELECT DISTINCT node FROM correction_pins CROSS JOIN nodes ON id = node"
        " WHERE node NOT IN (SELECT node FROM pins)"
    ),
    "corrections that can't be read": "SELECT id FROM corrections WHERE NOT (json_valid(trace) AND json_valid(others))",
    "corrections of missing articles": _missing("correction_articles", "article", "id FROM articles", "correction"),
    "comments on missing articles": _missing("comments", "article", "id FROM articles", "DISTINCT article"),
    "malformed term counts": "SELECT part FROM term_counts WHERE length(terms) != length(counts) OR length(terms) % 4",
}


def check(database: Database) -> list[str]:
    """What is wrong, a line for each kind of fault. It reads one snapshot, so others may write meanwhile."""
    with database.reading() as connection:
        # Each stage takes for granted what those before it have checked.
        for stage in (_file_faults, _schema_faults, _row_faults, _centre_faults):
            try:
                if faults := list(stage(connection)):
                    return faults
            except sqlite3.DatabaseError as error:
                connection.rollback()  # a commit would fail in the same way
                return [f"the file is damaged: {error}"]
    return []


def _file_faults(connection: Connection) -> Iterator[str]:
    for (finding,) in connection.execute(f"PRAGMA integrity_check({_EXAMPLES})").fetchall():
        if finding != "ok":
            yield f"the file is damaged: {' '.join(finding.split())}"


def _schema_faults(connection: Connection) -> Iterator[str]:
    with closing(sqlite3.connect(":memory:")) as model:
        for migrate in MIGRATIONS:
            migrate(model)
        present = _parts(connection)
        yield from _described("missing tables, columns and indexes", [p for p in _parts(model) if p not in present])


def _parts(connection: Connection) -> list[str]:
    columns = "FROM sqlite_schema s LEFT JOIN pragma_table_info(s.name) c"
    return gather(connection, "s.name || ifnull('.' || c.name, '')", columns)


def _row_faults(connection: Connection) -> Iterator[str]:
    for fault, query in _INVARIANTS.items():
        yield from _described(fault, [name for (name,) in connection.execute(query)])


def _centre_faults(connection: Connection) -> Iterator[str]:
    stale: list[int] = []
    after = 0
    page = "FROM (SELECT id, size, newest FROM nodes WHERE id > ? ORDER BY id LIMIT ?)"
    while rows := gather(connection, "json_array(id, size, newest)", page, (after, _NODES_AT_ONCE)):
        centres = tree.load(connection, ISSUE, [id for id, *_ in rows])
        totals = centres[["id", "size", "newest"]].tolist()
        stale += [row[0] for row, total in zip(rows, totals, strict=True) if tuple(row) != total]
        after = rows[-1][0]
    yield from _described("nodes whose centre is of other articles", stale)


def _described(fault: str, culprits: list[int] | list[str]) -> Iterator[str]:
    if culprits:
        more = f" and {len(culprits) - _EXAMPLES:,} more" if len(culprits) > _EXAMPLES else ""
        yield f"{fault}: {', '.join(map(str, culprits[:_EXAMPLES]))}{more}"
