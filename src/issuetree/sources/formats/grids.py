"""Cells in rows, as a table: where the header is, if there is one, and what is not data."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from statistics import median
from typing import Any

from issuetree.errors import LimitError
from issuetree.sources import limits
from issuetree.sources.cleaning import as_text, one_line
from issuetree.sources.columns import fold, is_date, is_url
from issuetree.sources.options import Options, Rows, Table

Grid = Iterator[tuple[int, Sequence[Any]]]

SAMPLE_ROWS = 40
_LONGEST_NAME = 60
_TOTALS = frozenset(("Total", "TOTAL", "total", "Sum", "합계", "총계", "合计", "总计", "合計", "總計"))


def table_of(name: str, grid: Grid, options: Options) -> Table:
    filled = ((number, cells) for number, cells in grid if any(map(_is_filled, cells)))
    sample = list(islice(filled, SAMPLE_ROWS))
    if not sample:
        return Table(name, iter(()))
    texts = [[as_text(cell).strip() for cell in cells] for _, cells in sample]
    width = max(map(len, texts))
    if width > limits.COLUMNS:
        raise LimitError(f"{name}: over {limits.COLUMNS:,} columns")
    start, has_header = _first_row(texts, options)
    if has_header:
        header = list(sample[start][1])
        names = distinct_names(texts[start])
    else:
        header, names = [], [str(number) for number in range(1, width + 1)]
    return Table(name, _rows(name, chain(sample[start + has_header :], filled), names, header, options), has_header)


def known_names(cells: Sequence[str], options: Options) -> int:
    return len(options.known & {fold(cell) for cell in cells if len(cell) <= _LONGEST_NAME})


def _first_row(texts: list[list[str]], options: Options) -> tuple[int, bool]:
    """Where the table starts below any titles, and whether it starts with a header."""
    counts = [sum(map(bool, row)) for row in texts]
    usual = max(Counter(counts).items(), key=lambda item: (item[1] * item[0], item[0]))[0]
    known = [known_names(row, options) if not any(map(_is_value, row)) else 0 for row in texts]
    best = known.index(max(known))
    first_full = next(index for index, count in enumerate(counts) if 2 * count > usual)
    if known[best] > 1 or (known[best] and best <= first_full and 2 * counts[best] > usual):
        return best, True
    if not options.of_articles:
        return 0, False
    return first_full, _is_unlike(texts[first_full], texts[first_full + 1 :])


def _is_unlike(first: list[str], rest: list[list[str]]) -> bool:
    """Whether a row with no familiar name is a header all the same."""
    if any(_is_value(cell) or len(cell) > _LONGEST_NAME for cell in first):
        return False
    for index, cell in enumerate(first):
        below = [row[index] for row in rest if index < len(row) and row[index]]
        if cell and below:
            if 2 * sum(map(_is_value, below)) > len(below):
                return True
            if len(cell.split()) < 3 and median(map(len, below)) > 5 * len(cell):
                return True
    return False


def _is_value(text: str) -> bool:
    return is_url(text) or is_date(text) or (len(text) > 4 and text.isdecimal())


def _is_filled(cell: Any) -> bool:
    return bool(cell) and not cell.isspace() if isinstance(cell, str) else cell is not None


def distinct_names(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = one_line(cell) or f"column {number}"
        while name in names:
            name = f"{name} {number}"
        names[name] = None
    return list(names)


def _rows(name: str, grid: Grid, names: list[str], header: list[Any], options: Options) -> Rows:
    width = len(names)
    for number, cells in grid:
        if cells == header:  # files joined end to end
            continue
        if cells[0] in _TOTALS and options.of_articles and not any(map(str.isalpha, "".join(map(as_text, cells[1:])))):
            options.report(name, number, "skipped a row of totals", rejected=False)
            continue
        if len(cells) > width and any(map(_is_filled, cells[width:])):
            cause = f"the row has {len(cells)} cells for {width} columns; a text that holds the separator needs quotes"
            options.report(name, number, cause)
            continue
        if len(cells) < width:
            missing = (
                [column for column in header[len(cells) :] if _is_filled(column)] if header else names[len(cells) :]
            )
            if missing and options.of_articles:
                is_fragment = len(cells) == 1 or 2 * len(cells) < width
                options.report(name, number, f"the row has {len(cells)} of {width} cells", rejected=is_fragment)
                if is_fragment:
                    continue
            cells = [*cells, *[""] * (width - len(cells))]
        yield number, dict(zip(names, cells, strict=False))
