"""fastText's vectors as plain arrays, so that using a model needs no gensim."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class Subwords:
    """How fastText cuts a word into character n-grams and hashes them (Bojanowski et al., 2017)."""

    shortest: int
    longest: int
    buckets: int  # 0 for a model without subwords

    def of(self, word: str) -> Iterator[int]:
        """The bucket of each n-gram."""
        if not self.buckets:
            return
        letters = [letter.encode() for letter in f"<{word}>"]
        for start in range(len(letters)):
            digest = 2166136261
            for length, letter in enumerate(letters[start : start + self.longest], 1):
                for byte in letter:
                    # FNV-1a, but fastText reads bytes as signed.
                    digest = (digest ^ (byte | 0xFFFFFF00 if byte > 127 else byte)) * 16777619 & 0xFFFFFFFF
                if length >= self.shortest and not (length == 1 and start in (0, len(letters) - 1)):
                    yield digest % self.buckets


@dataclass(frozen=True, eq=False)
class WordVectors:
    words: list[str]  # commonest first
    vectors: NDArray[np.float16]
    subwords: Subwords
    buckets: NDArray[np.int64]  # sorted; only those that training touched, as the others hold noise
    bucket_vectors: NDArray[np.float16]

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.words)}

    @property
    def dimensions(self) -> int:
        return int(self.vectors.shape[1])

    def of(self, words: Sequence[str]) -> Vectors:
        """A unit vector for each word. An unseen word gets the sum of its subwords, or zeros if none is known."""
        found = np.zeros((len(words), self.dimensions), np.float32)
        owners, wanted = [], []
        for place, word in enumerate(words):
            if word in self.index:
                found[place] = self.vectors[self.index[word]]
            else:
                for bucket in self.subwords.of(word):
                    owners.append(place)
                    wanted.append(bucket)
        if wanted and len(self.buckets):
            places = np.searchsorted(self.buckets, wanted).clip(max=len(self.buckets) - 1)
            known = self.buckets[places] == wanted
            np.add.at(found, np.array(owners)[known], self.bucket_vectors[places[known]].astype(np.float32))
        return unit(found)


def unit(vectors: NDArray[np.floating]) -> Vectors:
    """Rows of length one; a row of zeros stays as it is."""
    rows = vectors.astype(np.float32, copy=False)
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-12))
