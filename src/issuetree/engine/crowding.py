"""Where many articles are alike, it takes more likeness to belong together. Crowding measures that, per article."""

import numpy as np

from issuetree.cluster.groups import Floats, Groups, Indices
from issuetree.cluster.neighbours import Neighbours, nearest
from issuetree.cluster.scoring import Rule
from issuetree.engine.edit import TreeEdit
from issuetree.levels import EVENT
from issuetree.store import tree
from issuetree.store.database import get_setting

_CROWD = 10  # the nearest articles that count
_CALM = 0.065  # keeps the crowding of an article with no neighbour finite
_USUAL = 0.25
# A young store is too small a sample to show that an article is alone, so it starts out careful.
_YOUNG_CALM = 0.3
_YOUNG_ARTICLES = 150
_WORTH_WRITING = 0.1


def measure(edit: TreeEdit, groups: Groups, newcomers: Indices, found: Neighbours, rule: Rule) -> None:
    """Set the crowding of the newcomers, which end `groups`, and raise that of the stored events they crowd in on.

    Without the second step, early reports would keep a low bar, and a live tree would come out coarser.
    """
    seen = get_setting(edit.connection, "last_key")
    groups["crowding"][newcomers] = _scaled(_neighbourhood(groups, newcomers, found), seen)

    stored = (found.positions >= 0) & (found.positions < newcomers[0])
    near, affinities = found.positions[stored], found.affinities[stored]
    closer = _scaled(affinities, seen) > groups["crowding"][near] + 2 * _WORTH_WRITING
    events = np.unique(near[closer & (groups["size"][near] <= _CROWD)]).astype(np.int64)
    if not len(events):
        return
    now = _scaled(_neighbourhood(groups, events, nearest(groups, events, rule)), seen)
    risen = now > groups["crowding"][events] + _WORTH_WRITING
    events, now = events[risen], now[risen]
    groups["crowding"][events], ids = now, groups["id"][events]
    articles = tree.children(edit.connection, EVENT, ids)
    articles["crowding"] = np.maximum(articles["crowding"], now[np.searchsorted(ids, articles["parent"])])
    tree.write_vectors(edit.connection, articles)
    edit.touch(EVENT, ids.tolist())


def _neighbourhood(groups: Groups, asked: Indices, found: Neighbours) -> Floats:
    """The mean similarity of an article in each asked group to its nearest articles, inside the group or out."""
    sizes, norms = groups["size"][asked], groups["norm"][asked]
    inside = np.maximum(sizes * norms**2 - 1, 0) / np.maximum(sizes - 1, 1)
    similarities = np.column_stack([inside, found.affinities])
    counts = np.column_stack([sizes - 1, np.where(found.positions < 0, 0, groups["size"][found.positions])])
    order = np.argsort(-similarities, axis=1, kind="stable")
    taken = np.diff(np.take_along_axis(counts, order, 1).cumsum(1).clip(max=_CROWD), axis=1, prepend=0)
    return np.asarray((np.take_along_axis(similarities, order, 1) * taken).sum(1) / _CROWD, np.float32)


def _scaled(similarities: Floats, seen: int) -> Floats:
    crowded = similarities + _YOUNG_CALM * np.exp(-seen / _YOUNG_ARTICLES)
    return np.log((crowded + _CALM) / (_USUAL + _CALM), dtype=np.float32)
