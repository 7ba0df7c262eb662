"""What the server does besides answering: warming up, polling the feeds and raising alerts."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Self

from issuetree.errors import IssueTreeError
from issuetree.news import News
from issuetree.node import labelled
from issuetree.web.pages.browsing import MAPPED

_LOG = logging.getLogger("issuetree")
_ALERTS_EVERY_S = 1.0
_AFTER_A_FAULT_S = 30.0
_PARTING_S = 5.0


class Background:
    """Its threads run for as long as the context lasts."""

    def __init__(self, news: News, poll_s: float | None) -> None:
        self.warm = threading.Event()
        self._news = news
        self._stop = threading.Event()
        jobs: list[Callable[[], object]] = [news.watchlists.check, self._deliver]
        if poll_s:
            jobs.append(partial(news.feeds.watch, self._stop, interval=poll_s))
        targets: list[Callable[[], None]] = [self._warm_up, *(partial(self._repeat, job) for job in jobs)]
        self._threads = [threading.Thread(target=target, daemon=True) for target in targets]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        deadline = time.monotonic() + _PARTING_S
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _warm_up(self) -> None:
        news = self._news

        def front_page() -> None:
            labelled(node.latest for node in labelled(news.hot(MAPPED)))

        for step in (front_page, news.warm, lambda: news.view().update_index()):
            if not self._stop.is_set():
                self._attempt(step)
        self.warm.set()

    def _deliver(self) -> None:
        for failure in self._news.watchlists.deliver():
            _LOG.warning("%s", failure)

    def _repeat(self, job: Callable[[], object]) -> None:
        while not self._stop.is_set():
            self._stop.wait(_ALERTS_EVERY_S if self._attempt(job) else _AFTER_A_FAULT_S)

    def _attempt(self, job: Callable[[], object]) -> bool:
        try:
            job()
        except Exception as error:  # a server that stopped polling in silence would look healthy
            if not self._stop.is_set():
                _LOG.error("%s", error, exc_info=not isinstance(error, IssueTreeError))
            return False
        return True
