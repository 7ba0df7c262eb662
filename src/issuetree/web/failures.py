"""Errors as replies: JSON for the API, and a page elsewhere."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from issuetree.errors import InputError, IssueTreeError, LimitError, NotFoundError
from issuetree.web.rendering import render
from issuetree.web.replying import failure

_STATUSES = ((NotFoundError, 404), (LimitError, 413), (InputError, 422), (ClientDisconnect, 400))
_MOST_NAMED = 5


def explain_in(app: FastAPI) -> None:
    for kind in (IssueTreeError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _explain)


async def _explain(request: Request, error: Exception) -> Response:
    headers = None
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        faults = [f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:_MOST_NAMED]]
        status, message = 422, "; ".join(faults)
    else:
        status, message = next((status for kind, status in _STATUSES if isinstance(error, kind)), 503), str(error)
    if request.scope["path"].startswith("/api/"):
        return failure(status, message, headers)
    return render(request, "error.html", status, code=status, message=message)
