"""A feed as its user sees it, and when it is due."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal, Self

from issuetree.article import Problem
from issuetree.levels import DAY
from issuetree.sources.addresses import without_password
from issuetree.store.feeds import FeedRow

INTERVAL_S = 900.0
LONGEST_WAIT_S = DAY
_QUIET_AFTER_S = 14 * DAY

Health = Literal["new", "ok", "quiet", "failing"]
Outcome = Literal["changed", "unchanged", "failed", "waiting"]


@dataclass(frozen=True, slots=True)
class Feed:
    """A followed feed. It is "new" until it is polled, and "quiet" after two weeks of polls with nothing new."""

    id: int
    url: str  # without any password
    title: str | None
    health: Health
    error: str | None  # of the last poll
    failures: int  # in a row
    items: int  # new items so far
    last_polled: datetime | None
    last_success: datetime | None
    last_new_item: datetime | None
    retry_after: datetime | None  # the server asked not to be polled before then
    full_text: bool
    public_only: bool

    @classmethod
    def of(cls, row: FeedRow) -> Self:
        times = (row.polled, row.succeeded, row.changed, row.not_before)
        polled, succeeded, changed, not_before = (datetime.fromtimestamp(int(t), UTC) if t else None for t in times)
        return cls(
            id=row.id,
            url=without_password(row.url),
            title=row.outlet or row.title,
            health=_health(row),
            error=row.error,
            failures=row.failures,
            items=row.items,
            last_polled=polled,
            last_success=succeeded,
            last_new_item=changed,
            retry_after=not_before,
            full_text=bool(row.full_text),
            public_only=bool(row.public_only),
        )


@dataclass(frozen=True, slots=True)
class PollResult:
    """What one poll of one feed gave. It is "waiting" while a Retry-After lasts."""

    feed: Feed
    outcome: Outcome
    new: int = 0  # items that were not in its last reply, or were edited since
    problems: tuple[Problem, ...] = ()


def is_waiting(row: FeedRow, now: float) -> bool:
    return now < (row.not_before or 0)


def is_due(row: FeedRow, now: float, interval: float) -> bool:
    """Each failure in a row doubles the wait."""
    wait = min(interval * 2 ** min(row.failures, 32), max(interval, LONGEST_WAIT_S))
    return not is_waiting(row, now) and (row.polled is None or not row.polled <= now < row.polled + wait)


def _health(row: FeedRow) -> Health:
    if row.polled is None:
        return "new"
    if row.failures:
        return "failing"
    return "quiet" if row.changed is None or row.polled - row.changed > _QUIET_AFTER_S else "ok"
