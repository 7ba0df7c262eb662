"""Corrections that last: merge, split, move and rename, with a log and undo.

A correction pins the nodes at both ends of what it moves, and the engine keeps pinned nodes whole and apart.
"""

import time
from dataclasses import dataclass
from datetime import UTC, datetime
from sqlite3 import Connection

from issuetree.engine.naming import Given, as_names
from issuetree.errors import InputError, LimitError, NotFoundError
from issuetree.levels import ARTICLE, EVENT, ISSUE, LEVELS, Level
from issuetree.listing import Page, Result, window
from issuetree.sources.cleaning import one_line, well_formed
from issuetree.store import corrections, queries
from issuetree.store.corrections import Entry, Placed, Trace
from issuetree.store.database import Database, advance
from issuetree.store.queries import LARGEST_INTEGER, NodeRow, named_node

Id = int | str

LONGEST_NAME = 200
_IDS_DESCRIBED = 5


@dataclass(frozen=True, slots=True)
class Correction(Result):
    """An entry in the log."""

    id: int
    kind: str  # merge, split, move or rename
    made: datetime
    undone: datetime | None
    node: int  # the survivor, the node split, the destination or the node renamed
    level: Level  # of that node
    others: list[int]  # the nodes merged away, the new part or the nodes moved
    articles: int  # how many were moved one by one
    name: str | None
    description: str


