"""`issuetree add`."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

import issuetree
from issuetree.cli.common import DEFAULT_DB, DbOption, JsonOption, echo, echo_json, printable, warn
from issuetree.cli.reading import Reader, reads_articles
from issuetree.cli.search import tell_index_progress

app = typer.Typer()

_BACKFILL_ARTICLES = 50_000  # left to the next search, indexing this many would take it seconds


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
    words: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE.npz", help="A model from `train words`, for --method word-clusters. Copied into the store."
        ),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler, whose workers then share the work.")
    ] = None,
    json: JsonOption = False,
) -> None:
    """Add articles to the tree. Adding them again changes nothing, so an interrupted add resumes.

    Bad rows are reported and left out, the others go in, and the exit status is then 3.
    """
    from issuetree.engine.methods.spec import parse_setting
    from issuetree.sources.lexicon import read_lexicon

    lexicon = read_lexicon(stop_words, synonyms, whole_words)
    flags = {"detail": detail, "words": words and str(words)}
    settings = dict(map(parse_setting, setting or ())) | {
        name: flag for name, flag in flags.items() if flag is not None
    }
    choices: dict[str, Any] = {"method": method, "settings": settings, "lexicon": lexicon, **reader.options}
    counts = {"added": 0, "updated": 0, "repeated": 0}
    with _interruptible(), _workers(scheduler) as workers, issuetree.open(db) as news:
        for source in sources:
            with _progress(source) as on_progress:
                told: dict[str, Any] = {"on_mapping": reader.announce, "on_progress": on_progress}
                report = news.add(source, workers=workers, readers=workers, on_problem=reader.report, **choices, **told)
            counts = {name: count + getattr(report, name) for name, count in counts.items()}
        if sum(counts.values()) >= _BACKFILL_ARTICLES:
            news.view().update_index(tell_index_progress)
    if json:
        echo_json(counts | {"rejected": reader.rejected})
    else:
        echo(", ".join(f"{count:,} {name}" for name, count in counts.items() if count or name == "added"))
    reader.finish()


@contextmanager
def _workers(scheduler: str | None) -> Iterator[Any]:
    if scheduler is None:
        yield None
        return
    from issuetree.engine.remote import DaskWorkers

    with DaskWorkers(scheduler) as workers:
        yield workers


@contextmanager
def _interruptible() -> Iterator[None]:
    """Ctrl-C lets the batch in hand commit. A second one ends the process, which the store also survives."""

    def stop(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        warn("Stopping. What was added is kept, and the same command resumes.")
        raise KeyboardInterrupt

    usual = signal.getsignal(signal.SIGINT)
    if usual is not signal.default_int_handler or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def _progress(source: str) -> Iterator[Callable[[float], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(printable(Path(source).name), total=None)
        yield lambda fraction: progress.update(task, total=1, completed=fraction)
