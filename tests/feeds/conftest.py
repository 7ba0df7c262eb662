import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from issuetree.feeds import full_text


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        page = self.server.pages.get(self.path, (404, {}, b""))
        with suppress(ConnectionError):
            if callable(page):
                page = page(self)
            if page is not None:
                status, headers, content = page if isinstance(page, tuple) else (200, {}, page)
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content.encode() if isinstance(content, str) else content)

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    """A real server on loopback. A page is content, (status, headers, content), or a function that gives either."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages, self.requests, self.closing = {}, [], threading.Event()

    def serve(self, path, page):
        self.pages[path] = page
        return f"http://127.0.0.1:{self.server_port}{path}"

    @property
    def paths(self):
        return [path for path, _ in self.requests]


@pytest.fixture
def site():
    with Site() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture(autouse=True)
def no_pauses_or_proxies(monkeypatch):
    monkeypatch.setattr(full_text, "PAUSE_S", 0)
    monkeypatch.setattr("urllib.request.getproxies", dict)


@pytest.fixture
def rss():
    def feed(*items, title="Daily Example"):
        """Each item is (guid, title) or (guid, title, link)."""
        inside = "".join(
            f"<item><guid isPermaLink='false'>{guid}</guid><title>{headline}</title><link>{''.join(link)}</link>"
            "<description>In short.</description><pubDate>Mon, 02 Mar 2026 09:00:00 GMT</pubDate></item>"
            for guid, headline, *link in items
        )
        return f'<rss version="2.0"><channel><title>{title}</title>{inside}</channel></rss>'

    return feed
