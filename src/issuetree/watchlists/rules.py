"""When a story's matching articles are worth an alert."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from issuetree.describe.heat import USUAL_DAYS
from issuetree.levels import DAY, SPAN_DAYS, STORY

Kind = Literal["appeared", "surged"]

SMALLEST_SURGE = 5  # articles in a day that the user hasn't been told of
SURGE_FACTOR = 2  # times the story's daily average of the days before


class Match(NamedTuple):
    time: float | None
    known: bool  # it was there when the watchlist was made, or was part of an alert
    surged: bool  # that alert was a surge


def alert_for(matches: Sequence[Match], now: float | None, min_articles: int = 1) -> Kind | None:
    """`matches` are all of one story's, and `now` is the store's clock. An undated article counts as just published.

    >>> old, new = Match(0, True, False), Match(2 * DAY, False, False)
    >>> alert_for([new], 2 * DAY), alert_for([old, new], 2 * DAY), alert_for([old, *[new] * 5], 2 * DAY)
    ('appeared', None, 'surged')
    """
    times = [(now or 0.0) if match.time is None else match.time for match in matches]
    latest = max(times)
    is_archive = now is not None and now - latest > SPAN_DAYS[STORY] * DAY
    if is_archive or len(matches) < min_articles or any(match.surged for match in matches):
        return None
    if not any(match.known for match in matches):
        return "appeared"
    today = [match for match, time in zip(matches, times, strict=True) if time > latest - DAY]
    untold = sum(not match.known for match in today)
    usual = (sum(time > latest - (1 + USUAL_DAYS) * DAY for time in times) - len(today)) / USUAL_DAYS
    is_surge = untold >= max(SMALLEST_SURGE, len(today) - untold) and len(today) >= SURGE_FACTOR * usual
    return "surged" if is_surge else None
