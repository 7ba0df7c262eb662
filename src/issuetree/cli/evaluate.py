"""The `evaluate` command."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from issuetree.cli.columns import echo_columns
from issuetree.cli.common import JsonOption, echo, echo_json
from issuetree.cli.lexicon import StopWordsOption, SynonymsOption, WholeWordsOption
from issuetree.cli.reading import Reader, reads_articles

if TYPE_CHECKING:
    from issuetree.evaluation import Result, Update

app = typer.Typer()


@app.command()
@reads_articles
def evaluate(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Labelled articles, in any form that `add` reads.")],
    reader: Reader,
    method: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME[:SETTINGS]",
            help="default, word-clusters or single-pass, as in single-pass:centre=first,threshold=0.2. Repeatable.",
        ),
    ] = None,
    gold: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN",
            help="The labels; repeat it for levels, coarse to fine. By default gold, label, cluster or topic.",
        ),
    ] = None,
    words: Annotated[Path | None, typer.Option(metavar="FILE.npz", help="The model for word-clusters.")] = None,
    batches: Annotated[int, typer.Option(min=1, help="Add the articles in this many parts, like a stream.")] = 1,
    per_topic: Annotated[
        bool, typer.Option("--per-topic", help="Also give each gold cluster's precision, recall and F1.")
    ] = False,
    sweep: Annotated[bool, typer.Option("--sweep", help="Try a range of thresholds.")] = False,
    thresholds: Annotated[
        str | None, typer.Option(metavar="A,B,...", help="Sweep these. For the default method they are --detail.")
    ] = None,
    monthly: Annotated[
        bool, typer.Option("--monthly", help="Time each month's update, with closing on and off. Needs no labels.")
    ] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw --sweep or --monthly: .png, .svg or .pdf.")
    ] = None,
    stop_words: StopWordsOption = None,
    synonyms: SynonymsOption = None,
    whole_words: WholeWordsOption = None,
    json: JsonOption = False,
) -> None:
    """Score clustering methods against gold labels: ARI, NMI, FScore and B-cubed F1 for each level of the tree.

    It uses no store of yours. A * marks the level that fits a gold level best. With --json, a line per row.
    """
    from issuetree import evaluation
    from issuetree.evaluation import plots
    from issuetree.sources.lexicon import read_lexicon

    sweep = sweep or thresholds is not None
    if (sweep and monthly) or (plot and not (sweep or monthly)):
        raise typer.BadParameter("give one of --sweep and --monthly")
    if plot:
        plots.check_plot(plot)
    articles, methods = reader.read(file), method or ["default"]
    options: dict[str, Any] = {"words": words, "lexicon": read_lexicon(stop_words, synonyms, whole_words)}
    if monthly:
        updates = evaluation.time_updates(articles, methods, **options)
        _print_updates(updates, json)
        if plot:
            plots.plot_updates(updates, plot)
    else:
        options |= {"gold": gold or (), "batches": batches}
        if sweep:
            results = evaluation.sweep(articles, methods, _numbers(thresholds or ""), **options)
        else:
            results = evaluation.evaluate(articles, methods, **options)
        _print_results(results, per_topic, json)
        if plot:
            plots.plot_sweep(results, plot)
    reader.finish()


def _numbers(text: str) -> list[float]:
    try:
        return [float(number) for number in text.replace(",", " ").split()]
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a list such as 0.2,0.3,0.4", param_hint="--thresholds") from None


def _print_results(results: Sequence[Result], per_topic: bool, json: bool) -> None:
    if json:
        for result in results:
            row = asdict(result)
            row |= row.pop("scores")
            echo_json({name: value for name, value in row.items() if per_topic or name != "topics"})
        return
    table = [_row(result) for result in results]
    used = [name for name in table[0] if any(row[name] is not None for row in table)]
    echo_columns(used, [[row[name] for name in used] for row in table], left=3)
    for result in results if per_topic else ():
        if result.best_fit:
            at = "" if result.threshold is None else f" at {result.threshold}"
            echo(f"\n{result.method}{at}: {result.gold} against the {result.level} level")
            rows = [[str(t.topic), t.size, t.precision, t.recall, t.f1] for t in result.scores.topics]
            echo_columns(["topic", "articles", "precision", "recall", "F1"], rows)


def _row(result: Result) -> dict[str, object]:
    scores = result.scores
    return {
        "method": result.method,
        "labels": result.gold,
        "level": result.level + " *" * result.best_fit,
        "threshold": result.threshold,
        "ARI": scores.ari,
        "NMI": scores.nmi,
        "FScore": scores.fscore,
        "B-cubed": scores.bcubed,
        "found": scores.found_clusters,
        "gold": scores.gold_clusters,
        "seconds": f"{result.seconds:.2f}",
        "comparisons": result.comparisons,
    }


def _print_updates(updates: Sequence[Update], json: bool) -> None:
    if json:
        for update in updates:
            echo_json(update)
        return
    closed, unclosed = ([update for update in updates if update.closing == closing] for closing in (True, False))
    rows = [
        [on.method, on.month, on.articles, on.seconds, off.seconds] for on, off in zip(closed, unclosed, strict=True)
    ]
    echo_columns(["method", "month", "articles", "seconds, closing on", "closing off"], rows, left=2)
