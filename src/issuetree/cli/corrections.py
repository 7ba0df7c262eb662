"""`issuetree merge`, `split`, `move`, `rename`, `undo` and `corrections`."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import issuetree
from issuetree.cli.common import DEFAULT_DB, DbOption, JsonOption, echo, echo_json, warn
from issuetree.cli.showing import named
from issuetree.describe.wording import count
from issuetree.errors import NotFoundError

if TYPE_CHECKING:
    from issuetree.engine.corrections import Correction, Corrections

app = typer.Typer()

NodeArgument = Annotated[str, typer.Argument(metavar="ID", help="An issue, a story or an event.")]
ArticlesOption = Annotated[
    list[str] | None, typer.Option("--article", metavar="ID", help="An article, with its copies. Repeatable.")
]


@app.command()
def merge(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Issues, stories or events, all of one level.")],
    into: Annotated[str | None, typer.Option(metavar="ID", help="The one to keep. By default, the largest.")] = None,
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Make one node of several. The other ids then lead to it."""
    _correct(db, json, lambda corrections: corrections.merge(ids, into))


@app.command()
def split(
    id: NodeArgument,
    children: Annotated[
        list[str] | None, typer.Argument(metavar="CHILD...", help="The stories or events of one side.")
    ] = None,
    articles: ArticlesOption = None,
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Make two nodes of one. The larger part keeps the id.

    Name the children of one side, or articles for an event. If you name none, it is cut where it differs most.
    """
    _correct(db, json, lambda corrections: corrections.split(id, children or (), articles or ()))


@app.command()
def move(
    ids: Annotated[list[str] | None, typer.Argument(metavar="ID...", help="Stories, or events.")] = None,
    articles: ArticlesOption = None,
    to: Annotated[str, typer.Option(metavar="ID|new", help="A node of a higher level, or a new issue.")] = ...,  # type: ignore[assignment]
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Move stories, events or articles. Any levels in between get new nodes."""
    destination = None if to.lower() == "new" else to
    _correct(db, json, lambda corrections: corrections.move(ids or (), articles or (), destination))


@app.command()
def rename(
    id: NodeArgument,
    name: Annotated[str, typer.Argument(help='The name; "" goes back to the automatic label.')],
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Give a node a name in place of its label."""
    _correct(db, json, lambda corrections: corrections.rename(id, name))


@app.command()
def undo(
    number: Annotated[int | None, typer.Argument(help="From `issuetree corrections`. By default, the latest.")] = None,
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Take a correction back, even after more news has come in."""
    _correct(db, json, lambda corrections: corrections.undo(number))


@app.command("corrections")
def log(
    node: Annotated[str | None, typer.Argument(metavar="ID", help="Only those that involve this node.")] = None,
    limit: Annotated[int, typer.Option(min=0, help="How many to list.")] = 50,
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """List the corrections, newest first."""
    with issuetree.open(db, create=False) as news:
        page = news.corrections.log(limit, node=node)
    if json:
        echo_json(page.to_json())
        return
    for each in page:
        state = "  (undone)" if each.undone else ""
        echo(f"{each.id:>4}  {each.made.astimezone():%Y-%m-%d %H:%M}  {each.description}{state}")
    if not page.total:
        warn("No corrections yet.")
    elif page.total > len(page):
        warn(f"{page.total - len(page):,} older ones are not shown. Raise --limit.")


def _correct(db: Path, json: bool, make: Callable[[Corrections], Correction]) -> None:
    with issuetree.open(db, create=False) as news:
        correction = make(news.corrections)
        if json:
            echo_json(correction.to_json())
            return
        echo(f"{'Undid correction' if correction.undone else 'Correction'} {correction.id}: {correction.description}")
        nodes = {}
        for id in (correction.node, *correction.others):
            with suppress(NotFoundError):  # its articles have been removed
                node = news.node(id)
                nodes[node.id] = node
        for node in nodes.values():
            echo(f"  {named(node)}  {node.level}, {count(node.size, 'article')}")
