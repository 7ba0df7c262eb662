"""`issuetree remove`, `check` and `backup`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import issuetree
from issuetree.cli.common import DEFAULT_DB, DbOption, JsonOption, echo, echo_json, warn
from issuetree.cli.search import tell_index_progress
from issuetree.describe.wording import count
from issuetree.errors import StoreError

app = typer.Typer()


@app.command()
def remove(
    ids: Annotated[list[str] | None, typer.Option("--id", metavar="ID", help="An article's id. Repeatable.")] = None,
    outlet: Annotated[list[str] | None, typer.Option(metavar="NAME", help="An outlet. Repeatable.")] = None,
    before: Annotated[str | None, typer.Option(metavar="DATE", help="Published before this day or time.")] = None,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="Published on this day or later.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count the articles.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Don't ask first, as it does at a terminal.")] = False,
    compact: Annotated[
        bool, typer.Option(help="Rewrite the file, so that no trace of the text stays. Slower than a backup.")
    ] = True,
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Remove for good the articles that meet all the given conditions, and their comments."""
    which: dict[str, Any] = {"ids": ids, "outlet": outlet, "before": before, "since": since}
    with issuetree.open(db, create=False) as news:
        if sys.stdin.isatty() and not (yes or dry_run) and (matches := news.remove(**which, dry_run=True)):
            typer.confirm(f"Remove {count(matches, 'article')} for good?", abort=True, err=True)
        removed = news.remove(**which, compact=compact, dry_run=dry_run)
        if removed and not dry_run:
            news.view().update_index(tell_index_progress)  # or the next search would wait for it
    if json:
        echo_json({"matches" if dry_run else "removed": removed})
    else:
        echo(f"{count(removed, 'article')} {'would be removed' if dry_run else 'removed'}")
    if ids and removed < len(set(ids)):
        warn(f"{count(len(set(ids)) - removed, 'id')} matched no article.")


@app.command()
def check(db: DbOption = DEFAULT_DB, json: JsonOption = False) -> None:
    """Check the file and every invariant of the tree. The exit status is 1 if anything is wrong."""
    try:
        with issuetree.open(db, create=False) as news:
            faults = news.check()
    except StoreError as error:
        faults = [str(error)]
    if json:
        echo_json({"ok": not faults, "faults": faults})
    else:
        echo("\n".join(faults) or "ok")
    raise typer.Exit(1 if faults else 0)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="Where to write the copy, which is itself a store.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Copy the store as it is now. Adding and serving may go on meanwhile."""
    with issuetree.open(db, create=False) as news:
        news.backup(file, overwrite=overwrite)
    echo(f"{file}: {file.stat().st_size / 1e6:,.1f} MB")
