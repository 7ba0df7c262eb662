"""A squarified treemap: areas in proportion to values, each as nearly square as its row allows."""

from collections.abc import Sequence
from typing import NamedTuple


class Tile(NamedTuple):
    """In percent of the map's width and height."""

    x: float
    y: float
    width: float
    height: float


def tiles(values: Sequence[float], aspect: float) -> list[Tile]:
    """A tile for each positive value, given largest first. `aspect` is the shape to aim at, as width over height.

    >>> tiles([2, 1, 1], 1)[0]
    Tile(x=0.0, y=0.0, width=50.0, height=100.0)
    """
    total = sum(values)
    areas = [value / total * aspect for value in values]
    x, y, width, height = 0.0, 0.0, float(aspect), 1.0
    placed = []
    while areas:
        side, length = min(width, height), 1
        while length < len(areas) and _worst(areas[: length + 1], side) < _worst(areas[:length], side):
            length += 1
        row, areas = areas[:length], areas[length:]
        depth, along, is_column = sum(row) / side, 0.0, width >= height
        for area in row:
            placed.append((x, y + along, depth, area / depth) if is_column else (x + along, y, area / depth, depth))
            along += area / depth
        x, y, width, height = (
            (x + depth, y, width - depth, height) if is_column else (x, y + depth, width, height - depth)
        )
    return [Tile(100 * x / aspect, 100 * y, 100 * width / aspect, 100 * height) for x, y, width, height in placed]


def _worst(row: list[float], side: float) -> float:
    """The longest shape among a row's tiles, as a ratio of sides."""
    square = (sum(row) / side) ** 2
    return max(max(row) / square, square / min(row))
