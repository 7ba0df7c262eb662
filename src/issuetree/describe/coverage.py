"""Who covered a node, and how much on each day. Members come earliest first, with the undated last."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import pairwise

from issuetree.days import Calendar
from issuetree.levels import DAY
from issuetree.store.queries import Member


@dataclass(frozen=True, slots=True)
class Day:
    """A node's articles on one day, beside the whole store's."""

    date: date
    articles: int
    total: int
    share: float


@dataclass(frozen=True, slots=True)
class Outlet:
    """One outlet's part in a node."""

    name: str
    articles: int
    pickups: int  # how many of them are copies of another article
    share: float  # of the node's articles
    first: datetime | None
    reported_first: bool  # true of several outlets when their dates can't tell them apart


def daily_counts(members: Sequence[Member], calendar: Calendar, first: date, last: date) -> dict[date, int]:
    """Every day from `first` to `last`, quiet ones too."""
    times = [member.time for member in members if member.time is not None]
    days = [first + timedelta(offset) for offset in range((last - first).days + 1)]
    midnight = calendar.start(first)
    edges = [bisect_left(times, midnight + offset * DAY) for offset in range(len(days) + 1)]
    return {day: end - start for day, (start, end) in zip(days, pairwise(edges), strict=True)}


def outlets(members: Sequence[Member], calendar: Calendar) -> list[Outlet]:
    """Largest share first. Articles that name no outlet are left out."""
    articles = Counter(member.source for member in members)
    pickups = Counter(member.source for member in members if member.original is not None)
    firsts = {member.source: member.time for member in reversed(members)}
    return [
        Outlet(
            name=name,
            articles=count,
            pickups=pickups[name],
            share=count / len(members),
            first=None if (first := firsts[name]) is None else calendar.moment(first),
            reported_first=first is not None and first == members[0].time,
        )
        for name, count in articles.most_common()
        if name
    ]


def fold_copies(members: Sequence[Member]) -> list[list[Member]]:
    """One list for each distinct text, led by the earliest article that carried it."""
    reports: dict[int, list[Member]] = {}
    for member in members:
        reports.setdefault(member.original or member.key, []).append(member)
    return list(reports.values())
