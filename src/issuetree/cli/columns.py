"""Tables for the terminal."""

from collections.abc import Sequence

from issuetree.cli.common import echo, printable


def echo_columns(header: Sequence[str], rows: Sequence[Sequence[object]], *, left: int = 1) -> None:
    """Print aligned columns: the first `left` flush left, the others flush right."""
    from rich.cells import cell_len

    lines = [[_cell(value) for value in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        echo("  ".join(cell + gaps[at] if at < left else gaps[at] + cell for at, cell in enumerate(line)).rstrip())


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, int):
        return f"{value:,}"
    return "-" if value is None else printable(str(value)).replace("\n", " ").replace("\t", " ")
