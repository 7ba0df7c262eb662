"""What an export holds, whatever its format."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import chain
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any

import orjson

from issuetree.levels import LEVELS
from issuetree.sources import exported
from issuetree.store import export as stored
from issuetree.store import queries

if TYPE_CHECKING:
    from issuetree.view import View

_NODES_AT_ONCE = 2000
_NODE_COLUMNS: dict[str, type] = {
    **{"id": int, "level": str, "parent": int, "issue": int, "label": str, "headline": str},
    **{"articles": int, "outlets": int, "first": str, "last": str},
}


@dataclass(frozen=True, slots=True)
class Sheet:
    """Both are worked out when called. A row lacks the columns that it has no value for."""

    name: str
    columns: Callable[[], dict[str, type]]  # str also stands for a column of mixed or nested values
    rows: Callable[[], Iterator[dict[str, Any]]]


def of_articles(view: View, connection: Connection, node: int | None, with_labels: bool, with_day: bool) -> Sheet:
    selection = stored.Selection(node, view.until)
    labels: dict[int, str] = {}
    if with_labels:
        from issuetree.describe.descriptions import Descriptions

        ids = sorted(set(chain.from_iterable(stored.paths(connection, selection))))
        labels = Descriptions(view.database, view.until).labels(ids)

    def columns() -> dict[str, type]:
        id_type = int if stored.ids_are_numbers(connection) else str
        own: dict[str, type] = {"id": id_type, "title": str, "published": str}
        own |= {exported.DAY_COLUMN: date} if with_day else {}
        own |= {"source": str, "url": str} | dict.fromkeys(LEVELS, int)
        own |= dict.fromkeys(exported.LABEL_COLUMNS if with_labels else (), str)
        own |= {"copy_of": id_type, "body": str, "body_keywords": str}
        return own | _users_columns(connection, selection)

    def rows() -> Iterator[dict[str, Any]]:
        for article in stored.articles(connection, selection):
            row: dict[str, Any] = {
                "id": article.id,
                "title": article.title,
                "published": article.published,
                "source": article.source,
                "url": article.url,
                "issue": article.issue,
                "story": article.story,
                "event": article.event,
            }
            if with_day and article.published:
                row[exported.DAY_COLUMN] = date.fromisoformat(article.published[:10])
            if with_labels:
                row.update(zip(exported.LABEL_COLUMNS, (labels.get(row[level]) for level in LEVELS), strict=True))
            row["copy_of"], row["body"] = article.copy_of, article.body
            if article.keywords:
                row["body_keywords"] = article.keywords
            if article.extra:
                row.update((exported.column_for(name), value) for name, value in orjson.loads(article.extra).items())
            yield row

    return Sheet("articles", columns, rows)


def of_nodes(view: View, connection: Connection, node: int | None) -> Sheet:
    """Each issue, then its stories, each followed by its events."""
    from issuetree.describe.descriptions import Descriptions

    selection = stored.Selection(node, view.until)
    top = 0 if node is None else view.node(node).row.level
    issue_of = {id: path[0] for path in stored.paths(connection, selection) for id in path[top:]}
    ids, outlets = list(issue_of), stored.outlet_counts(connection, selection)
    captions = Descriptions(view.database, view.until).captions(ids)

    def rows() -> Iterator[dict[str, Any]]:
        for start in range(0, len(ids), _NODES_AT_ONCE):
            for each in view.wrap(queries.nodes(connection, ids[start : start + _NODES_AT_ONCE])):
                caption = captions[each.id]
                span = (moment and moment.isoformat() for moment in (each.first, each.last))
                place = (each.id, each.level, each.row.parent, issue_of[each.id])
                values = (*place, caption.label, caption.headline, each.size, outlets[each.id], *span)
                yield dict(zip(_NODE_COLUMNS, values, strict=True))

    return Sheet("nodes", _NODE_COLUMNS.copy, rows)


def _users_columns(connection: Connection, selection: stored.Selection) -> dict[str, type]:
    seen: dict[str, set[type]] = {}
    for extra in stored.extras(connection, selection):
        for name, value in orjson.loads(extra).items():
            is_long = type(value) is int and abs(value) >= 2**53
            seen.setdefault(name, set()).add(str if is_long else type(value))
    kinds = {frozenset([kind]): kind for kind in (int, float, bool)} | {frozenset([int, float]): float}
    return {exported.column_for(name): kinds.get(frozenset(types), str) for name, types in seen.items()}
