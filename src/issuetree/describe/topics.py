"""Flat topics: spherical k-means on TF-IDF of nouns, labelled from the centres."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, Literal

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from issuetree.article import Article
from issuetree.cluster.kmeans import spherical_kmeans
from issuetree.describe.centre_labels import label_centres
from issuetree.errors import InputError
from issuetree.sources import read
from issuetree.text.clean import clean_title
from issuetree.text.lexicon import Lexicon
from issuetree.text.word import NOMINAL
from issuetree.text.words import words_of
from issuetree.words.corpus import cleaned

_WORDS_IN_LABEL = 3
_LONGEST_OPENING = 100  # stands in for a missing title

Mapper = Callable[[Callable[[Article], Any], Iterable[Article]], Iterable[Any]]


@dataclass(frozen=True)
class Topic:
    number: int  # from 1, largest first
    label: str
    keywords: list[str]
    headline: str  # of the article nearest the centre
    size: int
    ids: list[str | int]  # nearest the centre first


def topics(
    source: Any,
    k: int,
    *,
    top: int = 10,
    scoring: Literal["default", "published"] = "default",
    lexicon: Lexicon | None = None,
    seed: int = 0,
    mapper: Mapper = map,
    **reading: Any,
) -> list[Topic]:
    """Group articles into `k` topics. An article without a single noun is in none.

    `source` and `reading` are as for `issuetree.read`, and `top` and `scoring` as for `issuetree.label_centres`.
    Most of the time goes on finding each article's nouns, which a process pool's `map` can do as `mapper`.

    >>> [topic.size for topic in topics(["A storm hit the coast", "Coast braces for storm", "The bank cut rates"], 2)]
    [2, 1]
    """
    ids: list[str | int] = []
    titles = []

    def noted(article: Article) -> Article:
        ids.append(article.id)
        titles.append(article.title or article.body[:_LONGEST_OPENING])
        return article

    matrix, vocabulary = tfidf(map(noted, read(source, **reading)), lexicon, mapper)
    filled = np.count_nonzero(np.diff(matrix.indptr))
    if not 1 <= k <= filled:
        raise InputError(f"can't make {k:,} topics of {filled:,} articles with text")
    found = spherical_kmeans(matrix, k, seed=seed)
    labels = label_centres(found.centres, vocabulary, found.labels, top=max(top, _WORDS_IN_LABEL), scoring=scoring)

    members = sorted((np.flatnonzero(found.labels == cluster) for cluster in range(k)), key=lambda rows: -len(rows))
    described = []
    for number, rows in enumerate(members, 1):
        cluster = found.labels[rows[0]]
        nearness = matrix[rows] @ found.centres[[cluster]].toarray().ravel()
        nearest = rows[np.argsort(-nearness, kind="stable")]
        words = [word for word, _ in labels[cluster]]
        label, headline = ", ".join(words[:_WORDS_IN_LABEL]), " ".join(clean_title(titles[nearest[0]]).split())
        described.append(Topic(number, label, words[:top], headline, len(rows), [ids[row] for row in nearest]))
    return described


def tfidf(
    articles: Iterable[Article], lexicon: Lexicon | None = None, mapper: Mapper = map
) -> tuple[sparse.csr_array, list[str]]:
    """A unit row of nouns and whole names for each article, and each column's word as it is most often written."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    starts, forms, counts = [0], array("i"), array("f")
    for nouns, times in mapper(partial(_nouns, lexicon), articles):
        forms.extend(map(numbers.__getitem__, nouns))
        counts.extend(times)
        starts.append(len(forms))
    if not numbers:
        return sparse.csr_array((len(starts) - 1, 0), dtype=np.float32), []

    spellings = list(numbers)
    shown: dict[str, tuple[int, str]] = {}
    column_of = np.zeros(len(spellings), np.int32)
    for form in np.argsort(-np.bincount(forms, counts), kind="stable").tolist():
        text, _, key = spellings[form].partition("\0")
        column_of[form] = shown.setdefault(key, (len(shown), text))[0]
    matrix = sparse.csr_matrix((np.asarray(counts), column_of[forms], starts), (len(starts) - 1, len(shown)))
    matrix.sum_duplicates()
    weighting = TfidfTransformer(sublinear_tf=True).fit(matrix)
    return sparse.csr_array(weighting.transform(matrix, copy=False)), [text for _, text in shown.values()]


def _nouns(lexicon: Lexicon | None, article: Article) -> tuple[list[str], "array[float]"]:
    """Each noun's spelling and key, parted by a NUL, and their counts."""
    text, language = cleaned(article)
    (words,) = words_of([text], language, lexicon)
    counted = Counter([word[:2] for word in words if word.kind in NOMINAL and len(word.text) > 1])
    return list(map("\0".join, counted)), array("f", counted.values())
