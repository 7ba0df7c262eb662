"""How much is being reported on a node, and which way that is going."""

import math
import operator
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import Literal, NamedTuple

from issuetree.levels import DAY

Trend = Literal["new", "rising", "steady", "fading"]

HALF_LIFE = DAY
USUAL_DAYS = 3  # the last day is compared with this many before it

_ROUTINE_WORTH = 0.02
_CHANGE = 1.5  # a share must grow or shrink by this factor,
_SURE = 1.65  # and by this many standard errors


@dataclass(frozen=True, slots=True)
class Heat:
    """A node's standing at the time of the store's latest article."""

    score: float  # about how many independently written reports, published just now, it is worth
    trend: Trend
    today: int  # its articles in the last 24 hours
    share: float  # of all the articles of those hours
    usual_share: float  # the same for the three days before
    routine: str | None  # the kind of template that most of its recent articles follow


class Credit(NamedTuple):
    """What one article adds to its nodes' heat when it is fresh."""

    time: float | None
    source: str | None
    worth: float
    routine: str | None = None
    skeleton: str = ""  # its headline without the figures


def decay(seconds: float) -> float:
    return math.exp2(-max(seconds, 0.0) / HALF_LIFE)


def score(credits: Iterable[Credit], now: float, undated: float | None = None) -> float:
    """Sum the articles' worth, halved for each day of age. An outlet's nth best counts 1/sqrt(n).

    Undated articles are taken to be from the time `undated`, or else from `now`.

    >>> score([Credit(0, "a", 1), Credit(0, "b", 1)], 0), round(score([Credit(0, "a", 1)] * 2, DAY), 2)
    (2.0, 0.85)
    """
    undated = now if undated is None else undated
    by_outlet = defaultdict(list)
    for time, source, worth, routine, _ in credits:
        worth *= math.exp2(((undated if time is None else time) - now) / HALF_LIFE)
        by_outlet[source].append(worth * _ROUTINE_WORTH if routine else worth)
    return sum(
        sum(map(operator.truediv, sorted(worths, reverse=True), map(math.sqrt, count(1))))
        for worths in by_outlet.values()
    )


def trend(today: int, total_today: int, before: int, total_before: int) -> Trend:
    """Compare a node's share of the last day's articles with its share of the days before.

    >>> trend(20, 200, 100, 10_000), trend(2, 200, 100, 10_000), trend(20, 10_000, 20, 200)
    ('rising', 'steady', 'fading')
    """
    if not (today or before):
        return "fading"
    if not (total_today and total_before) or today + before == total_today + total_before:
        return "steady"
    share, usual = today / total_today, before / total_before
    pooled = (today + before) / (total_today + total_before)
    error = math.sqrt(pooled * (1 - pooled) * (1 / total_today + 1 / total_before))
    if abs(share - usual) < _SURE * error:
        return "steady"
    return "rising" if share >= _CHANGE * usual else "fading" if usual >= _CHANGE * share else "steady"
