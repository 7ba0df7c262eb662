"""A word model: vectors, their clusters and, optionally, the learned similarity. It is one .npz file."""

import zipfile
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from os import PathLike
from pathlib import Path
from typing import IO, Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from issuetree.errors import InputError
from issuetree.words.tower import Tower
from issuetree.words.vectors import Subwords, Vectors, WordVectors

CLUSTERS = 512
NO_CLUSTER = -1

_FORMAT = 1
# The commonest words place the centres, and the others join the nearest. Left to the many rare words, the centres
# would lump most of any article's text into a few clusters.
_WORDS_PER_CENTRE = 16
_BATCH = 8192


@dataclass(frozen=True, eq=False)
class WordModel:
    vectors: WordVectors
    centres: Vectors  # of the word clusters; among the tower's outputs if there is a tower
    tower: Tower | None = None

    @classmethod
    def clustered(
        cls, vectors: WordVectors, k: int | None = None, *, tower: Tower | None = None, seed: int = 0
    ) -> Self:
        """Group the vocabulary by k-means, under cosine or under the tower's similarity."""
        from issuetree.cluster.kmeans import spherical_kmeans

        k = min(CLUSTERS, len(vectors.words) // 2 + 1) if k is None else k
        words = vectors.words[: max(_WORDS_PER_CENTRE * k, 1)]
        if k > len(words):
            raise InputError(f"{len(words)} words can't fill {k} clusters. Give more text, or ask for fewer clusters.")
        points = _embed(vectors, tower, words)
        return cls(vectors, spherical_kmeans(points, k, seed=seed, tolerance=2e-4).centres, tower)

    def embed(self, words: Sequence[str]) -> Vectors:
        """Unit vectors whose dot products are this model's similarity; zeros for a word with no known subword."""
        return _embed(self.vectors, self.tower, words)

    def similarity(self, a: str, b: str) -> float:
        first, second = self.embed([a, b])
        return float(first @ second)

    def clusters_of(self, words: Sequence[str]) -> NDArray[np.int64]:
        """The nearest word cluster of each word, seen in training or not; NO_CLUSTER for one without a vector."""
        found = [np.zeros(0, np.int64)]
        for start in range(0, len(words), _BATCH):
            points = self.embed(words[start : start + _BATCH])
            found.append(np.where(points.any(axis=1), (points @ self.centres.T).argmax(axis=1), NO_CLUSTER))
        return np.concatenate(found)

    def save(self, file: str | PathLike[str] | IO[bytes]) -> None:
        if isinstance(file, str | PathLike):
            with Path(file).open("wb") as opened:  # given a name, NumPy would add ".npz" to it
                return self.save(opened)
        arrays: dict[str, Any] = {
            "format": _FORMAT,
            "words": np.frombuffer("\n".join(self.vectors.words).encode(), np.uint8),
            "vectors": self.vectors.vectors,
            "subwords": astuple(self.vectors.subwords),
            "buckets": self.vectors.buckets,
            "bucket_vectors": self.vectors.bucket_vectors,
            "centres": self.centres,
            "layers": len(self.tower.weights) if self.tower else 0,
        }
        if self.tower:
            arrays |= {f"weight{layer}": weight for layer, weight in enumerate(self.tower.weights)}
            arrays |= {f"bias{layer}": bias for layer, bias in enumerate(self.tower.biases)}
        return np.savez(file, **arrays)

    @classmethod
    def load(cls, file: str | PathLike[str] | IO[bytes]) -> Self:
        try:
            with np.lib.npyio.NpzFile(cast(IO[bytes], file), allow_pickle=False) as arrays:  # it takes paths too
                if arrays["format"] != _FORMAT:
                    raise ValueError("it is from a newer release")
                vectors = WordVectors(
                    arrays["words"].tobytes().decode().split("\n"),
                    arrays["vectors"],
                    Subwords(*arrays["subwords"].tolist()),
                    arrays["buckets"],
                    arrays["bucket_vectors"],
                )
                layers = range(arrays["layers"])
                tower = Tower([arrays[f"weight{n}"] for n in layers], [arrays[f"bias{n}"] for n in layers])
                model = cls(vectors, arrays["centres"], tower if layers else None)
            if (len(vectors.words), len(vectors.buckets)) != (len(vectors.vectors), len(vectors.bucket_vectors)):
                raise ValueError("its arrays don't match")
            model.clusters_of([vectors.words[0], vectors.words[0] * 2])  # fails unless the shapes fit together
        except (ValueError, KeyError, TypeError, IndexError, EOFError, zipfile.BadZipFile) as error:
            raise InputError(
                f"{file}: not a word model ({error}). Make one with `issuetree train words`, which takes fastText's "
                "own files through --from."
            ) from error
        return model


def _embed(vectors: WordVectors, tower: Tower | None, words: Sequence[str]) -> Vectors:
    plain = vectors.of(words)
    return tower(plain) if tower else plain
