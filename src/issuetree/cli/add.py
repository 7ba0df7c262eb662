"""`issuetree add`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

import issuetree
from issuetree.cli.common import DEFAULT_DB, DbOption, JsonOption, echo, echo_json, printable
from issuetree.cli.reading import Reader, reads_articles

app = typer.Typer()


def _list_option(help: str) -> Any:
    return typer.Option(metavar="FILE", help=f"{help} Remembered.")


@app.command()
@reads_articles
def add(
    sources: Annotated[list[str], typer.Argument(metavar="FILE|URL...", help="Files, folders, URLs, or - for stdin.")],
    reader: Reader,
    db: DbOption = DEFAULT_DB,
    method: Annotated[
        str | None, typer.Option(metavar="default|word-clusters|single-pass", help="Fixed by a store's first add.")
    ] = None,
    detail: Annotated[
        float | None, typer.Option(help="Above 1 makes the tree finer, below 1 coarser. Remembered.")
    ] = None,
    setting: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="A setting of a published method.")
    ] = None,
    stop_words: Annotated[Path | None, _list_option("Words to ignore, one a line.")] = None,
    synonyms: Annotated[Path | None, _list_option("A table: each row has a word, then its variants.")] = None,
    whole_words: Annotated[Path | None, _list_option("Names to keep whole, one a line.")] = None,
    json: JsonOption = False,
) -> None:
    """Add articles to the tree. Adding them again changes nothing.

    Bad rows are reported and left out, the others go in, and the exit status is then 3.
    """
    from issuetree.sources.lexicon import read_lexicon

    lexicon = read_lexicon(stop_words, synonyms, whole_words)
    settings = dict(map(_setting, setting or ())) | ({} if detail is None else {"detail": detail})
    counts = {"added": 0, "updated": 0, "repeated": 0}
    with issuetree.open(db) as news:
        for source in sources:
            with _progress(source) as on_progress:
                told: dict[str, Any] = {"on_mapping": reader.announce, "on_progress": on_progress, **reader.options}
                report = news.add(
                    source, method=method, settings=settings, lexicon=lexicon, on_problem=reader.report, **told
                )
            counts = {name: count + getattr(report, name) for name, count in counts.items()}
    if json:
        echo_json(counts | {"rejected": reader.rejected})
    else:
        echo(", ".join(f"{count:,} {name}" for name, count in counts.items() if count or name == "added"))
    reader.finish()


def _setting(pair: str) -> tuple[str, Any]:
    import json

    name, equals, value = pair.partition("=")
    if not equals:
        raise typer.BadParameter(f"{pair!r} is not NAME=VALUE", param_hint="--set")
    try:
        return name.replace("-", "_"), json.loads(value)
    except ValueError:
        return name.replace("-", "_"), value


@contextmanager
def _progress(source: str) -> Iterator[Callable[[float], None] | None]:
    import sys

    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(printable(Path(source).name), total=None)
        yield lambda fraction: progress.update(task, total=1, completed=fraction)
