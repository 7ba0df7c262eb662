"""A store at one revision, seen from one date, and the counts that everything shown of it shares."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial
from sqlite3 import Connection
from typing import TypeVar

from issuetree.days import Calendar, When
from issuetree.levels import SMALLEST_SHOWN_ISSUE
from issuetree.store import queries
from issuetree.store.database import Database, get_setting
from issuetree.store.memo import Memo
from issuetree.store.queries import Member, NodeRow

T = TypeVar("T")

_RECOUNTED_KEYS = 8192
_OF_STORES = Memo(128)
_OF_NODES = Memo(1000)
_NUMBERS = Memo(30_000)


@dataclass(frozen=True, slots=True)
class Snapshot:
    database: Database
    revision: int
    calendar: Calendar
    until: float | None  # None stands for everything, undated articles too
    first: float | None
    now: float | None  # the time of the latest article in sight
    newest: int  # the largest article key

    @classmethod
    def take(cls, database: Database, at: When | None) -> Snapshot:
        with database.reading() as connection:
            revision = get_setting(connection, "revision", 0)
            calendar = _OF_STORES.get(database, ("calendar", revision), lambda: Calendar.of(connection))
            until = None if at is None else calendar.end(at)
            first, now = queries.time_span(connection, until) or (None, None)
            return cls(database, revision, calendar, until, first, now, queries.newest_key(connection))

    def remember(self, name: Hashable, query: Callable[[Connection], T], memo: Memo = _OF_STORES) -> T:
        """The result of a query on the whole store, run once for this revision and date."""
        return memo.get(self.database, (name, self.revision, self.until), partial(self._read, query))

    def remember_of(self, row: NodeRow, name: Hashable, query: Callable[[Connection], T], memo: Memo = _OF_NODES) -> T:
        """The result of a query on one node, good until the node changes."""
        return memo.get(self.database, (name, row.id, row.revision, self.until), partial(self._read, query))

    def moment(self, seconds: float | None) -> datetime | None:
        return None if seconds is None else self.calendar.moment(seconds)

    def includes(self, time: float | None) -> bool:
        return self.until is None or (time is not None and time <= self.until)

    def restrict(self, rows: Iterable[NodeRow]) -> list[NodeRow]:
        """Nodes as they stood, without those that had no article yet."""
        if self.until is None:
            return list(rows)
        stood = (
            self.remember_of(row, "row", partial(queries.restricted, row=row, until=self.until), _NUMBERS)
            for row in rows
            if self.includes(row.first)
        )
        return [row for row in stood if row]

    def members(self, row: NodeRow) -> list[Member]:
        return self.remember_of(row, "members", lambda connection: queries.members(connection, row, self.until))

    def count_between(self, start: float, end: float) -> int:
        end = end if self.until is None else min(end, self.until)
        return self.remember((start, end), lambda connection: queries.count_between(connection, start, end), _NUMBERS)

    def total_on(self, day: date) -> int:
        return self.count_between(self.calendar.start(day), self.calendar.end(day))

    def last_days(self, count: int) -> list[date]:
        """Up to `count` days that end with the latest article's."""
        if self.first is None or self.now is None:
            return []
        today = self.calendar.day(self.now)
        count = min(count, (today - self.calendar.day(self.first)).days + 1)
        return [today - timedelta(back) for back in reversed(range(count))]

    def outlets(self) -> Counter[str]:
        def count(connection: Connection) -> Counter[str]:
            # Keys are never reused, so the older articles are the same for as long as their number is.
            old = self.newest - self.newest % _RECOUNTED_KEYS
            key = ("outlets", old, queries.count_up_to(connection, old))
            settled = _OF_STORES.get(self.database, key, lambda: queries.outlets(connection, 0, old))
            return settled + queries.outlets(connection, old, self.newest)

        return self.remember("outlets", count)

    def issues_of_each_size(self) -> dict[int, int]:
        if self.until is None:
            return self.remember("sizes", queries.issues_of_each_size)
        return self.remember("sizes", lambda _: Counter(size for _, size in self._past_issues()))

    def issue_ids(self, others: bool, page: slice) -> list[int]:
        """A page of the shown issues or of "others", largest first."""
        if self.until is None:
            return self._read(lambda c: queries.issue_ids(c, others, page.stop - page.start, page.start))
        return [id for id, size in self._past_issues() if (size < SMALLEST_SHOWN_ISSUE) == others][page]

    def _past_issues(self) -> list[tuple[int, int]]:
        assert self.until is not None
        return self.remember("issues", partial(queries.issue_sizes, until=self.until))

    def _read(self, query: Callable[[Connection], T]) -> T:
        with self.database.reading() as connection:
            return query(connection)
