"""Watchlists, feeds, uploads, exports and signing in."""

from fastapi import APIRouter, Request, Response

from issuetree.web.caching import TaggedRoute
from issuetree.web.guard import LARGER_BODIES
from issuetree.web.pages.browsing import PageNumber
from issuetree.web.rendering import render
from issuetree.web.replying import At, news_of, viewing

router = APIRouter(route_class=TaggedRoute)

_ALERTS_A_PAGE, _UPLOADS_SHOWN = 20, 20
_WORST_FIRST = ("failing", "quiet", "new", "ok")


@router.get("/watchlists")
def watchlists(request: Request, watchlist: int | None = None, page: PageNumber = 1) -> Response:
    watchlists = news_of(request).watchlists
    alerts = watchlists.alerts(watchlist, _ALERTS_A_PAGE, (page - 1) * _ALERTS_A_PAGE)
    return render(request, "watchlists.html", watchlists=watchlists.list(), alerts=alerts, chosen=watchlist, page=page)


@router.get("/feeds")
def feeds(request: Request) -> Response:
    feeds = sorted(news_of(request).feeds.list(), key=lambda feed: _WORST_FIRST.index(feed.health))
    return render(request, "feeds.html", feeds=feeds)


@router.get("/upload")
def upload(request: Request) -> Response:
    uploads = request.app.state.uploads.list()[:_UPLOADS_SHOWN]
    return render(request, "upload.html", uploads=uploads, limit=LARGER_BODIES["/api/uploads"])


@router.get("/export")
def export(request: Request, node: int | None = None, at: At = None) -> Response:
    with viewing(request, at) as view:
        return render(request, "export.html", node=None if node is None else view.node(node))


@router.get("/login")
def login(request: Request) -> Response:
    """The guard shows this in place of any page, until the browser has given the token."""
    response = render(request, "login.html", 401)
    response.headers["www-authenticate"] = "Bearer"
    return response
