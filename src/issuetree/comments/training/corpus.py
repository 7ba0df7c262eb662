"""Comments as the network's input, and disguised copies of them."""

from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from issuetree.comments import features
from issuetree.comments.checker import batches
from issuetree.comments.matching import Reader
from issuetree.comments.model import WINDOW
from issuetree.comments.training.disguises import SEEN, WORD, disguised
from issuetree.comments.wordlist import bundled_entries

# The other kinds are undone before the network sees the text.
_AUGMENTED_KINDS = ("spaces", "symbols", "consonants", "consonants", "respelled", "respelled", "look-alikes")


@dataclass(slots=True)
class Corpus:
    rows: features.Features
    starts: NDArray[np.intp]
    lengths: NDArray[np.intp]
    gravest: NDArray[np.uint8]  # each comment's gravest listed word

    @classmethod
    def of(cls, texts: list[str]) -> "Corpus":
        reader = Reader(bundled_entries())
        parts, lengths, gravest = [], [], []
        for reading in map(reader, batches(texts)):
            letters = reading.letters
            rows = features.features(letters.codes, letters.marks, reading.tiers)
            parts.append([table[:-1] for table in rows])
            lengths.append(np.diff(letters.breaks))
            gravest.append(np.maximum.reduceat(reading.tiers, letters.breaks[:-1]))
        parts.append([table[-1:] for table in rows])
        sizes = np.concatenate(lengths)
        return cls(
            features.Features(*map(np.concatenate, zip(*parts, strict=True))),
            np.cumsum(sizes) - sizes,
            sizes,
            np.concatenate(gravest),
        )

    def batch(self, comments: NDArray[np.intp]) -> features.Features:
        return features.padded(self.rows, self.starts[comments], np.minimum(self.lengths[comments], 2 * WINDOW))


def augmented(texts: list[str], random: Random) -> list[str]:
    """Words are picked without regard to the label, so that a disguise as such says nothing."""

    def one(text: str) -> str:
        words = [found.span() for found in WORD.finditer(text)]
        chosen = random.sample(words, min(len(words), 1 + len(words) // 4))
        return disguised(text, chosen, random.choice(_AUGMENTED_KINDS), SEEN, random)

    return list(map(one, texts))
