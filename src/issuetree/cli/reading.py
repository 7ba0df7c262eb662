"""The options and messages of every command that reads articles."""

import functools
import inspect
import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from issuetree.cli.common import SOME_INPUT_REJECTED, warn

if TYPE_CHECKING:
    from issuetree.article import Article, Problem
    from issuetree.sources import Mapping

_NEXT_PAIR = re.compile(r",\s*(?=\w+=)")


class Reader:
    """Reads sources as the command line says, and tells the user how it went."""

    def __init__(self, **options: Any) -> None:
        self.options = options
        self.rejected = 0
        self._last_columns: dict[str, str] | None = None

    def read(self, source: Any, on_progress: Callable[[float], None] | None = None) -> Iterator["Article"]:
        from issuetree.sources import read

        source = source if str(source) != "-" else "-"
        return read(source, **self.options, on_problem=self.report, on_mapping=self.announce, on_progress=on_progress)

    def report(self, problem: "Problem") -> None:
        self.rejected += problem.rejected
        warn(str(problem))

    def announce(self, mapping: "Mapping") -> None:
        if mapping.columns != self._last_columns:
            warn(str(mapping))
        self._last_columns = mapping.columns

    def finish(self) -> None:
        """Exit with a status that tells, if any input was left out."""
        if self.rejected:
            warn(f"{self.rejected:,} {'row was' if self.rejected == 1 else 'rows were'} left out.")
            raise typer.Exit(SOME_INPUT_REJECTED)


def _text_option(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help)


def _reader(
    column_map: Annotated[
        list[str] | None,
        _text_option(
            "--map",
            "FIELD=COLUMN",
            "The column, by name or number, for id, title, body, published, source, url or keywords. Repeatable.",
        ),
    ] = None,
    tz: Annotated[
        str | None,
        _text_option(
            "--tz",
            "ZONE",
            "The zone of times that name none, as Asia/Seoul or +09:00. "
            "By default +09:00 for Korean articles, +08:00 for Chinese, else UTC.",
        ),
    ] = None,
    date_order: Annotated[
        str | None, _text_option("--date-order", "dmy|mdy|ymd", "How to read dates such as 03/02/2026.")
    ] = None,
    input_format: Annotated[
        str | None,
        _text_option(
            "--input-format",
            "FORMAT",
            "csv, tsv, xlsx, xls, ods, json, jsonl, parquet, sqlite, feed, html, text or zip. Usually recognised.",
        ),
    ] = None,
    encoding: Annotated[
        str | None, _text_option("--encoding", "NAME", "Such as cp949, gbk or big5. Usually recognised.")
    ] = None,
    table: Annotated[
        str | None, _text_option("--table", "NAME", "A database's table, a workbook's sheet, or a JSON list's key.")
    ] = None,
    query: Annotated[str | None, _text_option("--query", "SQL", "A SELECT to run on an SQLite database.")] = None,
) -> Reader:
    columns = {}
    for pair in (pair for given in column_map or () for pair in _NEXT_PAIR.split(given)):
        field, equals, column = pair.partition("=")
        if not equals:
            raise typer.BadParameter(f"{pair!r} is not FIELD=COLUMN", param_hint="--map")
        columns[field.strip()] = column.strip()
    return Reader(
        map=columns, tz=tz, date_order=date_order, format=input_format, encoding=encoding, table=table, query=query
    )


def reads_articles(command: Callable[..., None]) -> Callable[..., None]:
    """Turn a command's `reader: Reader` parameter into the reading options."""
    shared = inspect.signature(_reader).parameters
    own = inspect.signature(command, eval_str=True).parameters

    @functools.wraps(command)
    def with_reader(**arguments: Any) -> None:
        command(reader=_reader(**{name: arguments.pop(name) for name in shared}), **arguments)

    parameters = [each for each in (*own.values(), *shared.values()) if each.name != "reader"]
    keywords = [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in parameters]
    with_reader.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    with_reader.__annotations__ = {each.name: each.annotation for each in parameters}
    return with_reader
