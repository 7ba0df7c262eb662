"""Excel workbooks. Text is written as text, so it is never a formula, a link or a number."""

from collections.abc import Iterator
from datetime import date
from itertools import chain, islice
from typing import IO, Any

from xlsxwriter import Workbook

from issuetree.errors import LimitError
from issuetree.export.sheets import Sheet
from issuetree.sources.cleaning import as_text
from issuetree.sources.exported import DAY_COLUMN, LABEL_COLUMNS, continuation

ROWS_PER_SHEET = 1_048_575
_MOST_COLUMNS = 16_384
_CELL_UNITS = 32_767  # of UTF-16
_EXACT_INTEGERS = 10**15
_WIDTHS = {"title": 60, "headline": 60, "label": 30, "published": 25, "first": 25, "last": 25, DAY_COLUMN: 14}


def write(sheet: Sheet, file: IO[bytes]) -> int:
    columns = list(sheet.columns())
    known = set(columns)
    columns += dict.fromkeys(name for row in sheet.rows() for name, _ in _cells(row) if name not in known)
    if len(columns) > _MOST_COLUMNS:
        raise LimitError(f"{len(columns):,} columns don't fit in a workbook: export as jsonl or parquet")
    position = {name: index for index, name in enumerate(columns)}
    rows, count = sheet.rows(), 0
    with Workbook(file, {"constant_memory": True, "use_zip64": True, "default_date_format": "yyyy-mm-dd"}) as workbook:
        page = _add_page(workbook, sheet.name, columns)
        while True:
            number = 0
            for number, row in enumerate(islice(rows, ROWS_PER_SHEET), 1):
                for name, value in _cells(row):
                    _write_cell(page, number, position[name], value)
            page.autofilter(0, 0, number, len(columns) - 1)
            count += number
            if (first := next(rows, None)) is None:
                return count
            rows = chain([first], rows)
            page = _add_page(workbook, f"{sheet.name} {len(workbook.worksheets()) + 1}", columns)


def _add_page(workbook: Workbook, name: str, columns: list[str]) -> Any:
    page = workbook.add_worksheet(name)
    page.freeze_panes(1, 0)
    page.set_row(0, None, workbook.add_format({"bold": True}))
    for index, column in enumerate(columns):
        page.set_column(index, index, _WIDTHS.get("label" if column in LABEL_COLUMNS else column, 12))
        _write_cell(page, 0, index, column)
    return page


def _cells(row: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """The row's values, with a text too long for a cell continued in further columns."""
    for name, value in row.items():
        if value is None or value == "":
            continue
        if isinstance(value, date | float) or (isinstance(value, int) and abs(value) < _EXACT_INTEGERS):
            yield name, value
            continue
        text = as_text(value)
        size = _CELL_UNITS // 2
        if len(text) > size and len(text.encode("utf-16-le")) == 2 * len(text):
            size = _CELL_UNITS
        for part, start in enumerate(range(0, len(text), size), 1):
            yield name if part == 1 else continuation(name, part), text[start : start + size]


def _write_cell(page: Any, row: int, column: int, value: Any) -> None:
    if not isinstance(value, str):
        page.write(row, column, value)
    elif value.startswith("<r>") and value.endswith("</r>"):  # XlsxWriter would copy it into the sheet as XML
        page.write_rich_string(row, column, value[0], value[1], value[2:])
    else:
        page.write_string(row, column, value)
