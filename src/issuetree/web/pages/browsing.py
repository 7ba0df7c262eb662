"""The front page, the tree and search."""

from datetime import date
from math import floor
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response

from issuetree.errors import InputError
from issuetree.levels import DAY
from issuetree.listing import Page
from issuetree.node import Node, labelled
from issuetree.view import View
from issuetree.web.caching import CachedRoute
from issuetree.web.rendering import render
from issuetree.web.replying import At, news_of, viewing

router = APIRouter(route_class=CachedRoute)

PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]

MAPPED = 24
_RANKED, _ASIDE = 10, 5
_SMALLEST_TILE = 0.012  # of the map
_STRIP_DAYS, _WEEK = 21, 7
_ISSUES_A_PAGE, _BRANCHES, _HITS_A_PAGE = 30, 25, 20


@router.get("/")
def front(request: Request, at: At = None) -> Response:
    news = news_of(request)
    with viewing(request, at) as view:
        hot = labelled(view.hot(MAPPED))
        rising = [node for node in hot if node.heat.trend in ("new", "rising") and not node.heat.routine]
        weights = [(node, sum(node.sparkline[-_WEEK:]) if node.last else node.size) for node in hot]
        legible = _SMALLEST_TILE * sum(weight for _, weight in weights)
        return render(
            request,
            "front.html",
            **_dates(request, view),
            tree=view.tree(0),
            hot=hot[:_RANKED],
            rising=sorted(rising, key=lambda node: node.heat.usual_share - node.heat.share)[:_ASIDE],
            mapped=sorted((pair for pair in weights if pair[1] > legible), key=lambda pair: -pair[1]),
            hostile=news.comments.hostile(_ASIDE, at=view.at),
            alerts=[] if at else news.watchlists.alerts(limit=_ASIDE).items,
        )


@router.get("/tree")
def tree(
    request: Request,
    at: At = None,
    page: PageNumber = 1,
    others: bool = False,
    open: Annotated[str, Query(pattern=r"^[0-9]{0,18}(,[0-9]{1,18})*$")] = "",
) -> Response:
    opened = {int(id) for id in open.split(",") if id}
    offset = (page - 1) * _ISSUES_A_PAGE
    with viewing(request, at) as view:
        whole = view.tree(_ISSUES_A_PAGE, offset=offset)
        issues = view.others(_ISSUES_A_PAGE, offset) if others else Page(whole.issues, whole.issue_count, offset)

        def branches(node: Node) -> list[Node]:
            return labelled(node.children[:_BRANCHES]) if node.id in opened else []

        def toggled(node: Node) -> str:
            return ",".join(map(str, sorted(opened ^ {node.id})))

        labelled(issues)
        values = {"tree": whole, "issues": issues, "others": others, "branches": branches, "toggled": toggled}
        return render(request, "tree.html", **_dates(request, view), **values, page=page)


@router.get("/search")
def search(
    request: Request,
    q: str = "",
    since: At = None,
    until: At = None,
    outlet: str = "",
    node: int | None = None,
    order: Literal["relevance", "newest"] = "relevance",
    page: PageNumber = 1,
) -> Response:
    results = message = None
    with viewing(request, indexed=bool(q.strip())) as view:
        within = None if node is None else view.node(node)
        filters: dict[str, Any] = {"since": since, "until": until, "outlet": outlet.strip(), "node": node}
        try:
            if q.strip():
                offset, level = (page - 1) * _HITS_A_PAGE, "event" if within else "issue"
                results = view.search(q, **filters, level=level, order=order, limit=_HITS_A_PAGE, offset=offset)  # type: ignore[arg-type]
        except InputError as error:
            message = str(error)
        values = {"results": results, "message": message, "within": within, "page": page, "order": order}
        return render(request, "search.html", 422 if message else 200, **values)


def day_of(view: View, whole: View) -> date | None:
    """The day that a view shows, kept within a day of the store's period."""
    first, now = whole.snapshot.first, whole.snapshot.now
    if first is None or now is None:
        return None
    return whole.snapshot.calendar.day(now if view.until is None else min(max(floor(view.until), first - DAY), now))


def _dates(request: Request, view: View) -> dict[str, Any]:
    """What the date picker shows. Its strip of days stays put while the chosen day is on it."""
    whole = news_of(request).view() if view.at else view
    day = day_of(view, whole)
    strip = whole.volume(_STRIP_DAYS)
    return {"view": view, "whole": whole, "day": day, "strip": strip if day in strip else view.volume(_STRIP_DAYS)}
