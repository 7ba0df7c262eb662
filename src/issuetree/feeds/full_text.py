"""The text behind an item's link, fetched as a site would wish."""

import io
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from urllib.robotparser import RobotFileParser

import httpx

from issuetree.sources import limits
from issuetree.sources.addresses import web_url
from issuetree.sources.cleaning import tidy
from issuetree.sources.fetching import USER_AGENT, FetchError, RefusedError, Reply, fetch
from issuetree.sources.formats.pages import main_text
from issuetree.sources.streams import stream_of

PAUSE_S = 1.0
_LONGEST_PAUSE_S = 60.0
_PAGE_BYTES = 5 * limits.MB
_ROBOTS_BYTES = limits.MB


@dataclass(slots=True)
class _Site:
    get: Callable[..., Reply]
    turn: threading.Lock = field(default_factory=threading.Lock)
    robots: RobotFileParser | None = None
    next_request: float = 0.0
    trouble: FetchError | None = None


class PageFetcher:
    """For one poll. A site gets a request at a time, with pauses, by its robots.txt, and none once in trouble."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._sites: dict[tuple[str, bytes, bool, bool], _Site] = {}

    def text(self, link: str, private_host: str | None, direct: bool) -> str:
        """A link may lead to a private address only on `private_host`, where its feed itself is."""
        url = web_url(link)
        allow_private = url.host == private_host
        get = partial(fetch, allow_private=allow_private, direct=direct, timeout=self._timeout)
        site = self._sites.setdefault((url.scheme, url.netloc, allow_private, direct), _Site(get))
        with site.turn:
            if site.trouble:
                raise site.trouble
            try:
                site.robots = site.robots or self._robots(url, site)
                reply = self._page(url, site, site.robots)
            except FetchError as error:
                if error.may_pass and error.status in (None, 429, 503):
                    site.trouble = error
                raise
        if "html" not in reply.headers.get("content-type", "html"):
            raise RefusedError("the link is not to a web page")
        with stream_of(io.BytesIO(reply.content), link, served=reply.charset) as stream:
            return tidy(main_text(stream))[: limits.ARTICLE_CHARACTERS // 2].strip()

    def _page(self, url: httpx.URL, site: _Site, robots: RobotFileParser) -> Reply:
        pause = max(PAUSE_S, float(robots.crawl_delay(USER_AGENT) or 0))
        if not robots.can_fetch(USER_AGENT, str(url)) or pause > _LONGEST_PAUSE_S:
            raise RefusedError("the site's robots.txt doesn't allow fetching it")
        time.sleep(max(0, site.next_request - time.monotonic()))
        try:
            return site.get(str(url), limit=_PAGE_BYTES)
        finally:
            site.next_request = time.monotonic() + pause

    def _robots(self, url: httpx.URL, site: _Site) -> RobotFileParser:
        """As in RFC 9309, a 4xx status means that there are no rules, and a 5xx that nothing may be fetched yet."""
        robots, address = RobotFileParser(), str(url.join("/robots.txt"))
        try:
            content = site.get(address, limit=_ROBOTS_BYTES).content
        except FetchError as error:
            if error.may_pass or error.status is None:
                raise
            content = b""
        with stream_of(io.BytesIO(content), address) as stream:
            lines = stream.read(_ROBOTS_BYTES).decode("utf-8-sig", "replace").splitlines()
        try:
            robots.parse(lines)
        except ValueError as error:
            raise RefusedError("the site's robots.txt can't be read") from error
        return robots
