"""How long an update takes as a store grows, month by month."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

from issuetree.article import Article
from issuetree.errors import InputError
from issuetree.evaluation.trial import trials
from issuetree.sources import read
from issuetree.text.lexicon import Lexicon


@dataclass(frozen=True)
class Update:
    method: str
    closing: bool
    month: str  # as 2026-03
    articles: int
    seconds: float  # to analyse, cluster and store them
    cpu_seconds: float  # of all threads; other programs disturb this less


def time_updates(
    source: Any,
    methods: str | Sequence[str] = "default",
    *,
    words: str | PathLike[str] | None = None,
    lexicon: Lexicon | None = None,
    **reading: Any,
) -> list[Update]:
    """Add the dated articles a calendar month at a time, with closing on and then off. Arguments as for `evaluate`."""
    chosen = trials(methods, words, lexicon)
    months: dict[str, list[Article]] = defaultdict(list)
    for article in read(source, **reading):
        if article.published:
            months[article.published.isoformat()[:7]].append(article)
    if not months:
        raise InputError("no article has a date, so there are no months to time")
    updates = []
    for trial in chosen:
        for closing in True, False:
            trial.warm_up(months[min(months)])
            with trial.tree(closing=closing) as tree:
                for month, articles in sorted(months.items()):
                    wall, cpu = time.perf_counter(), time.process_time()
                    tree.add(articles)
                    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
                    updates.append(Update(trial.name, closing, month, len(articles), wall, cpu))
    return updates
