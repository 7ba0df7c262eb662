"""Add articles to a live tree of issues, stories and events, and read, search, correct and watch it.

Times are ISO 8601 with an offset. Lists take `limit` and `offset`, and give `next_offset` until they end. An error is
`{"detail": message}`. A server with a token wants `Authorization: Bearer TOKEN`.
"""

from typing import Any

from fastapi import FastAPI

from issuetree.web.api import adding, comments, corrections, feeds, reading, store, watchlists
from issuetree.web.api.shapes import Failure

_ROUTERS = (
    adding.router,
    reading.router,
    reading.always_current,
    store.router,
    corrections.router,
    watchlists.router,
    feeds.router,
    comments.router,
)
_FAILURES: dict[int | str, dict[str, Any]] = {"4XX": {"model": Failure, "description": "The request is at fault"}}


def include_in(app: FastAPI, *, has_token: bool) -> None:
    for router in _ROUTERS:
        app.include_router(router, prefix="/api", responses=_FAILURES)
    plain = app.openapi

    def with_security() -> dict[str, Any]:
        spec = plain()
        spec["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        spec["security"] = [{"token": []}]
        return spec

    if has_token:
        app.openapi = with_security  # type: ignore[method-assign]
