"""What routes take from a request, and how they answer in JSON."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any

import orjson
from fastapi import Query, Request, Response
from fastapi.responses import RedirectResponse

from issuetree.listing import as_json
from issuetree.news import News
from issuetree.view import View

At = Annotated[
    str | None,
    Query(max_length=100, description="Count only the articles published by this day or time, as 2026-03-02."),
]


def news_of(request: Request) -> News:
    news: News = request.app.state.news
    return news


@contextmanager
def viewing(request: Request, at: str | None = None, *, indexed: bool = False) -> Iterator[View]:
    """A view that stays at one revision, whatever is written meanwhile. Searches need it `indexed` beforehand."""
    news = news_of(request)
    if indexed:
        news.view().update_index()
    with news.database.reading() as connection, request.app.state.replies.giving_way(connection):
        yield news.view(at or None)


def reply(value: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    body = orjson.dumps(value, default=as_json, option=orjson.OPT_PASSTHROUGH_DATACLASS)
    return Response(body, status, headers, media_type="application/json")


def failure(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return reply({"detail": message.encode(errors="replace").decode()}, status, headers)


def to_survivor(request: Request, survivor: int) -> Response:
    """The same request about the node that took this one in. Temporary, since an undo brings an id back."""
    before, _, rest = request.url.path.partition("/nodes/")
    path = "/".join([f"{before}/nodes/{survivor}", *rest.split("/")[1:]])
    return RedirectResponse(f"{path}?{request.url.query}" if request.url.query else path, 307)
