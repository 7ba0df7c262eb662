"""Train the weighted cosine similarity: a siamese network on pairs of synonyms. Only this module needs PyTorch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from issuetree.errors import InputError, require
from issuetree.words.pairs import Examples, Splits
from issuetree.words.tower import Tower
from issuetree.words.vectors import Vectors, WordVectors, unit

LAYERS = (512, 256, 128, 64)
DROPOUT = 0.5  # after the widest layer; after the narrow ones it costs accuracy
PUBLISHED_CUT = 0.5

_BATCH = 256
_LEARNING_RATE = 1e-3
_WEIGHT_DECAY = 1e-5
_RIDGE = 0.3
_SHARPNESS = 8  # turns a cosine into log odds, even at the cut


@dataclass(frozen=True)
class Epoch:
    training_loss: float  # with dropout on
    training_accuracy: float
    validation_loss: float
    validation_accuracy: float


@dataclass(frozen=True)
class Verdicts:
    """How one similarity, cut at one value, does on the test pairs."""

    similarity: str  # "learned", "cosine", or "centred cosine", which first subtracts the mean vector
    cut: float
    tuned: bool  # on the validation pairs
    accuracy: float
    f1: float
    confusion: list[list[int]]  # [truly synonyms?][called synonyms?]


@dataclass(frozen=True)
class Training:
    pairs: int  # distinct synonym pairs used; as many negatives were sampled
    without_vectors: int  # pairs left out
    epochs: list[Epoch]
    best_epoch: int  # counted from 1
    test: list[Verdicts]


def train_tower(
    vectors: WordVectors,
    synonyms: Sequence[tuple[str, str]],
    max_epochs: int,
    patience: int,
    seed: int,
    progress: Callable[[str], None] | None,
) -> tuple[Tower, Training]:
    """Train until the validation loss has not fallen for `patience` epochs, and keep the epoch where it was least."""
    if min(max_epochs, patience) < 1:
        raise InputError("max_epochs and patience must be 1 or more")
    words = {word: number for number, word in enumerate(sorted({word for pair in synonyms for word in pair}))}
    inputs = vectors.of(list(words))
    known = np.abs(inputs).sum(axis=1) > 0
    usable = [(words[a], words[b]) for a, b in synonyms if known[words[a]] and known[words[b]]]
    splits = Splits(usable, seed)
    seen = inputs[np.unique(splits.synonyms)]

    torch = require("torch", "train")
    epochs: list[Epoch] = []
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        network = _Network(torch, inputs, seen)
        best, best_epoch = network.tower(), 0
        while len(epochs) < min(max_epochs, best_epoch + patience):
            epochs.append(Epoch(*network.learn(splits.training()), *network.judge(splits.validation)))
            if not best_epoch or epochs[-1].validation_loss < epochs[best_epoch - 1].validation_loss:
                best, best_epoch = network.tower(), len(epochs)
            if progress and len(epochs) % 10 == 0:
                progress(f"Epoch {len(epochs)}: validation loss {epochs[-1].validation_loss:.4f}")

    spaces = {"learned": best(inputs), "cosine": inputs, "centred cosine": unit(inputs - seen.mean(axis=0))}
    test = [verdicts for name, space in spaces.items() for verdicts in _verdicts(name, space, splits)]
    used = len(splits.synonyms) + int(splits.validation.synonymous.sum() + splits.test.synonymous.sum())
    return best, Training(used, len(synonyms) - len(usable), epochs, best_epoch, test)


class _Network:
    def __init__(self, torch: Any, inputs: Vectors, seen: Vectors) -> None:
        self._torch = torch
        # Word vectors crowd around one direction. Training sees them centred and spread out evenly.
        self._mean = seen.mean(axis=0)
        variances, axes = np.linalg.eigh(np.cov(seen, rowvar=False))
        self._whitening = (axes / np.sqrt(variances + _RIDGE * variances.mean() + 1e-9)).astype(np.float32)
        self._inputs = torch.from_numpy((inputs - self._mean) @ self._whitening)
        self._layers = torch.nn.ModuleList(torch.nn.Linear(*sizes) for sizes in pairwise((inputs.shape[1], *LAYERS)))
        self._start_linear()
        self._optimiser = torch.optim.Adam(self._layers.parameters(), lr=_LEARNING_RATE, weight_decay=_WEIGHT_DECAY)

    def _start_linear(self) -> None:
        """Give each hidden unit a mirror image. As relu(x) - relu(-x) = x, the tower starts as a plain projection."""
        torch = self._torch
        for layer in self._layers:
            first, last = layer is self._layers[0], layer is self._layers[-1]
            shape = layer.out_features // (1 if last else 2), layer.in_features // (1 if first else 2)
            weight = torch.nn.init.orthogonal_(torch.empty(shape))
            weight = weight if first else torch.cat([weight, -weight], dim=1)
            layer.weight.data = weight if last else torch.cat([weight, -weight])
            layer.bias.data.zero_()

    def learn(self, examples: Examples) -> tuple[float, float]:
        """One epoch; its loss and accuracy."""
        totals = np.zeros(2)
        for batch in self._torch.randperm(len(examples.pairs)).split(_BATCH):
            at = batch.numpy()
            loss, accuracy = self._loss(Examples(examples.pairs[at], examples.synonymous[at]), DROPOUT)
            self._optimiser.zero_grad()
            loss.backward()
            self._optimiser.step()
            totals += len(at) / len(examples.pairs) * np.array([loss.item(), accuracy])
        return float(totals[0]), float(totals[1])

    def judge(self, examples: Examples) -> tuple[float, float]:
        with self._torch.no_grad():
            loss, accuracy = self._loss(examples, 0.0)
        return loss.item(), accuracy

    def tower(self) -> Tower:
        weights = [layer.weight.detach().numpy().T.copy() for layer in self._layers]
        biases = [layer.bias.detach().numpy().copy() for layer in self._layers]
        weights[0] = self._whitening @ weights[0]
        biases[0] -= self._mean @ weights[0]
        return Tower(weights, biases)

    def _loss(self, examples: Examples, dropout: float) -> tuple[Any, float]:
        torch, functional = self._torch, self._torch.nn.functional
        outputs = self._inputs[torch.from_numpy(examples.pairs.T)]
        for layer in self._layers[:-1]:
            outputs = layer(outputs).relu()
            if dropout and layer is self._layers[0]:
                # One mask for both words of a pair. Separate masks would lower every cosine in training only.
                outputs = outputs * ((torch.rand(outputs.shape[1:]) >= dropout) / (1 - dropout))
        similarity = functional.cosine_similarity(*self._layers[-1](outputs), dim=1)
        truth = torch.from_numpy(examples.synonymous)
        loss = functional.binary_cross_entropy_with_logits(_SHARPNESS * (similarity - PUBLISHED_CUT), truth.float())
        return loss, ((similarity >= PUBLISHED_CUT) == truth).float().mean().item()


def _verdicts(name: str, vectors: Vectors, splits: Splits) -> list[Verdicts]:
    def similarities(examples: Examples) -> NDArray[np.float32]:
        return np.asarray((vectors[examples.pairs[:, 0]] * vectors[examples.pairs[:, 1]]).sum(axis=1))

    found = []
    for cut, tuned in (PUBLISHED_CUT, False), (best_cut(similarities(splits.validation), splits.validation), True):
        called = similarities(splits.test) >= cut
        neither, false_alarms, misses, hits = np.bincount(2 * splits.test.synonymous + called, minlength=4).tolist()
        accuracy, f1 = (hits + neither) / len(called), 2 * hits / (2 * hits + false_alarms + misses)
        found.append(Verdicts(name, cut, tuned, accuracy, f1, [[neither, false_alarms], [misses, hits]]))
    return found


def best_cut(similarities: NDArray[np.float32], examples: Examples) -> float:
    """The cut with the best accuracy."""
    order = np.argsort(-similarities)
    return float(similarities[order[np.cumsum(np.where(examples.synonymous[order], 1, -1)).argmax()]])
