"""Charts for training and evaluation. The file's extension chooses the format: .png, .svg or .pdf."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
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
    gold_counts = {result.gold: result.scores.gold_clusters for result in results}
    with _panels(path, 2) as (quality, count):
        for method, gold in dict.fromkeys((result.method, result.gold) for result in results):
            curve = [result for result in results if (result.method, result.gold) == (method, gold)]
            thresholds = [result.threshold for result in curve]
            label = method if len(gold_counts) == 1 else f"{method}, {gold}"
            quality.plot(thresholds, [result.scores.bcubed for result in curve], ".-", label=label)
            count.plot(thresholds, [result.scores.found_clusters for result in curve], ".-")
        count.hlines(list(gold_counts.values()), *count.get_xlim(), "grey", ":", label="gold")
        knob = "threshold, or detail" if any(result.method.startswith("default") for result in results) else "threshold"
        quality.set(xlabel=knob, title="B-cubed F1", ylim=(0, 1))
        count.set(xlabel=knob, title="Clusters found")
        quality.legend(fontsize="small")
        count.legend(fontsize="small")


def plot_updates(updates: Sequence[Update], path: Path, *, cpu: bool = False) -> None:
    """The time of each month's update: a panel for each method, a line for closing on and one for off."""
    methods = dict.fromkeys(update.method for update in updates)
    with _panels(path, len(methods)) as panels:
        for axes, method in zip(panels, methods, strict=True):
            for closing, label in (True, "closing on"), (False, "closing off"):
                months = [update for update in updates if (update.method, update.closing) == (method, closing)]
                times = [month.cpu_seconds if cpu else month.seconds for month in months]
                axes.plot([month.month for month in months], times, ".-", label=label)
            axes.set(title=method, ylim=(0, None), ylabel=f"{'CPU ' * cpu}seconds to add the month")
            axes.set_xticks(axes.get_xticks()[:: 1 + len(months) // 13])
            axes.tick_params(axis="x", labelrotation=60, labelsize="small")
        panels[0].legend()


@contextmanager
def _panels(path: Path, count: int) -> Iterator[list[Any]]:
    check_plot(path)
    columns = min(count, 3)
    rows = -(-count // columns)
    figure = require("matplotlib.figure", "train").Figure((4.2 * columns, 3.6 * rows), layout="constrained")
    yield [figure.add_subplot(rows, columns, place) for place in range(1, count + 1)]
    figure.savefig(path)
