"""The `topics` command."""

from typing import Annotated

import typer

from issuetree.cli.common import JsonOption, echo, echo_json, warn
from issuetree.cli.lexicon import StopWordsOption, SynonymsOption, WholeWordsOption
from issuetree.cli.reading import Reader, reads_articles
from issuetree.cli.spreading import spread
from issuetree.describe.wording import count

app = typer.Typer()


@app.command()
@reads_articles
def topics(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Articles, in any form that `add` reads.")],
    k: Annotated[int, typer.Option("-k", metavar="N", min=1, help="How many topics.")],
    reader: Reader,
    top: Annotated[int, typer.Option(min=1, help="How many keywords to give each.")] = 10,
    published: Annotated[
        bool, typer.Option("--published", help="Order keywords by p / (p + q) alone, which favours rare words.")
    ] = False,
    seed: Annotated[int, typer.Option(min=0, help="Another seed gives another, equally good, grouping.")] = 0,
    stop_words: StopWordsOption = None,
    synonyms: SynonymsOption = None,
    whole_words: WholeWordsOption = None,
    json: JsonOption = False,
) -> None:
    """Group a file's articles into N flat topics by spherical k-means. It uses no store and ignores dates.

    With --json, a line per topic: {"number", "label", "keywords", "headline", "size", "ids"}.
    """
    from issuetree.describe.topics import topics as find_topics
    from issuetree.sources.lexicon import read_lexicon

    lexicon = read_lexicon(stop_words, synonyms, whole_words)
    articles = list(reader.read(file))
    found = find_topics(
        articles, k, top=top, scoring="published" if published else "default", lexicon=lexicon, seed=seed, mapper=spread
    )
    for topic in found:
        if json:
            echo_json(topic)
        else:
            echo(f"{topic.number:{len(str(k))}}. {', '.join(topic.keywords)}  ({count(topic.size, 'article')})")
            echo(f"{'':{len(str(k))}}  {topic.headline}")
    if missing := len(articles) - sum(topic.size for topic in found):
        warn(f"In no topic, for want of nouns: {count(missing, 'article')}.")
    reader.finish()
