"""Spread work that is all in Python over the cores, once it has turned out to be long."""

import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from time import process_time
from typing import TypeVar

from issuetree.cores import CORES

Item = TypeVar("Item")
Result = TypeVar("Result")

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
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing import get_context

    running: deque[Future[list[Result]]] = deque()
    waiting: list[Item] = []
    failure = None
    with ProcessPoolExecutor(_WORKERS, get_context("spawn"), _start_worker) as pool:
        while True:
            try:
                waiting.append(next(items))
            except StopIteration:
                break
            except Exception as error:
                failure = error
                break
            if len(waiting) == _ITEMS_A_TASK:
                running.append(pool.submit(_map, function, waiting))
                waiting = []
                if len(running) > 2 * _WORKERS:
                    yield from running.popleft().result()
        rest = _map(function, waiting)
        for task in running:
            yield from task.result()
        yield from rest
    if failure:
        raise failure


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
