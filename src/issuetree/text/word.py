"""A word as written, with what it stands for."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

# Kinds are single characters, so that a regular expression can find phrases in a sentence's kinds.
NAME, NOUN, ADJECTIVE, VERB, PARTICIPLE, NUMBER, DETERMINER, FUNCTION, MARK = "MNAVP#Df."
NOMINAL = frozenset((NAME, NOUN))
CONTENT = frozenset((NAME, NOUN, ADJECTIVE, VERB, PARTICIPLE))

_REMEMBERED = 400_000

Key = TypeVar("Key")
Value = TypeVar("Value")


class Word(NamedTuple):
    text: str  # as written
    key: str  # the same for all forms of the word: lower case, stemmed, Simplified
    kind: str
    gap: str = ""  # the space before it, if there is one
    parts: tuple[str, ...] = ()  # the nouns within a Korean compound


def written(words: Iterable[Word]) -> str:
    return "".join([word.gap + word.text for word in words]).lstrip()


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


class Memo(dict[Key, Value]):
    """A bounded cache whose hits cost one dictionary look-up."""

    def __init__(self, compute: Callable[[Key], Value]) -> None:
        self._compute = compute

    def __missing__(self, key: Key) -> Value:
        if len(self) >= _REMEMBERED:
            self.clear()
        value = self[key] = self._compute(key)
        return value
