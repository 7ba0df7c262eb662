"""One visit to one feed. Nothing here touches the store."""

import io
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import urljoin

from xxhash import xxh3_64_intdigest

from issuetree.article import Article, Problem
from issuetree.errors import InputError
from issuetree.feeds.full_text import PageFetcher
from issuetree.feeds.status import LONGEST_WAIT_S, Outcome
from issuetree.sources import formats, read
from issuetree.sources.addresses import without_password
from issuetree.sources.fetching import FetchError, Reply, fetch
from issuetree.sources.options import Options
from issuetree.sources.streams import stream_of
from issuetree.store.feeds import FeedRow

_FULL_TEXT_BUDGET_S = 120
_ALREADY_FULL = 2_000  # characters


@dataclass(slots=True)
class Visit:
    feed: FeedRow  # its state after the visit
    outcome: Outcome
    articles: list[Article] = field(default_factory=list)  # new or edited
    digests: set[int] | None = None  # of the items that need no further work; None if no items came
    problems: list[Problem] = field(default_factory=list)


def visit(feed: FeedRow, seen: set[int], now: float, timeout: float, pages: PageFetcher) -> Visit:
    feed = feed._replace(polled=now, not_before=None)
    try:
        return _visit(feed, seen, now, timeout, pages)
    except Exception as error:  # whatever a server sends, the other feeds go on
        asked = error.retry_after if isinstance(error, FetchError) else None
        not_before = now + min(asked, 7 * LONGEST_WAIT_S) if asked and asked > 0 else None
        cause = str(error) if isinstance(error, InputError) else repr(error)
        return Visit(feed._replace(failures=feed.failures + 1, error=cause, not_before=not_before), "failed")


def _visit(feed: FeedRow, seen: set[int], now: float, timeout: float, pages: PageFetcher) -> Visit:
    conditions = {"If-None-Match": feed.etag, "If-Modified-Since": feed.modified}
    problems: list[Problem] = []
    headers = {name: value for name, value in conditions.items() if value}
    reply = fetch(
        feed.url, allow_private=not feed.public_only, direct=feed.public_only, headers=headers, timeout=timeout
    )
    feed = feed._replace(succeeded=now, failures=0, error=None)
    if reply.status == 304:
        return Visit(feed, "unchanged")

    items = _items(reply, problems)
    by_digest = {_digest(article): article for article in items}
    fresh = {digest: article for digest, article in by_digest.items() if digest not in seen}
    outlets = {article.source for article in items}
    title = outlets.pop() if len(outlets) == 1 else feed.title
    for article in fresh.values():
        article.source = feed.outlet or article.source
    unfinished: set[int] = set()
    if feed.full_text and (len(items) == 1 or len({item.url for item in items}) > 1):  # else the link is no item's own
        page_text = partial(pages.text, private_host=reply.private_host, direct=feed.public_only)
        unfinished = _add_full_text(fresh, page_text, problems)
    feed = feed._replace(
        title=title,
        # Without these the next poll gets the whole feed, and so another try at the unfinished items.
        etag=None if unfinished else reply.headers.get("etag"),
        modified=None if unfinished else reply.headers.get("last-modified"),
        changed=now if fresh else feed.changed,
        items=feed.items + len(fresh) - len(unfinished),
    )
    outcome: Outcome = "changed" if fresh else "unchanged"
    return Visit(feed, outcome, list(fresh.values()), by_digest.keys() - unfinished, problems)


def _items(reply: Reply, problems: list[Problem]) -> list[Article]:
    with stream_of(io.BytesIO(reply.content), without_password(reply.url), served=reply.charset) as stream:
        format = formats.format_of(stream, Options())
        if format == "html":
            from issuetree.sources.formats.pages import advertised_feeds

            offered = [urljoin(stream.name, link) for link in advertised_feeds(stream) if "[" not in link]
            raise InputError("a web page, not a feed" + (f"; it offers {offered[0]}" if offered else ""))
        if format not in ("feed", "json"):
            raise InputError("not an RSS, Atom or JSON feed")
        return list(read(stream, on_problem=problems.append))


def _add_full_text(fresh: dict[int, Article], page_text: Callable[[str], str], problems: list[Problem]) -> set[int]:
    """Lengthen the bodies, and return the digests of the items worth another try."""
    unfinished, end = set(), time.monotonic() + _FULL_TEXT_BUDGET_S
    for digest, article in fresh.items():
        if not article.url or len(article.body) >= _ALREADY_FULL:
            continue
        if time.monotonic() > end:
            unfinished.add(digest)
            continue
        try:
            article.body = max(article.body, page_text(article.url), key=len)
        except InputError as error:
            problems.append(Problem(article.url, None, f"kept the feed's own text: {error}", rejected=False))
            if isinstance(error, FetchError) and error.may_pass:
                unfinished.add(digest)
    return unfinished


def _digest(article: Article) -> int:
    return xxh3_64_intdigest(repr((article.id, article.title, article.body, article.url)).encode()) >> 1
