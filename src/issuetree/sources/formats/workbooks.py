"""Excel and OpenDocument workbooks."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from issuetree.errors import InputError, LimitError
from issuetree.sources import limits
from issuetree.sources.cleaning import json_value
from issuetree.sources.columns import CANDIDATES, find_column
from issuetree.sources.formats import grids
from issuetree.sources.options import Options, Table
from issuetree.sources.streams import Stream

_FAR_CELL = re.compile(rb' r="([A-Z]{2,3})\d')
_ROW = re.compile(rb' r="[A-Z]{1,3}(\d{5,10})"')


def tables(stream: Stream, options: Options) -> Iterator[Table]:
    """The sheet asked for; else every visible sheet with a familiar header; else the first with any rows."""
    with stream.on_disk() as path, path.open("rb") as file:
        try:
            merged = _surveyed(path, stream.name)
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


def _surveyed(path: Path, name: str) -> bool:
    """Check the limits, and say whether there may be merged cells, which take a second parse.

    A sheet is loaded as a full rectangle, so two cells far apart could take all the memory.
    """
    if path.stat().st_size > limits.WORKBOOK_BYTES:
        raise LimitError(f"{name}: over {limits.in_megabytes(limits.WORKBOOK_BYTES)}, the limit for a workbook")
    if not zipfile.is_zipfile(path):
        return True
    merged = False
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > limits.WORKBOOK_BYTES or limits.expands_too_much(path.stat().st_size, unpacked):
            raise LimitError(f"{name}: unpacks to {limits.in_megabytes(unpacked)}, past the limit for its size")
        for member in archive.namelist():
            if "worksheets/" not in member:
                continue
            height, width, tail = 10_000, 26, b""
            with archive.open(member) as sheet:
                while block := sheet.read(1 << 22):
                    block = tail + block
                    height = max([height, *map(int, set(_ROW.findall(block)))])
                    width = max([width, *map(_column_number, set(_FAR_CELL.findall(block)))])
                    merged = merged or b"mergeCell" in block
                    tail = block[-32:]
            if height * width > limits.WORKBOOK_CELLS:
                raise LimitError(f"{name}: a sheet spans over {limits.WORKBOOK_CELLS:,} cells")
    return merged


def _column_number(letters: bytes) -> int:
    return sum(26**place * (letter - ord("@")) for place, letter in enumerate(reversed(letters)))
