"""The change feed: each node and article in its latest state, in the order that they last changed."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from issuetree.describe.descriptions import Descriptions
from issuetree.errors import InputError
from issuetree.levels import LEVELS
from issuetree.listing import Result, as_json
from issuetree.store import changes as stored
from issuetree.store.changes import KINDS, Position
from issuetree.store.database import Database, get_setting

if TYPE_CHECKING:
    from issuetree.view import View

CURSOR = r"^(now|[0-9]{1,18}-[0-9]-[0-9]{1,18})$"


@dataclass(frozen=True, slots=True)
class Changes(Result):
    changes: list[dict[str, Any]]
    cursor: str  # where to go on from
    more: bool


def changes(view: View, cursor: str | None = None, limit: int = 500, *, labels: bool = False) -> Changes:
    """What changed after `cursor`. Without one, the whole store; "now" skips to its end. `labels` takes longer."""
    if cursor and not re.fullmatch(CURSOR, cursor):
        raise InputError(f"{cursor[:50]!r} is not a cursor. Give the one that the last call returned, or none.")
    if limit < 1:
        raise InputError("The limit must be at least 1.")
    with view.database.reading() as connection:
        end = Position(get_setting(connection, "revision", 0), len(KINDS), 0)
        start = end if cursor == "now" else Position(*map(int, (cursor or "0-0-0").split("-")))
        if start.revision > end.revision:
            raise InputError("The cursor is ahead of this store, which may have been replaced. Start without one.")
        found = stored.after(connection, start, limit + 1)
        page = [_change(view, position, fields) for position, fields in found[:limit]]
        if labels:
            nodes = {change["id"]: change for change in page if change["type"] == "node"}
            for id, label in Descriptions(view.database).labels(nodes).items():
                nodes[id]["label"] = label
    more = len(found) > limit
    return Changes(page, "-".join(map(str, found[limit - 1][0] if more else end)), more)


def places(database: Database, article_ids: Iterable[str | int]) -> list[dict[str, Any]]:
    """The id, issue, story and event of each of these articles that is stored, in order."""
    with database.reading() as connection:
        rows = stored.places(connection, dict.fromkeys(map(str, article_ids)))
    return [
        {"id": int(id) if is_number else id, "issue": issue, "story": story, "event": event}
        for id, is_number, issue, story, event in rows
    ]


def _change(view: View, position: Position, values: list[Any]) -> dict[str, Any]:
    kind = KINDS[position.kind]
    if kind == "node":
        id, level, parent, size, first, last, name = values
        first, last = (as_json(view.snapshot.moment(seconds)) for seconds in (first, last))
        fields = {"level": LEVELS[level], "parent": parent, "size": size, "first": first, "last": last, "name": name}
    elif kind == "redirect":
        id, fields = values[0], {"target": values[1]}
    else:
        id = int(values[0]) if values[1] else values[0]
        fields = dict(zip(("event", "title", "published", "source", "url"), values[2:], strict=False))
    return {"type": kind, "revision": position.revision, "id": id, **fields}
