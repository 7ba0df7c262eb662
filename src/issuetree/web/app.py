"""Wires the routes, the guard and the background work around one store."""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from issuetree.news import News
from issuetree.web import api, failures, pages
from issuetree.web.background import Background
from issuetree.web.guard import Access, Guard
from issuetree.web.replies import Replies
from issuetree.web.uploads import Uploads


def create_app(news: News, *, token: str | None = None, background: bool = True, poll_s: float | None = 900) -> FastAPI:
    """An ASGI app. Without a `token` it answers only requests from this machine to a loopback name.

    Args:
        background: Whether it warms up, polls the feeds and raises alerts while it runs.
        poll_s: The seconds between polls of a feed, or None to leave the feeds alone.
    """

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with ExitStack() as running:
            running.callback(app.state.uploads.close)
            if background:
                running.enter_context(app.state.background)
            yield

    app = FastAPI(
        title="issuetree",
        version=version("issuetree"),
        description=api.__doc__,
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.news = news
    app.state.access = Access(token)
    app.state.replies = Replies(news.database)
    app.state.uploads = Uploads(news)
    app.state.background = Background(news, poll_s)
    api.include_in(app, has_token=token is not None)
    pages.include_in(app)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    failures.explain_in(app)
    app.add_middleware(Guard, access=app.state.access)
    return app
