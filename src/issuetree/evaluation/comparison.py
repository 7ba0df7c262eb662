"""Run methods on labelled articles and score each level of their trees."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from os import PathLike
from typing import Any

from issuetree.article import Article
from issuetree.errors import InputError
from issuetree.evaluation.gold import Labels, gold_levels
from issuetree.evaluation.metrics import Scores, score
from issuetree.evaluation.trial import Trial, trials
from issuetree.levels import LEVELS, Level
from issuetree.sources import read
from issuetree.store.database import get_setting
from issuetree.text.lexicon import Lexicon

THRESHOLDS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
DETAILS = (0.25, 0.5, 0.7, 1.0, 1.4, 2.0, 3.0)  # the default method's only knob, which scales its thresholds


@dataclass(frozen=True)
class Result:
    """One level of one method's tree against one level of gold labels."""

    method: str
    gold: str
    level: Level
    best_fit: bool  # of the ways to give the gold levels tree levels, in order, this is part of the best by B-cubed
    scores: Scores
    seconds: float  # to analyse, cluster and store all the articles
    comparisons: int | None  # of an article with a centre; single-pass counts them
    threshold: float | None = None  # in a sweep


def evaluate(
    source: Any,
    methods: str | Sequence[str] = "default",
    *,
    gold: str | Sequence[str] = (),
    words: str | PathLike[str] | None = None,
    batches: int = 1,
    lexicon: Lexicon | None = None,
    **reading: Any,
) -> list[Result]:
    """Cluster labelled articles with each method, and score the trees.

    Args:
        source: Anything that `issuetree.read` takes, with `reading` as its options.
        methods: Each a name, perhaps with settings, as in "single-pass:centre=first,threshold=0.3".
        gold: The columns of labels, coarse to fine; by default the one called gold, label, cluster or topic. A cell
            may be a list of levels. An article without a label is clustered but not scored.
        words: The word model for word-clusters.
        batches: Add the articles in so many parts, as a live stream would come.
    """
    chosen = trials(methods, words, lexicon)
    articles, levels = _labelled(source, gold, reading)
    results: list[Result] = []
    for trial in chosen:
        trial.warm_up(articles)
        results += _results(trial, articles, levels, batches)
    return results


def sweep(
    source: Any,
    methods: str | Sequence[str] = "default",
    thresholds: Sequence[float] = (),
    *,
    gold: str | Sequence[str] = (),
    words: str | PathLike[str] | None = None,
    batches: int = 1,
    lexicon: Lexicon | None = None,
    **reading: Any,
) -> list[Result]:
    """As `evaluate`, at each threshold (for the default method, each `detail`), keeping the levels that fit best."""
    chosen = trials(methods, words, lexicon)
    articles, levels = _labelled(source, gold, reading)
    results: list[Result] = []
    for trial in chosen:
        knob, usual = ("detail", DETAILS) if trial.method == "default" else ("threshold", THRESHOLDS)
        for threshold in sorted(thresholds) or usual:
            found = _results(replace(trial, settings=trial.settings | {knob: threshold}), articles, levels, batches)
            results += [replace(result, threshold=threshold) for result in found if result.best_fit]
    return results


def _labelled(
    source: Any, gold: str | Sequence[str], reading: dict[str, Any]
) -> tuple[list[Article], dict[str, Labels]]:
    articles = list(read(source, **reading))
    levels = gold_levels(articles, [gold] if isinstance(gold, str) else gold)
    return [replace(article, extra=None) for article in articles], levels


def _results(trial: Trial, articles: list[Article], levels: dict[str, Labels], batches: int) -> Iterator[Result]:
    if batches < 1:
        raise InputError(f"batches must be 1 or more, not {batches}")
    with trial.tree() as tree:
        size, started = -(-len(articles) // batches), time.perf_counter()
        for start in range(0, len(articles), size):
            tree.add(articles[start : start + size])
        seconds, found = time.perf_counter() - started, tree.paths().T.tolist()
        with tree.database.reading() as connection:
            comparisons = get_setting(connection, "comparisons")

    ways = [list(zip(levels, way, strict=True)) for way in combinations(range(len(LEVELS)), len(levels))]
    pairs = dict.fromkeys(pair for choices in zip(*ways, strict=True) for pair in choices)
    scores = {(name, level): score(levels[name], found[level]) for name, level in pairs}
    best = max(ways, key=lambda way: sum(scores[pair].bcubed for pair in way))
    for (name, level), scored in scores.items():
        yield Result(trial.name, name, LEVELS[level], (name, level) in best, scored, seconds, comparisons)
