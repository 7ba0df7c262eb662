"""The `demo` command."""

import shlex
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

import issuetree
from issuetree.cli.common import JsonOption, echo, echo_json
from issuetree.cli.hot import print_hot
from issuetree.cli.tree import print_tree
from issuetree.errors import InputError

app = typer.Typer()

SAMPLE = Path(issuetree.__file__).parent / "sample"


@app.command()
def demo(
    db: Annotated[Path, typer.Option("--db", metavar="PATH", help="The store to make.")] = Path("demo.db"),
    json: JsonOption = False,
) -> None:
    """Build a tree from the bundled sample of fictional, model-written news, and show it."""
    with issuetree.open(db) as news:
        articles = list(issuetree.read(SAMPLE / "articles.jsonl"))
        foreign_outlets = news.view().outlets().keys() - {article.source for article in articles}
        if foreign_outlets or news.tree(0).articles not in (0, len(articles)):
            raise InputError(f"{db} holds other articles, and the sample is fiction. Name a new store with --db.")
        news.add(articles)
        news.comments.add(SAMPLE / "comments.jsonl")
        if json:
            echo_json(news.tree().to_json())
            return
        echo(f"{len(articles)} fictional, model-written articles in Korean, Chinese and English\n")
        print_tree(news.tree(6), branches=3)
        echo("\nHot on the last day\n")
        print_hot(news.hot(3))
    command = shlex.join(["issuetree" if shutil.which("issuetree") else sys.argv[0], "serve", "--db", str(db)])
    echo(f"To open the dashboard, run this and visit the address it prints:\n\n  {command}")
