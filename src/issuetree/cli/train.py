"""The `train` commands."""

from __future__ import annotations

from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import issuetree
from issuetree.cli.columns import echo_columns
from issuetree.cli.common import JsonOption, echo, echo_json, warn
from issuetree.cli.lexicon import StopWordsOption, SynonymsOption, WholeWordsOption
from issuetree.cli.reading import Reader, reads_articles
from issuetree.cli.train_comments import train_comments
from issuetree.errors import InputError

if TYPE_CHECKING:
    from collections.abc import Callable

    from issuetree.words import WordModel

app = typer.Typer()
train = typer.Typer(help="Train a model on your own data.", no_args_is_help=True)
app.add_typer(train, name="train")

OutputOption = Annotated[Path, typer.Option("--output", "-o", metavar="FILE.npz", help="Where to save the model.")]
SeedOption = Annotated[int, typer.Option(min=0, max=2**31, help="The same seed gives the same model.")]
AnalogiesOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Score on analogies: columns a, b, c, d and optionally kind.")
]
RatingsOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Score on rated word pairs: columns a, b and score.")
]


@train.command()
@reads_articles
def words(
    reader: Reader,
    files: Annotated[list[str] | None, typer.Argument(metavar="[FILE]...", help="Articles to train on.")] = None,
    db: Annotated[Path | None, typer.Option(metavar="PATH", help="Train on this store's articles.")] = None,
    existing: Annotated[
        Path | None,
        typer.Option("--from", metavar="MODEL", help="Don't train: cluster fastText's .bin or .vec, or an .npz."),
    ] = None,
    output: OutputOption = Path("words.npz"),
    clusters: Annotated[
        int | None, typer.Option(min=2, metavar="K", help="How many word clusters.  [default: 512]")
    ] = None,
    dimensions: Annotated[int, typer.Option(min=2, max=1000, help="Of a word's vector.")] = 100,
    epochs: Annotated[int | None, typer.Option(min=1, help="By default 3 to 20, more for less text.")] = None,
    min_count: Annotated[
        int | None, typer.Option(min=1, help="Leave out rarer words. By default 1 to 5, less for less text.")
    ] = None,
    workers: Annotated[int, typer.Option(min=1, help="More threads are faster, but no two runs are then alike.")] = 1,
    stop_words: StopWordsOption = None,
    synonyms: SynonymsOption = None,
    whole_words: WholeWordsOption = None,
    seed: SeedOption = 0,
    analogies: AnalogiesOption = None,
    ratings: RatingsOption = None,
    json: JsonOption = False,
) -> None:
    """Train fastText on the nouns of some articles and cluster its vocabulary, for --method word-clusters."""
    if bool(files) + bool(db) + bool(existing) != 1:
        raise typer.BadParameter("give one of these: files of articles, --db or --from")
    from issuetree.sources.lexicon import read_lexicon
    from issuetree.store import settings
    from issuetree.store.words import texts
    from issuetree.words import import_words, train_words

    _check_output(output)
    scores_of = _scorer(analogies, ratings)
    lexicon = read_lexicon(stop_words, synonyms, whole_words)
    options: dict[str, Any] = {"dimensions": dimensions, "epochs": epochs, "min_count": min_count, "workers": workers}
    options |= {"clusters": clusters, "seed": seed, "progress": warn}
    if existing:
        model = import_words(existing, clusters=clusters, seed=seed)
    elif db:
        with issuetree.open(db, create=False) as news, news.database.reading() as connection:
            model = train_words(texts(connection), lexicon=settings.lexicon(connection) | lexicon, **options)
    else:
        model = train_words(chain.from_iterable(map(reader.read, files or ())), lexicon=lexicon, **options)
    _save(model, output)
    _print_scores([scores_of(output, model)], json)
    reader.finish()


