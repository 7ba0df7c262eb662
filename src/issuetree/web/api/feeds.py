"""Following feeds. A URL given here may reach public addresses only."""

from dataclasses import dataclass

from fastapi import APIRouter, Request, Response, UploadFile
from pydantic import Field

from issuetree.article import Problem
from issuetree.feeds import Feed, PollResult
from issuetree.web.api.shapes import Body, Id
from issuetree.web.replying import news_of, reply

router = APIRouter(prefix="/feeds", tags=["Feeds"])


class NewFeed(Body):
    url: str = Field(examples=["https://example.com/rss.xml"])
    outlet: str | None = Field(None, max_length=500, description="In place of the feed's title")
    full_text: bool = Field(False, description="Also fetch the page that each item links to")


@dataclass
class Imported:
    feeds: list[Feed]
    problems: list[Problem]


@router.get("", response_model=list[Feed])
def list_feeds(request: Request) -> Response:
    """Every feed with its health."""
    return reply(news_of(request).feeds.list())


@router.post("", response_model=Feed)
def add_feed(request: Request, body: NewFeed) -> Response:
    """Follow an RSS, Atom or JSON feed at a public address. The server polls it within seconds."""
    return reply(news_of(request).feeds.add(**body.model_dump(), public_only=True))


@router.post("/import", response_model=Imported)
def import_feeds(request: Request, file: UploadFile) -> Response:
    """Follow the feeds in an OPML file, or in a list of URLs."""
    problems: list[Problem] = []
    feeds = news_of(request).feeds.import_opml(file.file.read(), public_only=True, on_problem=problems.append)
    return reply(Imported(feeds, problems))


@router.post("/poll", response_model=list[PollResult])
def poll_feeds(request: Request) -> Response:
    """Fetch every feed now."""
    return reply(news_of(request).feeds.poll())


@router.delete("/{id}", response_model=Feed)
def remove_feed(request: Request, id: Id) -> Response:
    """Stop following a feed. Its articles stay."""
    return reply(news_of(request).feeds.remove(id))
