"""Watchlists and their alerts."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from issuetree.watchlists import Alert, Watchlist
from issuetree.web.api.shapes import Body, Id, Limit, Offset, Page
from issuetree.web.replying import news_of, reply

router = APIRouter(tags=["Watchlists"])

_ATOM = "application/atom+xml"

Which = Annotated[int | None, Query(description="A watchlist's id. By default all of them.")]


class NewWatchlist(Body):
    query: str = Field(description="As for search", examples=['"data leak" OR breach'])
    name: str | None = None
    outlet: str | None = None
    min_articles: int = Field(1, description="Wait until a story has this many matching articles")
    webhook: str | None = Field(None, description="A public URL to post each alert to")


@router.get("/watchlists", response_model=list[Watchlist])
def list_watchlists(request: Request) -> Response:
    """Every watchlist, with the state of its webhook."""
    return reply(news_of(request).watchlists.list())


@router.post("/watchlists", response_model=Watchlist)
def add_watchlist(request: Request, body: NewWatchlist) -> Response:
    """Watch a search. Each matching story raises one alert when it appears, and one if it surges."""
    return reply(news_of(request).watchlists.add(**body.model_dump(), public_only=True))


@router.delete("/watchlists/{id}", response_model=Watchlist)
def remove_watchlist(request: Request, id: Id) -> Response:
    """Stop watching. The watchlist's alerts go too."""
    return reply(news_of(request).watchlists.remove(id))


@router.get("/alerts", response_model=Page[Alert])
def list_alerts(request: Request, watchlist: Which = None, limit: Limit = 50, offset: Offset = 0) -> Response:
    """The alerts, newest first."""
    watchlists = news_of(request).watchlists
    watchlists.check(wait=False)
    return reply(watchlists.alerts(watchlist, limit, offset))


@router.get("/alerts.atom", response_class=Response, responses={200: {"content": {_ATOM: {}}}})
def alerts_feed(request: Request, watchlist: Which = None) -> Response:
    """The latest 100 alerts as an Atom feed. A feed reader gives the token as the password, with any user name."""
    watchlists = news_of(request).watchlists
    watchlists.check(wait=False)
    return Response(watchlists.atom(watchlist, site=str(request.base_url)), media_type=_ATOM)