@train.command()
def similarity(
    pairs: Annotated[Path, typer.Argument(help="A table of synonyms: columns a, b and optionally relation.")],
    words: Annotated[Path, typer.Option(metavar="FILE.npz", help="A model from `train words`.")] = Path("words.npz"),
    output: OutputOption = Path("words-learned.npz"),
    relation: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="What marks synonyms in the relation column, if not 'synonym' or 1."),
    ] = None,
    epochs: Annotated[int, typer.Option(min=1, help="The most to train for.")] = 200,
    patience: Annotated[int, typer.Option(min=1, help="Stop after this many epochs without a better one.")] = 10,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the curves and confusion matrix: .png, .svg or .pdf.")
    ] = None,
    seed: SeedOption = 0,
    json: JsonOption = False,
) -> None:
    """Learn a word similarity from synonyms, and cluster the vocabulary under it.

    As many negative pairs are sampled. A fifth of all pairs is held out, for the scores that are printed.
    """
    from issuetree.evaluation.plots import check_plot, plot_training
    from issuetree.words import WordModel, train_similarity
    from issuetree.words.lists import SYNONYMOUS

    _check_output(output)
    if plot:
        check_plot(plot)
    model, training = train_similarity(
        WordModel.load(words),
        pairs,
        relations=relation or SYNONYMOUS,
        max_epochs=epochs,
        patience=patience,
        seed=seed,
        progress=warn,
    )
    if training.without_vectors:
        warn(f"Pairs left out, as a word has no known subword: {training.without_vectors:,}")
    _save(model, output)
    if plot:
        plot_training(training, plot)
    if json:
        return echo_json(training)
    echo(f"{training.pairs:,} synonym pairs; kept epoch {training.best_epoch} of {len(training.epochs)}\n")
    rows = [[f"{test.similarity}{', tuned' * test.tuned}", test.cut, test.accuracy, test.f1] for test in training.test]
    echo_columns(["on held-out pairs", "cut", "accuracy", "F1"], rows)
    echo()
    others, synonyms = training.test[0].confusion
    return echo_columns(["truly", "called others", "called synonyms"], [["others", *others], ["synonyms", *synonyms]])


@train.command()
def score(
    models: Annotated[list[Path], typer.Argument(metavar="MODEL...", help="Models from `train words`.")],
    analogies: AnalogiesOption = None,
    ratings: RatingsOption = None,
    json: JsonOption = False,
) -> None:
    """Compare word models on analogies and on people's similarity ratings."""
    from issuetree.words import WordModel

    scores_of = _scorer(analogies, ratings)
    _print_scores([scores_of(path, WordModel.load(path)) for path in models], json)


train.command("comments")(train_comments)


def _check_output(output: Path) -> None:
    if output.suffix.lower() != ".npz" or not output.parent.is_dir():
        raise InputError(f"{output}: a model's name must end in .npz, and its folder must exist")


def _save(model: WordModel, output: Path) -> None:
    model.save(output)
    warn(f"Saved. To use it: issuetree add FILE --method word-clusters --words {output}")


def _scorer(analogies: Path | None, ratings: Path | None) -> Callable[[Path, WordModel], dict[str, Any]]:
    """Read the questions now, so that a bad file doesn't cost a training run."""
    from issuetree.words import read_analogies, read_ratings, score_analogies, score_ratings

    questions, rated = read_analogies(analogies) if analogies else [], read_ratings(ratings) if ratings else []
    return lambda path, model: {
        "model": str(path),
        "words": len(model.vectors.words),
        "dimensions": model.vectors.dimensions,
        "clusters": len(model.centres),
        "learned_similarity": model.tower is not None,
        "analogies": score_analogies(model, questions),
        "ratings": score_ratings(model, rated) if rated else None,
    }


def _print_scores(models: list[dict[str, Any]], json: bool) -> None:
    if json:
        for scores in models:
            echo_json(scores)
        return
    columns = []
    for scores in models:
        column = {name: scores[name] for name in ("words", "dimensions", "clusters")}
        column["similarity"] = "learned" if scores["learned_similarity"] else "cosine"
        for analogies in scores["analogies"]:
            column[f"analogies, {analogies.kind}: accuracy"] = analogies.accuracy
            column[f"  of {analogies.questions:,} {analogies.kind}, answer in vocabulary"] = analogies.answerable
        if ratings := scores["ratings"]:
            column["ratings: Spearman"] = ratings.spearman
            column[f"  of {ratings.pairs:,} pairs, both in vocabulary"] = ratings.known
        columns.append(column)
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    echo_columns(["", *(scores["model"] for scores in models)], rows)
