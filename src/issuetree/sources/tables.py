"""The rows of any table, for data other than articles."""

from collections.abc import Callable, Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from issuetree.article import Problem
from issuetree.sources.columns import find_column, fold
from issuetree.sources.opening import each_table
from issuetree.sources.options import Options
from issuetree.sources.streams import stream_of

__all__ = ["find_column", "read_text", "rows"]


def rows(
    source: Any, *, known: Iterable[str] = (), on_problem: Callable[[Problem], None] | None = None, **options: Any
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each row's number and its cells by column name.

    A header is recognised by the `known` names. Without one the columns are "1", "2" and so on. A text file is a
    table of one column, unless its first line is a header or every line has a tab. The options are `format`,
    `encoding`, `table`, `query` and `name`, as for `read`.
    """
    settings = Options(frozenset(map(fold, known)), on_problem=on_problem, of_articles=False, **options)
    return each_table(source, settings, lambda table: table.rows)


def read_text(path: str | PathLike[str], encoding: str | None = None) -> str:
    """The text of a file in any of the usual encodings."""
    with Path(path).open("rb") as file, stream_of(file, str(path), encoding=encoding) as stream:
        return stream.text()
