"""The tree's levels. The store keeps a level as its index in LEVELS."""

from typing import Literal

Level = Literal["issue", "story", "event"]

LEVELS: tuple[Level, ...] = ("issue", "story", "event")
ISSUE, STORY, EVENT = range(3)

DAY = 86_400.0
SMALLEST_SHOWN_ISSUE = 4  # smaller issues are shown under "others"
