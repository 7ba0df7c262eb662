"""Reading the tree. Where a function takes `until`, None means every article, and a time means those dated by then."""

from collections import Counter
from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from issuetree.errors import NotFoundError
from issuetree.levels import EVENT, ISSUE, SMALLEST_SHOWN_ISSUE, STORY
from issuetree.store.bulk import listed

LARGEST_INTEGER = 2**63 - 1


class NodeRow(NamedTuple):
    id: int
    level: int
    parent: int | None
    size: int
    first: float | None
    last: float | None
    newest: int
    revision: int
    name: str | None


class ArticleRow(NamedTuple):
    key: int
    id: str
    numeric_id: int
    title: str
    published: str | None
    time: float | None
    source: str | None
    url: str | None
    language: str
    event: int
    original: int | None


class Member(NamedTuple):
    """What counting needs of an article."""

    key: int
    time: float | None
    source: str | None
    original: int | None
    event: int


NODE_COLUMNS = ", ".join(f"n.{column}" for column in NodeRow._fields)
_ARTICLE = ", ".join(f"a.{column}" for column in ArticleRow._fields)
_MEMBER = ", ".join(f"a.{column}" for column in Member._fields)
_BY_THEN = "(:until IS NULL OR a.time <= :until)"

EVENTS_UNDER = {
    ISSUE: "SELECT e.id FROM nodes s JOIN nodes e ON e.parent = s.id WHERE s.parent = :node",
    STORY: "SELECT id FROM nodes WHERE parent = :node",
    EVENT: "SELECT :node",
}


def node(connection: Connection, id: int) -> NodeRow | None:
    """The node with this id, or the one it was merged into."""
    row = connection.execute(
        f"SELECT {NODE_COLUMNS} FROM nodes n WHERE id = coalesce((SELECT target FROM redirects WHERE id = :id), :id)",
        {"id": id},
    ).fetchone()
    return row and NodeRow._make(row)


def named_node(connection: Connection, id: int | str) -> NodeRow:
    """By its id as a user writes it."""
    text = str(id).strip().removeprefix("#")
    if row := node(connection, int(text)) if text.isdecimal() and len(text) < 19 else None:
        return row
    raise NotFoundError(f"There is no node {id}. `issuetree tree` and `issuetree search` show the ids.")


def nodes(connection: Connection, ids: Iterable[int]) -> list[NodeRow]:
    """In the order given."""
    query = f"SELECT {NODE_COLUMNS} FROM json_each(?) j CROSS JOIN nodes n ON n.id = j.value"
    return list(map(NodeRow._make, connection.execute(query, (listed(ids),))))


def children(connection: Connection, parent: int) -> list[NodeRow]:
    return list(
        map(NodeRow._make, connection.execute(f"SELECT {NODE_COLUMNS} FROM nodes n WHERE parent = ?", (parent,)))
    )


def events(connection: Connection, under: NodeRow) -> list[NodeRow]:
    query = f"SELECT {NODE_COLUMNS} FROM nodes n WHERE id IN ({EVENTS_UNDER[under.level]})"
    return list(map(NodeRow._make, connection.execute(query, {"node": under.id})))


def level_page(connection: Connection, level: int, after: int, limit: int) -> list[NodeRow]:
    query = f"SELECT {NODE_COLUMNS} FROM nodes n WHERE id > ? AND +level = ? ORDER BY id LIMIT ?"
    return list(map(NodeRow._make, connection.execute(query, (after, level, limit))))


def issue_ids(connection: Connection, others: bool, limit: int, offset: int) -> list[int]:
    """A page of the shown issues or of "others", largest first."""
    query = (
        f"SELECT id FROM nodes INDEXED BY issues_by_size WHERE level = 0 AND size {'<' if others else '>='} ? "
        "ORDER BY size DESC, id DESC LIMIT ? OFFSET ?"
    )
    return [id for (id,) in connection.execute(query, (SMALLEST_SHOWN_ISSUE, limit, offset))]


def issues_of_each_size(connection: Connection) -> dict[int, int]:
    query = "SELECT size, count(*) FROM nodes INDEXED BY issues_by_size WHERE level = 0 GROUP BY size"
    return dict(connection.execute(query))


