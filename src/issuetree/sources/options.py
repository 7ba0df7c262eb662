"""What a caller can tell the readers, and how they answer."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from issuetree.article import Problem
from issuetree.errors import InputError

Rows = Iterator[tuple[int, Any]]


@dataclass(frozen=True, slots=True)
class Options:
    """How to get rows out of a source."""

    known: frozenset[str] = frozenset()  # folded column names, by which a header is recognised
    format: str | None = None
    encoding: str | None = None
    table: str | None = None
    query: str | None = None
    name: str | None = None
    public_only: bool = False
    on_problem: Callable[[Problem], None] | None = None
    of_articles: bool = True  # a text file is then one row, not a row a line
    read_ahead: Callable[[list[str]], Iterator[Iterator[Any] | None]] | None = None  # see ahead.py

    def report(self, file: str, row: int | None, cause: str, *, rejected: bool = True) -> None:
        problem = Problem(file, row, cause, rejected)
        if self.on_problem:
            self.on_problem(problem)
        elif rejected:
            raise InputError(str(problem))


@dataclass(slots=True)
class Table:
    """Numbered rows, each a dict of JSON values."""

    name: str
    rows: Rows
    has_header: bool = True  # without one, the columns are named "1", "2" and so on
    syndicated: bool = False  # a feed or a page: its publisher, not the user, is who could correct it
    is_document: bool = False  # its columns are the format's, not the user's
    fraction_read: Callable[[], float] | None = None
    encoding: str = "utf-8"

    @classmethod
    def counted(cls, name: str, rows: Rows, total: int, has_header: bool = True) -> "Table":
        """A table whose progress is measured by its row numbers."""
        reached = 0

        def watched() -> Rows:
            nonlocal reached
            for numbered in rows:
                reached = numbered[0]
                yield numbered

        return cls(name, watched(), has_header, fraction_read=lambda: min(1.0, reached / max(total, 1)))
