"""Change the tree within one transaction, and keep every node the sum of its children."""

from collections.abc import Iterable
from sqlite3 import Connection

import numpy as np

from issuetree.cluster import copies
from issuetree.cluster.centres import summarise
from issuetree.cluster.groups import Groups, Indices
from issuetree.levels import EVENT, ISSUE, STORY
from issuetree.store import articles, tree
from issuetree.store.database import advance


class TreeEdit:
    """Insert and move things, then `settle` each level from the events up, or all with `finish`."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.revision = advance(connection, "revision")
        self.touched: dict[int, set[int]] = {ISSUE: set(), STORY: set(), EVENT: set()}
        # By level and node, something that has left it. If the node empties, its id leads to where that went.
        self._leavers: dict[int, dict[int, int]] = {ISSUE: {}, STORY: {}, EVENT: {}}

    def new_ids(self, count: int) -> Indices:
        return advance(self.connection, "last_node", count) + np.arange(count)

    def touch(self, level: int, ids: Iterable[int]) -> None:
        """Note nodes whose children have changed."""
        if level >= ISSUE:
            self.touched[level].update(ids)

    def note_leaver(self, level: int, node: int, child: int) -> None:
        self.touched[level].add(node)
        self._leavers[level][node] = child

    def insert(self, level: int, nodes: Groups) -> None:
        """Store new nodes, with their `id` and `parent` set."""
        tree.write_nodes(self.connection, level, nodes, self.revision)
        self.touch(level - 1, nodes["parent"].tolist())

    def move(self, level: int, moves: dict[int, int]) -> None:
        """Give stored articles or nodes, by key or id, new parents."""
        for child, parent in tree.parents(self.connection, level, moves).items():
            self.note_leaver(level - 1, parent, child)
        tree.set_parents(self.connection, level, moves, self.revision)
        self.touch(level - 1, moves.values())

    def merge(self, level: int, survivors: dict[int, int]) -> None:
        """Hand all the children of some nodes to others."""
        children = tree.children(self.connection, level, survivors)
        pairs = zip(children["id"].tolist(), children["parent"].tolist(), strict=True)
        self.move(level + 1, {child: survivors[parent] for child, parent in pairs})

    def summaries(self, level: int, ids: Indices, children: Groups) -> Groups:
        """The nodes `ids`, ascending, from all their children, which are stored. An event's copies are marked."""
        nodes = summarise(children, np.searchsorted(ids, children["parent"]), len(ids))
        nodes["id"] = ids
        if level == EVENT:
            originals = copies.originals(children)
            changed = originals != children["original"]
            articles.set_originals(self.connection, children["id"][changed].tolist(), originals[changed].tolist())
        return nodes

    def children_of_touched(self, level: int) -> Groups:
        return tree.children(self.connection, level, sorted(self.touched[level]))

    def refresh(self, level: int, children: Groups | None = None) -> Indices:
        """Sum the touched nodes up again, and return them. Empty ones stay touched."""
        ids = np.array(sorted(self.touched[level]), np.int64)
        nodes = self.summaries(level, ids, self.children_of_touched(level) if children is None else children)
        nodes = nodes[nodes["size"] > 0]
        tree.write_nodes(self.connection, level, nodes, self.revision)
        self.touched[level].difference_update(nodes["id"].tolist())
        self.touch(level - 1, tree.parents(self.connection, level, nodes["id"]).values())
        return np.asarray(nodes["id"])

    def settle(self, level: int) -> None:
        """Refresh the level, and turn its empty nodes into redirects."""
        if self.touched[level]:
            self.refresh(level)
        leavers = {node: self._leavers[level].get(node, 0) for node in sorted(self.touched[level])}
        homes = tree.parents(self.connection, level + 1, leavers.values())
        heirs = {node: homes.get(leaver) for node, leaver in leavers.items()}
        for node, parent in tree.parents(self.connection, level, heirs).items():
            if parent and (heir := heirs[node]):
                self.note_leaver(level - 1, parent, heir)
            self.touch(level - 1, [parent])
        if level > ISSUE:
            above = self._leavers[level - 1]
            above |= {node: heirs[child] or child for node, child in above.items() if child in heirs}
        tree.retire(self.connection, heirs, self.revision)
        self.touched[level].clear()

    def finish(self) -> None:
        for level in (EVENT, STORY, ISSUE):
            if self.touched[level]:
                self.settle(level)
