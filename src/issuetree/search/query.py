"""What a reader typed, as phrases to find, and finding them among positions."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from issuetree.errors import InputError, LimitError
from issuetree.search.segments import Positions
from issuetree.search.tokens import BREAK, tokenize

LONGEST_QUERY = 500

_PART = re.compile(r'(-?)(?:["“]([^"“”]*)["”]|(\S+))')
_SHORTEST_INFLECTED = 3


@dataclass(frozen=True, slots=True)
class Phrase:
    """Tokens at fixed distances. Each token is any one of its forms."""

    forms: tuple[tuple[int, ...], ...]
    distances: tuple[int, ...]  # from the first token

    @classmethod
    def of(cls, text: str, *, exact: bool) -> Phrase | None:
        tokens = tokenize(text)
        if not len(tokens.terms):
            return None
        forms = [(term,) for term in tokens.terms.tolist()]
        last = text[tokens.starts[-1] : tokens.ends[-1] + 1]
        if not exact and last.isascii() and last.isalpha():
            forms[-1] = tuple(tokenize(" ".join(_number_forms(last.lower()))).terms.tolist())
        return cls(tuple(forms), tuple((tokens.positions - tokens.positions[0]).tolist()))

    def find(self, positions_of: Callable[[int], Positions]) -> Positions:
        """Where it starts."""
        lists = []
        for forms, distance in zip(self.forms, self.distances, strict=True):
            found = positions_of(forms[0]) if len(forms) == 1 else np.sort(np.concatenate([*map(positions_of, forms)]))
            if not len(found):
                return found
            lists.append((found, distance))
        (starts, distance), *others = sorted(lists, key=lambda pair: len(pair[0]))
        starts = starts - distance
        for found, distance in others:
            wanted = starts + distance
            starts = starts[found.take(found.searchsorted(wanted), mode="clip") == wanted]
        return starts


@dataclass(frozen=True, slots=True)
class Query:
    """An article matches if it has a phrase from each of `required`, and none of `excluded`."""

    required: tuple[tuple[Phrase, ...], ...]
    excluded: tuple[Phrase, ...]

    @classmethod
    def parse(cls, text: str) -> Query:
        if len(text) > LONGEST_QUERY:
            raise LimitError(f"A search may have up to {LONGEST_QUERY} characters.")
        required: list[tuple[Phrase, ...]] = []
        excluded = []
        either = False
        for minus, quoted, word in _PART.findall(text.replace(BREAK, " ")):
            if word == "OR" and required and not minus:
                either = True
            elif phrase := Phrase.of(quoted or word, exact=bool(quoted)):
                if minus:
                    excluded.append(phrase)
                else:
                    required.append((*required.pop(), phrase) if either else (phrase,))
                either = False
        if not required:
            raise InputError("There is nothing to search for. Give at least one word, without a minus before it.")
        return cls(tuple(required), tuple(excluded))


def _number_forms(word: str) -> list[str]:
    """An English word with its likely singular or plural.

    >>> _number_forms("rate"), _number_forms("policies"), _number_forms("taxes"), _number_forms("news")
    (['rate', 'rates'], ['policies', 'policie', 'policy'], ['taxes', 'taxe', 'tax'], ['news'])
    """
    if len(word) < _SHORTEST_INFLECTED or word in ("new", "news"):
        return [word]
    if word.endswith(("ss", "us", "is", "x", "z", "ch", "sh")) or word == "gas":
        return [word, word + "es"]
    if not word.endswith("s"):
        return [word, word[:-1] + "ies" if re.search("[^aeiou]y$", word) else word + "s"]
    singulars = [word[:-1]]
    if word.endswith("ies"):
        singulars.append(word[:-3] + "y")
    elif word.endswith(("sses", "uses", "xes", "zes", "ches", "shes")):
        singulars.append(word[:-2])
    return [word, *(singular for singular in singulars if len(singular) >= _SHORTEST_INFLECTED)]
