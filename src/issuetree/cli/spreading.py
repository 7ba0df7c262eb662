"""Spread work that is all in Python over the cores, once it has turned out to be long."""

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from time import process_time

from issuetree.cores import CORES, Item, Result, map_ahead

_ALONE_S = 1.0  # about what it costs a worker to start and load its analyser
_ITEMS_A_TASK = 64
_WORKERS = min(CORES, 8)  # each has its own caches of words


def spread(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """As `map`, for a function that can be pickled. If `items` fails, the results before the failure still come out."""
    _spare_the_collector()
    items, began = iter(items), process_time()
    for item in items:
        yield function(item)
        if process_time() - began > _ALONE_S and _WORKERS > 1:
            yield from _in_processes(function, items)


def _in_processes(function: Callable[[Item], Result], items: Iterator[Item]) -> Iterator[Result]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    failures = []

    def until_a_failure() -> Iterator[Item]:
        try:
            yield from items
        except Exception as error:
            failures.append(error)

    sound = until_a_failure()
    tasks = iter(lambda: list(islice(sound, _ITEMS_A_TASK)), [])
    with ProcessPoolExecutor(_WORKERS, get_context("spawn"), _start_worker) as pool:
        yield from chain.from_iterable(map_ahead(pool, partial(_map, function), tasks, 2 * _WORKERS))
    if failures:
        raise failures[0]


def _map(function: Callable[[Item], Result], items: list[Item]) -> list[Result]:
    return list(map(function, items))


def _start_worker() -> None:
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent deals with Ctrl-C
    threading.Thread(target=end_with_parent, daemon=True).start()
    _spare_the_collector()


def _spare_the_collector() -> None:
    gc.set_threshold(100_000, 20, 100)  # the word caches are many small tuples, and none is garbage
