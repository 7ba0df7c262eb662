"""The steps of training, in order."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
import torch
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from issuetree.comments.checker import Checker
from issuetree.comments.matching import Reader
from issuetree.comments.model import BUNDLED, Model
from issuetree.comments.training import fitting, pretraining, storage
from issuetree.comments.training.corpus import Corpus, augmented
from issuetree.comments.training.labels import Labelled
from issuetree.comments.training.network import Network
from issuetree.comments.training.report import Figures, measure
from issuetree.comments.wordlist import bundled_entries
from issuetree.errors import InputError

FEWEST_OF_A_CLASS = 20
_HELD_OUT_ONE_IN = 5
_RATE, _FURTHER_RATE = 4e-3, 1e-3


def train(
    labelled: Labelled,
    unlabelled: list[str],
    output: Path,
    *,
    from_scratch: bool,
    epochs: int,
    seed: int,
    on_step: Callable[[str], None],
) -> list[Figures]:
    """Learn from four fifths, calibrate and measure on the rest, then learn from everything with that calibration."""
    if unlabelled and not from_scratch:
        raise InputError("unlabelled text is only used when training from scratch")
    if output.is_dir() or not output.parent.is_dir():
        raise InputError(f"{output}: name a file in a folder that exists")
    held_out = _held_out(labelled, seed)
    targets = labelled.targets.copy()
    lacks_abusive, lacks_offensive = (np.isnan(line).all() for line in targets.T)
    if from_scratch and lacks_abusive:
        raise InputError("training from scratch needs some comments that are labelled abusive or not")
    if from_scratch and lacks_offensive:
        targets[:, 1] = targets[:, 0]

    corpus = Corpus.of(labelled.texts + augmented(labelled.texts, Random(seed)))
    weights = fitting.set_weights(labelled.sets)
    pretrained = None
    if from_scratch:
        on_step("learning word vectors")
        pretrained = pretraining.vectors(Corpus.of(labelled.texts + unlabelled))

    def learn(comments: NDArray[np.intp]) -> Network:
        torch.manual_seed(seed)
        network = Network() if from_scratch else storage.load(BUNDLED)
        fitting.fit_companion(network, corpus, targets, weights, comments)
        fitting.fit_cnn(
            network,
            corpus,
            targets,
            weights,
            comments,
            epochs=epochs,
            rate=_RATE if from_scratch else _FURTHER_RATE,
            pretrained=pretrained,
            seed=seed,
            on_epoch=lambda epoch: on_step(f"{len(comments):,} comments, epoch {epoch + 1} of {epochs}"),
        )
        return network

    trial = learn(np.flatnonzero(~held_out))
    fitting.fit_blend(trial, corpus, targets, weights, np.flatnonzero(held_out))
    final = learn(np.arange(len(targets)))
    final.blend = trial.blend

    on_step(f"measuring on {held_out.sum():,} held-out comments")
    graph = storage.graph_of(trial)
    with TemporaryDirectory(dir=output.parent) as folder:
        draft = Path(folder, "model.onnx")
        storage.save(graph, trial, draft)
        figures = list(measure(Checker(Model(draft), Reader(bundled_entries())), labelled[held_out]))
        storage.save(graph, final, draft)
        draft.replace(output)
    return figures


def _held_out(labelled: Labelled, seed: int) -> NDArray[np.bool_]:
    """Chosen by the text, so that a comment and its repeats fall on one side."""
    hashes = (xxh3_64_intdigest(text.encode(), seed) for text in labelled.texts)
    held_out = np.array([number % _HELD_OUT_ONE_IN == 0 for number in hashes], np.bool_)
    for name, labels in zip(("abusive", "offensive"), labelled.targets.T, strict=True):
        found = [len(set(labelled[labels == label].texts)) for label in (1, 0)]
        if min(found) < FEWEST_OF_A_CLASS and (any(found) or not labelled.texts):
            raise InputError(
                f"training needs {FEWEST_OF_A_CLASS} different comments that are {name} and as many that are not; "
                f"there are {found[0]:,} and {found[1]:,}"
            )
    return held_out
