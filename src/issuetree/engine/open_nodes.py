"""The nodes that arriving articles can meet. Only these are in memory, so cost doesn't grow with the store."""

from sqlite3 import Connection

import numpy as np
from numpy.typing import NDArray

from issuetree.cluster.groups import GROUP, Groups, Indices, blank
from issuetree.engine.edit import TreeEdit
from issuetree.levels import DAY, SPAN_DAYS
from issuetree.store import settings, tree
from issuetree.store.database import get_setting

MOST_OPEN_NODES = 200_000  # a level; beyond it, the oldest close early


class OpenNodes:
    """A cache that catches up with the store by revision. Drop it when a transaction fails."""

    def __init__(self) -> None:
        self._held: dict[int, tuple[int, Groups]] = {}

    def around(
        self, edit: TreeEdit, level: int, times: NDArray[np.float64], span_days: float, newcomers: Groups
    ) -> Groups:
        """The nodes within `span_days` of any of `times`, by id, followed by `newcomers`. NaN stands for now.

        The caller may change a node in the result only if it also touches that node.
        """
        ids = ids_around(edit.connection, level, times, span_days)
        return self._load(edit.connection, level, ids, newcomers, edit.revision)

    def preload(self, connection: Connection) -> None:
        """Hold the nodes that today's news would meet."""
        for level, span_days in enumerate(SPAN_DAYS):
            ids = ids_around(connection, level, np.array([np.nan]), span_days)
            self._load(connection, level, ids, blank(0), get_setting(connection, "revision", 0) + 1)

    def _load(self, connection: Connection, level: int, ids: Indices, newcomers: Groups, next_revision: int) -> Groups:
        revision, held = self._held.pop(level, (0, blank(0)))
        groups = np.empty(len(ids) + len(newcomers), GROUP)
        nodes, missing = groups[: len(ids)], np.ones(len(ids), np.bool_)
        if len(held):
            held_ids = held["id"].copy()
            places = np.searchsorted(held_ids, ids).clip(max=len(held) - 1)
            missing = (held_ids[places] != ids) | np.isin(ids, tree.ids_changed(connection, revision))
            held.take(places, out=nodes, mode="clip")
        nodes[missing] = tree.load(connection, level, ids[missing])
        fences = tree.fences(connection, level)
        nodes["fence"] = [fences.get(id, 0) for id in ids.tolist()] if fences else 0
        groups[len(ids) :] = newcomers
        self._held[level] = next_revision, nodes
        return groups


def ids_around(connection: Connection, level: int, times: NDArray[np.float64], span_days: float) -> Indices:
    now = settings.clock(connection)
    periods = _periods(np.nan_to_num(times, nan=np.nan if now is None else now), span_days * DAY)
    oldest_key = settings.oldest_open_key(connection, level) if span_days < np.inf else 0
    return tree.ids_during(connection, level, periods, oldest_key)[-MOST_OPEN_NODES:]


def _periods(times: NDArray[np.float64], span: float) -> list[tuple[float, float]]:
    times = np.unique(times[~np.isnan(times)])
    runs = np.split(times, np.flatnonzero(np.diff(times) > 2 * span) + 1)
    return [(float(run[0] - span), float(run[-1] + span)) for run in runs if len(run)]
