"""Files, folders, feeds, frames and dicts, as articles."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import tzinfo
from functools import partial
from typing import TYPE_CHECKING, Any

from issuetree.article import Article, Problem
from issuetree.errors import InputError
from issuetree.sources.articles import Reading, TableReader
from issuetree.sources.columns import CANDIDATES, KNOWN, Mapping, fold
from issuetree.sources.dates import ORDERS, zone_named
from issuetree.sources.opening import each_table
from issuetree.sources.options import Options, Table

if TYPE_CHECKING:
    from concurrent.futures import Executor

__all__ = ["Mapping", "read"]

_PROGRESS_EVERY = 256


def read(
    source: Any,
    *,
    map: dict[str, str] | None = None,
    tz: str | tzinfo | None = None,
    date_order: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    table: str | None = None,
    query: str | None = None,
    name: str | None = None,
    public_only: bool = False,
    readers: "Executor | None" = None,
    on_problem: Callable[[Problem], None] | None = None,
    on_mapping: Callable[[Mapping], None] | None = None,
    on_progress: Callable[[float], None] | None = None,
) -> Iterator[Article]:
    """Stream the articles of a source.

    Args:
        source: A path, folder, URL, "-" for stdin, open file, pandas or Polars frame, or an iterable of dicts,
            Articles or texts.
        map: The column for a field, where its name is unusual, as in {"title": "hl"}. "" leaves a field empty.
        tz: The zone of times that name none. By default Korean articles get +09:00, Chinese +08:00 and others UTC.
        date_order: "dmy", "mdy" or "ymd", for dates such as 03/02/2026.
        format: The format, if the content doesn't show it.
        encoding: The encoding, if the content doesn't show it.
        table: The table of a database, the sheet of a workbook, or the key of the list in a JSON file.
        query: A SELECT statement, for a database.
        name: What to call an open file or an iterable in messages.
        public_only: Refuse a URL that leads to a private address.
        readers: Workers that read a folder's next files meanwhile. It takes effect only with `on_problem`.
        on_problem: Told of each bad row, which is then skipped. Without it a bad row raises InputError.
        on_mapping: Told which columns are used.
        on_progress: Told what fraction of the source has been read, where that is known.

    >>> [article.title for article in read([{"제목": "금리 인상", "일자": "20260302"}])]
    ['금리 인상']
    """
    chosen = {_field_named(field): str(column) for field, column in (map or {}).items()}
    if date_order and date_order.lower() not in ORDERS:
        raise InputError(f"unknown date order {date_order!r}: use {', '.join(ORDERS)}")
    reading = Reading(
        chosen, zone_named(tz) if tz else None, (date_order.lower(),) if date_order else ORDERS, on_mapping
    )
    known = KNOWN | {fold(column) for column in chosen.values() if column and not column.isdecimal()}
    options = Options(known, format, encoding, table, query, name, public_only, on_problem)
    if readers and on_problem:
        from issuetree.sources.ahead import ReadAhead

        as_here = partial(read, map=map, tz=tz, date_order=date_order, format=format, encoding=encoding)
        ahead = ReadAhead(readers, partial(as_here, table=table, query=query), on_problem, on_mapping, on_progress)
        options = replace(options, read_ahead=ahead)

    def articles(table: Table) -> Iterator[Article]:
        for count, article in enumerate(TableReader(table, reading, options)):
            if on_progress and not count % _PROGRESS_EVERY and table.fraction_read:
                on_progress(table.fraction_read())
            yield article

    return each_table(source, options, articles)


def _field_named(name: str) -> str:
    for field, usual in CANDIDATES.items():
        if fold(name) in (field, *usual):
            return field
    raise InputError(f"--map takes FIELD=COLUMN, and {name!r} is not one of the fields {', '.join(CANDIDATES)}")
