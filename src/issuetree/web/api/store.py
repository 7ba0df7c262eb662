"""The store as a whole: exports, health and signing in."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.responses import StreamingResponse

from issuetree.errors import StoreError
from issuetree.export import FORMATS, export
from issuetree.web.api.shapes import Body, Health
from issuetree.web.guard import Access
from issuetree.web.replying import At, reply, viewing

router = APIRouter(tags=["Store"])

_BLOCK_BYTES = 1 << 20
_SESSION_S = 30 * 86_400


class SignIn(Body):
    token: str


@router.get(
    "/export",
    response_class=StreamingResponse,
    responses={200: {"content": {media_type: {} for media_type in FORMATS.values()}}},
)
def export_file(
    request: Request,
    format: Literal["jsonl", "csv", "xlsx", "parquet", "html"] = "jsonl",
    by: Annotated[Literal["article", "node"], Query(description="What a row stands for.")] = "article",
    node: Annotated[int | None, Query(description="Keep to this issue, story or event.")] = None,
    at: At = None,
) -> Response:
    """The articles or nodes as a file, or a report as one HTML page."""
    with ExitStack() as stack, viewing(request, at) as view:
        file = stack.enter_context(tempfile.TemporaryFile())
        export(view, file, format, by=by, node=node)
        stack.pop_all()
    name = "-".join(str(part) for part in ("issuetree", node, view.now and view.now.date()) if part)
    headers = {"Content-Disposition": f'attachment; filename="{name}.{format}"', "Content-Length": str(file.seek(0, 2))}

    def blocks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            while block := file.read(_BLOCK_BYTES):
                yield block

    return StreamingResponse(blocks(), headers=headers, media_type=FORMATS[format])


@router.get("/health", response_model=Health)
def get_health(request: Request) -> Response:
    """200 if the store can be read, and 503 if not. It needs no token."""
    try:
        with viewing(request):
            pass
    except StoreError as error:  # its message names the file, and anyone may ask
        raise HTTPException(503, "The store can't be read.") from error
    return reply({"status": "ok", "version": request.app.version, "warm": request.app.state.background.warm.is_set()})


@router.post("/session", include_in_schema=False)
async def sign_in(request: Request, body: SignIn) -> Response:
    access: Access = request.app.state.access
    if not access.accepts(body.token.strip()):
        raise HTTPException(403, "That is not this server's token.")
    response = reply({})
    is_secure = request.url.scheme == "https"
    response.set_cookie(access.cookie_name, access.cookie_value, _SESSION_S, httponly=True, secure=is_secure)
    return response


@router.delete("/session", include_in_schema=False)
async def sign_out(request: Request) -> Response:
    response = reply({})
    response.delete_cookie(request.app.state.access.cookie_name)
    return response
