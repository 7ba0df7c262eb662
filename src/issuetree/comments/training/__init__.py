"""Train the comment model. Only this package needs PyTorch."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from issuetree.errors import require

if TYPE_CHECKING:
    from issuetree.comments.training.report import Figures


def train_comments(
    labelled: Iterable[Any],
    output: str | PathLike[str],
    *,
    offensive: Iterable[Any] = (),
    unlabelled: Iterable[Any] = (),
    from_scratch: bool = False,
    epochs: int = 6,
    seed: int = 0,
    on_step: Callable[[str], None] = lambda _: None,
    **reading: Any,
) -> list[Figures]:
    """Train a model, save it, and return how it did on held-out comments under each kind of disguise.

    Each of `labelled` is a path, a frame or a list of dicts, with a text and a label: clean, offensive or abusive, or
    0 and 1 for abusive. In `offensive`, 1 means offensive or worse. Training goes on from the bundled model unless
    `from_scratch`, which first learns word vectors from all the text, `unlabelled` too.
    """
    for module in ("torch", "onnx", "onnxscript"):
        require(module, "train")
    from issuetree.comments.files import read_rows
    from issuetree.comments.training.labels import read_labelled
    from issuetree.comments.training.trainer import train

    examples = read_labelled(labelled, offensive, **reading)
    reading.pop("map", None)  # it names the columns of the labelled files
    texts = [row.text for source in unlabelled for row in read_rows(source, **reading)]
    return train(examples, texts, Path(output), from_scratch=from_scratch, epochs=epochs, seed=seed, on_step=on_step)
