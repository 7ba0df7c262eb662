"""Checking readers' comments, and attaching them to articles."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from issuetree.comments import check_comments
from issuetree.comments.results import Hostility, Verdict
from issuetree.errors import LimitError
from issuetree.levels import Level
from issuetree.web.api import shapes
from issuetree.web.api.adding import DateOrder, Zone, posted_rows, rows_body
from issuetree.web.api.reading import MERGED
from issuetree.web.api.shapes import Body, Id, Limit, Offset
from issuetree.web.replying import At, news_of, reply, to_survivor, viewing
from issuetree.web.uploads import Outcome

router = APIRouter(tags=["Comments"])

_MOST_EXPLAINED = 500
_COMMENT = {"article_id": "wire-1041", "text": "좋은 기사 감사합니다", "published": "2026-03-02T09:30:00+09:00"}


class Texts(Body):
    texts: list[str] = Field(max_length=50_000, examples=[["좋은 기사 감사합니다"]])
    explain: bool = Field(False, description="Add the spans behind each verdict, for up to 500 comments")


@router.post("/comments/check", response_model=list[shapes.Check])
def check_texts(body: Texts) -> Response:
    """A verdict and a score for each Korean comment, in order. Nothing is stored."""
    if body.explain and len(body.texts) > _MOST_EXPLAINED:
        raise LimitError(f"Up to {_MOST_EXPLAINED} comments are explained at a time.")
    texts = [{"text": text.encode(errors="replace").decode()} for text in body.texts]
    return reply(check_comments(texts, explain=body.explain))


@router.post("/comments", response_model=Outcome, openapi_extra=rows_body(_COMMENT))
async def add_comments(request: Request, tz: Zone = None, date_order: DateOrder = None) -> Response:
    """Check comments and attach them to stored articles. It takes a JSON list or JSON Lines, and is safe to retry."""
    outcome, file = Outcome(), await posted_rows(request)
    options: dict[str, Any] = {"format": "json", "name": "body", "tz": tz, "date_order": date_order}
    outcome.count(await run_in_threadpool(news_of(request).comments.add, file, on_problem=outcome.note, **options))
    return reply(outcome)


@router.get("/nodes/{id}/comments", response_model=list[shapes.Comment], responses=MERGED)
def node_comments(
    request: Request,
    id: Id,
    verdict: Annotated[list[Verdict], Query(description="May be repeated.")] = [],  # noqa: B006 - FastAPI copies it
    order: Literal["score", "time"] = "score",
    explain: bool = False,
    limit: Limit = 50,
    offset: Offset = 0,
    at: At = None,
) -> Response:
    """The comments on a node's articles. The node's `comments` field has their count."""
    listing = {"verdicts": verdict, "order": order, "explain": explain, "limit": limit, "offset": offset}
    with viewing(request, at) as view:
        if (node := view.node(id)).id != id:
            return to_survivor(request, node.id)
        return reply(news_of(request).comments.of_node(id, at=view.at, **listing))


@router.get("/hostile", response_model=list[Hostility])
def hostile_nodes(request: Request, level: Level = "issue", limit: Limit = 10, at: At = None) -> Response:
    """The nodes with the highest share of abusive comments."""
    return reply(news_of(request).comments.hostile(limit, level=level, at=at or None))
