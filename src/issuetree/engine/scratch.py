"""Cluster articles without keeping a store."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self
from weakref import finalize

import numpy as np

from issuetree.article import Article
from issuetree.cluster.groups import Indices
from issuetree.engine.ingest import Engine
from issuetree.engine.report import AddReport
from issuetree.store import tree
from issuetree.store.database import Database
from issuetree.text.lexicon import Lexicon


class ScratchTree:
    """A tree in a temporary file, which goes when this object does. Articles are known by their position."""

    def __init__(self, method: str | None, settings: dict[str, Any] | None, lexicon: Lexicon | None = None) -> None:
        self._start({"method": method, "settings": settings, "lexicon": lexicon}, AddReport(), b"")

    def _start(self, choices: dict[str, Any], report: AddReport, content: bytes) -> None:
        folder = TemporaryDirectory(prefix="issuetree-")
        path = Path(folder.name, "news.db")
        path.write_bytes(content)
        self.database = Database(path)
        self.close = finalize(self, _discard, self.database, folder)
        self._engine, self._choices, self._report = Engine(self.database), choices, report

    def add(self, articles: Iterable[Article]) -> None:
        numbered = (replace(each, id=at, fallback_id=None) for at, each in enumerate(articles, self._report.added))
        self._engine.add(numbered, self._report, self._report.problems.append, **self._choices)

    def paths(self) -> Indices:
        """A row for each article: its issue, story and event."""
        with self.database.reading() as connection:
            return tree.paths(connection)

    def __getstate__(self) -> tuple[dict[str, Any], AddReport, bytes]:
        with self.database.reading() as connection:
            return self._choices, self._report, connection.serialize()

    def __setstate__(self, state: tuple[dict[str, Any], AddReport, bytes]) -> None:
        self._start(*state)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def cluster(
    articles: Sequence[Article], method: str | None = None, settings: dict[str, Any] | None = None, batches: int = 1
) -> Indices:
    """Each article's issue, story and event, after adding them in so many parts."""
    with ScratchTree(method, settings) as scratch:
        size = max(1, int(np.ceil(len(articles) / batches)))
        for start in range(0, len(articles), size):
            scratch.add(articles[start : start + size])
        return scratch.paths()


def _discard(database: Database, folder: TemporaryDirectory[str]) -> None:
    database.close()
    folder.cleanup()
