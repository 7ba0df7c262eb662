"""Why a comment was flagged, by LIME (Ribeiro, Singh and Guestrin, 2016).

Words are removed at random, the model scores what is left, and a weighted linear fit says how much each word adds.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from issuetree.comments.matching import Reading
from issuetree.comments.model import THRESHOLD, WINDOW, Model
from issuetree.comments.results import Span
from issuetree.comments.wordlist import Tier

_LONGEST_WORD = 5  # letters; text without spaces is cut into words of this length at most
_SAMPLES = 160
_LETTERS_SAMPLED = 14_000  # a long passage gets fewer samples
_MOST_PASSAGES = 20  # of a very long comment; in the others, only listed words become spans
_KERNEL_WIDTH = 0.5
_RIDGE = 0.3
_LEAST_SHARE = 0.35  # of the top weight, for a word that is not listed to be a span


def explain(model: Model, reading: Reading, number: int, text: str, line: int) -> tuple[Span, ...]:
    """The spans of one comment of the reading that raise the score in the column `line`."""
    letters = reading.letters
    edges = _word_edges(reading, letters.breaks[number] + 1, letters.breaks[number + 1])
    if len(edges) < 2:
        return ()
    cuts = np.flatnonzero(np.diff((edges[:-1] - edges[0]) // WINDOW)) + 1
    passages = [edges[first : last + 1] for first, last in pairwise([0, *cuts, len(edges) - 1])]
    scores = [
        _score(model, reading, passage, np.ones((1, len(passage) - 1), np.bool_))[0, line] for passage in passages
    ]
    worst = np.argsort(scores)[::-1][:_MOST_PASSAGES]
    parts = [np.zeros(len(passage) - 1) for passage in passages]
    for at in worst:
        if at == worst[0] or scores[at] >= THRESHOLD:
            parts[at] = _weights(model, reading, passages[at], line)
    weights = np.concatenate(parts)
    is_span = (reading.tiers[edges[:-1]] >= Tier.OFFENSIVE) | (weights > max(_LEAST_SHARE * weights.max(), 0))
    is_span[weights.argmax()] = True
    chosen = np.flatnonzero(is_span)
    spans = []
    for word in chosen[np.argsort(-weights[chosen], kind="stable")]:
        start, end = int(letters.starts[edges[word]]), int(letters.ends[edges[word + 1] - 1])
        spans.append(Span(start, end, text[start:end], round(max(float(weights[word]), 0.0), 4)))
    return tuple(spans)


def _word_edges(reading: Reading, start: int, end: int) -> NDArray[np.intp]:
    """Where each word starts, and where the last ends. A listed word is one word, however it is spaced."""
    tiers, marks = reading.tiers[start:end], reading.letters.marks[start:end]
    cuts = np.flatnonzero((marks[:-1] > 0) | (tiers[:-1] != tiers[1:])) + 1
    edges = [0]
    for first, last in pairwise([0, *cuts.tolist(), end - start] if end > start else []):
        pieces = 1 if tiers[first] and last - first < WINDOW else -((first - last) // _LONGEST_WORD)
        edges += [first + (last - first) * piece // pieces for piece in range(1, pieces + 1)]
    return start + np.array(edges)


def _score(model: Model, reading: Reading, edges: NDArray[np.intp], kept: NDArray[np.bool_]) -> NDArray[np.float64]:
    """The scores of a passage with only the kept words, a row for each row of `kept`."""
    present = np.pad(np.repeat(kept, np.diff(edges), axis=1), ((0, 0), (1, 0)), constant_values=True)
    opening = 0  # the batch's first letter is a break
    positions = np.append(np.append(opening, np.arange(edges[0], edges[-1]))[np.nonzero(present)[1]], opening)
    return model.scores(reading.letters.codes[positions], reading.letters.marks[positions], reading.tiers[positions])


def _weights(model: Model, reading: Reading, edges: NDArray[np.intp], line: int) -> NDArray[np.float64]:
    words = len(edges) - 1
    samples = min(_SAMPLES, 2 ** (words + 2), _LETTERS_SAMPLED // (edges[-1] - edges[0]))
    random = np.random.default_rng(0)  # the same comment always gets the same explanation
    kept = random.random((samples, words)) < random.uniform(0.1, 0.9, (samples, 1))
    kept[0], kept[1] = True, False
    closeness = np.exp(-(((1 - np.sqrt(kept.mean(axis=1))) / _KERNEL_WIDTH) ** 2))
    scores = _score(model, reading, edges, kept)[:, line]
    centred = kept - np.average(kept, axis=0, weights=closeness)
    weighted = centred.T * closeness
    return np.linalg.solve(weighted @ centred + _RIDGE * np.eye(words), weighted @ scores)