class Corrections:
    """A store's corrections. Nodes are named by id, and an id that was merged away stands for its survivor."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def merge(self, ids: Given, into: Id | None = None) -> Correction:
        """Make one node of several of a level. The largest keeps its id and place, unless `into` says which."""
        with self._database.writing() as connection:
            nodes = _nodes(connection, [*as_names(ids), *as_names(() if into is None else into)])
            if len(nodes) < 2:
                raise InputError("A merge needs two different nodes. Ids that were merged before count as one.")
            nodes.sort(key=lambda node: (-node.size, node.id))
            survivor = nodes[0] if into is None else named_node(connection, into)
            others = [node.id for node in nodes if node != survivor]
            if survivor.level == EVENT:
                children = [article.key for article in corrections.in_events(connection, others)]
            else:
                children = [child.id for id in others for child in queries.children(connection, id)]
            trace, articles = _rearranged(connection, survivor.level + 1, children, survivor)
            if not survivor.name and (name := next((node.name for node in nodes if node.name), None)):
                _rename(connection, survivor, name, trace)
            return _logged(connection, "merge", survivor, others, trace, articles)

    def split(self, id: Id, children: Given = (), articles: Given = ()) -> Correction:
        """Make two nodes of one. The larger part keeps the id, and `others` of the result has the new one.

        One side is the given `children`, or `articles` of an event. With neither, it is cut where it differs most.
        """
        from issuetree.engine.rearranging import lesser_part

        with self._database.writing() as connection:
            node = named_node(connection, id)
            parts = {row.id: (f"Node {row.id}", row.parent) for row in _nodes(connection, children)}
            if (placed := _articles(connection, articles)) and (parts or node.level != EVENT):
                raise InputError("Only an event is split by its articles. Use `move` to take articles elsewhere.")
            parts |= {each.key: (f"Article {each.id}", each.event) for each in placed}
            for name, home in parts.values():
                if home != node.id:
                    raise InputError(f"{name} is not directly under {LEVELS[node.level]} {node.id}.")
            level, leaving = lesser_part(connection, node, set(parts))
            parent = named_node(connection, node.parent) if node.parent else None
            trace, moved = _rearranged(connection, level, leaving, parent)
            new_part = next(iter(trace.created))
            trace.ends += [node.id, new_part]
            return _logged(connection, "split", node, [new_part], trace, moved)

    def move(self, nodes: Given = (), articles: Given = (), to: Id | None = None) -> Correction:
        """Put stories, events or articles under a higher node or, with no `to`, in a new issue of their own.

        An article takes its copies along. Any levels in between get new nodes.
        """
        with self._database.writing() as connection:
            rows, placed = _nodes(connection, nodes), _articles(connection, articles)
            if bool(rows) == bool(placed):
                raise InputError("Name either the nodes or the articles to move.")
            level = rows[0].level if rows else ARTICLE
            under = None if to is None else named_node(connection, to)
            if level == ISSUE or (under and under.level >= level):
                raise InputError("A node moves under one of a higher level. To join two of one level, use `merge`.")
            parents = {row.id: row.parent for row in rows} | {each.key: each.event for each in placed}
            moving = [id for id, parent in parents.items() if not under or parent != under.id]
            if under and not moving:
                raise InputError(f"That is in {LEVELS[under.level]} {under.id} already.")
            trace, moved = _rearranged(connection, level, moving, under)
            destination = under or named_node(connection, next(iter(trace.created)))
            trace.ends.append(destination.id)
            return _logged(connection, "move", destination, list(trace.moved), trace, moved)

    def rename(self, id: Id, name: str | None) -> Correction:
        """Give a node a name in place of its label. With no name, it gets the automatic label again."""
        name = one_line(well_formed(name or "")) or None
        if name and len(name) > LONGEST_NAME:
            raise LimitError(f"A name can have {LONGEST_NAME} characters, and this one has {len(name):,}.")
        with self._database.writing() as connection:
            node, trace = named_node(connection, id), Trace()
            _rename(connection, node, name, trace)
            return _logged(connection, "rename", node, [], trace, [], name)

    def undo(self, id: int | None = None) -> Correction:
        """Take a correction back, by default the latest that stands. The undo lasts as a correction does."""
        from issuetree.engine.rearranging import followers, take_back

        with self._database.writing() as connection:
            entry = _undoable(connection, id)
            former_events = corrections.former_events(connection, entry.id)
            if entry.kind == "merge" and (survivor := queries.node(connection, entry.node)):
                sources = former_events if survivor.level == EVENT else entry.trace.moved
                sources |= followers(connection, survivor, sources, entry.trace.newest)
            homes = take_back(connection, entry.trace, former_events)
            for node, name in entry.trace.names.items():
                corrections.set_name(connection, node, name, advance(connection, "revision"))
            kept_apart = [*homes, *entry.trace.ends]
            corrections.hold(
                connection, entry.id, kept_apart + [node for node, was in entry.trace.names.items() if was]
            )
            corrections.mark_undone(connection, entry.id, now := time.time())
            return _shown(entry._replace(undone=now))

    def log(self, limit: int | None = 50, offset: int = 0, node: Id | None = None) -> Page[Correction]:
        """The corrections, newest first; with `node`, those that involve it."""
        page = window(limit, offset)
        with self._database.reading() as connection:
            about = None if node is None else named_node(connection, node).id
            entries, total = corrections.page(connection, about, page.stop - page.start, page.start)
        return Page(list(map(_shown, entries)), total, offset)


def _rearranged(
    connection: Connection, level: int, ids: list[int], under: NodeRow | None
) -> tuple[Trace, list[Placed]]:
    from issuetree.engine.rearranging import rearrange

    rows = queries.articles(connection, ids) if level == ARTICLE else []
    return rearrange(connection, level, ids, under), [Placed(row.key, row.id, row.event) for row in rows]


def _rename(connection: Connection, node: NodeRow, name: str | None, trace: Trace) -> None:
    trace.names[node.id] = node.name
    corrections.set_name(connection, node.id, name, advance(connection, "revision"))


def _logged(
    connection: Connection,
    kind: str,
    node: NodeRow,
    others: list[int],
    trace: Trace,
    articles: list[Placed],
    name: str | None = None,
) -> Correction:
    entry = Entry(0, kind, time.time(), None, node.id, node.level, others, len(articles), name, trace)
    entry = corrections.record(connection, entry, articles)
    # A node that joins others is pinned too. Were the engine to merge it with them, it could not be taken back.
    guests = [] if kind == "split" else trace.moved
    corrections.hold(connection, entry.id, [*trace.ends, *trace.created, *guests, *([node.id] if name else [])])
    return _shown(entry)


def _undoable(connection: Connection, id: int | None) -> Entry:
    if id is None:
        entry = corrections.latest_standing(connection)
    else:
        entry = corrections.entry(connection, id) if 0 < id <= LARGEST_INTEGER else None
    if entry is None:
        raise NotFoundError("There is no correction to undo." if id is None else f"There is no correction {id}.")
    if entry.undone:
        raise InputError(f"Correction {entry.id} has been undone already.")
    sharing = corrections.sharing_articles(connection, entry.id)
    for later in corrections.standing_after(connection, entry.id):
        if later.id in sharing or _builds_on(later.trace, entry.trace):
            raise InputError(f"Correction {later.id} builds on correction {entry.id}. Undo {later.id} first.")
    return entry


def _builds_on(later: Trace, earlier: Trace) -> bool:
    def involved(trace: Trace) -> set[int]:
        return {*trace.moved, *trace.created, *trace.names, *trace.ends}

    return bool(
        later.moved.keys() & earlier.moved.keys()
        or later.names.keys() & earlier.names.keys()
        or later.retired.keys() & involved(earlier)
        or earlier.created.keys() & involved(later)
    )


def _nodes(connection: Connection, ids: Given) -> list[NodeRow]:
    rows = sorted({named_node(connection, id) for id in as_names(ids)}, key=lambda row: row.id)
    if odd := next((row for row in rows if row.level != rows[0].level), None):
        levels = " and ".join(f"{LEVELS[row.level]} {row.id}" for row in (rows[0], odd))
        raise InputError(f"The nodes must be of one level, and these are {levels}.")
    return rows


def _articles(connection: Connection, ids: Given) -> list[Placed]:
    """With their copies."""
    wanted = set(as_names(ids))
    found = corrections.with_ids(connection, wanted)
    if missing := wanted - {each.id for each in found}:
        raise NotFoundError(f"There is no article {min(missing)}.")
    return corrections.with_copies(connection, [each.key for each in found])


def _shown(entry: Entry) -> Correction:
    made, undone = (when and datetime.fromtimestamp(round(when), UTC) for when in (entry.made, entry.undone))
    level = LEVELS[entry.level]
    facts = entry.node, level, entry.others, entry.articles, entry.name
    return Correction(entry.id, entry.kind, made, undone, *facts, _description(entry))  # type: ignore[arg-type]


def _description(entry: Entry) -> str:
    node = f"{LEVELS[entry.level]} #{entry.node}"
    others = ", ".join(f"#{id}" for id in entry.others[:_IDS_DESCRIBED])
    if (more := len(entry.others) - _IDS_DESCRIBED) > 0:
        others += f" and {more:,} more"
    articles = f"{entry.articles:,} article{'' if entry.articles == 1 else 's'}"
    return {
        "merge": f"Merged {others} into {node}",
        "split": f"Split {others} off {node}",
        "move": f"Moved {others or articles} to {node}",
        "rename": f'Named {node} "{entry.name}"' if entry.name else f"Cleared the name of {node}",
    }[entry.kind]
