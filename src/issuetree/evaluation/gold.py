"""Gold labels, from the columns that articles bring along."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from issuetree.article import Article
from issuetree.errors import InputError
from issuetree.levels import LEVELS
from issuetree.sources.cleaning import as_text
from issuetree.sources.tables import find_column

Labels = list[str | None]

USUAL_COLUMNS = ("gold", "label", "cluster", "topic")


def gold_levels(articles: Sequence[Article], columns: Sequence[str]) -> dict[str, Labels]:
    """Each level's name and labels, coarse to fine. A column of lists holds several levels."""
    if not articles:
        raise InputError("there are no articles")
    names = list(dict.fromkeys(name for article in articles for name in article.extra or ()))
    levels: dict[str, Labels] = {}
    for wanted in [[column] for column in columns] or [list(USUAL_COLUMNS)]:
        column = find_column(names, wanted)
        if column is None:
            choice = (
                f"Name one of these with --gold: {', '.join(names[:30])}" if names else "There are no spare columns."
            )
            raise InputError(f"no gold labels in a column called {' or '.join(wanted)}. {choice}")
        cells = [_labels((article.extra or {}).get(column)) for article in articles]
        depth = max(map(len, cells))
        for at in range(max(depth, 1)):
            labels = [cell[at] if at < len(cell) else None for cell in cells]
            if not any(labels):
                raise InputError(f"the column {column!r} has no labels")
            levels[column if depth == 1 else f"{column}/{at + 1}"] = labels
    if len(levels) > len(LEVELS):
        raise InputError(f"there are {len(levels)} levels of gold labels, and the tree has {len(LEVELS)}")
    return levels


def _labels(cell: Any) -> Labels:
    if isinstance(cell, str) and cell.startswith("["):  # a list, as a spreadsheet holds one
        with suppress(ValueError):
            cell = json.loads(cell)
    return [as_text(label).strip() or None for label in (cell if isinstance(cell, list) else [cell])]
