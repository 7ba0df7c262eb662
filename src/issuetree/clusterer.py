"""The tree as a scikit-learn clusterer."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_is_fitted

from issuetree.article import Article
from issuetree.engine.scratch import ScratchTree
from issuetree.errors import InputError
from issuetree.levels import LEVELS, Level
from issuetree.sources import read
from issuetree.sources.cleaning import well_formed
from issuetree.text.lexicon import Lexicon


class IssueClusterer(ClusterMixin, BaseEstimator):
    """Group texts, dicts or the rows of a frame, with no store to look after.

    Args:
        level: The level that `labels_` tells: "issue", "story" or "event".
        method, settings, lexicon: As for `News.add`.

    Attributes:
        labels_: A label for each text of the latest call, counted from 0. A label keeps its meaning between calls.
        tree_: The issue, story and event of every text seen so far, as they are now.

    >>> IssueClusterer().fit_predict(["Storm floods the harbour", "Bank cuts rates", "Harbour floods in storm"])
    array([0, 1, 0])
    """

    tree_: NDArray[np.int64]

    def __init__(
        self,
        level: Level = "issue",
        *,
        method: str = "default",
        settings: dict[str, Any] | None = None,
        lexicon: Lexicon | None = None,
    ) -> None:
        self.level = level
        self.method = method
        self.settings = settings
        self.lexicon = lexicon

    def fit(self, X: Any, y: object = None) -> Self:
        if hasattr(self, "tree_"):
            del self.tree_
        return self.partial_fit(X)

    def partial_fit(self, X: Any, y: object = None) -> Self:
        if self.level not in LEVELS:
            raise InputError(f"unknown level {self.level!r}: use {', '.join(LEVELS)}")
        articles = _articles(X)
        if not hasattr(self, "tree_"):
            self._scratch = ScratchTree(self.method, self.settings, self.lexicon)
            self._labels: dict[int, int] = {}
        self._scratch.add(articles)
        self.tree_ = self._scratch.paths()
        nodes = self.tree_[len(self.tree_) - len(articles) :, LEVELS.index(self.level)].tolist()
        self.labels_ = np.array([self._labels.setdefault(node, len(self._labels)) for node in nodes], np.int64)
        return self

    def predict(self, X: Any) -> NDArray[np.int64]:
        """The labels that `partial_fit` would give, or -1 for a new subject, without changing anything."""
        check_is_fitted(self)
        labels: NDArray[np.int64] = deepcopy(self).partial_fit(X).labels_
        return np.where(labels < len(self._labels), labels, -1)


def _articles(X: Any) -> list[Article]:
    if isinstance(X, str) or not isinstance(X, Iterable):
        raise InputError("expected a list of texts or dicts, or a frame")
    rows: Any = X if hasattr(X, "columns") else list(X)
    if isinstance(rows, list) and all(isinstance(text, str) for text in rows):
        return [Article(at, body=well_formed(str(text))) for at, text in enumerate(rows)]
    articles = list(read(rows))
    if len(articles) != len(rows):
        raise InputError(f"{len(rows) - len(articles)} of the {len(rows)} rows are empty, and can't be labelled")
    return articles
