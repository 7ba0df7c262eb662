"""The dashboard. Pages only read; their forms post to the API."""

from fastapi import FastAPI

from issuetree.web.pages import browsing, correcting, managing, nodes, reference


def include_in(app: FastAPI) -> None:
    for module in (browsing, nodes, correcting, managing, reference):
        app.include_router(module.router, include_in_schema=False)
