"""Many rows in few statements. Each step of a statement hands the GIL over, which is slow beside busy threads."""

from collections.abc import Iterable, Sequence
from itertools import chain
from sqlite3 import Connection
from typing import Any

import orjson

_ROWS_A_STATEMENT = (512, 64, 8, 1)  # few sizes, so that prepared statements are reused


def insert(connection: Connection, into: str, columns: Sequence[Iterable[Any]], then: str = "") -> None:
    """Run `into VALUES ... then` on rows given column by column."""
    values, width = list(chain.from_iterable(zip(*columns, strict=True))), len(columns)
    done = 0
    for rows in _ROWS_A_STATEMENT:
        if len(values) - done >= rows * width:
            statement = f"{into} VALUES {','.join(['(' + ','.join('?' * width) + ')'] * rows)} {then}"
            while len(values) - done >= rows * width:
                connection.execute(statement, values[done : done + rows * width])
                done += rows * width


def listed(values: Any) -> str:
    """A list or NumPy array as the argument of `json_each(?)`."""
    return orjson.dumps(values.tolist() if hasattr(values, "tolist") else list(values)).decode()


def gather(connection: Connection, value: str, rest: str, parameters: Sequence[Any] = ()) -> list[Any]:
    """The results of `SELECT value rest`, fetched in one step."""
    found: list[Any] = orjson.loads(
        connection.execute(f"SELECT json_group_array({value}) {rest}", parameters).fetchone()[0]
    )
    return found
