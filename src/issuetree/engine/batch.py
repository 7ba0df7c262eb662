"""What a method is handed: the new articles of one commit."""

import threading
from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np

from issuetree.cluster.groups import Groups
from issuetree.engine.analysis import Analysis
from issuetree.engine.edit import TreeEdit
from issuetree.engine.open_nodes import OpenNodes
from issuetree.levels import EVENT
from issuetree.store import articles, tree
from issuetree.store.articles import Arrival


@dataclass(frozen=True)
class Batch:
    # In time order. One with a `parent` is an update of an article that a user has placed, and must stay there.
    articles: Groups
    slices: list[Analysis]  # of the same articles, in the same order
    edit: TreeEdit
    open_nodes: OpenNodes
    workers: Executor
    arrivals: list[Arrival]  # in key order
    storing: threading.Event  # what follows keeps one core busy, so the next batch may be read

    def store(self) -> None:
        """Write the articles, once each has its event as `parent`."""
        self.storing.set()
        by_key = self.articles.take(np.argsort(self.articles["id"]))
        events = by_key["parent"].tolist()
        articles.write(self.edit.connection, self.arrivals, events, self.edit.revision)
        tree.write_vectors(self.edit.connection, by_key)
        self.edit.touch(EVENT, events)
