"""Labelled comments. A set may draw its line at abusive, at offensive, or at both."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import nan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from issuetree.comments.files import read_rows
from issuetree.sources.columns import fold
from issuetree.sources.options import Options

# What a label says of (abusive, offensive or worse). NaN is "unknown".
_MEANINGS = {
    label: meaning
    for labels, meaning in {
        "clean none normal ok 정상 일반 깨끗": (0, 0),
        "offensive rude 무례 불쾌": (0, 1),
        "abusive hate toxic profanity 악플 욕설 혐오": (1, 1),
        "0 0.0 false no n f 아니오 아니요": (0, nan),
        "1 1.0 true yes y t 예 네": (1, nan),
    }.items()
    for label in labels.split()
}


@dataclass(slots=True)
class Labelled:
    texts: list[str]
    targets: NDArray[np.float32]  # a column for each line; NaN where the label doesn't say
    sets: NDArray[np.str_]  # the file that each came from

    def __getitem__(self, kept: NDArray[np.bool_]) -> "Labelled":
        return Labelled([self.texts[row] for row in np.flatnonzero(kept)], self.targets[kept], self.sets[kept])


def read_labelled(sources: Iterable[Any], offensive: Iterable[Any] = (), **reading: Any) -> Labelled:
    """In the `offensive` sources, or a column of that name, any label but the clean one means offensive or worse."""
    report = Options(on_problem=reading.get("on_problem")).report
    texts, targets, sets = [], [], []
    for source, is_wide in [*((source, False) for source in sources), *((source, True) for source in offensive)]:
        for row in read_rows(source, needs=["label"], **reading):
            meaning = _MEANINGS.get(row.get("label").lower())
            if meaning is None:
                report(
                    row.file,
                    row.number,
                    f"the label {row.get('label')[:40]!r} is not 0, 1, clean, offensive or abusive",
                )
            elif not row.text.strip():
                report(row.file, row.number, "the comment is empty")
            else:
                texts.append(row.text)
                says_offensive = is_wide or fold(row.columns["label"]) == "offensive"
                targets.append((nan, float(1 in meaning)) if says_offensive else meaning)
                sets.append(row.file)
    return Labelled(texts, np.array(targets, np.float32).reshape(-1, 2), np.array(sets))
