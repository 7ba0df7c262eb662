"""Pages from templates. Every value is escaped unless a chart made it."""

from datetime import timedelta
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from issuetree.export import charts
from issuetree.text import language as scripts
from issuetree.web.language import COOKIE, Words, language_of
from issuetree.web.treemap import tiles

_YEAR_S = 365 * 86_400
_PASSING = ("lang", "done")  # parameters that a page's links to itself leave behind


def render(request: Request, template: str, status: int = 200, /, **values: Any) -> Response:
    language, query = language_of(request), request.query_params
    kept = {name: value for name, value in query.items() if name not in _PASSING}
    html = (
        _environment(language)
        .get_template(template)
        .render(
            query=query,
            link=partial(url, at=query.get("at")),
            here=partial(url, "", **{name: value for name, value in kept.items() if name.isidentifier()}),
            has_token=request.app.state.access.token is not None,
            **values,
        )
    )
    response = HTMLResponse(html, status)
    if query.get("lang") == language:
        response.set_cookie(COOKIE, language, max_age=_YEAR_S, httponly=True)
    return response


def url(path: str, /, **parameters: object) -> str:
    """
    >>> url("/search", q="a&b", at=None), url("/tree"), url("")
    ('/search?q=a%26b', '/tree', '?')
    """
    query = urlencode({name: value for name, value in parameters.items() if value not in (None, "")}, safe=",")
    return f"{path}?{query}" if query or not path else path


def _lang(text: str) -> Markup:
    """The attribute that picks a text's fonts and line breaking."""
    language = scripts.language_of(text)
    return Markup("" if language == "other" else f'lang="{language}"')


def _tells_more(headline: str, label: str) -> bool:
    """A small node's label is its headline, tidied or cut short, and showing both would say it twice."""
    return not label.endswith("…") and len(label) < 0.7 * len(headline)


def _percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.1 else f"{share:.0%}"


@cache
def _environment(language: str) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    words = Words(language)
    environment.globals.update(language=language, words=words, t=words.text, count=words.count, url=url)
    environment.globals.update(charts=charts, tiles=tiles, one_day=timedelta(1))
    environment.filters.update(lang=_lang, percent=_percent, number="{:,}".format)
    environment.tests.update(more_than=_tells_more)
    return environment
