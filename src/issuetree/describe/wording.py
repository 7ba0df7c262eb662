"""Counts and dates in words, for the terminal and the report."""

from __future__ import annotations

from datetime import datetime, time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from issuetree.node import Node

_FIRST_OUTLETS_NAMED = 3


def count(number: int, noun: str) -> str:
    """
    >>> count(1, "story"), count(1200, "story"), count(2, "day")
    ('1 story', '1,200 stories', '2 days')
    """
    plural = noun[:-1] + "ies" if noun.endswith(("ry", "py")) else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def day(moment: datetime | None) -> str:
    """The date, and the time unless it is midnight, which is how a bare date is stored."""
    if moment is None:
        return "undated"
    return f"{moment.date()}" if moment.time() == time() else f"{moment.date()} {moment:%H:%M}"


def period(first: datetime | None, last: datetime | None) -> str:
    if first is None or last is None:
        return "undated"
    return f"{first.date()}" if first.date() == last.date() else f"{first.date()} to {last.date()}"


def coverage(node: Node) -> str:
    counts = {"report": node.reports, "pickup": node.pickups, "outlet": node.outlet_count}
    return " · ".join(count(number, noun) for noun, number in counts.items() if number)


def reported_first(node: Node) -> str:
    """Who had it first; empty if that is unknown, or there was nobody else."""
    outlets = node.reported_first
    if not outlets or node.outlet_count < 2:
        return ""
    names = ", ".join(outlet.name for outlet in outlets[:_FIRST_OUTLETS_NAMED])
    more = len(outlets) - _FIRST_OUTLETS_NAMED
    return f"{names}{f' and {more} more' if more > 0 else ''} ({day(outlets[0].first)})"
