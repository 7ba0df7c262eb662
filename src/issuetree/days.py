"""A store's calendar: which day a time falls on, and what a reader means by a date."""

import math
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from sqlite3 import Connection

from issuetree.errors import InputError
from issuetree.levels import DAY
from issuetree.store import queries

When = date | str  # a datetime is a date too

_DATES_THAT_SET_THE_ZONE = 99
_COMMON = 0.3  # of the commonest zone's articles
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Calendar:
    zone: tzinfo

    @classmethod
    def of(cls, connection: Connection) -> "Calendar":
        """Days turn in the most easterly zone that is common in the store.

        A bare date is stored as its midnight, which falls on the same day in any zone to the east.
        """
        published = queries.sample_of_dates(connection, _DATES_THAT_SET_THE_ZONE)
        offsets = Counter(datetime.fromisoformat(text).utcoffset() or timedelta() for text in published)
        common = [offset for offset, count in offsets.items() if count >= _COMMON * max(offsets.values())]
        return cls(timezone(max(common, default=timedelta())))

    def moment(self, seconds: float) -> datetime:
        return (_EPOCH + timedelta(seconds=seconds)).astimezone(self.zone)

    def day(self, seconds: float) -> date:
        return self.moment(seconds).date()

    def start(self, when: When) -> float:
        """The first instant of a day, or the given time."""
        return self._span(when)[0]

    def end(self, when: When) -> float:
        """The last instant of a day, or the given time."""
        return self._span(when)[1]

    def _span(self, when: When) -> tuple[float, float]:
        if isinstance(when, str):
            when = _parse(when)
        if isinstance(when, datetime):
            instant = when.replace(tzinfo=when.tzinfo or self.zone).timestamp()
            return instant, instant
        midnight = datetime.combine(when, time(), self.zone).timestamp()
        return midnight, math.nextafter(midnight + DAY, -math.inf)


def _parse(text: str) -> date:
    with suppress(ValueError):
        return date.fromisoformat(text)
    from issuetree.sources.dates import parse_date

    try:
        moment = parse_date(text.strip())
    except InputError as error:
        raise InputError(f"{error}. Write it as 2026-03-02 or 2026-03-02T09:00.") from None
    return moment if moment.time() != time() or ":" in text else moment.date()
