"""The tree's levels. The store keeps a level as its index in LEVELS."""

from typing import Literal

Level = Literal["issue", "story", "event"]

LEVELS: tuple[Level, ...] = ("issue", "story", "event")
ISSUE, STORY, EVENT, ARTICLE = range(4)

DAY = 86_400.0
SMALLEST_SHOWN_ISSUE = 4  # smaller issues are shown under "others"

# By level: a node closes after this long with nothing new or, if it has no date, after this many other articles.
SPAN_DAYS = (30.0, 14.0, 7.0)
SPAN_ARTICLES = (100_000, 50_000, 25_000)
