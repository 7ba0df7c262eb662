"""Reading the tree, its articles and its changes."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response

from issuetree import changes
from issuetree.errors import LimitError
from issuetree.levels import Level
from issuetree.listing import Page, StoredArticle, window
from issuetree.node import BRIEF, COUNTED, DESCRIBED, FULL, Node, labelled, subtrees
from issuetree.web.api import shapes
from issuetree.web.api.shapes import Id, Limit, Offset
from issuetree.web.caching import CachedRoute
from issuetree.web.replying import At, news_of, reply, to_survivor, viewing

router = APIRouter(tags=["Reading"], route_class=CachedRoute)
always_current = APIRouter(tags=["Reading"])

_FIELDS = {"brief": BRIEF, "counted": COUNTED, "described": DESCRIBED, "full": FULL}
_MOST_NODES = 5000
MERGED: dict[int | str, dict[str, Any]] = {307: {"description": "The node was merged into the one at `Location`"}}

Detail = Annotated[
    Literal["brief", "counted", "described", "full"],
    Query(description="`counted` adds heat and counts, `described` the summary, and `full` the rest."),
]
Day = Annotated[str | None, Query(max_length=100, description="A day, which is included, or a time.")]


@router.get("/hot", response_model=list[shapes.Node])
def hot_nodes(
    request: Request,
    level: Level = "issue",
    limit: Limit = 10,
    offset: Offset = 0,
    detail: Detail = "counted",
    at: At = None,
) -> Response:
    """The most reported nodes of the moment, hottest first."""
    with viewing(request, at) as view:
        return reply(_listed(view.hot(limit, level=level, offset=offset), detail))


@router.get("/tree", response_model=shapes.Tree)
def get_tree(
    request: Request,
    limit: Limit = 20,
    offset: Offset = 0,
    depth: Annotated[int, Query(ge=1, le=3, description="2 adds stories, and 3 events.")] = 1,
    branches: Annotated[int, Query(ge=1, le=500, description="The most children of each node.")] = 10,
    detail: Detail = "brief",
    at: At = None,
) -> Response:
    """The issues of 4 articles or more, largest first."""
    with viewing(request, at) as view:
        tree = view.tree(limit, offset=offset)
        if len(nodes := list(subtrees(tree, depth - 1, branches))) > _MOST_NODES:
            raise LimitError(f"That is over {_MOST_NODES:,} nodes. Lower `limit`, `depth` or `branches`.")
        labelled(nodes)
        issues = [issue.to_json(_FIELDS[detail], depth=depth - 1, branches=branches) for issue in tree]
        counts = {"issue_count": tree.issue_count, "articles": tree.articles, "others": tree.others, "offset": offset}
        return reply({"issues": issues, **counts, "next_offset": Page(issues, tree.issue_count, offset).next_offset})


@router.get("/others", response_model=shapes.Page[shapes.Node])
def other_issues(
    request: Request, limit: Limit = 20, offset: Offset = 0, detail: Detail = "brief", at: At = None
) -> Response:
    """The issues of under 4 articles."""
    with viewing(request, at) as view:
        page = view.others(limit, offset)
        return reply(Page(_listed(page, detail), page.total, offset))


@router.get("/nodes/{id}", response_model=shapes.Node, responses=MERGED)
def get_node(request: Request, id: Id, detail: Detail = "full", at: At = None) -> Response:
    """An issue, a story or an event. The id of a merged node redirects to the survivor."""
    with viewing(request, at) as view:
        node = view.node(id)
        return reply(node.to_json(_FIELDS[detail])) if node.id == id else to_survivor(request, node.id)


@router.get("/nodes/{id}/children", response_model=shapes.Page[shapes.Node], responses=MERGED)
def node_children(
    request: Request, id: Id, limit: Limit = 20, offset: Offset = 0, detail: Detail = "brief", at: At = None
) -> Response:
    """An issue's stories or a story's events, largest first."""
    with viewing(request, at) as view:
        if (node := view.node(id)).id != id:
            return to_survivor(request, node.id)
        return reply(Page(_listed(node.children[window(limit, offset)], detail), len(node.children), offset))


@router.get("/nodes/{id}/articles", response_model=shapes.Page[StoredArticle], responses=MERGED)
def node_articles(
    request: Request,
    id: Id,
    limit: Limit = 20,
    offset: Offset = 0,
    order: Literal["newest", "oldest"] = "newest",
    at: At = None,
) -> Response:
    """A node's articles. A text that several outlets ran comes once, with the rest as its `copies`."""
    with viewing(request, at) as view:
        node = view.node(id)
        return reply(node.articles(limit, offset, order=order)) if node.id == id else to_survivor(request, node.id)


