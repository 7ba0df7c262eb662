"""The pages of one node and of one article."""

from collections.abc import Iterator
from typing import Literal

from fastapi import APIRouter, Request, Response

from issuetree.comments.results import FLAGGED
from issuetree.listing import Page
from issuetree.node import labelled
from issuetree.text.sentences import sentences
from issuetree.web.caching import CachedRoute
from issuetree.web.pages.browsing import PageNumber, day_of
from issuetree.web.rendering import render
from issuetree.web.replying import At, news_of, to_survivor, viewing

router = APIRouter(route_class=CachedRoute)

_ARTICLES_A_PAGE, _COMMENTS_A_PAGE = 15, 10
_EVENTS, _STORIES, _ALL_CHILDREN = 10, 6, 500
_LONGEST_PARAGRAPH, _SENTENCES_A_PARAGRAPH = 900, 3


@router.get("/nodes/{id}")
def node(
    request: Request,
    id: int,
    at: At = None,
    page: PageNumber = 1,
    order: Literal["newest", "oldest"] = "newest",
    all: Literal["events", "stories"] | None = None,
    comments: Literal["flagged", "all"] = "flagged",
    comment_page: PageNumber = 1,
    done: int | None = None,
) -> Response:
    with viewing(request, at) as view:
        if (node := view.node(id)).id != id:
            return to_survivor(request, node.id)
        counts, offset = node.comments, (comment_page - 1) * _COMMENTS_A_PAGE
        flagged = counts.abusive + counts.offensive if comments == "flagged" else 0
        listing = {"verdicts": FLAGGED, "order": "score"} if flagged else {"order": "time"}
        listed = news_of(request).comments.of_node(
            id, at=view.at, **listing, limit=_COMMENTS_A_PAGE, offset=offset, explain=True
        )
        events = node.events() if node.level != "event" else []
        stories = node.children if node.level == "issue" else []
        return render(
            request,
            "node.html",
            node=node,
            day=view.at and day_of(view, news_of(request).view()),
            volume={day.date: day.articles for day in node.volume},
            events=labelled(node.events(_ALL_CHILDREN if all == "events" else _EVENTS)) if events else [],
            event_count=len(events),
            stories=labelled(stories[: _ALL_CHILDREN if all == "stories" else _STORIES]),
            articles=node.articles(_ARTICLES_A_PAGE, (page - 1) * _ARTICLES_A_PAGE, order=order),
            comments=Page(listed, flagged or counts.total, offset),
            only_flagged=bool(flagged),
            page=page,
            comment_page=comment_page,
            order=order,
            done=done,
        )


@router.get("/article")
def article(request: Request, id: str) -> Response:
    """The id is a parameter, since a browser would rewrite a path that holds one such as `..`."""
    news = news_of(request)
    with viewing(request) as view:
        why = news.why(id)
        comments = news.comments.of_article(id, limit=2 * _COMMENTS_A_PAGE, explain=True)
        paragraphs = list(_paragraphs(view.body(why.article)))
        return render(request, "article.html", article=why.article, why=why, paragraphs=paragraphs, comments=comments)


def _paragraphs(body: str) -> Iterator[str]:
    """Crawlers often drop the line breaks, which leaves a wall of text."""
    for line in filter(str.strip, body.splitlines()):
        parts = sentences(line) if len(line) > _LONGEST_PARAGRAPH else [line]
        for start in range(0, len(parts), _SENTENCES_A_PARAGRAPH):
            yield " ".join(parts[start : start + _SENTENCES_A_PARAGRAPH])
