"""An issue, a story or an event, as a reader sees it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from issuetree.describe import coverage, lineage, ranking
from issuetree.describe.coverage import Day, Outlet
from issuetree.describe.descriptions import Caption, Descriptions, Digest, SummarySentence
from issuetree.describe.heat import Heat
from issuetree.errors import InputError
from issuetree.levels import LEVELS, Level
from issuetree.listing import Page, StoredArticle, as_json, window
from issuetree.store import comments, queries, settings
from issuetree.store.comments import CommentCounts
from issuetree.store.queries import Member, NodeRow

if TYPE_CHECKING:
    from issuetree.view import View

T = TypeVar("T")

# Each set of JSON fields adds to the one before.
BRIEF = ("id", "level", "label", "size", "first", "last", "parent")
COUNTED = (*BRIEF, "headline", "reports", "pickups", "outlet_count", "heat", "sparkline")
DESCRIBED = (*COUNTED, "summary", "keywords", "keyphrases", "latest")
FULL = (*DESCRIBED, "name", "is_open", "predecessor", "path", "volume", "outlets", "timeline", "comments")

SPARKLINE_DAYS = 14


class lazy(Generic[T]):
    """functools.cached_property without the lock that Python 3.11 shares between all instances."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: Any, _: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self._compute.__name__] = self._compute(instance)
        return value


class Summary(str):
    """A node's summary as one text. `sentences` holds each sentence with its source."""

    sentences: list[SummarySentence]

    @classmethod
    def of(cls, sentences: list[SummarySentence]) -> Summary:
        summary = cls(" ".join(sentence.text for sentence in sentences))
        summary.sentences = sentences
        return summary


