"""The pages that make corrections, and their log."""

from collections.abc import Container
from contextlib import suppress

from fastapi import APIRouter, Request, Response

from issuetree.errors import InputError, NotFoundError
from issuetree.levels import Level
from issuetree.listing import Page, window
from issuetree.node import Node, labelled
from issuetree.view import View
from issuetree.web.caching import TaggedRoute
from issuetree.web.pages.browsing import PageNumber
from issuetree.web.rendering import render
from issuetree.web.replying import news_of, to_survivor, viewing

router = APIRouter(route_class=TaggedRoute)

_CANDIDATES, _SUGGESTING_WORDS = 8, 3
_PARTS_A_PAGE, _ENTRIES_A_PAGE = 100, 30


@router.get("/nodes/{id}/correct")
def correct_node(request: Request, id: int, merge: str = "", move: str = "", page: PageNumber = 1) -> Response:
    with viewing(request, indexed=True) as view:
        if (node := view.node(id)).id != id:
            return to_survivor(request, node.id)
        offset, parent = (page - 1) * _PARTS_A_PAGE, node.parent
        children = Page(labelled(node.children[window(_PARTS_A_PAGE, offset)]), len(node.children), offset)
        return render(
            request,
            "correct.html",
            node=node,
            article=None,
            twins=_candidates(view, merge, node, node.level, {id}),
            homes=_candidates(view, move, node, parent.level, {parent.id}) if parent else [],
            parts=node.articles(_PARTS_A_PAGE, offset) if node.level == "event" else children,
            page=page,
        )


@router.get("/article/correct")
def correct_article(request: Request, id: str, move: str = "") -> Response:
    with viewing(request, indexed=True) as view:
        article = view.article(id)
        event = view.node(article.event)
        homes = _candidates(view, move, event, "event", {event.id})
        return render(request, "correct.html", node=event, article=article, homes=homes)


@router.get("/corrections")
def log(request: Request, page: PageNumber = 1) -> Response:
    with viewing(request) as view:
        entries = news_of(request).corrections.log(_ENTRIES_A_PAGE, (page - 1) * _ENTRIES_A_PAGE)
        nodes = {}
        for id in {id for entry in entries for id in (entry.node, *entry.others[:1])}:
            with suppress(NotFoundError):
                nodes[id] = view.node(id)
        return render(request, "corrections.html", entries=entries, nodes=nodes, page=page)


def _candidates(view: View, typed: str, subject: Node, level: Level, unwanted: Container[int]) -> list[Node]:
    """The nodes of a level that have the typed id or words or, if nothing is typed, the subject's keywords."""
    found = []
    if typed.strip().removeprefix("#").isdecimal():
        with suppress(NotFoundError):
            found.append(view.node(typed))
    keywords = [f'"{word}"' for word in subject.keywords[:_SUGGESTING_WORDS]]
    for words in [typed] if typed.strip() else [" ".join(keywords[:2]), " OR ".join(keywords)]:
        with suppress(InputError):
            found += [hit.node for hit in view.search(words, level=level, top=_CANDIDATES + 1, limit=0).nodes]
    fitting = [node for node in dict.fromkeys(found) if node.level == level and node.id not in unwanted]
    return fitting[:_CANDIDATES]
