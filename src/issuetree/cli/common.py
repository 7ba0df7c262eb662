"""Options and output that the commands share."""

import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

DEFAULT_DB = Path("news.db")
SOME_INPUT_REJECTED = 3  # exit status; 1 is an error and 2 is wrong usage

DbOption = Annotated[Path, typer.Option("--db", metavar="PATH", help="The store.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Users' text without the characters that a terminal would obey."""
    return _CONTROLS.sub("", text)


def echo(text: str = "") -> None:
    print(printable(text))


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def echo_json(value: Any) -> None:
    """Print one line of JSON. Dataclasses, datetimes and NumPy values are welcome."""
    import orjson

    print(orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS).decode())
