"""Answer a search with nodes and articles."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from sqlite3 import Connection
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from issuetree.errors import InputError
from issuetree.listing import Page, Result, StoredArticle
from issuetree.node import Node, labelled
from issuetree.search import index
from issuetree.search.marks import Marked, mark
from issuetree.search.query import Query
from issuetree.store import queries
from issuetree.store import search as stored
from issuetree.store.database import get_setting
from issuetree.store.memo import Memo
from issuetree.store.search import Filters, Tally

if TYPE_CHECKING:
    from issuetree.view import View

_TITLE_WORTH = 4  # a match in a title counts as this many more in bodies
_FILTERED_AT_ONCE, _MARKED_AT_ONCE = 2000, 100
_FOUND = Memo(16)
_PAGES = Memo(64)


@dataclass(frozen=True, slots=True)
class NodeHit(Result):
    node: Node
    matches: int  # how many of its articles match


@dataclass(frozen=True, slots=True)
class ArticleHit(Result):
    article: StoredArticle
    title: Marked
    snippet: Marked


@dataclass(frozen=True, slots=True)
class SearchResults(Result):
    query: str
    matches: int  # articles, copies included
    nodes: list[NodeHit]  # those most about the query
    articles: Page[ArticleHit]  # a text that several outlets ran is listed once


def search(view: View, text: str, filters: Filters, level: int, order: str, top: slice, page: slice) -> SearchResults:
    if order not in ("relevance", "newest"):
        raise InputError(f"{order!r} is not an order. Choose relevance or newest.")
    query, database = Query.parse(text), view.database
    index.catch_up(database)
    with database.reading() as connection:

        def find() -> tuple[NDArray[np.int64], list[Tally]]:
            hits = index.find(database, connection, query, filters.after_key)
            return hits, sorted(stored.tally(connection, _in_key_order(hits), filters, level), key=_aboutness)

        def list_page() -> list[ArticleHit]:
            passing = _passing(connection, hits, filters, order)
            keys = list(islice(_one_of_each_report(passing), page.start, page.stop))
            return list(_article_hits(connection, query, keys, view.until))

        asked = (get_setting(connection, "revision", 0), query, filters)
        hits, tallies = _FOUND.get(database, (asked, level), find)
        articles = _PAGES.get(database, (asked, view.until, order, page.start, page.stop), list_page)
        matches = {tally.node: tally.matches for tally in tallies[top]}
        nodes = view.wrap(queries.nodes(connection, matches))
    return SearchResults(
        query=text,
        matches=sum(tally.matches for tally in tallies),
        nodes=[NodeHit(node, matches[node.id]) for node in labelled(nodes)],
        articles=Page(list(articles), sum(tally.reports for tally in tallies), page.start),
    )


def _aboutness(tally: Tally) -> tuple[float, int]:
    """First come many matches, in titles above all, that make up much of the node."""
    return -(tally.matches + _TITLE_WORTH * tally.in_title) * math.sqrt(tally.matches / tally.size), -tally.node


def _in_key_order(hits: NDArray[np.int64]) -> list[int]:
    """Rows are read several times faster in the order they are stored."""
    ordered: list[int] = np.sort(hits).tolist()
    return ordered


def _passing(
    connection: Connection, hits: NDArray[np.int64], filters: Filters, order: str
) -> Iterator[tuple[int, int]]:
    if order == "newest":
        yield from stored.passing(connection, _in_key_order(hits), filters, newest=True)
        return
    for start in range(0, len(hits), _FILTERED_AT_ONCE):
        yield from stored.passing(connection, hits[start : start + _FILTERED_AT_ONCE].tolist(), filters, newest=False)


def _one_of_each_report(passing: Iterable[tuple[int, int]]) -> Iterator[int]:
    seen = set()
    for key, report in passing:
        if report not in seen:
            seen.add(report)
            yield key


def _article_hits(connection: Connection, query: Query, keys: list[int], until: float | None) -> Iterator[ArticleHit]:
    for start in range(0, len(keys), _MARKED_AT_ONCE):
        rows = queries.articles(connection, keys[start : start + _MARKED_AT_ONCE])
        marked = mark(query, [field for row in rows for field in (row.title, stored.text(connection, row.key))])
        for row, title, body in zip(rows, marked[::2], marked[1::2], strict=True):
            yield ArticleHit(StoredArticle.of(row, *queries.same_report(connection, row, until)), title, body.snippet())
