"""Options and wording that `tree`, `show`, `hot` and `search` share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import issuetree
from issuetree.describe.wording import count, day

if TYPE_CHECKING:
    from issuetree.listing import StoredArticle
    from issuetree.node import Node
    from issuetree.view import View

_BLOCKS = "▁▂▃▄▅▆▇█"


class LevelName(StrEnum):
    issue = "issue"
    story = "story"
    event = "event"


AtOption = Annotated[
    str | None, typer.Option("--at", metavar="DATE", help="Count only the articles published by this day or time.")
]
LevelOption = Annotated[LevelName, typer.Option(help="The level of the nodes to list.")]


@contextmanager
def viewing(db: Path, at: str | None = None) -> Iterator[View]:
    with issuetree.open(db, create=False) as news:
        yield news.view(at)


def one_line(text: str) -> str:
    return " ".join(text.split())


def named(node: Node) -> str:
    return f"{one_line(node.label)}  #{node.id}"


def credited(article: StoredArticle) -> str:
    copies = f"+{count(len(article.copies), 'copy')}" if article.copies else ""
    return " · ".join(
        filter(None, [day(article.published), one_line(article.source or ""), copies, f"id {article.id}"])
    )


def sparkline(values: Sequence[float]) -> str:
    most = max(values, default=0)
    return "".join(_BLOCKS[round(value / most * (len(_BLOCKS) - 1))] if value else "·" for value in values)


def nothing_yet(view: View) -> str:
    if view.at is None:
        return "The store has no articles yet. Add some with `issuetree add FILE`."
    return f"No article had been published by {view.at}."
