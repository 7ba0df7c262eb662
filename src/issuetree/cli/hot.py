"""The `hot` command."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from issuetree.cli.common import DEFAULT_DB, DbOption, JsonOption, echo, echo_json, warn
from issuetree.cli.showing import AtOption, LevelName, LevelOption, named, nothing_yet, one_line, sparkline, viewing
from issuetree.describe.wording import coverage, day

if TYPE_CHECKING:
    from issuetree.node import Node

app = typer.Typer()

_MARKS = {"new": "★ new", "rising": "▲ rising", "fading": "▼ fading", "steady": "steady"}


@app.command()
def hot(
    top: Annotated[int, typer.Option(min=1, help="How many to show.")] = 10,
    level: LevelOption = LevelName.issue,
    summary: Annotated[bool, typer.Option(help="Give each one's summary.")] = True,
    at: AtOption = None,
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Show what is being reported most.

    The rank counts independently written reports and distinct outlets, and an article's weight halves each day.
    Pickups of one text, rewrites of one press release and routine items count for little.
    """
    from issuetree.node import COUNTED, DESCRIBED, labelled

    with viewing(db, at) as view:
        nodes = view.hot(top, level=level.value)
        labelled([*nodes, *(node.latest for node in nodes)])
        if json:
            echo_json([node.to_json(DESCRIBED if summary else COUNTED) for node in nodes])
        elif not nodes:
            warn(nothing_yet(view))
        else:
            if view.now:
                echo(f"As of {day(view.now)}\n")
            print_hot(nodes, summary=summary)


def print_hot(nodes: Sequence[Node], *, summary: bool = True) -> None:
    for rank, node in enumerate(nodes, 1):
        today = node.view.now and node.view.now.date()
        echo(f"{rank:2}. {named(node)}")
        echo(f"    {standing(node)}")
        if node.latest.headline not in ("", node.label):
            echo(f"    Now: {one_line(node.latest.headline)}")
        for sentence in node.summary.sentences if summary else ():
            when = sentence.published and sentence.published.date()
            echo(f"    - {one_line(sentence.text)}" + (f" ({when})" if when and when != today else ""))
        echo()


def standing(node: Node) -> str:
    heat = node.heat
    parts = [f"heat {heat.score:.1f}", coverage(node), heat.routine and f"routine: {heat.routine}"]
    if node.last:
        parts.insert(0, f"{sparkline(node.sparkline)} {_MARKS[heat.trend]}")
    return " · ".join(filter(None, parts))
