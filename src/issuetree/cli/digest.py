"""`keywords` and `summarize`: digests of articles or plain text, without a store."""

import gc
from collections.abc import Callable
from typing import Annotated, Any

import typer

from issuetree.cli.common import JsonOption, echo, echo_json
from issuetree.cli.reading import Reader, reads_articles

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
    gc.set_threshold(100_000)  # the word caches are many small tuples, and none is garbage
    for file in files:
        for article in reader.read(file):
            title, body = (article.title, article.body) if article.body else ("", article.title)
            lines = digest(body, count, title=title, scoring="textrank" if plain else "default")
            if json_key:
                echo_json({"id": article.id, json_key: lines})
            else:
                echo("\n  ".join([" ".join(f"{article.id}  {title}".split()), *lines]))
    gc.freeze()  # nor is it worth looking through them at exit
    reader.finish()
