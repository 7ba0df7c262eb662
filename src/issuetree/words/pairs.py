"""Balanced examples from a list of synonyms."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from issuetree.errors import InputError

Pairs = NDArray[np.int64]  # two columns of word numbers, the smaller first

FEWEST_PAIRS = 20
_SHARES = (0.64, 0.16, 0.20)
_MOST_DRAWS = 100


@dataclass(frozen=True)
class Examples:
    pairs: Pairs
    synonymous: NDArray[np.bool_]

    @classmethod
    def of(cls, synonyms: Pairs, others: Pairs) -> "Examples":
        return cls(np.concatenate([synonyms, others]), np.arange(len(synonyms) + len(others)) < len(synonyms))


class Splits:
    """Training, validation and test examples, 64/16/20. A pair and its mirror image are one example."""

    def __init__(self, synonyms: Iterable[tuple[int, int]], seed: int) -> None:
        self._random = np.random.default_rng(seed)
        pairs = np.array(sorted({(min(pair), max(pair)) for pair in synonyms if pair[0] != pair[1]}), np.int64)
        if len(pairs) < FEWEST_PAIRS:
            raise InputError(
                f"only {len(pairs)} distinct pairs have vectors for both words, and training needs {FEWEST_PAIRS}"
            )
        self._taken = _codes(pairs)
        cuts = (np.cumsum(_SHARES[:2]) * len(pairs)).round().astype(int)
        self.synonyms, validation, test = np.split(self._random.permutation(pairs), cuts)
        self.validation, self.test = self._held_out(validation), self._held_out(test)

    def training(self) -> Examples:
        """The training synonyms with fresh negatives, none of which is held out."""
        return Examples.of(self.synonyms, self._negatives(self.synonyms))

    def _held_out(self, synonyms: Pairs) -> Examples:
        others = self._negatives(synonyms)
        self._taken = np.union1d(self._taken, _codes(others))
        return Examples.of(synonyms, others)

    def _negatives(self, synonyms: Pairs) -> Pairs:
        """The same words paired at random, so that no word alone gives the answer away."""
        found = synonyms[:0]
        for _ in range(_MOST_DRAWS):
            drawn = np.sort(self._random.permutation(synonyms.ravel()).reshape(-1, 2), axis=1)
            found = np.concatenate([found, drawn[(drawn[:, 0] != drawn[:, 1]) & ~np.isin(_codes(drawn), self._taken)]])
            if len(found) >= len(synonyms):
                return found[: len(synonyms)]
        raise InputError("nearly all these words are synonyms of each other, so there are no negative examples")


def _codes(pairs: Pairs) -> NDArray[np.int64]:
    return pairs[:, 0] << 32 | pairs[:, 1]
