"""The learned similarity, ready to use: the cosine of two words after the same small network."""

from dataclasses import dataclass

import numpy as np

from issuetree.words.vectors import Vectors, unit


@dataclass(frozen=True, eq=False)
class Tower:
    weights: list[Vectors]  # inputs by outputs, a matrix for each layer
    biases: list[Vectors]

    def __call__(self, vectors: Vectors) -> Vectors:
        """Unit vectors whose dot products are the learned similarity. A word without a vector still has none."""
        outputs = vectors @ self.weights[0] + self.biases[0]
        for weight, bias in zip(self.weights[1:], self.biases[1:], strict=True):
            outputs = np.maximum(outputs, 0) @ weight + bias
        return unit(outputs * vectors.any(axis=1, keepdims=True))
