"""Regroup one level of the stored tree: join newcomers to nodes, and split the nodes that no longer hold together."""

import numpy as np
from numpy.typing import NDArray

from issuetree.cluster.groups import NEW, Groups, Indices, blank
from issuetree.cluster.merging import merge
from issuetree.cluster.neighbours import nearest
from issuetree.cluster.scoring import Rule
from issuetree.engine import crowding
from issuetree.engine.batch import Batch
from issuetree.engine.edit import TreeEdit
from issuetree.levels import EVENT, SMALLEST_SHOWN_ISSUE
from issuetree.store import tree

SPLIT_MARGIN = 0.95  # a node holds together down to this share of the threshold, so that ids don't flicker
MOST_MOVED = 0.04  # the share of the articles in shown nodes that one batch's splits may give another id


def join(
    batch: Batch,
    level: int,
    rule: Rule,
    newcomers: Groups,
    changed: Indices,
) -> tuple[Indices, Indices]:
    """Merge newcomers and the `changed` nodes with each other and with the open nodes.

    Returns each newcomer's node, and the ids among those that are new. The caller stores the newcomers.
    """
    edit = batch.edit
    groups = batch.open_nodes.around(edit, level, batch.articles["time"], rule.span_days, newcomers)
    known, ids = len(groups) - len(newcomers), groups["id"].copy()
    groups["fence"][known:] = NEW
    asked = np.concatenate([np.flatnonzero(np.isin(ids[:known], changed)), np.arange(known, len(groups))])
    found = nearest(groups, asked, rule)
    if level == EVENT:
        crowding.measure(edit, groups, asked, found, rule)
        newcomers["crowding"] = groups["crowding"][known:]
    roots = merge(groups, asked, rule, found=found)

    founders = known + np.flatnonzero(roots[known:] == np.arange(known, len(groups)))
    ids[founders] = edit.new_ids(len(founders))
    absorbed = np.flatnonzero(roots[:known] != np.arange(known))
    edit.merge(level, dict(zip(ids[absorbed].tolist(), ids[roots[absorbed]].tolist(), strict=True)))
    edit.touch(level, ids[np.concatenate([roots[known:], absorbed, roots[absorbed]])].tolist())
    return ids[roots[known:]], ids[founders]


def resplit(edit: TreeEdit, level: int, rule: Rule, ids: Indices) -> None:
    """Cluster the children of each node again. Where they fall apart, the largest part keeps the id."""
    children = tree.children(edit.connection, level, np.setdiff1d(ids, list(tree.fences(edit.connection, level))))
    parts = children.copy()
    parts["fence"] = NEW
    homes = children["parent"].copy()
    roots = merge(parts, np.arange(len(parts)), rule._replace(threshold=rule.threshold * SPLIT_MARGIN), homes)

    founders = np.unique(roots)
    founders = founders[np.lexsort((parts["id"][founders], -parts["size"][founders], homes[founders]))]
    leaving = founders[1:][np.diff(homes[founders]) == 0]
    leaving = leaving[_affordable(edit, level, children, parts[leaving])]
    if not len(leaving):
        return
    nodes, above = blank(len(leaving)), tree.parents(edit.connection, level, homes[leaving])
    nodes["parent"] = [above[home] for home in homes[leaving].tolist()]
    nodes["id"] = homes[leaving] = edit.new_ids(len(leaving))
    edit.insert(level, nodes)
    moved = np.isin(roots, leaving)
    edit.move(level + 1, dict(zip(children["id"][moved].tolist(), homes[roots[moved]].tolist(), strict=True)))


def _affordable(edit: TreeEdit, level: int, children: Groups, leaving: Groups) -> NDArray[np.bool_]:
    """Which parts may leave now, smallest first. The others wait until their node next changes."""
    if not len(leaving):
        return np.zeros(0, np.bool_)
    homes, home_of = np.unique(children["parent"], return_inverse=True)
    size_now = np.bincount(home_of, children["size"])[np.searchsorted(homes, leaving["parent"])]
    size_before = tree.load(edit.connection, level, leaving["parent"])["size"]
    moved = leaving["size"] * size_before / size_now * (size_before >= SMALLEST_SHOWN_ISSUE)
    order = np.argsort(moved, kind="stable")
    budget = MOST_MOVED * tree.recent_articles(edit.connection, level, SMALLEST_SHOWN_ISSUE)
    return np.isin(np.arange(len(leaving)), order[moved[order].cumsum() <= budget])
