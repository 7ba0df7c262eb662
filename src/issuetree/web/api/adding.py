"""Taking articles and files in."""

import asyncio
import io
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from fastapi import APIRouter, File, Form, Query, Request, Response, UploadFile
from starlette.concurrency import run_in_threadpool

from issuetree.changes import places
from issuetree.errors import InputError
from issuetree.news import News
from issuetree.sources import read
from issuetree.sources.cleaning import one_line, well_formed
from issuetree.web.api.shapes import Place
from issuetree.web.replying import news_of, reply
from issuetree.web.uploads import Contents, Outcome, Upload

router = APIRouter(tags=["Adding"])

Zone = Annotated[str | None, Query(max_length=100, description="The zone of times that name none, as Asia/Seoul.")]
DateOrder = Annotated[Literal["dmy", "mdy", "ymd"] | None, Query(description="For dates such as 03/02/2026.")]

_LONGEST_FILE_NAME = 200


@dataclass
class Added(Outcome):
    """What adding articles did, and where each one now is."""

    articles: list[Place] = field(default_factory=list)


def rows_body(example: dict[str, str]) -> dict[str, Any]:
    """Describes a body that the file readers parse, so that a bad row doesn't take the good ones with it."""
    row = {"type": "object", "properties": {name: {"type": "string"} for name in example}}
    content = {"application/json": {"schema": {"type": "array", "items": row}, "example": [example]}}
    return {"requestBody": {"required": True, "content": content}}


async def posted_rows(request: Request) -> io.BytesIO:
    """A file, since the readers would take a string for a path."""
    if not (body := await request.body()).strip():
        raise InputError("The body is empty. Send a JSON list of objects, or JSON Lines.")
    return io.BytesIO(body)


_ARTICLE = {
    "id": "wire-1041",
    "title": "Central bank holds rates",
    "body": "The bank kept its main rate at 2.5% on Monday.",
    "published": "2026-03-02T09:00:00+09:00",
    "source": "Example Wire",
    "url": "https://example.com/1041",
}


@router.post("/articles", response_model=Added, openapi_extra=rows_body(_ARTICLE))
async def add_articles(request: Request, tz: Zone = None, date_order: DateOrder = None) -> Response:
    """Add a JSON list of articles, or JSON Lines, up to 32 MB. It is safe to retry.

    An article that is stored already counts as `repeated`, and a known id with new text as `updated`. Bad rows are
    listed in `problems` and the others go in. The reply comes once they are committed.
    """
    file = await posted_rows(request)
    async with request.app.state.replies.adding(request.client):
        return await run_in_threadpool(_add, news_of(request), file, tz, date_order)


def _add(news: News, file: io.BytesIO, tz: str | None, date_order: str | None) -> Response:
    outcome = Outcome()
    articles = list(read(file, format="json", name="body", tz=tz, date_order=date_order, on_problem=outcome.note))
    outcome.count(news.add(articles, on_problem=outcome.note))
    return reply(outcome.to_json() | {"articles": places(news.database, [article.id for article in articles])})


@router.post("/uploads", response_model=Upload, status_code=202, responses={200: {"model": Upload}})
async def upload_file(
    request: Request,
    file: Annotated[UploadFile, File(description="Any format that `issuetree add` reads, up to 500 MB.")],
    contents: Annotated[Contents, Form()] = "articles",
    map: Annotated[str, Form(description="Unusual columns, as title=hl, body=txt")] = "",
    tz: Annotated[str, Form(max_length=100)] = "",
    date_order: Annotated[Literal["", "dmy", "mdy", "ymd"], Form()] = "",
    encoding: Annotated[str, Form(pattern=r"^[A-Za-z0-9_-]{0,40}$")] = "",
    table: Annotated[str, Form(max_length=200, description="A sheet, a table or a JSON key.")] = "",
    wait: Annotated[bool, Query(description="Reply only when the file has been added.")] = False,
) -> Response:
    """Add a file of articles or comments in the background. `Location` says where to follow its progress."""
    pairs = [pair.partition("=") for pair in map.split(",") if pair.strip()]
    if not all(equals for _, equals, _ in pairs):
        raise InputError("Columns are given as FIELD=COLUMN, with commas between, as in title=hl, body=txt.")
    options = {"tz": tz, "date_order": date_order, "encoding": encoding, "table": table}
    upload, adding = request.app.state.uploads.start(
        file.file,
        one_line(well_formed(file.filename or ""))[-_LONGEST_FILE_NAME:] or "upload",
        contents,
        map={name.strip(): column.strip() for name, _, column in pairs},
        **{name: value for name, value in options.items() if value},
    )
    file.file = io.BytesIO()  # the request closes its files, and this one outlives it
    if wait:
        await asyncio.shield(asyncio.wrap_future(adding))
    return reply(upload, 200 if wait else 202, {"Location": f"/api/uploads/{upload.id}"})


@router.get("/uploads/{id}", response_model=Upload)
async def get_upload(request: Request, id: str) -> Response:
    """An upload's progress, the columns it used and its rejected rows."""
    return reply(request.app.state.uploads.get(id))
