"""The word list: the bundled words, and those that a user adds or allows."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from issuetree.errors import InputError, LimitError

BUNDLED = Path(__file__).parent / "data" / "words.txt"
MOST_USER_WORDS = 10_000
LONGEST_WORD = 40


class Tier(IntEnum):
    NONE = 0
    SUSPECT = 1  # the model decides
    OFFENSIVE = 2
    ONLY_OFFENSIVE = 3  # by the user: hidden from the model, which would often call it abusive
    ABUSIVE = 4
    HARMLESS = 5  # cancels the listed words inside it
    ALLOWED = 6  # by the user: the same, and hidden from the model as a whole


@dataclass(frozen=True, slots=True)
class Entry:
    spelling: str
    tier: Tier
    reading: str | None = None  # the word that this is a short form or distant respelling of
    from_user: bool = False


def bundled_entries() -> Iterator[Entry]:
    tier = Tier.NONE
    for line in BUNDLED.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            tier = Tier[line.strip("[]").upper()]
        elif line and not line.startswith("#"):
            for item in line.split(","):
                word, _, others = (part.strip() for part in item.partition("="))
                yield Entry(word, tier)
                yield from (Entry(other, tier, word) for other in others.split())


def user_entries(words: Mapping[str, str], allow: Iterable[str]) -> list[Entry]:
    """`words` gives each word's verdict."""
    entries = []
    for word, verdict in words.items():
        if verdict not in ("abusive", "offensive"):
            raise InputError(f"the word {word!r} has the verdict {verdict!r}; use abusive or offensive")
        entries.append(Entry(word, Tier.ABUSIVE if verdict == "abusive" else Tier.ONLY_OFFENSIVE, from_user=True))
    entries += [Entry(word, Tier.ALLOWED, from_user=True) for word in allow]
    if len(entries) > MOST_USER_WORDS:
        raise LimitError(f"{len(entries):,} words were added or allowed; the limit is {MOST_USER_WORDS:,}")
    for entry in entries:
        if len(entry.spelling) > LONGEST_WORD:
            raise LimitError(f"the word {entry.spelling[:20]!r}... is over {LONGEST_WORD} characters long")
    return entries
