"""Excel and OpenDocument workbooks."""

import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from issuetree.errors import InputError
from issuetree.sources.cleaning import json_value
from issuetree.sources.columns import CANDIDATES, find_column
from issuetree.sources.formats import grids
from issuetree.sources.formats.workbook_survey import may_have_merged_cells
from issuetree.sources.options import Options, Table
from issuetree.sources.streams import Stream


def tables(stream: Stream, options: Options) -> Iterator[Table]:
    """The sheet asked for; else every visible sheet with a familiar header; else the first with any rows."""
    with stream.on_disk() as path, path.open("rb") as file:
        try:
            merged = may_have_merged_cells(path, stream.name)
            with CalamineWorkbook.from_filelike(file) as workbook:
                names = _sheet_names(workbook, stream.name, options)
                sheets = {name: workbook.get_sheet_by_name(name, load_merged_cells=merged) for name in names}
        except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise InputError(f"{stream.name}: can't read the workbook ({error})") from error

    familiar: list[Table] = []
    others: list[Table] = []
    for title, sheet in sheets.items():
        table = grids.table_of(
            stream.name if len(sheets) == 1 else f"{stream.name}[{title}]", _grid(sheet, merged), options
        )
        if first := next(table.rows, None):
            wanted = CANDIDATES["title"] + CANDIDATES["body"] if options.of_articles else options.known
            table = Table.counted(table.name, chain([first], table.rows), sheet.total_height, table.has_header)
            (familiar if find_column(first[1], wanted) else others).append(table)
    for table in others if familiar else others[1:]:
        options.report(table.name, None, "skipped; read this sheet with --table", rejected=False)
    yield from familiar or others[:1]


def _sheet_names(workbook: CalamineWorkbook, name: str, options: Options) -> list[str]:
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if not options.table:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if found := find_column(workbook.sheet_names, [options.table]):
        return [found]
    raise InputError(f"{name}: no sheet {options.table!r}; there are {', '.join(workbook.sheet_names)}")


def _grid(sheet: CalamineSheet, merged: bool) -> grids.Grid:
    """A cell merged downwards, such as a date beside the day's articles, holds for each of its rows."""
    if sheet.start is None:
        return
    last_rows = dict(sheet.merged_cell_ranges if merged else ())
    held: dict[int, tuple[Any, int]] = {}
    for row, cells in enumerate(sheet.iter_rows()):
        values = [cell if type(cell) is str else json_value(cell) for cell in cells]
        for index, value in enumerate(values if last_rows and any(values) else ()):
            if end := last_rows.get((row, index + sheet.start[1])):
                held[index] = value, end[0]
            elif index in held and row <= held[index][1]:
                values[index] = held[index][0]
        yield row + 1, values
