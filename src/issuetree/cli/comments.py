"""`issuetree comments`: check comments, attach them to articles, and see where they are worst."""

from __future__ import annotations

import inspect
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import issuetree
from issuetree.cli.common import DEFAULT_DB, DbOption, JsonOption, echo, echo_json, printable, warn
from issuetree.cli.reading import Reader, reads_articles
from issuetree.cli.showing import AtOption, LevelName, LevelOption, one_line
from issuetree.describe.wording import count

if TYPE_CHECKING:
    from issuetree.comments import Check

app = typer.Typer()
comments = typer.Typer(help="Flag abusive comments, and attach comments to articles.", no_args_is_help=True)
app.add_typer(comments, name="comments")

_COLOURS = {"abusive": "red", "offensive": "yellow", "clean": "green", "unscored": None}
_STRONG_WEIGHT = 0.25


class Order(StrEnum):
    score = "score"
    time = "time"


FileArgument = Annotated[str, typer.Argument(metavar="FILE", help="A text file or any table; - reads standard input.")]
ExplainOption = Annotated[bool, typer.Option("--explain", help="Show which parts of a flagged comment decided it.")]
MaskOption = Annotated[bool, typer.Option("--mask", help="Replace those parts with asterisks.")]
FlaggedOption = Annotated[bool, typer.Option("--flagged", help="Only the offensive and abusive comments.")]
WordsOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="More words to flag: one a line, or a table of word and verdict."),
]
AllowOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Words never to flag, one a line.")]
ModelOption = Annotated[str | None, typer.Option(metavar="FILE", help="A model from `issuetree train comments`.")]


def reads_comments(fields: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """`reads_articles`, with help that fits a table of these fields."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        reading = reads_articles(command)
        help = f"The column, by name or number, for {fields}. Repeatable."
        own: dict[str, Any] = {
            "column_map": Annotated[list[str] | None, typer.Option("--map", metavar="FIELD=COLUMN", help=help)]
        }
        zone = typer.Option(metavar="ZONE", help="The zone of times that name none. By default Korea's.")
        own["tz"] = Annotated[str | None, zone]
        if "published" not in fields:
            own |= dict.fromkeys(("tz", "date_order"), Annotated[str | None, typer.Option(hidden=True)])
        signature = inspect.signature(reading)
        parameters = [p.replace(annotation=own.get(p.name, p.annotation)) for p in signature.parameters.values()]
        reading.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        reading.__annotations__ |= own
        return reading

    return decorate


def table_options(reader: Reader) -> dict[str, Any]:
    """The reading options, for tables whose dates are not read."""
    options = {name: value for name, value in reader.options.items() if name not in ("tz", "date_order")}
    return {**options, "on_problem": reader.report}


@comments.command()
@reads_comments("text")
def check(
    file: FileArgument,
    reader: Reader,
    explain: ExplainOption = False,
    mask: MaskOption = False,
    flagged: FlaggedOption = False,
    words: WordsOption = None,
    allow: AllowOption = None,
    model: ModelOption = None,
    json: JsonOption = False,
) -> None:
    """Give each comment a verdict: clean, offensive, abusive, or unscored if it isn't Korean.

    The score is the probability that the comment is abusive. A text file has one comment a line. In a table the
    column is found by its name, or given with --map text=COLUMN. --json prints a line per comment.
    """
    from issuetree.comments import iter_checks

    tally: Counter[str] = Counter()
    lists = {"words": words or (), "allow": allow or ()}
    for result in iter_checks(
        sys.stdin.buffer if file == "-" else Path(file),
        explain=explain or mask,
        model=model,
        **lists,
        **table_options(reader),
    ):
        tally[result.verdict] += 1
        if result.flagged or not flagged:
            _show(result, mask=mask, json=json)
    parts = ", ".join(f"{tally[verdict]:,} {verdict}" for verdict in _COLOURS if tally[verdict])
    warn(f"{count(tally.total(), 'comment')}{parts and ': '}{parts}")
    reader.finish()


@comments.command()
@reads_comments("text, article, id or published")
def add(
    file: FileArgument,
    reader: Reader,
    words: WordsOption = None,
    allow: AllowOption = None,
    model: ModelOption = None,
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Check comments and attach them to stored articles.

    Each row needs the comment's text and its article's id or URL; an id and a date are optional. The fields for --map
    are text, article, id and published. Adding a file again changes nothing. The store remembers --words, --allow
    and --model, and checks its comments again when they change.
    """
    with issuetree.open(db, create=False) as news:
        result = news.comments.add(
            file, words=words, allow=allow, model=model, on_problem=reader.report, **reader.options
        )
    if json:
        echo_json(result)
    else:
        others = (f"{number:,} {name}" for name, number in asdict(result).items() if number and name != "added")
        echo(", ".join([f"{count(result.added, 'comment')} added", *others]))
    reader.finish()


@comments.command()
def hostile(
    top: Annotated[int, typer.Option(min=1, help="How many to show.")] = 10,
    level: LevelOption = LevelName.issue,
    at: AtOption = None,
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Rank issues by their share of abusive comments. A share counts for less when it is of few comments."""
    with issuetree.open(db, create=False) as news:
        ranking = news.comments.hostile(top, level=level.value, at=at)
    if json:
        echo_json(ranking)
    elif not ranking:
        warn("No abusive comments are stored. Attach comments with `issuetree comments add FILE`.")
    else:
        echo("abusive  comments")
        for node in ranking:
            echo(f"{node.abusive_share:7.0%}  {node.total:8,}  {one_line(node.label)}  #{node.id}")


@comments.command()
def show(
    id: Annotated[str, typer.Argument(metavar="ID", help="A node's id, or with --article an article's.")],
    article: Annotated[bool, typer.Option("--article", help="ID is an article's.")] = False,
    order: Annotated[Order, typer.Option(help="The most abusive first, or the oldest.")] = Order.score,
    top: Annotated[int, typer.Option(min=1, help="How many to show.")] = 20,
    explain: ExplainOption = False,
    mask: MaskOption = False,
    flagged: FlaggedOption = False,
    at: AtOption = None,
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """List the comments on a node or an article. --json prints a line per comment."""
    verdicts = ("offensive", "abusive") if flagged else None
    with issuetree.open(db, create=False) as news:
        listing = news.comments.of_article if article else news.comments.of_node
        found = listing(id, at=at, verdicts=verdicts, order=order.value, limit=top, explain=explain or mask)
    for comment in found:
        _show(comment, mask=mask, json=json)
    if not found:
        warn("No such comments.")


def _show(result: Check, *, mask: bool, json: bool) -> None:
    if json:
        echo_json(result.to_json())
        return
    coloured = sys.stdout.isatty()
    verdict = f"{result.verdict:9}"
    pieces = [(result.masked(), None)] if mask else result.pieces()
    text = "".join(_marked(printable(piece), weight, coloured) for piece, weight in pieces)
    score = "    " if result.score is None else f"{result.score:.2f}"
    print(typer.style(verdict, fg=_COLOURS[result.verdict]) if coloured else verdict, score, "", one_line(text))


def _marked(text: str, weight: float | None, coloured: bool) -> str:
    if weight is None:
        return text
    if not coloured:
        return f"⟦{text}⟧"
    return typer.style(text, fg="red" if weight >= _STRONG_WEIGHT else "yellow", bold=True, underline=True)
