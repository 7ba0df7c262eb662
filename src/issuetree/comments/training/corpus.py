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
from issuetree.comments.wordlist import Tier, bundled_entries

# The other kinds are undone before the network sees the text.
COPIES = (("consonants",), ("spaces", "digits", "symbols", "respelled", "respelled", "look-alikes", "look-alikes"))
_HARMLESS_WORD_SHARE = 0.2

Spans = list[tuple[int, int]]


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


def listed_spans(texts: list[str]) -> list[Spans]:
    """Where each text has a word of the bundled list."""
    reader = Reader(bundled_entries())
    spans: list[Spans] = []
    for reading in map(reader, batches(texts)):
        letters, first = reading.letters, len(spans)
        spans += [[] for _ in letters.breaks[1:]]
        for start, end, _ in reading.matches:
            number = first + int(np.searchsorted(letters.breaks, start)) - 1
            spans[number].append((int(letters.starts[start]), int(letters.ends[end - 1])))
    return spans


def augmented(texts: list[str], random: Random) -> list[str]:
    """A disguised copy of all the texts for each of COPIES.

    Every comment gets disguised, whatever its label, so that a disguise as such says nothing.
    """
    listed = listed_spans(texts)
    harmless = [entry.spelling for entry in bundled_entries() if entry.tier == Tier.HARMLESS]

    def one(text: str, offending: Spans, kinds: tuple[str, ...]) -> str:
        words = [found.span() for found in WORD.finditer(text)]
        chosen = offending or random.sample(words, min(len(words), 1 + len(words) // 8))
        text = disguised(text, chosen, random.choice(kinds), SEEN, random)
        if random.random() < _HARMLESS_WORD_SHARE:  # so that a hidden word says nothing either
            parts = text.split(" ")
            parts.insert(random.randint(0, len(parts)), random.choice(harmless))
            return " ".join(parts)
        return text

    return [one(text, spans, kinds) for kinds in COPIES for text, spans in zip(texts, listed, strict=True)]
