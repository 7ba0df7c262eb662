"""The API's parameters and replies, as the OpenAPI document describes them. Replies are not checked at run time."""

from datetime import date, datetime
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Path, Query
from pydantic import BaseModel, ConfigDict, Field

from issuetree.comments.results import Span, Verdict
from issuetree.describe.coverage import Day, Outlet
from issuetree.describe.descriptions import SummarySentence
from issuetree.describe.heat import Heat
from issuetree.levels import Level
from issuetree.listing import StoredArticle
from issuetree.search.marks import Marked

T = TypeVar("T")

_LARGEST = 2**53

Id = Annotated[int, Path(ge=0, le=_LARGEST)]
Limit = Annotated[int, Query(ge=0, le=500, description="The most to return.")]
Offset = Annotated[int, Query(ge=0, le=_LARGEST, description="How many to skip.")]


class Body(BaseModel):
    """A request's body. A misspelt field is an error, not a default."""

    model_config = ConfigDict(extra="forbid")


class Failure(BaseModel):
    detail: str


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int
    offset: int
    next_offset: int | None


class CommentCounts(BaseModel):
    total: int
    scored: int
    abusive: int
    offensive: int
    abusive_share: float | None


class Node(BaseModel):
    """An issue, a story or an event. `detail` decides which of the optional fields come."""

    id: int
    level: Level
    label: str
    size: int = Field(description="Articles, copies included")
    first: datetime | None
    last: datetime | None
    parent: int | None
    headline: str | None = None
    reports: int | None = Field(None, description="Distinct texts")
    pickups: int | None = Field(None, description="Copies of those")
    outlet_count: int | None = None
    heat: Heat | None = None
    sparkline: list[int] | None = Field(None, description="Articles on each of the last 14 days")
    summary: list[SummarySentence] | None = None
    keywords: list[str] | None = None
    keyphrases: list[str] | None = None
    latest: "Node | None" = Field(None, description="Its hottest event")
    name: str | None = Field(None, description="Given by a user")
    is_open: bool | None = None
    predecessor: "Node | None" = None
    path: "list[Node] | None" = Field(None, description="Its ancestors, from the issue down")
    volume: list[Day] | None = None
    outlets: list[Outlet] | None = None
    timeline: "list[Node] | None" = Field(None, description="Its children in the order they began")
    comments: CommentCounts | None = None
    child_count: int | None = None
    children: "list[Node] | None" = None


class Tree(BaseModel):
    issues: list[Node]
    issue_count: int
    articles: int
    others: int = Field(description="Articles in issues too small to be listed")
    offset: int
    next_offset: int | None


class Place(BaseModel):
    id: str | int
    issue: int
    story: int
    event: int


class Article(Place):
    title: str
    body: str
    published: datetime | None
    source: str | None
    url: str | None
    language: str
    copies: list[StoredArticle]


class NodeHit(BaseModel):
    node: Node
    matches: int


class ArticleHit(BaseModel):
    article: StoredArticle
    title: Marked
    snippet: Marked


class SearchResults(BaseModel):
    query: str
    matches: int
    nodes: list[NodeHit]
    articles: Page[ArticleHit]


class Placement(BaseModel):
    node: Node
    score: float | None
    threshold: float
    terms: dict[str, float]
    runner_up: Node | None
    runner_up_score: float | None
    corrected: bool


class Explanation(BaseModel):
    article: StoredArticle
    event: Placement
    story: Placement
    issue: Placement


class Change(BaseModel):
    """A node or an article as it is now, a node's id that leads to `target`, or the id of a removed article."""

    type: Literal["node", "article", "redirect", "removal"]
    revision: int
    id: str | int
    level: Level | None = None
    parent: int | None = None
    size: int | None = None
    first: datetime | None = None
    last: datetime | None = None
    name: str | None = None
    label: str | None = None
    event: int | None = None
    title: str | None = None
    published: datetime | None = None
    source: str | None = None
    url: str | None = None
    target: int | None = Field(None, description="Null if all the node's articles were removed")


class Changes(BaseModel):
    changes: list[Change]
    cursor: str
    more: bool


class Check(BaseModel):
    text: str
    verdict: Verdict
    score: float | None
    offensive_score: float | None
    spans: list[Span] | None = Field(None, description="Offsets count code points")
    masked: str | None = None


class Comment(Check):
    article_id: str | int
    published: datetime | None


class Overview(BaseModel):
    revision: int
    articles: int
    issues: int
    first: datetime | None
    last: datetime | None
    volume: dict[date, int]


class Health(BaseModel):
    status: Literal["ok"]
    version: str
    warm: bool = Field(description="False while the engine and the search index load; requests then take longer")
