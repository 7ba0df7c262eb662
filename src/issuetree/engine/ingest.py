"""Add articles: read and analyse one batch while the one before is clustered and committed."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from issuetree.article import Article, Problem
from issuetree.cluster.groups import Groups, Indices, blank
from issuetree.compiled import threads
from issuetree.cores import CORES
from issuetree.engine import methods
from issuetree.engine.analysis import Analysis, analyse
from issuetree.engine.arrivals import SLICE_ARTICLES, Fresh, digest, sort_out
from issuetree.engine.batch import Batch
from issuetree.engine.choices import Choices, choose, remember
from issuetree.engine.edit import TreeEdit
from issuetree.engine.open_nodes import OpenNodes
from issuetree.engine.ordering import ordered_batches
from issuetree.engine.report import AddReport
from issuetree.engine.resuming import unfinished
from issuetree.levels import DAY, EVENT
from issuetree.store import articles, tree
from issuetree.store.database import Database, advance
from issuetree.text.language import LANGUAGES
from issuetree.text.lexicon import Lexicon

FUTURE_DAYS = 2  # an article dated further past its arrival counts as undated
_TURN_S = 0.0002


@dataclass(frozen=True)
class _Analysed:
    articles: list[Article]
    digests: list[int]
    times: NDArray[np.float64]
    order: Indices  # positions in time order, as the slices hold them
    slices: list[Future[Analysis]]
    storing: threading.Event = field(default_factory=threading.Event)  # its commit has a core to spare


class Engine:
    """Keeps the open nodes and the method's caches between adds."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._memory: tuple[Choices, methods.Method, OpenNodes] | None = None

    def add(
        self,
        stream: Iterable[Article],
        report: AddReport,
        on_problem: Callable[[Problem], None],
        *,
        method: str | None = None,
        settings: dict[str, Any] | None = None,
        lexicon: Lexicon | None = None,
        workers: Executor | None = None,
    ) -> None:
        """Each batch commits whole, and is then counted in `report`."""
        with self._database.reading() as connection:
            choices = choose(connection, method, settings or {}, lexicon or Lexicon())
        find_words = methods.build(choices.method, choices.settings).find_words
        # Analysis has threads of its own, or the commit's work would queue behind the next batch's.
        with ThreadPoolExecutor(max(CORES - 1, 1)) as analysts, ThreadPoolExecutor(1) as committer, _quick_turns():
            committing: Future[None] | None = None
            try:
                for batch in unfinished(ordered_batches(stream, self._database.path.parent), self._database, report):
                    times = _times(batch, time.time(), on_problem)
                    order = np.argsort(times, kind="stable")
                    parts = (order[at : at + SLICE_ARTICLES].tolist() for at in range(0, len(batch), SLICE_ARTICLES))
                    slices = [
                        (workers or analysts).submit(analyse, [batch[at] for at in part], choices.lexicon, find_words)
                        for part in parts
                    ]
                    analysed = _Analysed(batch, list(map(digest, batch)), times, order, slices)
                    if committing:
                        committing.result()
                    committing = committer.submit(self._commit, analysed, choices, workers or threads(), report)
                    # Reading on before then would only take turns with it, and leave a core idle later.
                    committing.add_done_callback(lambda _, event=analysed.storing: event.set())  # type: ignore[misc]
                    if not workers:
                        analysed.storing.wait()
            finally:
                if committing:
                    committing.result()

    def warm(self) -> None:
        with self._lock, self._database.reading() as connection:
            if not self._memory:
                choices, open_nodes = choose(connection, None, {}, Lexicon()), OpenNodes()
                open_nodes.preload(connection)
                self._memory = choices, methods.build(choices.method, choices.settings), open_nodes

    def _commit(self, analysed: _Analysed, choices: Choices, workers: Executor, report: AddReport) -> None:
        slices = [task.result() for task in analysed.slices]
        with self._lock:
            # Taken out while in use, so that a failed transaction leaves nothing of itself in memory.
            memory, self._memory = self._memory, None
            if not memory or memory[0] != choices:
                memory = choices, methods.build(choices.method, choices.settings), OpenNodes()
            with self._database.writing() as connection:
                remember(connection, choices)
                sorting = sort_out(connection, analysed.articles, analysed.digests)
                if sorting.fresh:
                    batch = _batch(connection, analysed, slices, sorting.fresh, memory[2], workers)
                    memory[1].place(batch)
                    batch.edit.finish()
            self._memory = memory
        report.added += sorting.added
        report.updated += sorting.updated
        report.repeated += sorting.repeated