@always_current.get("/articles/{id:path}", response_model=shapes.Article)
def get_article(request: Request, id: str) -> Response:
    """An article with its text and its place in the tree. Percent-encode its id."""
    with viewing(request) as view:
        article = view.article(id)
        return reply(article.to_json() | changes.places(view.database, [article.id])[0] | {"body": view.body(article)})


@always_current.get("/why/{id:path}", response_model=shapes.Explanation)
def explain_article(request: Request, id: str) -> Response:
    """The shared terms, scores and runner-up behind an article's place in the tree."""
    with viewing(request):
        return reply(news_of(request).why(id))


@router.get("/search", response_model=shapes.SearchResults)
def search(
    request: Request,
    q: Annotated[str, Query(description='Words, "a phrase", -unwanted, this OR that.', examples=["rates"])],
    since: Day = None,
    until: Day = None,
    outlet: Annotated[list[str], Query(description="May be repeated.")] = [],  # noqa: B006 - FastAPI copies it
    node: Annotated[int | None, Query(description="Keep to this node's articles.")] = None,
    level: Annotated[Level, Query(description="Of the nodes in the reply.")] = "issue",
    top: Annotated[int, Query(ge=0, le=100, description="How many nodes.")] = 5,
    order: Literal["relevance", "newest"] = "relevance",
    limit: Limit = 20,
    offset: Offset = 0,
) -> Response:
    """The articles that match, and the nodes most about them."""
    filters: dict[str, Any] = {"since": since, "until": until, "outlet": outlet, "node": node}
    with viewing(request, indexed=True) as view:
        return reply(view.search(q, **filters, level=level, top=top, order=order, limit=limit, offset=offset))


@router.get("/outlets", response_model=dict[str, int])
def list_outlets(request: Request) -> Response:
    """Every outlet with its count of articles, largest first."""
    with viewing(request) as view:
        return reply(view.outlets())


@router.get("/overview", response_model=shapes.Overview)
def get_overview(request: Request, at: At = None) -> Response:
    """The store's size and period, and its articles on each of the last 30 days."""
    with viewing(request, at) as view:
        tree, volume = view.tree(0), {day.isoformat(): count for day, count in view.volume().items()}
        counts = {"revision": view.revision, "articles": tree.articles, "issues": tree.issue_count}
        return reply(counts | {"first": view.first, "last": view.now, "volume": volume})


@always_current.get("/changes", response_model=shapes.Changes)
def list_changes(
    request: Request,
    cursor: Annotated[
        str | None, Query(pattern=changes.CURSOR, description="From the last reply. `now` skips to the end.")
    ] = None,
    limit: Annotated[int, Query(ge=1, le=5000)] = 500,
    labels: Annotated[bool, Query(description="Add each node's label, which takes longer.")] = False,
) -> Response:
    """The change feed. Apply each change by its id, keep `cursor`, and ask again with it.

    Without a cursor it starts with the whole store. Whenever `more` is false, the copy equals the store.
    """
    with viewing(request) as view:
        return reply(changes.changes(view, cursor, limit, labels=labels))


def _listed(nodes: Iterable[Node], detail: str) -> list[dict[str, Any]]:
    return [node.to_json(_FIELDS[detail]) for node in labelled(nodes)]
