"""The options for a user's own vocabulary, on commands that keep no store."""

from pathlib import Path
from typing import Annotated

import typer

StopWordsOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Words to ignore, one a line.")]
SynonymsOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A table: each row has a word, then its variants.")
]
WholeWordsOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Names to keep whole, one a line.")]
