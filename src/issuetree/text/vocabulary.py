"""The shipped word lists: how rare a word is in the news, and some parts of speech.

A file has a line per value: the value, a tab, then its words. `scripts/build_vocabulary.py` writes them.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

from issuetree.text.language import Language

FOLDER = Path(__file__).parent / "data"
RAREST = 7.0  # the rarity of a word that isn't listed

Value = TypeVar("Value")


@cache
def rarities(language: Language) -> dict[str, float]:
    """Word key -> its inverse document frequency, in nats, for the words that are not rare."""
    return {} if language == "other" else _read(f"rarity_{language}.txt", float)


@cache
def english_kinds() -> dict[str, str]:
    """Lower-case word -> its most frequent kind."""
    return _read("kinds_en.txt", str)


@cache
def korean_actions() -> frozenset[str]:
    """The nouns that often become verbs, such as 사퇴 in 사퇴했다. A Korean headline tends to end with one."""
    return frozenset(_read("actions_ko.txt", str))


def _read(name: str, parse: Callable[[str], Value]) -> dict[str, Value]:
    table: dict[str, Value] = {}
    for line in (FOLDER / name).read_text("utf-8").splitlines():
        if not line.startswith("#"):
            value, words = line.split("\t")
            table.update(dict.fromkeys(words.split(" "), parse(value)))
    return table
