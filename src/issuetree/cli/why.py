"""The `why` command."""

from typing import Annotated

import typer

import issuetree
from issuetree.cli.common import DEFAULT_DB, DbOption, JsonOption, echo, echo_json
from issuetree.cli.showing import named, one_line
from issuetree.describe.wording import count

app = typer.Typer()


@app.command()
def why(
    article_id: Annotated[str, typer.Argument(help="The article's own id.")],
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Show the shared terms, scores and runner-up behind an article's place."""
    with issuetree.open(db, create=False) as news:
        found = news.why(article_id)
        if json:
            echo_json(found.to_json())
            return
        echo(one_line(found.article.title or str(found.article.id)))
        for child, step in (("article", found.event), ("event", found.story), ("story", found.issue)):
            echo(f"\n{step.node.level}  {named(step.node)} · {count(step.node.size, 'article')}")
            if step.score is None:
                echo(f"  this {child} is alone in it; joining another needs {step.threshold:.3f}")
            else:
                echo(f"  this {child} scores {step.score:.3f} against the rest; joining needs {step.threshold:.3f}")
            if step.terms:
                echo(f"  shared: {', '.join(f'{word} {share:.0%}' for word, share in step.terms.items())}")
            if step.runner_up:
                echo(f"  runner-up: {named(step.runner_up)}, at {step.runner_up_score:.3f}")
            if step.corrected:
                echo("  held in place by a correction")