def issue_sizes(connection: Connection, until: float) -> list[tuple[int, int]]:
    """(id, size) of every issue as it stood, largest first."""
    return connection.execute(
        "SELECT s.parent, sum(a.size) "
        "FROM (SELECT event, count(*) AS size FROM articles WHERE time <= ? GROUP BY +event) a "
        "CROSS JOIN nodes e ON e.id = a.event CROSS JOIN nodes s ON s.id = e.parent GROUP BY 1 ORDER BY 2 DESC, 1 DESC",
        (until,),
    ).fetchall()


def restricted(connection: Connection, row: NodeRow, until: float) -> NodeRow | None:
    """The node as it stood, or None if it had no article yet."""
    size, last, newest = connection.execute(
        f"SELECT count(*), max(time), max(key) FROM articles WHERE event IN ({EVENTS_UNDER[row.level]}) "
        "AND +time <= :until",
        {"node": row.id, "until": until},
    ).fetchone()
    return row._replace(size=size, last=last, newest=newest) if size else None


def members(connection: Connection, row: NodeRow, until: float | None) -> list[Member]:
    """Earliest first, and the undated last."""
    query = (
        f"SELECT {_MEMBER} FROM articles a WHERE event IN ({EVENTS_UNDER[row.level]}) AND {_BY_THEN} "
        "ORDER BY +time NULLS LAST, key"
    )
    return list(map(Member._make, connection.execute(query, {"node": row.id, "until": until})))


def articles(connection: Connection, keys: Sequence[int]) -> list[ArticleRow]:
    """In the order given."""
    query = f"SELECT {_ARTICLE} FROM json_each(?) j CROSS JOIN articles a ON a.key = j.value"
    return list(map(ArticleRow._make, connection.execute(query, (listed(keys),))))


def article(connection: Connection, id: str) -> ArticleRow | None:
    row = connection.execute(f"SELECT {_ARTICLE} FROM articles a WHERE id = ?", (id,)).fetchone()
    return row and ArticleRow._make(row)


def same_report(connection: Connection, row: ArticleRow, until: float | None) -> list[ArticleRow]:
    """The other articles that carry this one's text, earliest first."""
    query = (
        f"SELECT {_ARTICLE} FROM articles a WHERE event = :event AND coalesce(original, key) = :report "
        f"AND key != :key AND {_BY_THEN} ORDER BY +time NULLS LAST, key"
    )
    values = {"event": row.event, "report": row.original or row.key, "key": row.key, "until": until}
    return list(map(ArticleRow._make, connection.execute(query, values)))


def body(connection: Connection, key: int) -> str:
    row = connection.execute("SELECT body FROM texts WHERE key = ?", (key,)).fetchone()
    return row[0] if row else ""


def outlets(connection: Connection, after: int, upto: int) -> Counter[str]:
    """Articles by outlet, within a range of keys."""
    query = "SELECT source, count(*) FROM articles WHERE key > ? AND key <= ? AND source IS NOT NULL GROUP BY 1"
    return Counter(dict(connection.execute(query, (after, upto))))


def count_up_to(connection: Connection, key: int) -> int:
    query = "SELECT (SELECT count(*) FROM articles) - (SELECT count(*) FROM articles WHERE key > ?)"
    return int(connection.execute(query, (key,)).fetchone()[0])


def time_span(connection: Connection, until: float | None) -> tuple[float, float] | None:
    first, last = connection.execute(
        "SELECT (SELECT min(time) FROM articles), (SELECT max(time) FROM articles WHERE time <= ?)",
        (LARGEST_INTEGER if until is None else until,),
    ).fetchone()
    return None if last is None else (first, last)


def newest_key(connection: Connection) -> int:
    return connection.execute("SELECT max(key) FROM articles").fetchone()[0] or 0


def count_between(connection: Connection, start: float, end: float) -> int:
    """The articles dated from `start` to `end`, both included."""
    return int(
        connection.execute("SELECT count(*) FROM articles WHERE time BETWEEN ? AND ?", (start, end)).fetchone()[0]
    )


def sample_of_dates(connection: Connection, count: int) -> list[str]:
    """The dates of the `count` latest articles, and of about as many from all over the store."""
    newest = newest_key(connection)
    spread = range(1, newest + 1, 1 << (newest // count).bit_length())
    rows = connection.execute(
        "SELECT published FROM articles WHERE +time IS NOT NULL AND key IN (SELECT value FROM json_each(?) "
        "UNION ALL SELECT * FROM (SELECT key FROM articles ORDER BY time DESC LIMIT ?))",
        (listed(spread), count),
    )
    return [published for (published,) in rows]
