"""What each article of an event is worth as a report: less if it repeats earlier wording or follows a template."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from issuetree.describe.heat import Credit
from issuetree.levels import DAY
from issuetree.text.routine import routine_kind

OPENING = 700  # characters of the body that are compared

_RECURRING_DAYS = 3
_NOT_LETTERS = re.compile(r"[\d\W]+")
_ECHO_WORTH = 0.25  # of the first article that adds nothing; the nth gets an nth of that
# Separately written reports share names and quotations; rewrites of one release share far more.
_SHARED_BY_ANY, _SHARED_BY_REWRITES = 0.15, 0.55
_SHORTEST_COMPARED = 12  # runs of words; a headline alone says nothing of who wrote it


class Opening(NamedTuple):
    time: float | None
    source: str | None
    is_copy: bool
    title: str
    text: str


def credits(event: Iterable[Opening]) -> list[Credit]:
    """Articles come earliest first, and none depends on a later one."""
    seen: set[tuple[str, ...]] = set()
    outlets: set[str | None] = set()
    echoes = 0.0
    found = []
    for time, source, is_copy, title, text in event:
        fresh = 0.0
        if not is_copy:
            runs = _runs(text)
            fresh = _freshness(len(runs & seen) / len(runs)) if len(runs) >= _SHORTEST_COMPARED else 1.0
            seen |= runs
        worth = fresh
        if source not in outlets:
            outlets.add(source)
            echoes += 1 - fresh
            worth += (1 - fresh) * _ECHO_WORTH / max(echoes, 1)
        found.append(Credit(time, source, worth, routine_kind(title, text), _NOT_LETTERS.sub("", title)))
    return found


def with_recurring(credits: list[Credit]) -> list[Credit]:
    """Mark as routine a headline that one outlet runs day after day with other figures, in any language."""
    days = defaultdict(set)
    for credit in credits:
        if credit.skeleton and credit.time is not None:
            days[credit.source, credit.skeleton].add(credit.time // DAY)
    recurring = {headline for headline, seen in days.items() if len(seen) >= _RECURRING_DAYS}
    return [
        credit._replace(routine=credit.routine or "recurring")
        if (credit.source, credit.skeleton) in recurring
        else credit
        for credit in credits
    ]


def _runs(text: str) -> set[tuple[str, ...]]:
    words = text.split()
    if 12 * len(words) < len(text):  # written without spaces
        return set(zip(*(text[start:] for start in range(6)), strict=False))
    return set(zip(words, words[1:], words[2:], strict=False))


def _freshness(shared: float) -> float:
    return min(1.0, max(0.0, (_SHARED_BY_REWRITES - shared) / (_SHARED_BY_REWRITES - _SHARED_BY_ANY)))
