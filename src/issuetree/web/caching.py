"""Kinds of route that save work for readers who come back."""

import math
from collections.abc import Callable, Coroutine
from copy import copy
from functools import partial
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute
from xxhash import xxh3_64_hexdigest

from issuetree.web.language import language_of
from issuetree.web.replies import Reader, Replies

Handler = Callable[[Request], Coroutine[Any, Any, Response]]


class TaggedRoute(APIRoute):
    """Answers 304 to a client that has the reply already, which is how open pages watch for news."""

    def get_route_handler(self) -> Handler:
        handler = super().get_route_handler()

        async def tagged(request: Request) -> Response:
            response = await handler(request)
            response.headers["etag"] = f'"{xxh3_64_hexdigest(response.body)}"'
            return response

        async def conditional(request: Request) -> Response:
            response = await self.answer(request, tagged)
            held = request.headers.get("if-none-match")
            if held and response.status_code == 200 and (tag := response.headers["etag"]) in held:
                return Response(status_code=304, headers={"etag": tag})
            return response

        return conditional

    async def answer(self, request: Request, handler: Handler) -> Response:
        return await handler(request)


class CachedRoute(TaggedRoute):
    """For reads that depend only on their URL, the reader's language and the store's stamp."""

    async def answer(self, request: Request, handler: Handler) -> Response:
        replies: Replies = request.app.state.replies
        scope = request.scope
        is_page = not scope["path"].startswith("/api/")
        asked = scope["path"], scope["query_string"], is_page and language_of(request)
        reader = Reader(is_page, request.client, may_lag="no-cache" not in request.headers.get("cache-control", ""))
        response, age = await replies.get(asked, reader, partial(handler, request))
        if age is not None:
            response = copy(response)
            response.raw_headers = [*response.raw_headers, (b"age", b"%d" % math.ceil(age))]
        return response
