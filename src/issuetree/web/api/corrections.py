"""Corrections, their log and undo."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from issuetree.engine.corrections import Correction
from issuetree.web.api.shapes import Body, Id, Limit, Offset, Page
from issuetree.web.replying import news_of, reply

router = APIRouter(prefix="/corrections", tags=["Corrections"])


class Merge(Body):
    ids: list[int] = Field(description="Nodes of one level", examples=[[12, 31]])
    into: int | None = Field(None, description="The survivor; by default the largest")


class Split(Body):
    id: int = Field(examples=[12])
    children: list[int] = Field([], description="The children on one side")
    articles: list[str | int] = Field([], description="The same for an event")


class Move(Body):
    nodes: list[int] = Field([], examples=[[47]])
    articles: list[str | int] = Field([], description="Ids, in place of `nodes`")
    to: int | None = Field(None, description="A higher node; by default a new issue", examples=[12])


class Rename(Body):
    id: int = Field(examples=[12])
    name: str | None = Field(None, description="Null brings the automatic label back", examples=["Rate cuts"])


@router.get("", response_model=Page[Correction])
def list_corrections(
    request: Request,
    node: Annotated[int | None, Query(description="Only those that involve this node.")] = None,
    limit: Limit = 50,
    offset: Offset = 0,
) -> Response:
    """The log, newest first."""
    return reply(news_of(request).corrections.log(limit, offset, node))


@router.post("/merge", response_model=Correction)
def merge_nodes(request: Request, body: Merge) -> Response:
    """Make one node of several. The other ids redirect to the survivor."""
    return reply(news_of(request).corrections.merge(body.ids, body.into))


@router.post("/split", response_model=Correction)
def split_node(request: Request, body: Split) -> Response:
    """Make two nodes of one. With no side given, it is cut where it differs most. The larger part keeps the id."""
    return reply(news_of(request).corrections.split(body.id, body.children, body.articles))


@router.post("/move", response_model=Correction)
def move_items(request: Request, body: Move) -> Response:
    """Put stories, events or articles under another node. An article takes its copies along."""
    return reply(news_of(request).corrections.move(body.nodes, body.articles, body.to))


@router.post("/rename", response_model=Correction)
def rename_node(request: Request, body: Rename) -> Response:
    """Give a node a name in place of its label."""
    return reply(news_of(request).corrections.rename(body.id, body.name))


@router.post("/{id}/undo", response_model=Correction)
def undo_correction(request: Request, id: Id) -> Response:
    """Take a correction back. It is refused while a later one builds on it."""
    return reply(news_of(request).corrections.undo(id))
