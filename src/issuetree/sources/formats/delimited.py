"""CSV and its relatives."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from issuetree.errors import InputError
from issuetree.sources import exported, limits
from issuetree.sources.formats import grids, named_format
from issuetree.sources.options import Options, Table
from issuetree.sources.streams import UNDECODABLE, Stream

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\r\n]', re.I)
_NO_SEPARATOR = "\x1f"
_MOST_LINES_REREAD = 500_000
_FENCE = re.compile(r"```\w*\s*")


def tables(stream: Stream, options: Options) -> Iterator[Table]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_BYTES))
    stated = _SEPARATOR_LINE.match(stream.opening)
    grid = _grid(stream, stated[1] if stated else _separator(stream, options), options)
    table = grids.table_of(stream.name, islice(grid, 1 if stated else 0, None), options)
    if "copy_of" in stream.opening[:2000]:
        table.rows = (
            (number, {exported.rearmed(name): exported.rearmed(cell) for name, cell in row.items()})
            for number, row in table.rows
        )
    table.encoding = stream.encoding
    yield table


def _separator(stream: Stream, options: Options) -> str:
    """The one that gives a familiar header, or else rows of one width."""

    def merit(separator: str) -> tuple[int, float]:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            reader = csv.reader(io.StringIO(stream.opening, newline=""), delimiter=separator, skipinitialspace=True)
            rows.extend(islice(filter(None, reader), grids.SAMPLE_ROWS))
        if not rows:
            return 0, 0
        width, count = max(Counter(map(len, rows)).items(), key=lambda item: (item[1], item[0]))
        known, header = max(((grids.known_names(row, options), row) for row in rows[:15]), key=lambda pair: pair[0])
        if separator == _NO_SEPARATOR:
            return known, 0.5
        if known == 1 and len(header) < max(width, 2):
            known = 0
        return known, count / len(rows) if width > 1 else 0

    if options.format == "tsv":
        return "\t"
    best = max(("\t", ",", ";", "|", _NO_SEPARATOR), key=merit)
    is_tsv = named_format(stream.name) == "tsv"
    return _NO_SEPARATOR if is_tsv and best == "," and merit(best)[0] < 2 and not options.of_articles else best


def _grid(stream: Stream, separator: str, options: Options) -> grids.Grid:
    """Parse strictly, so that a stray quote costs its own line and doesn't swallow the rows after it."""
    source = stream.lines(options)
    again: deque[str] = deque()
    taken: list[str] = []

    def lines() -> Iterator[str]:
        size = 0
        while line := (again.popleft() if again else next(source, "")):
            size = size + len(line) if taken else len(line)
            taken.append(line)
            if size > limits.ROW_BYTES:
                raise csv.Error
            yield line

    number, width, reread = 1, 0, 0
    while True:
        try:
            for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True):
                if UNDECODABLE in "".join(taken):
                    options.report(stream.name, number, stream.undecodable)
                elif len(cells) != 1 or not _FENCE.fullmatch(cells[0]):
                    width = len(cells) if len(cells) > 1 else width
                    yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            line = taken[0]
            reread += len(taken)
            again.extendleft(reversed(taken[1:]))
            taken.clear()
        if reread > _MOST_LINES_REREAD + 20 * number:
            raise InputError(f"{stream.name}:{number}: too many quotes are never closed; is this CSV?")
        cells = _loosely_split(line, separator)
        unclosed = line.count('"') % 2 and separator not in ("\t", _NO_SEPARATOR)
        if UNDECODABLE in line:
            options.report(stream.name, number, stream.undecodable)
        elif unclosed or width not in (0, len(cells)):
            options.report(stream.name, number, "a quoted cell is not closed, or has an undoubled quote inside")
        else:
            yield number, cells
        number += 1


def _loosely_split(line: str, separator: str) -> list[str]:
    """Headlines often open with a quotation, in files whose writer knew nothing of quoting."""
    escaped = re.escape(separator)
    cell = re.compile(rf' *"((?>(?:[^"]++|"")*))" *{escaped}|([^{escaped}]*){escaped}')
    return [
        found[2] if found[1] is None else found[1].replace('""', '"')
        for found in cell.finditer(line.rstrip("\r\n") + separator)
    ]