@contextmanager
def _quick_turns() -> Iterator[None]:
    """The commit gives the GIL up thousands of times, and by default would wait 5 ms each time to get it back."""
    usual = sys.getswitchinterval()
    if usual <= _TURN_S:  # another add is running, and will restore it
        yield
        return
    sys.setswitchinterval(_TURN_S / 2)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


def _times(batch: list[Article], now: float, on_problem: Callable[[Problem], None]) -> NDArray[np.float64]:
    times = np.array([article.published.timestamp() if article.published else np.nan for article in batch])
    for position in np.flatnonzero(times > now + FUTURE_DAYS * DAY):
        article, times[position] = batch[position], np.nan
        file, row = article.origin or ("input", None)
        cause = f"article {article.id} is dated in the future ({article.published:%Y-%m-%d})"
        on_problem(Problem(file, row, f"{cause}; kept, and clustered as undated", rejected=False))
    return times


def _batch(
    connection: Connection,
    analysed: _Analysed,
    slices: list[Analysis],
    fresh: list[Fresh],
    open_nodes: OpenNodes,
    workers: Executor,
) -> Batch:
    """Give the fresh articles their keys, and take out the versions that they replace."""
    edit = TreeEdit(connection)
    keys = np.zeros(len(analysed.articles), np.int64)
    keys[[each.position for each in fresh]] = advance(connection, "last_key", len(fresh)) + np.arange(len(fresh))
    kept = keys[analysed.order] > 0
    slices = [part.only(kept[at * SLICE_ARTICLES : (at + 1) * SLICE_ARTICLES]) for at, part in enumerate(slices)]
    positions = analysed.order[kept]
    groups = _groups([analysed.articles[at] for at in positions], keys[positions], analysed.times[positions], slices)

    by_key = np.argsort(groups["id"])
    if replaced := [(at, each.replaces) for at, each in zip(by_key, fresh, strict=True) if each.replaces]:
        fences = tree.fences(connection, EVENT)
        articles.delete(connection, [old.key for _, old in replaced])
        for at, old in replaced:
            edit.note_leaver(EVENT, old.event, int(groups["id"][at]))
            groups["parent"][at] = old.event if old.event in fences else 0

    languages = np.concatenate([part.languages for part in slices])[by_key].tolist()
    columns = zip(groups["id"][by_key].tolist(), groups["time"][by_key].tolist(), languages, fresh, strict=True)
    arrivals = [
        articles.Arrival(key, analysed.articles[each.position], seconds, LANGUAGES[language], each.digest)
        for key, seconds, language, each in columns
    ]
    filled = [part for part in slices if len(part.languages)]
    return Batch(groups, filled, edit, open_nodes, workers, arrivals, analysed.storing)


def _groups(batch: list[Article], keys: Indices, times: NDArray[np.float64], slices: list[Analysis]) -> Groups:
    groups = blank(len(batch))
    groups["id"] = groups["newest"] = keys
    groups["first"] = groups["last"] = groups["time"] = times
    groups["size"] = 1
    groups["sketch"] = np.concatenate([part.sketches for part in slices])
    for at in np.flatnonzero(np.concatenate([part.routine for part in slices])):
        if published := batch[at].published:
            groups["routine_day"][at] = published.toordinal()
    return groups