class Node:
    """An issue, a story or an event. What takes work is worked out on first use."""

    def __init__(self, view: View, row: NodeRow) -> None:
        self.view = view
        self.row = row
        self.id = row.id
        self.level: Level = LEVELS[row.level]
        self.size = row.size  # articles, copies included
        self.name = row.name  # given by a user; it is then the label too

    def __repr__(self) -> str:
        return f"<{self.level} {self.id}: {self.label} ({self.size:,})>"

    def __str__(self) -> str:
        return self.label

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and (self.row, self.view.database) == (other.row, other.view.database)

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def label(self) -> str:
        return self._caption.label if self._caption else ""

    @property
    def headline(self) -> str:
        """The title of its most typical article."""
        return self._caption.headline if self._caption else ""

    @property
    def keywords(self) -> list[str]:
        return self._digest.keywords if self._digest else []

    @property
    def keyphrases(self) -> list[str]:
        return self._digest.keyphrases if self._digest else []

    @property
    def summary(self) -> Summary:
        return Summary.of(self._digest.summary if self._digest else [])

    @property
    def first(self) -> datetime | None:
        return self.view.snapshot.moment(self.row.first)

    @property
    def last(self) -> datetime | None:
        return self.view.snapshot.moment(self.row.last)

    @lazy
    def is_open(self) -> bool:
        """Whether new articles can still join it."""
        last, now = self.row.last, self.view.snapshot.now
        with self.view.database.reading() as connection:
            if self.view.until is not None and last is not None and now is not None:
                last += (settings.clock(connection) or now) - now  # as far behind the clock as it was behind then
            return settings.is_open(connection, self.row.level, last, self.row.newest)

    @lazy
    def parent(self) -> Node | None:
        return self._related(self.row.parent)

    @lazy
    def predecessor(self) -> Node | None:
        """The closed node on the same subject that came before it."""

        def find(connection: Connection) -> int | None:
            row = queries.node(connection, self.id)  # it may have been merged or removed since
            return lineage.predecessor(connection, row.id) if row else None

        return self._related(self.view.snapshot.remember_of(self.row, "predecessor", find))

    @property
    def path(self) -> list[Node]:
        """Its ancestors, from the issue down."""
        return [*self.parent.path, self.parent] if self.parent else []

    @lazy
    def children(self) -> list[Node]:
        """Largest first."""
        with self.view.database.reading() as connection:
            children = self.view.wrap(queries.children(connection, self.id))
        return sorted(children, key=lambda child: (-child.size, child.id))

    @property
    def timeline(self) -> list[Node]:
        """Its children in the order they began."""
        return _in_order(self.children)

    def events(self, top: int | None = None) -> list[Node]:
        """Its `top` largest events, in the order they began."""
        with self.view.database.reading() as connection:
            events = self.view.wrap(queries.events(connection, self.row))
        return _in_order(sorted(events, key=lambda event: (-event.size, event.id))[window(top)])

    @property
    def reports(self) -> int:
        """Distinct texts: its articles, less the pickups."""
        return len(self._reports)

    @property
    def pickups(self) -> int:
        """Articles that are copies of another."""
        return len(self._members) - self.reports

    @lazy
    def outlets(self) -> list[Outlet]:
        """Largest share first."""
        snapshot = self.view.snapshot
        return list(
            snapshot.remember_of(
                self.row, ("outlets", snapshot.calendar), lambda _: coverage.outlets(self._members, snapshot.calendar)
            )
        )

    @property
    def outlet_count(self) -> int:
        return len(self.outlets)

    @property
    def reported_first(self) -> list[Outlet]:
        """The outlet of its earliest article, or several when their dates are equal."""
        return [outlet for outlet in self.outlets if outlet.reported_first]

    @lazy
    def volume(self) -> list[Day]:
        """Every day from its first article to its last."""
        if not (self.first and self.last):
            return []
        snapshot = self.view.snapshot
        counts = coverage.daily_counts(self._members, snapshot.calendar, self.first.date(), self.last.date())
        totals = {day: max(snapshot.total_on(day), count) for day, count in counts.items()}
        return [Day(day, count, totals[day], count and count / totals[day]) for day, count in counts.items()]

    @lazy
    def sparkline(self) -> list[int]:
        """Its articles on each of the store's last 14 days."""
        snapshot = self.view.snapshot
        days = snapshot.last_days(SPARKLINE_DAYS)
        return list(coverage.daily_counts(self._members, snapshot.calendar, days[0], days[-1]).values()) if days else []

    @lazy
    def heat(self) -> Heat:
        return ranking.heat_of(self.view.snapshot, self.row)

    @lazy
    def latest(self) -> Node:
        """Its hottest event, which is what it is about at the moment."""
        return self._related(ranking.hottest_event(self.view.snapshot, self.row)) or self

    @lazy
    def comments(self) -> CommentCounts:
        """How many comments its articles have, and the abusive share."""
        with self.view.database.reading() as connection:
            return comments.counts(connection, self.id, self.row.level, self.view.until)

    def articles(
        self, limit: int | None = None, offset: int = 0, *, order: Literal["newest", "oldest"] = "newest"
    ) -> Page[StoredArticle]:
        """Its articles. A text that several outlets ran is listed once, with the rest as its `copies`."""
        if order not in ("newest", "oldest"):
            raise InputError(f"{order!r} is not an order. Choose newest or oldest.")
        reports = self._reports
        if order == "newest":
            reports = sorted(reports, key=lambda report: report[0].time is not None)[::-1]
        page = reports[window(limit, offset)]
        with self.view.database.reading() as connection:
            keys = [member.key for report in page for member in report]
            rows = {row.key: row for row in queries.articles(connection, keys)}
        found = ([rows[member.key] for member in report if member.key in rows] for report in page)
        return Page([StoredArticle.of(*report) for report in found if report], len(reports), offset)

    def to_json(self, fields: Iterable[str] = BRIEF, *, depth: int = 0, branches: int | None = None) -> dict[str, Any]:
        """The named attributes as JSON values, and `depth` levels of children, the `branches` largest of each."""
        fields = tuple(fields)
        data = {name: self._json_field(name) for name in fields}
        if depth > 0:
            shown = labelled(self.children[window(branches)])
            data["child_count"] = len(self.children)
            data["children"] = [child.to_json(fields, depth=depth - 1, branches=branches) for child in shown]
        return data

    def _json_field(self, name: str) -> Any:
        match name:
            case "parent":
                return self.row.parent
            case "summary":
                return as_json(self.summary.sentences)
            case "latest":
                return self.latest.to_json((*BRIEF, "headline"))
            case "comments":
                return self.comments._asdict() | {"abusive_share": self.comments.abusive_share}
            case "timeline":
                return as_json(labelled(self.timeline))
        return as_json(getattr(self, name))

    @lazy
    def _caption(self) -> Caption | None:
        return _described(self.view, Descriptions.captions, [self.id])[self.id]

    @lazy
    def _digest(self) -> Digest | None:
        return _described(self.view, Descriptions.digests, [self.id])[self.id]

    @lazy
    def _members(self) -> list[Member]:
        return self.view.snapshot.members(self.row)

    @lazy
    def _reports(self) -> list[list[Member]]:
        return self.view.snapshot.remember_of(self.row, "reports", lambda _: coverage.fold_copies(self._members))

    def _related(self, id: int | None) -> Node | None:
        if id is None:
            return None
        with self.view.database.reading() as connection:
            row = queries.node(connection, id)
            return next(iter(self.view.wrap([row])), None) if row and row.id != self.id else None


def labelled(nodes: Iterable[Node]) -> list[Node]:
    """The same nodes of one view, with their labels and headlines found together, which is quicker."""
    nodes = list(nodes)
    if nodes:
        _described(nodes[0].view, Descriptions.captions, [node.id for node in nodes])
    return nodes


def subtrees(nodes: Iterable[Node], depth: int, branches: int | None) -> Iterator[Node]:
    """The nodes and `depth` levels of their children, the `branches` largest of each."""
    for node in nodes:
        yield node
        if depth > 0:
            yield from subtrees(node.children[window(branches)], depth - 1, branches)


def _described(
    view: View, describe: Callable[[Descriptions, list[int]], dict[int, T]], ids: list[int]
) -> dict[int, T | None]:
    known: dict[int, T | None] = view.snapshot.remember(describe, lambda _: {})
    if missing := [id for id in ids if id not in known]:
        found = describe(Descriptions(view.database, view.until), missing)
        known.update({id: found.get(id) for id in missing})
    return known


def _in_order(nodes: list[Node]) -> list[Node]:
    return sorted(nodes, key=lambda node: (node.row.first is None, node.row.first or 0.0, node.id))
