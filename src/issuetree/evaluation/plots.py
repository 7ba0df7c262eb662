"""Charts for training and evaluation. The file's extension chooses the format: .png, .svg or .pdf."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from issuetree.errors import InputError, require

if TYPE_CHECKING:
    from issuetree.evaluation.comparison import Result
    from issuetree.evaluation.updates import Update
    from issuetree.words.siamese import Training

FORMATS = (".png", ".svg", ".pdf")


def check_plot(path: Path) -> None:
    """Fail now, and not after the work that the plot would show."""
    require("matplotlib", "train")
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"{path}: a plot's name must end in {', '.join(FORMATS)}")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")


def plot_training(training: Training, path: Path) -> None:
    """The loss and accuracy curves, and the confusion matrix of the test pairs."""
    with _panels(path, 3) as (loss, accuracy, confusion):
        epochs = range(1, len(training.epochs) + 1)
        for axes, measure in (loss, "loss"), (accuracy, "accuracy"):
            for split in "training", "validation":
                axes.plot(epochs, [getattr(epoch, f"{split}_{measure}") for epoch in training.epochs], label=split)
            axes.axvline(training.best_epoch, color="grey", linestyle=":", label="kept")
            axes.set(xlabel="epoch", title=measure.capitalize())
        loss.legend()
        verdicts, kinds = training.test[0], ["others", "synonyms"]
        confusion.imshow(verdicts.confusion, cmap="Blues", vmin=0, alpha=0.6)
        for truth, counts in enumerate(verdicts.confusion):
            for called, count in enumerate(counts):
                confusion.text(called, truth, f"{count:,}", ha="center", va="center")
        confusion.set(xticks=[0, 1], yticks=[0, 1], xticklabels=kinds, yticklabels=kinds)
        confusion.set(xlabel="called", ylabel="truly", title=f"Test pairs, cut at {verdicts.cut}")


def plot_sweep(results: Sequence[Result], path: Path) -> None:
    """Quality and the number of clusters against the threshold."""
    with _panels(path, 2) as (quality, count):
        for method, depth in dict.fromkeys((result.method, result.depth) for result in results):
            curve = [result for result in results if (result.method, result.depth) == (method, depth)]
            thresholds = [result.threshold for result in curve]
            label = method if all(result.depth == 1 for result in results) else f"{method}, gold level {depth}"
            (line,) = quality.plot(thresholds, [result.scores.bcubed for result in curve], marker=".", label=label)
            count.plot(thresholds, [result.scores.found_clusters for result in curve], marker=".", color=line.get_c())
        for place, gold in enumerate({result.scores.gold_clusters for result in results}):
            count.axhline(gold, color="grey", linestyle=":", label=None if place else "gold")
        quality.set(xlabel="threshold", title="B-cubed F1", ylim=(0, 1))
        count.set(xlabel="threshold", title="Clusters found")
        quality.legend()
        count.legend()


def plot_updates(runs: Mapping[str, Sequence[Update]], path: Path) -> None:
    """The time of each month's update: a panel for each method, a line for closing on and one for off."""
    with _panels(path, len(runs)) as panels:
        for axes, (method, updates) in zip(panels, runs.items(), strict=True):
            for closing in dict.fromkeys(update.closing for update in updates):
                months = [update for update in updates if update.closing == closing]
                label = "closing on" if closing else "closing off"
                axes.plot([month.month for month in months], [month.seconds for month in months], ".-", label=label)
            axes.set(title=method, ylim=(0, None))
            axes.locator_params(axis="y", nbins=5)
            axes.set_xticks(axes.get_xticks()[:: 1 + len(axes.get_xticks()) // 12])
            axes.tick_params(axis="x", labelrotation=60, labelsize=8)
        panels[0].set(ylabel="seconds to add the month")
        panels[0].legend()


@contextmanager
def _panels(path: Path, count: int) -> Iterator[list[Any]]:
    check_plot(path)
    columns = min(count, 3)
    rows = -(-count // columns)
    figure = require("matplotlib.figure", "train").Figure((4.2 * columns, 3.6 * rows), layout="constrained")
    yield [figure.add_subplot(rows, columns, place) for place in range(1, count + 1)]
    figure.savefig(path)
