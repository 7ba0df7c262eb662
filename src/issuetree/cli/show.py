"""The `show` command."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from issuetree.cli.common import DEFAULT_DB, DbOption, JsonOption, echo, echo_json, warn
from issuetree.cli.hot import standing
from issuetree.cli.showing import AtOption, credited, named, one_line, viewing
from issuetree.describe.wording import count, period, reported_first
from issuetree.errors import NotFoundError

if TYPE_CHECKING:
    from issuetree.listing import Page, StoredArticle
    from issuetree.node import Node
    from issuetree.view import View

app = typer.Typer()

_ROWS = 14  # of the volume and of the timeline
_OUTLETS = 8
_BAR = 30


@app.command()
def show(
    id: Annotated[str, typer.Argument(metavar="ID", help="A node's id, or an article's.")],
    articles: Annotated[int, typer.Option(min=0, help="How many of its articles to list, newest first.")] = 10,
    offset: Annotated[int, typer.Option(min=0, help="Skip this many articles.")] = 0,
    article: Annotated[bool, typer.Option("--article", help="ID is an article's, even if a node has it too.")] = False,
    at: AtOption = None,
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Show one issue, story or event: its summary, volume, outlets, timeline and articles.

    The id of a node that was merged leads to the node that it joined.
    """
    from issuetree.node import FULL

    with viewing(db, at) as view:
        if article:
            return _show_article(view, view.article(id), json)
        try:
            node = view.node(id)
        except NotFoundError as no_node:
            try:
                return _show_article(view, view.article(id), json)
            except NotFoundError:
                raise no_node from None
        if node.id != int(id.strip().removeprefix("#")):
            warn(f"Node {id} is now part of {node.level} {node.id}.")
        page = node.articles(articles, offset)
        if json:
            children = [child.to_json() for child in node.timeline]
            return echo_json(node.to_json(FULL) | {"children": children, "articles": page.to_json()})
        echo("\n".join(_heading(node)))
        _section("Summary", _summary(node))
        _section("Words", _words(node))
        _section("Articles a day, and their share of all that day's", _volume(node))
        _section("Outlets", _outlets(node))
        _section("Timeline", _timeline(node))
        _section("Articles", _articles(page))
    return None


def _show_article(view: View, article: StoredArticle, json: bool) -> None:
    event = view.node(article.event)
    path = [*event.path, event]
    if json:
        echo_json(article.to_json() | {"body": view.body(article), "path": [node.to_json() for node in path]})
        return
    echo("\n".join(filter(None, [one_line(article.title), credited(article), one_line(article.url or "")])))
    _section("In", (f"{node.level}  {named(node)}" for node in path))
    _section("Copies", map(credited, article.copies))
    echo(f"\n{view.body(article)}")


def _section(title: str, lines: Iterable[str]) -> None:
    if body := "\n".join(f"  {line}" for line in lines):
        echo(f"\n{title}\n{body}")


def _heading(node: Node) -> Iterator[str]:
    yield named(node)
    if node.headline not in ("", node.label):
        yield one_line(node.headline)
    state = "open" if node.is_open else "closed"
    yield f"{node.level} · {state} · {count(node.size, 'article')} · {period(node.first, node.last)}"
    yield standing(node)
    for ancestor in node.path:
        yield f"In {ancestor.level}: {named(ancestor)}"
    if before := node.predecessor:
        yield f"Follows: {named(before)} ({period(before.first, before.last)})"
    if node.comments.total:
        share = node.comments.abusive_share
        yield count(node.comments.total, "comment") + ("" if share is None else f", {share:.0%} abusive")


def _summary(node: Node) -> Iterator[str]:
    for sentence in node.summary.sentences:
        yield f"- {one_line(sentence.text)}"
        when = str(sentence.published.date()) if sentence.published else None
        origin = sentence.source, when, sentence.url or f"id {sentence.article_id}"
        yield "  " + one_line(" · ".join(filter(None, origin)))


def _words(node: Node) -> Iterator[str]:
    for title, words in (("Key phrases", node.keyphrases), ("Keywords", node.keywords)):
        if words:
            yield f"{title}: {', '.join(words)}"


def _volume(node: Node) -> Iterator[str]:
    days = [day for day in node.volume if day.articles or len(node.volume) <= _ROWS]
    most = max((day.articles for day in days), default=0)
    if earlier := days[:-_ROWS]:
        yield f"… {count(sum(day.articles for day in earlier), 'article')} on {count(len(earlier), 'earlier day')}"
    for day in days[-_ROWS:]:
        yield f"{day.date} {day.articles:6,} {day.share:6.1%} {'▇' * -(-_BAR * day.articles // most)}".rstrip()


def _outlets(node: Node) -> Iterator[str]:
    if first := reported_first(node):
        yield f"First: {one_line(first)}"
    for outlet in node.outlets[:_OUTLETS]:
        pickups = f" ({count(outlet.pickups, 'pickup')})" if outlet.pickups else ""
        yield f"{outlet.share:4.0%} {outlet.articles:6,}  {one_line(outlet.name)}{pickups}"
    if rest := node.outlets[_OUTLETS:]:
        yield f"… {count(len(rest), 'more outlet')}"


def _timeline(node: Node) -> Iterator[str]:
    from issuetree.node import labelled

    largest = set(labelled(node.children[:_ROWS]))
    for child in node.timeline:
        if child in largest:
            yield f"{period(child.first, child.last):24} {child.size:6,}  {named(child)}"
    if rest := node.children[_ROWS:]:
        yield f"… {count(len(rest), f'smaller {rest[0].level}')} (--json lists them all)"


def _articles(page: Page[StoredArticle]) -> Iterator[str]:
    for article in page:
        yield one_line(article.title) or "(no title)"
        yield f"  {credited(article)}"
    if page.next_offset:
        yield f"… {page.total - page.next_offset:,} more (--offset {page.next_offset})"
