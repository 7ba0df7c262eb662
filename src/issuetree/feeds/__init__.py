"""Live feeds: following them, and polling them into the store."""

from __future__ import annotations

import builtins
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from os import PathLike
from typing import IO, Any

from issuetree.article import Article, Problem
from issuetree.errors import InputError, LimitError, NotFoundError, StoreError
from issuetree.feeds.full_text import PageFetcher
from issuetree.feeds.polling import Visit, visit
from issuetree.feeds.status import INTERVAL_S, Feed, PollResult, is_due, is_waiting
from issuetree.sources import addresses
from issuetree.sources.cleaning import well_formed
from issuetree.sources.fetching import TIMEOUT_S
from issuetree.sources.options import Options
from issuetree.store import feeds as stored
from issuetree.store.database import Database

__all__ = ["Feed", "Feeds", "PollResult"]

MOST_FEEDS = 10_000
_CONNECTIONS = 16
_FEEDS_AT_ONCE = 256  # whose items are held in memory, and added together in order of time
_LOOK_EVERY_S = 5.0


class Feeds:
    """The feeds that a store follows."""

    def __init__(self, database: Database, add: Callable[[builtins.list[Article]], Any]) -> None:
        self._database = database
        self._add = add
        self._polling = threading.Lock()

    def add(self, url: str, *, outlet: str | None = None, full_text: bool = False, public_only: bool = False) -> Feed:
        """Follow a feed. Nothing is fetched until the next poll.

        Args:
            outlet: The outlet of its articles, in place of the feed's title.
            full_text: Also fetch the page that each item links to.
            public_only: Never reach a private address. Set it for URLs from people you don't trust.
        """
        url = url.strip()
        parsed = addresses.web_url(url)
        if public_only and addresses.is_plainly_private(parsed):
            raise InputError(f"{parsed.host} is a private address; follow it with `issuetree feeds add` instead")
        outlet = well_formed(outlet or "").strip() or None
        with self._database.writing() as connection:
            row = stored.follow(connection, url, outlet, full_text, public_only)
            if stored.count(connection) > MOST_FEEDS:
                stored.remove(connection, row.id)
                raise LimitError(f"a store follows at most {MOST_FEEDS:,} feeds")
        return Feed.of(row)

    def import_opml(
        self,
        source: str | PathLike[str] | IO[bytes] | bytes,
        *,
        full_text: bool = False,
        public_only: bool = False,
        on_problem: Callable[[Problem], None] | None = None,
    ) -> builtins.list[Feed]:
        """Follow the feeds in an OPML file or a list of URLs. Without `on_problem`, one bad URL refuses them all."""
        from issuetree.feeds.opml import listed_feeds

        name, listed = listed_feeds(source)
        if len(listed) > MOST_FEEDS:
            raise LimitError(f"{name}: a store follows at most {MOST_FEEDS:,} feeds")
        followed = {}
        with self._database.writing():
            for line, url in listed:
                try:
                    feed = self.add(url, full_text=full_text, public_only=public_only)
                    followed[feed.id] = feed
                except InputError as error:
                    Options(on_problem=on_problem).report(name, line, str(error))
        return [*followed.values()]

    def list(self) -> builtins.list[Feed]:
        """Every feed with its health."""
        return [Feed.of(row) for row in self._rows()]

    def remove(self, feed: int | str) -> Feed:
        """Stop following a feed, given its id or URL. Its articles stay."""
        with self._database.writing() as connection:
            row = self._row(feed)
            stored.remove(connection, row.id)
        return Feed.of(row)

    def poll(
        self,
        only: Iterable[int | str] | None = None,
        *,
        due_only: bool = False,
        interval: float = INTERVAL_S,
        timeout: float = TIMEOUT_S,
    ) -> builtins.list[PollResult]:
        """Fetch the feeds and add what is new. A feed that fails is noted, and the others go on.

        Args:
            only: Ids or URLs. By default every feed.
            due_only: Leave out feeds polled in the last `interval` seconds, and those backing off after failures.
            timeout: The seconds that a server may stay silent.
        """
        with self._polling:
            rows = self._rows() if only is None else sorted({self._row(feed) for feed in only})
            rows = [row for row in rows if not due_only or is_due(row, time.time(), interval)]
            pages = PageFetcher(timeout)
            results: builtins.list[PollResult] = []
            for start in range(0, len(rows), _FEEDS_AT_ONCE):
                results += self._poll(rows[start : start + _FEEDS_AT_ONCE], timeout, pages)
            return results

    def watch(
        self,
        stop: threading.Event,
        on_result: Callable[[PollResult], None] | None = None,
        *,
        interval: float = INTERVAL_S,
        timeout: float = TIMEOUT_S,
        on_error: Callable[[StoreError], None] | None = None,
    ) -> None:
        """Poll each feed as it falls due, until `stop` is set. With `on_error`, it outlasts a failing store."""
        while not stop.is_set():
            try:
                for result in self.poll(due_only=True, interval=interval, timeout=timeout):
                    if on_result:
                        on_result(result)
            except StoreError as error:
                if not on_error:
                    raise
                on_error(error)
                stop.wait(interval)
            stop.wait(min(interval, _LOOK_EVERY_S))

    def _poll(self, rows: builtins.list[stored.FeedRow], timeout: float, pages: PageFetcher) -> Iterable[PollResult]:
        now = time.time()

        def visit_one(row: stored.FeedRow) -> Visit:
            if is_waiting(row, now):
                return Visit(row, "waiting")
            with self._database.reading() as connection:
                seen = stored.seen(connection, row.id)
            return visit(row, seen, now, timeout, pages)

        with ThreadPoolExecutor(_CONNECTIONS) as pool:
            visits = [*pool.map(visit_one, rows)]
        added = self._add(articles) if (articles := _merged(visits)) else None
        # Only now, so that items are fetched again if adding them failed.
        with self._database.writing() as connection:
            for each in visits:
                stored.record_poll(connection, each.feed, each.digests)
        if added:
            next(each for each in visits if each.articles).problems += added.problems
        return [PollResult(Feed.of(each.feed), each.outcome, len(each.articles), (*each.problems,)) for each in visits]

    def _rows(self) -> builtins.list[stored.FeedRow]:
        with self._database.reading() as connection:
            return stored.all_feeds(connection)

    def _row(self, feed: int | str) -> stored.FeedRow:
        wanted = str(feed).strip()
        for row in self._rows():
            if wanted in (str(row.id), row.url) or ("@" in row.url and wanted == Feed.of(row).url):
                return row
        raise NotFoundError(f"There is no feed {feed}. `issuetree feeds list` shows them.")


def _merged(visits: list[Visit]) -> list[Article]:
    """Oldest first. Of an item that several of a site's feeds carry, the fullest."""
    fullest = sorted((article for each in visits for article in each.articles), key=lambda article: len(article.body))
    distinct = {(article.id, article.fallback_id): article for article in fullest}.values()
    return sorted(distinct, key=lambda a: (a.published.timestamp() if a.published else float("inf"), str(a.id)))
