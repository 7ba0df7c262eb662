"""Inverse document frequency that never needs refitting: partly from a shipped prior, mostly from the store so far."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from issuetree.text.language import LANGUAGES
from issuetree.text.terms import HASH_BITS, TABLES

PRIOR_STEP = 1 / 8  # the table holds IDF in these steps

_PRIOR_SHARE = np.array([0.0 if language == "other" else 0.4 for language in LANGUAGES], np.float32)


@cache
def _prior() -> NDArray[np.uint8]:
    with np.load(TABLES) as tables:
        return np.asarray(tables["idf"])


def idf(terms: NDArray[np.uint32], counts: NDArray[np.uint32], articles: NDArray[np.int64]) -> NDArray[np.float32]:
    """`counts` is the number of articles with each of `terms`, and `articles` the number in each language."""
    language = terms >> HASH_BITS
    own = np.log(articles.astype(np.float32)[language] + 1) - np.log(counts.astype(np.float32) + 0.5)
    share = _PRIOR_SHARE[language]
    return np.asarray((1 - share) * own + share * np.float32(PRIOR_STEP) * _prior()[terms], np.float32)
