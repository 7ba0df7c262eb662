"""The clustering methods. They share the steps in `cluster`, and differ in vectors, thresholds and level order."""

import importlib
import inspect
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any, Protocol

from issuetree.errors import InputError

if TYPE_CHECKING:
    from issuetree.article import Article
    from issuetree.cluster.scoring import Rule
    from issuetree.engine.analysis import WordFinder
    from issuetree.engine.batch import Batch

METHODS = {
    "default": "default.Default",
    "word-clusters": "word_clusters.WordClusters",
    "single-pass": "single_pass.SinglePass",
}


class Method(Protocol):
    """Built from the store's settings as keyword arguments. It is dropped, with its caches, if a transaction fails."""

    @property
    def find_words(self) -> "WordFinder | None":
        """Fills `Analysis.words`, if the method wants real words. It must survive pickling."""

    def place(self, batch: "Batch") -> None:
        """Give each of `batch.articles` a row, a norm and an event, and `batch.store` them."""

    def rule(self, level: int) -> "Rule":
        """When groups join at this level."""

    def name_terms(self, connection: Connection, article: "Article", weights: dict[int, float]) -> dict[str, float]:
        """Words of the article for some terms, with the terms' weights. Take the terms named out of `weights`."""


def build(name: str, settings: dict[str, Any]) -> Method:
    if name not in METHODS:
        raise InputError(f"unknown method {name!r}: use {', '.join(METHODS)}")
    module, _, class_name = METHODS[name].partition(".")
    factory = getattr(importlib.import_module(f"{__name__}.{module}"), class_name)
    if unknown := settings.keys() - inspect.signature(factory).parameters.keys():
        raise InputError(f"the {name} method has no setting {', '.join(sorted(unknown))}")
    method: Method = factory(**settings)
    return method
