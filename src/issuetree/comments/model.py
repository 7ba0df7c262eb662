"""Run a trained model with ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from issuetree.comments import features
from issuetree.comments.letters import BREAK
from issuetree.comments.wordlist import Tier
from issuetree.errors import InputError

BUNDLED = Path(__file__).parent / "data" / "model.onnx"
VERSION_KEY = "issuetree.comments"
ABUSIVE, OFFENSIVE = 0, 1  # the columns of a score
THRESHOLD = 0.45  # the best macro-F1 on held-out training comments, for both lines

WINDOW = 200  # letters; a longer comment scores as its worst window, so that padding can't bury abuse
_OVERLAP = 20
_LETTERS_AT_ONCE = 2048  # keeps the network's arrays in the processor's cache


class Model:
    def __init__(self, path: Path = BUNDLED) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # batches run side by side instead
        options.log_severity_level = 4
        content = path.read_bytes()
        refusal = f"{path}: not a model made by `issuetree train comments` of this release"
        try:
            self._session = onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors have no narrower base
            raise InputError(refusal) from error
        if self._session.get_modelmeta().custom_metadata_map.get(VERSION_KEY) != str(features.VERSION):
            raise InputError(refusal)

    def scores(
        self, codes: NDArray[np.uint32], marks: NDArray[np.uint8], tiers: NDArray[np.uint8]
    ) -> NDArray[np.float64]:
        """For each comment in the letters, the probability of abusive, and of offensive or worse."""
        rows = features.features(codes, marks, tiers)
        breaks = np.flatnonzero(codes == ord(BREAK))
        step = WINDOW - _OVERLAP
        windows = np.maximum(-((_OVERLAP - np.diff(breaks)) // step), 1)
        firsts = np.cumsum(windows) - windows
        comment = np.repeat(np.arange(len(windows)), windows)
        ends = breaks[1:][comment]
        starts = breaks[comment] + step * (np.arange(len(comment)) - firsts[comment])
        starts = np.maximum(np.minimum(starts, ends - WINDOW), breaks[comment])
        lengths = np.minimum(ends - starts, WINDOW)

        logits = np.empty((len(starts), 2))
        order = np.argsort(-lengths, kind="stable")
        while len(order):
            batch, order = np.split(order, [_LETTERS_AT_ONCE // lengths[order[0]]])
            inputs = features.padded(rows, starts[batch], lengths[batch])
            logits[batch] = self._session.run(None, inputs._asdict())[0]
        scores = 1 / (1 + np.exp(-np.maximum.reduceat(logits, firsts).clip(-30, 30)))
        return with_word_list(scores, np.maximum.reduceat(tiers, breaks[:-1]))


def with_word_list(scores: NDArray[np.float64], gravest: NDArray[np.uint8]) -> NDArray[np.float64]:
    """A listed word settles the verdict, and the model places the score between a half and one."""
    listed = gravest[:, None] >= [Tier.ABUSIVE, Tier.OFFENSIVE]
    scores = np.where(listed, (1 + scores) / 2, scores)
    return np.maximum.accumulate(scores, axis=1)
