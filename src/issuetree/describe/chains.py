"""Key phrases as published: plain TextRank keywords, chained while their PMI as neighbours is high."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import fmean, geometric_mean

from issuetree.describe.textrank import cooccurrences, pagerank
from issuetree.text.word import CONTENT, Word, written

_KEYWORD_SHARE = 1 / 3
_LONGEST_CHAIN = 5


def chain_score(ranks: Sequence[float], pmis: Sequence[float]) -> float:
    """Geometric mean of ranks × mean PMI × length. A single word scores its rank.

    >>> round(chain_score([0.026183, 0.089849], [2.815783]), 3)
    0.273
    """
    return geometric_mean(ranks) * fmean(pmis) * len(ranks) if pmis else ranks[0]


def chained_keywords(sentences: list[list[Word]], top: int) -> list[str]:
    content = [(at, word.key) for at, words in enumerate(sentences) for word in words if word.kind in CONTENT]
    counts = Counter(key for _, key in content)
    if not counts:
        return []
    ids = {key: id for id, key in enumerate(counts)}
    edges = cooccurrences([ids[key] for _, key in content], [at for at, _ in content])
    ranks = dict(zip(ids, pagerank(len(ids), *edges).tolist(), strict=True))
    best = set(sorted(ranks, key=ranks.__getitem__, reverse=True)[: max(2 * top, int(len(ids) * _KEYWORD_SHARE))])
    runs = [
        list(run)
        for words in sentences
        for is_keyword, run in groupby(words, lambda word: word.kind in CONTENT and word.key in best)
        if is_keyword
    ]
    pairs = Counter((one.key, other.key) for run in runs for one, other in pairwise(run))
    pmi = {(a, b): math.log(count * len(content) / (counts[a] * counts[b])) for (a, b), count in pairs.items()}
    chains: dict[tuple[str, ...], list[Word]] = {}
    for run in runs:
        for start in range(len(run)):
            for end in range(start + 1, min(start + _LONGEST_CHAIN, len(run)) + 1):
                chains.setdefault(tuple(word.key for word in run[start:end]), run[start:end])
    scores = {keys: chain_score([ranks[key] for key in keys], [pmi[p] for p in pairwise(keys)]) for keys in chains}
    found: list[str] = []
    used: set[str] = set()
    for keys in sorted(scores, key=scores.__getitem__, reverse=True):
        if used.isdisjoint(keys):
            used.update(keys)
            found.append(written(chains[keys]))
    return found[:top]
