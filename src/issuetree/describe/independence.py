"""What each article of an event is worth as a report: less if it repeats earlier wording or relays an announcement."""

import re
from collections import Counter
from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from issuetree.describe.heat import Credit
from issuetree.levels import DAY
from issuetree.text.routine import routine_kind

OPENING = 700  # characters of the body that are read

_ECHO_WORTH = 0.25  # of the first article that adds nothing; the nth gets an nth of that
_SHARED_BY_ANY, _SHARED_BY_REWRITES = 0.3, 0.6  # even separate reports share names and stock phrases
_SHORTEST_COMPARED = 12  # runs of words; a headline alone says nothing of who wrote it
_LEAST_AMONG_RELAYS = 0.2
_CONFIRMED = (0.4, 0.7, 1.0)  # by the outlets that ran the event
_RECURRING_DAYS = 3

_QUOTATION = re.compile('["“「][^"“”「」]{0,300}["”」]')
_NOT_LETTERS = re.compile(r"[\d\W]+")
# Newsrooms reword a release as thoroughly as each other, but they keep its opening formula.
_ANNOUNCED = re.compile(
    r"고,? ?\d\d?일 ?(?:\([^()]{0,8}\))? ?(?:밝혔|공시했|전했|발표했)"
    r"|발[표간]한 ?['‘\"“][^'’\"”]{2,60}['’\"”].{0,12}(?:따르면|보면)"
    r"|美通社|今[日天](?:正式)?宣[布佈]|记者\d{0,2}日?从.{2,30}获悉"
    r"|today announced|announced today|PRNewswire|BUSINESS WIRE|GLOBE NEWSWIRE"
)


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
    reports, relays, echoes = 0, 0, 0.0
    found = []
    for time, source, is_copy, title, text in event:
        worth = 0.0
        if not is_copy:
            runs = _runs(_QUOTATION.sub("", text))
            worth = _freshness(len(runs & seen) / len(runs)) if len(runs) >= _SHORTEST_COMPARED else 1.0
            seen |= runs
            reports += 1
            if _ANNOUNCED.search(text):
                relays += 1
                worth /= relays
            else:  # where many relay an announcement, the rest probably do too
                worth *= max(_LEAST_AMONG_RELAYS, 1 - 2 * relays / (reports + 2))
        if source not in outlets:
            outlets.add(source)
            echoes += 1 - worth
            worth += (1 - worth) * _ECHO_WORTH / max(echoes, 1)
        found.append(Credit(time, source, worth, routine_kind(title, text), _NOT_LETTERS.sub("", title)))
    return found


def confirmed(event: list[Credit]) -> list[Credit]:
    """What few outlets ran counts for less, so that a heap of unrelated notices is not hot."""
    outlets = len({credit.source or index for index, credit in enumerate(event)})
    if outlets >= len(_CONFIRMED):
        return event
    return [credit._replace(worth=credit.worth * _CONFIRMED[outlets - 1]) for credit in event]


def with_recurring(credits: list[Credit]) -> list[Credit]:
    """Mark as routine a headline that one outlet runs day after day with other figures, in any language."""
    editions = {(source, skeleton, time // DAY) for time, source, _, _, skeleton in credits if skeleton and time}
    days = Counter(map(itemgetter(0, 1), editions))
    recurring = {headline for headline, count in days.items() if count >= _RECURRING_DAYS}
    if not recurring:
        return credits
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
