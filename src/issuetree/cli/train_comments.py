"""`issuetree train comments`."""

from pathlib import Path
from typing import Annotated

import typer

from issuetree.cli.comments import reads_comments, table_options
from issuetree.cli.common import JsonOption, echo, echo_json, warn
from issuetree.cli.reading import Reader


@reads_comments("text or label")
def train_comments(
    reader: Reader,
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE...", help="Tables of text and label.")] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE.onnx", help="Where to save the model.")
    ] = Path("comments.onnx"),
    offensive: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A table in which 1 means offensive or worse. Repeatable."),
    ] = None,
    from_scratch: Annotated[
        bool, typer.Option("--from-scratch", help="Start from nothing instead of from the bundled model.")
    ] = False,
    unlabelled: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="More comments to learn word vectors from, with --from-scratch."),
    ] = None,
    epochs: Annotated[int, typer.Option(min=1, max=1000, help="Passes over the comments.")] = 6,
    seed: Annotated[int, typer.Option(min=0, max=2**31, help="The same seed gives the same model.")] = 0,
    json: JsonOption = False,
) -> None:
    """Train the comment model on your own labels, and report what each kind of disguise costs.

    A label is clean, offensive or abusive, or 0 and 1 for abusive. The fields for --map are text and label. A fifth
    of the comments is held out for calibration and the report; the saved model then learns from all of them.
    Use it with `issuetree comments check --model FILE`. Needs the `train` extra.
    """
    from issuetree.comments import training

    if not files and not offensive:
        raise typer.BadParameter("give at least one labelled file", param_hint="FILE")
    figures = training.train_comments(
        files or (),
        output,
        offensive=offensive or (),
        unlabelled=unlabelled or (),
        from_scratch=from_scratch,
        epochs=epochs,
        seed=seed,
        on_step=warn,
        **table_options(reader),
    )
    from issuetree.comments.training.report import table

    if json:
        echo_json(figures)
    else:
        echo("\n".join(table(figures)).lstrip())
    warn(f"Saved {output}")
    reader.finish()
