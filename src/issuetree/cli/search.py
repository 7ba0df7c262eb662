"""The `search` command."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from issuetree.cli.common import DEFAULT_DB, DbOption, JsonOption, echo, echo_json, warn
from issuetree.cli.showing import LevelName, LevelOption, credited, named, one_line, viewing
from issuetree.describe.wording import count, period

app = typer.Typer()

_OUTLETS_SUGGESTED = 10
_STEPS_WORTH_TELLING = 4


class Order(StrEnum):
    relevance = "relevance"
    newest = "newest"


@app.command()
def search(
    words: Annotated[list[str], typer.Argument(metavar="TEXT", help="What to look for.")],
    since: Annotated[str | None, typer.Option(metavar="DATE", help="From this day or time on.")] = None,
    until: Annotated[
        str | None, typer.Option("--until", "--at", metavar="DATE", help="Up to and with this one.")
    ] = None,
    outlet: Annotated[list[str] | None, typer.Option(metavar="NAME", help="From this outlet. May be repeated.")] = None,
    node: Annotated[str | None, typer.Option(metavar="ID", help="Within this issue, story or event.")] = None,
    level: LevelOption = LevelName.issue,
    top: Annotated[int, typer.Option(min=0, help="How many nodes to list.")] = 5,
    articles: Annotated[int, typer.Option(min=0, help="How many articles to list.")] = 10,
    offset: Annotated[int, typer.Option(min=0, help="Skip this many articles.")] = 0,
    order: Annotated[Order, typer.Option(help="The order of the articles.")] = Order.relevance,
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Find the articles whose title or body has every word of TEXT, and the nodes that hold them.

    Korean and Chinese words are found inside longer ones. Within single quotes, TEXT may also hold
    "an exact phrase", -unwanted words, and this OR that.
    """
    with viewing(db) as view:
        view.update_index(tell_index_progress)
        found = view.search(
            " ".join(words),
            since=since,
            until=until,
            outlet=outlet,
            node=node,
            level=level.value,
            order=order.value,
            top=top,
            limit=articles,
            offset=offset,
        )
        if outlet and not found.matches:
            _warn_of_unknown(outlet, list(view.outlets()))
        if json:
            echo_json(found.to_json())
            return
        copies = found.matches - found.articles.total
        echo(count(found.matches, "article") + (f", with {count(copies, 'copy')} folded" if copies else ""))
        if found.nodes:
            echo()
        for hit in found.nodes:
            span = period(hit.node.first, hit.node.last)
            echo(f"{named(hit.node)} · {hit.matches:,} of its {count(hit.node.size, 'article')} · {span}")
        for each in found.articles:
            echo(f"\n{each.title.text or '(no title)'}\n  {credited(each.article)} · event #{each.article.event}")
            if each.snippet.text:
                echo(f"  {each.snippet}")
        if rest := found.articles.next_offset:
            echo(f"\n… {found.articles.total - rest:,} more (--offset {rest})")


def tell_index_progress(done: int, total: int) -> None:
    if total > _STEPS_WORTH_TELLING and sys.stderr.isatty():
        print(f"Indexing new articles: {done / total:.0%}", end="\r" if done < total else "\n", file=sys.stderr)


def _warn_of_unknown(asked: list[str], outlets: list[str]) -> None:
    from difflib import get_close_matches

    for name in asked:
        if name.lower() not in map(str.lower, outlets):
            likely = get_close_matches(name, outlets) or outlets[:_OUTLETS_SUGGESTED]
            warn(one_line(f"No outlet is called {name}. The store has {', '.join(likely) or 'no outlet names'}."))
