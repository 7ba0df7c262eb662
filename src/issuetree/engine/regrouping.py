"""Regroup one level of the stored tree: join newcomers to nodes, and split the nodes that no longer hold together."""

import numpy as np
from numpy.typing import NDArray

from issuetree.cluster.groups import NEW, Groups, Indices, blank
from issuetree.cluster.merging import merge
from issuetree.cluster.neighbours import nearest
from issuetree.cluster.rows import paired_cosines
from issuetree.cluster.scoring import Rule
from issuetree.engine import crowding
from issuetree.engine.batch import Batch
from issuetree.engine.edit import TreeEdit
from issuetree.levels import EVENT, SMALLEST_SHOWN_ISSUE
from issuetree.store import tree

SPLIT_MARGIN = 0.99  # of the threshold: a part that has just left must not rejoin at once
MOST_MOVED = 0.033  # the share of the articles in shown nodes that one batch's splits may give another id
_SMALL = 30  # a larger node is looked at again only once it has grown by a step of
_GROWTH = np.log(1.1)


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


def resplit(edit: TreeEdit, level: int, rule: Rule) -> Indices:
    """Refresh the touched nodes and return them, after splitting those whose children no longer cluster as one."""
    children = edit.children_of_touched(level)
    homes, home_of = np.unique(children["parent"], return_inverse=True)
    now, before = np.bincount(home_of, children["size"]), tree.sizes(edit.connection, homes)
    grown = np.floor(np.log(now) / _GROWTH) != np.floor(np.log(before.clip(1)) / _GROWTH)
    due = (grown | (now <= _SMALL)) & (np.bincount(home_of) > 1)
    due &= ~np.isin(homes, list(tree.fences(edit.connection, level)))
    tried = np.flatnonzero(due[home_of])

    parts, cells = children.take(tried), home_of[tried]
    parts["fence"] = NEW
    roots = merge(parts, np.arange(len(parts)), rule._replace(threshold=rule.threshold * SPLIT_MARGIN), cells)
    founders = np.unique(roots)
    founders = founders[np.lexsort((parts["id"][founders], -parts["size"][founders], cells[founders]))]
    stays = np.diff(cells[founders], prepend=-1) != 0  # the largest part keeps the id
    leaving, left = founders[~stays], founders[stays][stays.cumsum() - 1][~stays]
    if len(leaving):
        leaving = leaving[np.argsort(paired_cosines(parts["row"][leaving], parts["row"][left]), kind="stable")]
        shown_share = before / now * (before >= SMALLEST_SHOWN_ISSUE)
        leaving = leaving[_affordable(edit, level, parts["size"][leaving] * shown_share[cells[leaving]])]
        nodes, above = blank(len(leaving)), tree.parents(edit.connection, level, parts["parent"][leaving])
        nodes["parent"] = [above[home] for home in parts["parent"][leaving].tolist()]
        nodes["id"] = parts["parent"][leaving] = edit.new_ids(len(leaving))
        edit.insert(level, nodes)
        moved = np.isin(roots, leaving)
        children["parent"][tried[moved]] = destinations = parts["parent"][roots[moved]]
        edit.move(level + 1, dict(zip(children["id"][tried[moved]].tolist(), destinations.tolist(), strict=True)))
    return edit.refresh(level, children)


def _affordable(edit: TreeEdit, level: int, moved: NDArray[np.float64]) -> Indices:
    """Which parts may leave now, in order, given the articles that each would move. The others wait."""
    budget = MOST_MOVED * tree.recent_articles(edit.connection, level, SMALLEST_SHOWN_ISSUE)
    chosen = []
    for part, articles in enumerate(moved.tolist()):
        if articles <= budget:
            budget -= articles
            chosen.append(part)
    return np.array(chosen, np.int64)
