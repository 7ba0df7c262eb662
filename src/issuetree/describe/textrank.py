"""TextRank: PageRank over words or sentences. Mihalcea and Tarau, "TextRank: Bringing Order into Texts" (2004)."""

from collections.abc import Collection, Hashable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

DAMPING = 0.85
WINDOW = 5
_MOST_SENTENCES_PER_WORD = 64  # links per word and sentence, which keeps a book's graph linear in its length

Ranks = NDArray[np.float64]


def pagerank(
    size: int,
    one_end: ArrayLike,
    other_end: ArrayLike,
    weights: ArrayLike = 1.0,
    *,
    restart: ArrayLike | None = None,
    steps: int = 100,
    tolerance: float = 1e-6,
) -> Ranks:
    """Rank the nodes of an undirected graph, given as a list of edges. `restart` biases the random jump.

    >>> pagerank(4, [0, 0, 1, 2], [1, 3, 3, 3]).round(4).tolist()
    [0.2459, 0.2459, 0.1414, 0.3667]
    """
    sources = np.concatenate((one_end, other_end)).astype(np.intp)
    targets = np.concatenate((other_end, one_end)).astype(np.intp)
    flow = np.empty((2, len(sources) // 2))
    flow[:] = weights
    shares = flow.ravel() * DAMPING / np.bincount(sources, flow.ravel(), size)[sources]
    ranks = np.ones(size) if restart is None else np.array(restart, dtype=np.float64)
    ranks /= ranks.sum()
    jump = (1 - DAMPING) * ranks
    for _ in range(steps):
        previous, ranks = ranks, np.bincount(targets, shares * ranks[sources], size) + jump
        if tolerance and abs(ranks - previous).sum() < tolerance:
            break
    return ranks


def cooccurrences(words: ArrayLike, sentence_of: ArrayLike) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """An edge for each two different words within a window in one sentence. Both arguments run along the text."""
    words, sentence_of = np.asarray(words, dtype=np.intp), np.asarray(sentence_of)
    ones, others = [], []
    for distance in range(1, WINDOW):
        one, other = words[:-distance], words[distance:]
        linked = (sentence_of[:-distance] == sentence_of[distance:]) & (one != other)
        ones.append(one[linked])
        others.append(other[linked])
    return np.concatenate(ones), np.concatenate(others)


def rank_sentences(sentences: Sequence[Collection[Hashable]], restart: ArrayLike | None = None) -> Ranks:
    """Rank sentences, given as their words. Similarity is shared words over log |A| + log |B|."""
    ids: dict[Hashable, int] = {}
    distinct = [dict.fromkeys(words) for words in sentences]
    word = np.array([ids.setdefault(key, len(ids)) for words in distinct for key in words], dtype=np.intp)
    sentence = np.repeat(np.arange(len(sentences)), [len(words) for words in distinct])
    order = np.argsort(word, kind="stable")
    word, sentence = word[order], sentence[order]
    ones, others = [], []
    for distance in range(1, _MOST_SENTENCES_PER_WORD):
        shared = word[:-distance] == word[distance:]
        ones.append(sentence[:-distance][shared])
        others.append(sentence[distance:][shared])
        if not len(ones[-1]):
            break
    one, other = np.concatenate(ones), np.concatenate(others)
    logs = np.log([max(len(words), 1) for words in sentences])
    lengths = np.maximum(logs[one] + logs[other], np.log(2))
    return pagerank(len(sentences), one, other, 1 / lengths, restart=restart)
