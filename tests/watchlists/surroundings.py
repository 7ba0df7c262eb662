"""Articles on one subject, a site on loopback, and a resolver that knows nothing else."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from issuetree.sources import addresses

_ANGLES = [
    "harbour master",
    "fishing crews",
    "coast guard",
    "town council",
    "salvage firm",
    "ferry company",
    "insurers",
]


def zeppelin(number, day=15, **more):
    angle = _ANGLES[number % len(_ANGLES)]
    return {
        "id": f"zeppelin-{number}",
        "title": f"Zeppelin Marigold makes emergency landing in Quillby harbour, {angle} say",
        "body": f"The zeppelin Marigold made an emergency landing in Quillby harbour after its rudder jammed. "
        f"All {20 + number} passengers were rescued, the {angle} said.",
        "published": f"2026-03-{day:02}T{number % 10 + 10}:00:00+09:00",
        "source": f"Outlet {number}",
        **more,
    }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.received.append(self.path)
        self.answer()

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.received.append(body | {"key": self.headers["Idempotency-Key"]})
        self.answer()

    def answer(self):
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", str(len(self.server.content)))
        self.end_headers()
        self.wfile.write(self.server.content)

    def log_message(self, *_):
        pass


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.received, server.status, server.content = [], 200, b""
        server.url = f"http://127.0.0.1:{server.server_port}/hook/secret"
        server.disguised_url = server.url.replace("127.0.0.1", "inside.example")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def no_other_hosts(monkeypatch):
    known = {"127.0.0.1": ["127.0.0.1"], "inside.example": ["127.0.0.1"]}
    monkeypatch.setattr(addresses, "resolve", lambda url: known.get(url.host, []))
    monkeypatch.setenv("no_proxy", "*")
