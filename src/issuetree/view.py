"""Reading a store: its tree now, or as it stood at a past date."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import TYPE_CHECKING, Literal

from issuetree.days import When
from issuetree.describe import ranking
from issuetree.describe.snapshot import Snapshot
from issuetree.errors import InputError, NotFoundError
from issuetree.levels import LEVELS, SMALLEST_SHOWN_ISSUE, Level
from issuetree.listing import Page, Result, StoredArticle, window
from issuetree.node import Node
from issuetree.store import queries
from issuetree.store.database import Database

if TYPE_CHECKING:
    from issuetree.search.results import SearchResults

_NODES_AT_ONCE = 2000


@dataclass(frozen=True, slots=True)
class Tree(Result):
    """A page of the issues, largest first. Iterating over it gives the issues."""

    issues: list[Node]
    issue_count: int  # issues in the whole tree, without "others"
    articles: int  # in the whole tree, "others" included
    others: int  # articles in issues too small to be shown
    offset: int = 0

    def __iter__(self) -> Iterator[Node]:
        return iter(self.issues)

    def __len__(self) -> int:
        return len(self.issues)

    def __getitem__(self, index: int) -> Node:
        return self.issues[index]


class View:
    """Today's tree; with `at`, restricted to the articles published by then. A date means the end of that day.

    A view is cheap, and it and its nodes remember what they have read: take a new one to see later changes.
    """

    def __init__(self, database: Database, at: When | None = None) -> None:
        self.database = database
        self.at = at
        self.snapshot = Snapshot.take(database, at)

    @property
    def until(self) -> float | None:
        """`at` in seconds since the epoch."""
        return self.snapshot.until

    @property
    def revision(self) -> int:
        return self.snapshot.revision

    @property
    def first(self) -> datetime | None:
        """When the earliest article was published."""
        return self.snapshot.moment(self.snapshot.first)

    @property
    def now(self) -> datetime | None:
        """When the latest article was published. Heat and trends are as of this time."""
        return self.snapshot.moment(self.snapshot.now)

    def tree(self, top: int | None = None, *, offset: int = 0) -> Tree:
        """The issues, largest first, and the count of "others"."""
        counts = self.snapshot.issues_of_each_size()
        page = self._issues(top, offset, others=False)
        return Tree(
            issues=page.items,
            issue_count=page.total,
            articles=sum(size * count for size, count in counts.items()),
            others=sum(size * count for size, count in counts.items() if size < SMALLEST_SHOWN_ISSUE),
            offset=offset,
        )

    def others(self, limit: int | None = None, offset: int = 0) -> Page[Node]:
        """The issues too small to be shown in the tree."""
        return self._issues(limit, offset, others=True)

    def hot(self, top: int = 10, *, level: Level = "issue", offset: int = 0) -> list[Node]:
        """The most reported nodes of the moment. Each one's `heat` says why."""
        page = window(top, offset)
        return self.wrap(ranking.hottest(self.snapshot, level_number(level), page.stop)[page])

    def node(self, id: int | str) -> Node:
        """One node. The id of a merged node leads to the survivor."""
        with self.database.reading() as connection:
            if found := self.wrap([queries.named_node(connection, id)]):
                return found[0]
        raise NotFoundError(f"Node {id} had no article by {self.at}.")

    def nodes(self, level: Level = "issue") -> Iterator[Node]:
        """Every node of a level, "others" too, in order of id."""
        after = 0
        while True:
            with self.database.reading() as connection:
                rows = queries.level_page(connection, level_number(level), after, _NODES_AT_ONCE)
                nodes = self.wrap(rows)
            if not rows:
                return
            yield from nodes
            after = rows[-1].id

    def article(self, id: str | int) -> StoredArticle:
        """One article, by the id it was given."""
        with self.database.reading() as connection:
            row = queries.article(connection, _storable(str(id)))
            if row is None or not self.snapshot.includes(row.time):
                raise NotFoundError(f"There is no article {id}{'' if self.at is None else f' by {self.at}'}.")
            return StoredArticle.of(row, *queries.same_report(connection, row, self.until))

    def body(self, article: StoredArticle) -> str:
        with self.database.reading() as connection:
            return queries.body(connection, article.key)

    def outlets(self) -> dict[str, int]:
        """Every outlet in the store with its count of articles, largest first."""
        return dict(self.snapshot.outlets().most_common())

    def volume(self, days: int = 30) -> dict[date, int]:
        """The store's articles on each of the last days."""
        return {day: self.snapshot.total_on(day) for day in self.snapshot.last_days(days)}

    def search(
        self,
        text: str,
        *,
        since: When | None = None,
        until: When | None = None,
        outlet: str | Iterable[str] | None = None,
        node: int | str | None = None,
        level: Level = "issue",
        order: Literal["relevance", "newest"] = "relevance",
        top: int = 5,
        limit: int | None = 20,
        offset: int = 0,
        after_key: int = 0,
    ) -> SearchResults:
        """The `top` nodes of a level, and a page of the articles, whose title or body has every word of `text`.

        `text` may hold "quoted phrases", `-words` to leave out, and `OR`. `since` and `until` include their days.
        `node` keeps to one node's articles, and `after_key` to those that arrived after the article with that key.
        """
        from issuetree.search.results import search
        from issuetree.store.search import Filters

        calendar = self.snapshot.calendar
        ends = [end for end in (self.until, calendar.end(until) if until else None) if end is not None]
        filters = Filters(
            since=calendar.start(since) if since else None,
            until=min(ends, default=None),
            outlets=tuple(map(_storable, [outlet] if isinstance(outlet, str) else outlet)) if outlet else (),
            node=None if node is None else self.node(node).row,
            after_key=after_key,
        )
        return search(self, _storable(text), filters, level_number(level), order, window(top), window(limit, offset))

    def update_index(self, on_progress: Callable[[int, int], None] | None = None) -> None:
        """Do now the indexing that the next search would do. `on_progress` gets the steps done and their total."""
        from issuetree.search.index import catch_up

        catch_up(self.database, on_progress)

    def wrap(self, rows: Iterable[queries.NodeRow]) -> list[Node]:
        """Stored rows as nodes, without those that had no article yet."""
        return [Node(self, row) for row in self.snapshot.restrict(rows)]

    def _issues(self, limit: int | None, offset: int, *, others: bool) -> Page[Node]:
        counts = self.snapshot.issues_of_each_size()
        total = sum(count for size, count in counts.items() if (size < SMALLEST_SHOWN_ISSUE) == others)
        with self.database.reading() as connection:
            ids = self.snapshot.issue_ids(others, window(limit, offset))
            return Page(self.wrap(queries.nodes(connection, ids)), total, offset)


def _storable(text: str) -> str:
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode())


def level_number(level: str) -> int:
    if level not in LEVELS:
        raise InputError(f"{level!r} is not a level. Choose one of {', '.join(LEVELS)}.")
    return LEVELS.index(level)
