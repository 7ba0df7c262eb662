"""The conventions of issuetree's own exports, by which they are read back unchanged."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from issuetree.levels import LEVELS

ARTICLE_COLUMNS = ("id", "title", "published", "source", "url", "body", "body_keywords")
TREE_COLUMNS = (*LEVELS, "copy_of")
LABEL_COLUMNS = tuple(f"{level}_label" for level in LEVELS)
DAY_COLUMN = "published_day"

_OWN = frozenset((*ARTICLE_COLUMNS, *TREE_COLUMNS, *LABEL_COLUMNS, DAY_COLUMN))
_USERS = "extra."
_CONTINUED = re.compile(r"(.+) \(continued \d+\)", re.S)
_FORMULA = re.compile(r"'*[=+\-@\t\r\n]")


def is_export(names: Collection[str]) -> bool:
    return all(name in names for name in TREE_COLUMNS)


def column_for(users_name: str) -> str:
    """A user's column keeps its name unless the export has a use for it."""
    clashes = users_name in _OWN or users_name.startswith(_USERS)
    return _USERS + users_name if clashes else users_name


def users_columns(columns: Iterable[str]) -> dict[str, str]:
    """The reverse of `column_for`, without the columns that the export added."""
    return {name: name.removeprefix(_USERS) for name in columns if name not in _OWN and not _CONTINUED.fullmatch(name)}


def continuation(column: str, part: int) -> str:
    """The column for the rest of a text that is too long for one cell."""
    return f"{column} (continued {part})"


def defused(text: str) -> str:
    """A CSV cell that no spreadsheet takes for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def rearmed(text: str) -> str:
    """The reverse of `defused`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def restored(row: dict[str, Any]) -> dict[str, Any]:
    """The row with its continuations joined."""
    row = dict(row)
    for name, value in row.items():
        if value and name.endswith(")") and (continued := _CONTINUED.fullmatch(name)) and continued[1] in row:
            row[continued[1]] = f"{row[continued[1]]}{value}"
    return row
