"""`keywords` and `summarize`: digests of articles or plain text, without a store."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import typer

from issuetree.article import Article
from issuetree.cli.common import JsonOption, echo, echo_json
from issuetree.cli.reading import Reader, reads_articles
from issuetree.cli.spreading import spread

app = typer.Typer()

Files = Annotated[
    list[str], typer.Argument(metavar="FILE...", help="Text files, or anything that `add` reads. - is standard input.")
]
PlainOption = Annotated[bool, typer.Option("--plain", help="Score by TextRank exactly as published.")]


@app.command()
@reads_articles
def keywords(
    files: Files,
    reader: Reader,
    top: Annotated[int, typer.Option("--top", metavar="N", min=1, help="Key phrases per article.")] = 10,
    plain: PlainOption = False,
    as_json: JsonOption = False,
) -> None:
    """Print each article's key phrases, best first. With --json, a line per article: {"id", "keyphrases"}."""
    from issuetree.describe.phrases import keywords

    _digest_each(files, reader, keywords, top, plain, "keyphrases" if as_json else None)


@app.command()
@reads_articles
def summarize(
    files: Files,
    reader: Reader,
    sentences: Annotated[
        int | None,
        typer.Option("--sentences", metavar="N", min=1, help="Per article. By default 3; with --plain, a fifth."),
    ] = None,
    plain: PlainOption = False,
    as_json: JsonOption = False,
) -> None:
    """Print each article's main sentences, in order. With --json, a line per article: {"id", "sentences"}."""
    from issuetree.describe.summary import summarize

    _digest_each(files, reader, summarize, sentences, plain, "sentences" if as_json else None)


def _digest_each(
    files: list[str], reader: Reader, digest: Callable[..., Any], count: int | None, plain: bool, json_key: str | None
) -> None:
    articles = (article for file in files for article in reader.read(file))
    for id, title, lines in spread(partial(_digest_of, digest, count, plain), articles):
        if json_key:
            echo_json({"id": id, json_key: lines})
        else:
            echo("\n  ".join([" ".join(f"{id}  {title}".split()), *lines]))
    reader.finish()


def _digest_of(
    digest: Callable[..., Any], count: int | None, plain: bool, article: Article
) -> tuple[str | int, str, list[str]]:
    title, body = (article.title, article.body) if article.body else ("", article.title)
    return article.id, title, digest(body, count, title=title, scoring="textrank" if plain else "default")
