"""The public face of a store. It only wires the parts together."""

from __future__ import annotations

import logging
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from issuetree.store.database import Database

if TYPE_CHECKING:
    from collections.abc import Callable
    from concurrent.futures import Executor
    from datetime import date

    from issuetree.article import Problem
    from issuetree.changes import Changes
    from issuetree.comments.attached import Comments
    from issuetree.engine.corrections import Corrections
    from issuetree.engine.ingest import Engine
    from issuetree.engine.report import AddReport
    from issuetree.feeds import Feeds
    from issuetree.levels import Level
    from issuetree.node import Node
    from issuetree.search.results import SearchResults
    from issuetree.text.lexicon import Lexicon
    from issuetree.view import Tree, View
    from issuetree.watchlists import Watchlists
    from issuetree.why import Explanation


def open(path: str | PathLike[str] = "news.db", *, create: bool = True) -> News:
    """Open a store, making it if need be."""
    return News(Database(Path(path), create=create))


class News:
    """A store of articles and their tree. One object may be shared between threads."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def add(
        self,
        articles: Any,
        *,
        method: str | None = None,
        settings: dict[str, Any] | None = None,
        lexicon: Lexicon | None = None,
        workers: Executor | None = None,
        on_problem: Callable[[Problem], None] | None = None,
        **reading: Any,
    ) -> AddReport:
        """Add articles from a path, a URL, dicts, or a pandas or Polars frame. Adding them again changes nothing.

        Args:
            method: "default", "word-clusters" or "single-pass". A store keeps the one that it starts with.
            settings: The method's settings, such as {"detail": 1.5}. Remembered.
            lexicon: Stop words, synonyms and whole words, for these and later articles. Remembered.
            workers: Where the work on each time slice runs. By default, a thread for each core.
            on_problem: Told of each bad row at once. Without it they are logged. The good rows go in either way.
            reading: The options of `issuetree.read`.
        """
        from issuetree.engine.report import AddReport
        from issuetree.sources import read

        report = AddReport()

        def note(problem: Problem) -> None:
            report.problems.append(problem)
            (on_problem or logging.getLogger("issuetree").warning)(problem)

        reading.setdefault("readers", workers)
        stream = read(articles, on_problem=note, **reading)
        self._engine.add(stream, report, note, method=method, settings=settings, lexicon=lexicon, workers=workers)
        return report

    @cached_property
    def _engine(self) -> Engine:
        from issuetree.engine.ingest import Engine

        return Engine(self.database)

    def view(self, at: date | str | None = None) -> View:
        """Today's tree; with `at`, restricted to the articles published by then."""
        from issuetree.view import View

        return View(self.database, at)

    def tree(self, top: int | None = None, *, at: date | str | None = None) -> Tree:
        """The issues, largest first, and the count of "others"."""
        return self.view(at).tree(top)

    def node(self, id: int | str, *, at: date | str | None = None) -> Node:
        """One node. The id of a merged node leads to the survivor."""
        return self.view(at).node(id)

    def hot(self, top: int = 10, *, level: Level = "issue", at: date | str | None = None) -> list[Node]:
        """The most reported nodes of the moment."""
        return self.view(at).hot(top, level=level)

    def search(self, text: str, **filters: Any) -> SearchResults:
        """The nodes and articles that mention `text`. See `View.search` for the filters."""
        return self.view().search(text, **filters)

    def why(self, article_id: str | int) -> Explanation:
        """The shared terms, scores and runner-up behind an article's place in the tree."""
        from issuetree.why import explain

        return explain(self.view(), article_id)

    def changes(self, cursor: str | None = None, limit: int = 500, *, labels: bool = False) -> Changes:
        """What has changed since `cursor`, which comes from an earlier call."""
        from issuetree.changes import changes

        return changes(self.view(), cursor, limit, labels=labels)

    def warm(self) -> None:
        """Load what the next `add` needs, so that it is as quick as later ones. Nothing is written."""
        from issuetree.article import Article
        from issuetree.engine.scratch import cluster

        cluster([Article(id, "Load the compiled code") for id in range(2)], batches=2)
        self._engine.warm()

    def export(self, output: Any, format: str | None = None, **options: Any) -> int:
        """Write the articles or nodes to a path or binary file, and return how many."""
        from issuetree.export import export

        return export(self.view(), output, format, **options)

    @cached_property
    def feeds(self) -> Feeds:
        from issuetree.feeds import Feeds

        return Feeds(self.database, self.add)

    @cached_property
    def comments(self) -> Comments:
        from issuetree.comments.attached import Comments

        return Comments(self.database)

    @cached_property
    def corrections(self) -> Corrections:
        from issuetree.engine.corrections import Corrections

        return Corrections(self.database)

    @cached_property
    def watchlists(self) -> Watchlists:
        from issuetree.watchlists import Watchlists

        return Watchlists(self.database)

    def remove(self, **which: Any) -> int:
        """Remove articles for good, by `ids`, `before` or `outlet`, and return how many."""
        from issuetree.engine.removal import remove

        return remove(self.database, **which)

    def check(self) -> list[str]:
        """What is wrong with the store; nothing if it is sound."""
        from issuetree.store.check import check

        return check(self.database)

    def backup(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Copy the store as it is now, even while others write to it."""
        from issuetree.store.backup import backup

        backup(self.database, Path(path), overwrite=overwrite)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
