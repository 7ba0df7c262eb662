"""Which of a node's articles describe it: a bounded number, so that the cost stays flat as it grows."""

from collections import Counter
from collections.abc import Iterable
from sqlite3 import Connection

from issuetree.cluster.rows import centrality, from_blobs
from issuetree.describe.heat import decay
from issuetree.store.descriptions import Member, Report, latest_reports, vectors

LONGEST_BRIEF = 280  # characters in the body of a photo story or a flash

_GROWTH = 1.5
_LATEST, _LATEST_EVENTS, _OF_A_LATEST_EVENT = 48, 3, 4
_SLOWER_THAN_HEAT = 2  # so that the last article alone doesn't decide
_STRAY_SHARE = 0.06


def settled_part(members: list[Member]) -> list[Member]:
    """The earliest arrivals: a prefix that stays the same until the node has grown by half."""
    length = 1
    while (longer := max(length + 1, int(length * _GROWTH))) <= len(members):
        length = longer
    return members[:length]


def sample(members: list[Member], size: int) -> list[Member]:
    """In order of arrival. The draw depends on the keys alone, so it changes little when more arrive."""
    if len(members) <= size:
        return members
    return sorted(sorted(members, key=lambda member: member.key * 0x9E3779B1 & 0xFFFFFFFF)[:size])


def latest_news(connection: Connection, members: list[Member]) -> dict[Member, float]:
    """A few reports of the events that a node ends with, each with its event's share of the recent coverage."""
    by_key = {member.key: member for member in members}
    times = latest_reports(connection, by_key, _LATEST)
    last = max(times.values(), default=0.0)
    heats: Counter[int] = Counter()
    for key, time in times.items():
        heats[by_key[key].event] += decay((last - time) / _SLOWER_THAN_HEAT)  # type: ignore[assignment]
    return {
        member: heat / heats.total()
        for event, heat in heats.most_common(_LATEST_EVENTS)
        if heat >= _STRAY_SHARE * heats.total()
        for member in [by_key[key] for key in times if by_key[key].event == event][:_OF_A_LATEST_EVENT]
    }


def branches(members: list[Member]) -> dict[int, int]:
    """Each article's story, or its event if all are in one story."""
    several_stories = len({member.story for member in members}) > 1
    return {member.key: member.story if several_stories else member.event for member in members}


def nearness(connection: Connection, reports: list[Report]) -> dict[int, float]:
    """Each report's average similarity to them all, by key. It is never 0."""
    keys = [report.key for report in reports]
    if len(keys) < 3:
        return dict.fromkeys(keys, 1.0)
    blobs = vectors(connection, keys)
    return dict(zip(keys, (centrality(from_blobs([blobs.get(key, b"") for key in keys])) + 1e-6).tolist(), strict=True))


def independent(reports: Iterable[Report]) -> list[Report]:
    """The reports in the commonest language, with a report and its copies counting as one."""
    first: dict[int, Report] = {}
    for report in reports:
        first.setdefault(report.original, report)
    distinct = list(first.values())
    if len(distinct) < 2:
        return distinct
    language = Counter([report.language for report in distinct]).most_common(1)[0][0]
    return [report for report in distinct if report.language == language]
