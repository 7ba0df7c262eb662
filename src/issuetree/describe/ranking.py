"""Find the hottest nodes while reading only those that could be among them.

Every article's worth decays at one rate, so a node's heat is worked out once, as of its last article, and then
scaled. Its size, scaled likewise, is an upper bound, and a closer one is the sum of its events' sizes, so scaled.
"""

import heapq
import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

from issuetree.describe import heat, independence
from issuetree.describe.heat import USUAL_DAYS, Credit, Heat, Trend
from issuetree.describe.snapshot import Snapshot
from issuetree.levels import DAY
from issuetree.store import heat as stored
from issuetree.store.database import Database
from issuetree.store.memo import Memo
from issuetree.store.queries import NodeRow

HORIZON_DAYS = 30  # a node quiet for longer is never hot
UNDATED_PER_DAY = 2000  # undated nodes age by a day with this many arrivals

_COUNTED = 7 * DAY  # what is older than this at a node's last article would add under 1%
_EVENTS = Memo(20_000)
_PEAKS = Memo(20_000)


class _Event(NamedTuple):
    credits: list[Credit]
    last: float | None
    score: float  # at that time


class _Peak(NamedTuple):
    """A node at the time of its last article."""

    score: float
    routine: str | None
    event: int | None  # its hottest


def hottest(snapshot: Snapshot, level: int, top: int) -> list[NodeRow]:
    """The stored rows of the `top` hottest nodes."""
    return snapshot.remember(("hot", level, top), lambda connection: _hottest(snapshot, connection, level, top))


def hottest_event(snapshot: Snapshot, row: NodeRow) -> int | None:
    return _peak(snapshot, row).event


def heat_of(snapshot: Snapshot, row: NodeRow) -> Heat:
    """`row` is the node as it stood."""
    peak, routine, _ = _peak(snapshot, row)
    score = round(peak * _cooling(snapshot, row), 3)
    if snapshot.now is None or row.first is None:
        return Heat(score, "steady", 0, 0.0, 0.0, routine)
    times = [member.time for member in snapshot.members(row) if member.time is not None]
    yesterday = snapshot.now - DAY
    earlier = yesterday - USUAL_DAYS * DAY
    today = len(times) - bisect_right(times, yesterday)
    before = len(times) - today - bisect_right(times, earlier)
    total_today = max(today, snapshot.count_between(math.nextafter(yesterday, math.inf), snapshot.now))
    total_before = max(before, snapshot.count_between(math.nextafter(earlier, math.inf), yesterday))
    trend: Trend = "new" if row.first > yesterday else heat.trend(today, total_today, before, total_before)
    return Heat(score, trend, today, today and today / total_today, before and before / total_before, routine)


def _hottest(snapshot: Snapshot, connection: Connection, level: int, top: int) -> list[NodeRow]:
    best: list[tuple[float, int, NodeRow]] = []  # a heap, coolest first

    def bar() -> float:
        return best[0][0] if len(best) == top else 0.0

    def groups() -> Iterator[list[NodeRow]]:
        if snapshot.now is not None:
            if snapshot.until is not None:
                yield stored.going_on_at(connection, level, snapshot.now)
            for age in range(HORIZON_DAYS):
                end = snapshot.now - age * DAY
                yield stored.ended_between(connection, level, end - DAY, end, bar() / heat.decay(age * DAY))
        if snapshot.until is None:
            yield stored.undated(connection, level, snapshot.newest - HORIZON_DAYS * UNDATED_PER_DAY)

    for group in groups() if top else ():
        for stored_row in sorted(group, key=lambda row: -row.size):
            if stored_row.size < bar():
                break
            for row in snapshot.restrict([stored_row]):
                cooling = _cooling(snapshot, row)
                if row.size * cooling < bar() or _ceiling(snapshot, row) * cooling < bar():
                    continue
                if score := _peak(snapshot, row).score * cooling:
                    (heapq.heappushpop if len(best) == top else heapq.heappush)(best, (score, row.id, stored_row))
    return [row for *_, row in sorted(best, reverse=True)]


def _cooling(snapshot: Snapshot, row: NodeRow) -> float:
    if row.last is None or snapshot.now is None:
        return heat.decay((snapshot.newest - row.newest) / UNDATED_PER_DAY * DAY)
    return heat.decay(snapshot.now - row.last)


def _ceiling(snapshot: Snapshot, row: NodeRow) -> float:
    def compute(connection: Connection) -> float:
        sizes = stored.sizes_by_age(connection, row, snapshot.until)
        return sum(size * heat.decay(days * DAY) for days, size in sizes)

    return snapshot.remember_of(row, "ceiling", compute, _PEAKS)


def _peak(snapshot: Snapshot, row: NodeRow) -> _Peak:
    def compute(connection: Connection) -> _Peak:
        last = row.last or 0.0
        credits: list[Credit] = []
        scores = []
        for id, revision in stored.events_between(connection, row, last - _COUNTED, snapshot.until):
            event = _event(snapshot.database, connection, id, revision, snapshot.until)
            credits += event.credits
            scores.append((event.score * heat.decay(last - (event.last or row.first or 0.0)), id))
        credits = independence.with_recurring(credits)
        kinds = Counter(credit.routine for credit in credits)
        is_routine = 2 * kinds.pop(None, 0) < len(credits)
        return _Peak(
            score=heat.score(credits, last, undated=row.first),
            routine=kinds.most_common(1)[0][0] if is_routine else None,
            event=max(scores)[1] if scores else None,
        )

    return snapshot.remember_of(row, "peak", compute, _PEAKS)


def _event(database: Database, connection: Connection, id: int, revision: int, until: float | None) -> _Event:
    def compute() -> _Event:
        rows = stored.openings(connection, id, until, independence.OPENING)
        credits = independence.confirmed(independence.credits(map(independence.Opening._make, rows)))
        last = max((credit.time for credit in credits if credit.time is not None), default=None)
        return _Event(credits, last, heat.score(credits, last or 0.0))

    return _EVENTS.get(database, (id, revision, until), compute)
