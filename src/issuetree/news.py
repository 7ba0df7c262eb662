"""The public face of a store. It only wires the parts together."""

from __future__ import annotations

from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from issuetree.store.database import Database

if TYPE_CHECKING:
    from datetime import date

    from issuetree.comments.attached import Comments
    from issuetree.feeds import Feeds
    from issuetree.levels import Level
    from issuetree.node import Node
    from issuetree.view import SearchResults, Tree, View


def open(path: str | PathLike[str] = "news.db", *, create: bool = True) -> News:
    """Open a store, making it if need be."""
    return News(Database(Path(path), create=create))


class News:
    """A store of articles and their tree. One object may be shared between threads."""

    def __init__(self, database: Database) -> None:
        self.database = database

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

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
