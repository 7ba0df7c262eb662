"""From a table to its articles."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, tzinfo
from itertools import chain, islice
from typing import Any

from issuetree.article import Article
from issuetree.errors import InputError
from issuetree.sources import limits
from issuetree.sources.columns import Mapping, by_content, find_column, fold
from issuetree.sources.dates import AmbiguousDateError, readings
from issuetree.sources.identity import DerivedIds, with_lasting_ids
from issuetree.sources.layout import Layout, checked, dated
from issuetree.sources.options import Options, Table

_SAMPLE_ROWS = 50
_REMEMBERED_LAYOUTS = 1_000
_NOT_THE_ARTICLES_OWN = (
    "crawl",
    "scrape",
    "collect",
    "fetch",
    "image",
    "img",
    "thumb",
    "photo",
    "수집",
    "采集",
    "抓取",
)


@dataclass(frozen=True, slots=True)
class Reading:
    """How to make articles of rows."""

    map: dict[str, str]
    zone: tzinfo | None
    orders: tuple[str, ...]
    on_mapping: Callable[[Mapping], None] | None = None


class TableReader:
    """Reads one table. It settles the columns on the first rows, and the order of dates when it must."""

    def __init__(self, table: Table, reading: Reading, options: Options) -> None:
        self._table, self._reading, self._options = table, reading, options
        self._orders = reading.orders
        self._ahead = deque(islice(table.rows, _SAMPLE_ROWS))
        self._layouts: dict[tuple[str, ...], Layout] = {}
        self._chosen: dict[str, str] = {}
        self._row_number = 0
        self._looked_ahead = False

    def __iter__(self) -> Iterator[Article]:
        if not self._ahead and not self._table.syndicated:
            self._options.report(self._table.name, None, "holds no articles", rejected=False)
        sample = [row for _, row in self._ahead if type(row) is dict]
        if sample and not self._table.is_document:
            self._choose_columns(sample)
        return iter(with_lasting_ids(list(self._articles()))) if self._table.syndicated else self._articles()

    def _articles(self) -> Iterator[Article]:
        ahead, rows, derived_ids = self._ahead, self._table.rows, DerivedIds()
        while numbered := (ahead.popleft() if ahead else next(rows, None)):
            self._row_number, row = numbered
            try:
                if type(row) is Article:
                    article = checked(row, self._read_date)
                else:
                    article = self._layout(row).article(row, self._read_date)
            except AmbiguousDateError as error:
                ahead.appendleft(numbered)
                self._settle_date_order(error)
                continue
            except InputError as error:
                self._options.report(self._table.name, self._row_number, str(error))
                continue
            if article.id == "" and not self._table.syndicated:
                article.id = derived_ids.of(article)
            article.origin = self._table.name, self._row_number
            yield article

    def _layout(self, row: dict[str, Any]) -> Layout:
        names = tuple(row)
        if names not in self._layouts:
            if len(self._layouts) == _REMEMBERED_LAYOUTS:
                self._layouts.clear()
            self._layouts[names] = Layout(names, self._chosen)
        return self._layouts[names]

    def _choose_columns(self, sample: list[dict[str, Any]]) -> None:
        names = list(dict.fromkeys(chain.from_iterable(sample)))
        chosen = {field: column and self._named(column, names) for field, column in self._reading.map.items()}
        usual = Layout(names, chosen).columns
        if not self._table.has_header:
            found = by_content(sample, chosen.values(), named=False)
            chosen = {field: columns[0] for field, columns in found.items() if columns} | chosen
        elif missing := {"published", "url"} - usual.keys() - chosen.keys():
            unlikely = [name for name in names if any(word in fold(name) for word in _NOT_THE_ARTICLES_OWN)]
            found = by_content(sample, [*usual.values(), *unlikely], named=True)
            chosen |= {field: found[field][0] for field in missing if len(found[field]) == 1}

        columns = Layout(names, chosen).columns
        if not {"title", "body", "keywords"} & columns.keys():
            raise InputError(
                f"{self._table.name}: no title or body among the columns {_listed(names)}. "
                "Name them, as in --map title=COLUMN --map body=COLUMN."
            )
        self._chosen = chosen
        if self._reading.on_mapping:
            self._reading.on_mapping(Mapping(self._table.name, columns, self._table.encoding))

    def _named(self, column: str, names: list[str]) -> str:
        """The column that the user means, by its name or its number."""
        if found := find_column(names, [column]):
            return found
        if column.isdecimal() and 1 <= int(column) <= len(names):
            return names[int(column) - 1]
        raise InputError(f"{self._table.name}: --map names the column {column!r}, but there are only {_listed(names)}")

    def _read_date(self, text: str, title: str, body: str) -> datetime | None:
        if len(self._orders) > 1 and not text[:4].isdigit():
            self._narrow_orders(text)
        try:
            return dated(text, title, body, self._reading.zone, self._orders)
        except InputError as error:
            if not self._table.syndicated or (isinstance(error, AmbiguousDateError) and not self._looked_ahead):
                raise
            self._options.report(self._table.name, self._row_number, f"{error}; kept without one", rejected=False)
            return None

    def _narrow_orders(self, text: str) -> None:
        possible = readings(text)
        self._orders = tuple(order for order in self._orders if order in possible) or self._orders

    def _settle_date_order(self, ambiguity: AmbiguousDateError) -> None:
        """Look ahead for dates that rule out all orders but one."""
        self._looked_ahead = True
        first = self._ahead[0][1]
        for row in islice(self._rows_ahead(), limits.ROWS_TO_SETTLE_DATE_ORDER):
            with suppress(InputError):  # reported when the row's turn comes
                self._narrow_orders(self._layout(row).date_text(row) if type(row) is dict else "")
            if len(self._orders) == 1:
                return
        if not self._table.syndicated:
            column = self._layout(first).columns["published"] if type(first) is dict else "published"
            raise InputError(
                f"{self._table.name}:{self._row_number}: in the column {column!r}, {ambiguity}, and no row settles "
                f"the order. Say which with --date-order {' or '.join(self._orders)}."
            )

    def _rows_ahead(self) -> Iterator[Any]:
        yield from [row for _, row in self._ahead]
        for numbered in self._table.rows:
            self._ahead.append(numbered)
            yield numbered[1]


def _listed(names: list[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:30]) + (" and more" if len(names) > 30 else "")
