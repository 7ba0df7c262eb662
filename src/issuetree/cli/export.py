"""`issuetree export`."""

import io
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import issuetree
from issuetree.cli.common import DEFAULT_DB, DbOption, printable, warn

app = typer.Typer()


@app.command()
def export(
    format: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="jsonl, csv, xlsx, parquet, or html for a report. By default the output's extension, else jsonl.",
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Where to write. By default stdout.")
    ] = None,
    by: Annotated[Literal["article", "node"], typer.Option(help="What a row is.")] = "article",
    labels: Annotated[
        bool | None,
        typer.Option("--labels/--no-labels", help="Give each article its nodes' labels. On, except for jsonl."),
    ] = None,
    node: Annotated[str | None, typer.Option(metavar="ID", help="Only this issue, story or event.")] = None,
    at: Annotated[str | None, typer.Option(metavar="DATE", help="Only the articles published by then.")] = None,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Write the articles with their issue, story and event, or the nodes, or a report.

    Exported articles can be added again.
    """
    from issuetree.export import export as write
    from issuetree.export import format_for

    path = None if str(output) == "-" else output
    format = format_for(path, format)
    to_terminal = not path and sys.stdout.isatty()
    if to_terminal and format in ("xlsx", "parquet"):
        raise typer.BadParameter(f"{format} is not text, so name a file for it", param_hint="--output")
    target: Any = path or (io.BytesIO() if to_terminal else sys.stdout.buffer)
    with issuetree.open(db, create=False) as news:
        count = write(news.view(at), target, format, by=by, labels=labels, node=node)
    if to_terminal:
        print(printable(target.getvalue().decode("utf-8-sig")), end="")
    elif path:
        warn(f"Wrote {'the report' if format == 'html' else f'{count:,} {by}s'} to {path}.")
