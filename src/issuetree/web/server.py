"""Run the app under Uvicorn."""

import gc
import socket
import sys

import uvicorn
from fastapi import FastAPI

from issuetree.errors import InputError
from issuetree.web.guard import is_loopback

_GRACE_S = 30  # for requests in progress, once the server is told to stop
# A thread gives the interpreter up at each SQLite step and kernel call, and then waits this long to get it back.
_SWITCH_S = 0.00005
_COLLECT_AFTER = (20_000, 10, 100)  # a full collection walks every cache, and stalls all requests meanwhile


def listen(host: str, port: int, token: str | None) -> socket.socket:
    """Take the port, so that a mistake shows before anything else starts."""
    if token is None and not is_loopback(host):
        raise InputError(
            f"Other machines could reach {host or 'that address'}, so it needs a token. "
            "Set ISSUETREE_TOKEN or give --token; `openssl rand -hex 24` makes a good one."
        )
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(
            f"Can't listen on {host}:{port}: {error.strerror}. Choose another --port or --host."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def run(app: FastAPI, listener: socket.socket) -> None:
    """Until interrupted."""
    sys.setswitchinterval(_SWITCH_S)
    gc.set_threshold(*_COLLECT_AFTER)
    server_for(app).run([listener])


def server_for(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=_GRACE_S,
    )
    return uvicorn.Server(config)
