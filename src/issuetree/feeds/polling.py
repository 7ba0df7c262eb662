"""One visit to one feed. Nothing here touches the store."""

import io
import time
from dataclasses import dataclass, field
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
    conditions = {"If-None-Match": feed.etag, "If-Modified-Since": feed.modified}
    problems: list[Problem] = []
    try:
        headers = {name: value for name, value in conditions.items() if value}
        reply = fetch(feed.url, allow_private=not feed.public_only, headers=headers, timeout=timeout)
        items = None if reply.status == 304 else _items(reply, problems)
    except InputError as error:
        asked = error.retry_after if isinstance(error, FetchError) else None
        not_before = now + min(asked, 7 * LONGEST_WAIT_S) if asked else None
        return Visit(feed._replace(failures=feed.failures + 1, error=str(error), not_before=not_before), "failed")
    feed = feed._replace(succeeded=now, failures=0, error=None)
    if items is None:
        return Visit(feed, "unchanged")

    by_digest = {_digest(article): article for article in items}
    fresh = {digest: article for digest, article in by_digest.items() if digest not in seen}
    outlets = {article.source for article in items}
    title = outlets.pop() if len(outlets) == 1 else feed.title
    for article in fresh.values():
        article.source = feed.outlet or article.source
    unfinished = _add_full_text(fresh, items, reply, pages, problems) if feed.full_text else set()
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


def _add_full_text(
    fresh: dict[int, Article], items: list[Article], reply: Reply, pages: PageFetcher, problems: list[Problem]
) -> set[int]:
    """Lengthen the bodies, and return the digests of the items worth another try."""
    if len(items) > 1 and len({article.url for article in items}) == 1:  # that page is no one item's
        return set()
    unfinished, end = set(), time.monotonic() + _FULL_TEXT_BUDGET_S
    for digest, article in fresh.items():
        if not article.url or len(article.body) >= _ALREADY_FULL:
            continue
        if time.monotonic() > end:
            unfinished.add(digest)
            continue
        try:
            article.body = max(article.body, pages.text(article.url, reply.private_host), key=len)
        except InputError as error:
            problems.append(Problem(article.url, None, f"kept the feed's own text: {error}", rejected=False))
            if isinstance(error, FetchError) and error.may_pass:
                unfinished.add(digest)
    return unfinished


def _digest(article: Article) -> int:
    return xxh3_64_intdigest(repr((article.id, article.title, article.body, article.url)).encode()) >> 1
