"""Move things in the tree as a user asks, keeping a trace from which the moves can be taken back."""

from collections.abc import Iterable
from sqlite3 import Connection

import numpy as np

from issuetree.cluster.centres import summarise
from issuetree.cluster.groups import blank
from issuetree.cluster.halves import smaller_half
from issuetree.cluster.rows import cosines
from issuetree.engine.edit import TreeEdit
from issuetree.errors import InputError
from issuetree.levels import ARTICLE, EVENT, ISSUE, LEVELS
from issuetree.store import corrections, queries, tree
from issuetree.store.corrections import Former, Trace
from issuetree.store.database import get_setting
from issuetree.store.queries import NodeRow


def rearrange(connection: Connection, level: int, ids: Iterable[int], under: NodeRow | None) -> Trace:
    """Put articles or nodes of one level under a higher node, or with None in a new issue."""
    edit = TreeEdit(connection)
    sources = tree.parents(connection, level, sorted(ids))
    before = _with_ancestors(connection, sources.values())
    redirects = corrections.redirects_to(connection, before)
    newest = get_setting(connection, "last_key" if level == ARTICLE else "last_node")
    trace = Trace(moved={} if level == ARTICLE else sources, newest=newest)

    first_source = _with_ancestors(connection, [next(iter(sources.values()))])
    origins = {was.level: id for id, was in first_source.items()}
    parent = under.id if under else None
    for depth in range(under.level + 1 if under else ISSUE, level):
        parent = _insert(edit, depth, int(edit.new_ids(1)[0]), parent)
        trace.created[parent] = origins[depth]
    assert parent is not None
    edit.move(level, dict.fromkeys(sources, parent))
    edit.finish()

    live = {row.id for row in queries.nodes(connection, before)}
    trace.retired = {id: was for id, was in before.items() if id not in live}
    trace.redirects = {id: target for id, target in redirects.items() if target in trace.retired}
    trace.ends = sorted({parent, *sources.values()})
    return trace


def take_back(connection: Connection, trace: Trace, former_events: dict[int, int]) -> set[int]:
    """Reverse a rearrangement on today's tree, and return the nodes that things went back to.

    Later arrivals follow the node that they are in. Whatever has been removed since is passed over.
    """
    edit = TreeEdit(connection)
    homes: set[int] = set()

    def revived(id: int) -> int | None:
        row = queries.node(connection, id)
        was = trace.retired.get(id)
        if was is None or (row and row.id == id):
            return row.id if row else None
        parent = revived(was.parent) if was.parent else None
        _insert(edit, was.level, id, parent or _new_branch(edit, was.level))
        older_ids = [older for older, target in trace.redirects.items() if target == id]
        corrections.reclaim(connection, id, older_ids, edit.revision)
        corrections.set_name(connection, id, was.name, edit.revision)
        return id

    def send_back(level: int, sources: dict[int, int]) -> None:
        places = {source: revived(source) or _new_branch(edit, level) or 0 for source in sorted(set(sources.values()))}
        edit.move(level, {child: places[source] for child, source in sources.items()})
        homes.update(places.values())

    send_back(ARTICLE, former_events)
    if moved := queries.nodes(connection, trace.moved):
        send_back(moved[0].level, {row.id: trace.moved[row.id] for row in moved})
    for row in reversed(queries.nodes(connection, trace.created)):  # from the lowest up
        children = tree.children(connection, row.level, [row.id])["id"].tolist()
        send_back(row.level + 1, {child: trace.created[row.id] for child in children if child not in trace.created})
    edit.finish()
    return homes


def followers(connection: Connection, survivor: NodeRow, sources: dict[int, int], newest: int) -> dict[int, int]:
    """Of the children that a merged node has gained, those most like one of the nodes merged in, each with that node.

    `sources` has the former parent of each child that the merge brought.
    """
    children = tree.children(connection, survivor.level, [survivor.id])
    ids = children["id"]
    late = (ids > newest) & ~np.isin(ids, corrections.placed_by_users(connection, survivor.level + 1, ids))
    if late.all():
        return {}
    sides, labels = np.unique([sources.get(id, 0) for id in ids[~late].tolist()], return_inverse=True)
    centres = summarise(children[~late], labels, len(sides))
    likest = sides[np.argmax([cosines(children["row"][late], centre) for centre in centres["row"]], axis=0)]
    return {id: side for id, side in zip(ids[late].tolist(), likest.tolist(), strict=True) if side}


def lesser_part(connection: Connection, node: NodeRow, chosen: set[int]) -> tuple[int, list[int]]:
    """The level and ids of what leaves in a split: the smaller side, of `chosen` children or of the likeliest cut."""
    level, children = node.level, tree.children(connection, node.level, [node.id])
    if chosen:
        sizes = dict(zip(children["id"].tolist(), children["size"].tolist(), strict=True))
        if not (rest := sizes.keys() - chosen):
            raise InputError(f"That is all of {LEVELS[level]} {node.id}. Leave something on the other side.")
        return level + 1, sorted(chosen if 2 * sum(sizes[id] for id in chosen) <= node.size else rest)
    while len(children) == 1 and level < EVENT:
        level += 1
        children = tree.children(connection, level, children["id"])
    children.sort(order="id")
    reports = children[children["original"] == 0]
    if len(reports) < 2:
        raise InputError(f"{LEVELS[node.level].capitalize()} {node.id} is a single report, so it can't be split.")
    if level < EVENT:
        return level + 1, reports["id"][smaller_half(reports)].tolist()
    keys = {each.key for each in corrections.with_copies(connection, reports["id"][smaller_half(reports)])}
    return ARTICLE, sorted(keys if 2 * len(keys) <= len(children) else set(children["id"].tolist()) - keys)


def _insert(edit: TreeEdit, level: int, id: int, parent: int | None) -> int:
    node = blank(1)
    node["id"], node["parent"] = id, parent or 0
    edit.insert(level, node)
    edit.touch(level, [id])
    return id


def _new_branch(edit: TreeEdit, level: int) -> int | None:
    """A parent, in a new issue, for something of this level whose former one has been removed."""
    parent = None
    for depth in range(ISSUE, level):
        parent = _insert(edit, depth, int(edit.new_ids(1)[0]), parent)
    return parent


def _with_ancestors(connection: Connection, ids: Iterable[int]) -> dict[int, Former]:
    found: dict[int, Former] = {}
    while rows := queries.nodes(connection, sorted(set(ids))):
        found |= {row.id: Former(row.level, row.parent, row.name) for row in rows}
        ids = [row.parent for row in rows if row.parent]
    return found
