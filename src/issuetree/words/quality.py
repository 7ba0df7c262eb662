"""Scores for choosing among word models."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from issuetree.words.model import WordModel

_CANDIDATES = 300_000  # an analogy's answer is sought among this many of the commonest words, as in gensim
_BATCH = 256


@dataclass(frozen=True)
class Analogy:
    """`a` is to `b` as `c` is to `d`."""

    a: str
    b: str
    c: str
    d: str
    kind: str = "all"


@dataclass(frozen=True)
class AnalogyScore:
    kind: str
    questions: int
    answerable: int  # those whose answer is in the vocabulary
    accuracy: float  # over all the questions, so that models with different vocabularies compare


@dataclass(frozen=True)
class RatingScore:
    pairs: int
    known: int  # pairs with both words in the vocabulary; the others are scored through subwords
    spearman: float | None  # None when either side is constant


def score_analogies(model: WordModel, questions: Sequence[Analogy]) -> list[AnalogyScore]:
    """By kind, how often `d` is the word nearest to b - a + c, those three apart."""
    index = model.vectors.index
    candidates = model.embed(model.vectors.words[:_CANDIDATES])
    scores = []
    for kind in dict.fromkeys(question.kind for question in questions):
        asked = [question for question in questions if question.kind == kind]
        answerable = [question for question in asked if index.get(question.d, _CANDIDATES) < _CANDIDATES]
        right = 0
        for start in range(0, len(answerable), _BATCH):
            batch = answerable[start : start + _BATCH]
            a, b, c = (model.embed(words) for words in zip(*((q.a, q.b, q.c) for q in batch), strict=True))
            for question, nearness in zip(batch, (b - a + c) @ candidates.T, strict=True):
                given = [index.get(word, _CANDIDATES) for word in (question.a, question.b, question.c)]
                nearness[[place for place in given if place < _CANDIDATES]] = -np.inf
                right += int(nearness.argmax() == index[question.d])
        scores.append(AnalogyScore(kind, len(asked), len(answerable), right / len(asked)))
    return scores


def score_ratings(model: WordModel, ratings: Sequence[tuple[str, str, float]]) -> RatingScore:
    """The rank correlation of the model's similarities with people's."""
    from scipy.stats import spearmanr

    first, second, rated = zip(*ratings, strict=True)
    found = (model.embed(first) * model.embed(second)).sum(axis=1)
    known = sum(a in model.vectors.index and b in model.vectors.index for a, b, _ in ratings)
    varied = np.ptp(found) > 0 and np.ptp(rated) > 0
    return RatingScore(len(ratings), known, float(spearmanr(found, rated).statistic) if varied else None)
