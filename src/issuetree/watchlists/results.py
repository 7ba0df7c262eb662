"""A watchlist and an alert, as their user sees them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from sqlite3 import Connection
from typing import Literal, Self
from urllib.parse import urlsplit

from issuetree.listing import Result
from issuetree.node import labelled
from issuetree.store import queries
from issuetree.store import watchlists as stored
from issuetree.store.watchlists import AlertRow, WatchlistRow
from issuetree.view import View
from issuetree.watchlists.rules import Kind

Delivery = Literal["none", "waiting", "sent", "failed"]


@dataclass(frozen=True, slots=True)
class Watchlist(Result):
    """A saved search."""

    id: int
    name: str
    query: str
    outlet: str | None
    min_articles: int
    webhook: str | None  # its host alone, as the rest of such a URL is a secret
    created: datetime
    alerts: int
    waiting: int  # alerts that the webhook has yet to take
    error: str | None  # of the webhook's latest attempt

    @classmethod
    def of(cls, connection: Connection, row: WatchlistRow) -> Self:
        host = urlsplit(row.webhook).hostname if row.webhook else None
        head = (row.id, row.name, row.query, row.outlet, row.min_articles, host, _moment(row.created))
        return cls(*head, *stored.standing(connection, row.id))


@dataclass(frozen=True, slots=True)
class Alert(Result):
    """A matching story that appeared or surged. `story`, `label` and `headline` follow later changes to the tree."""

    id: int
    uuid: str
    kind: Kind
    raised: datetime
    watchlist: int
    watchlist_name: str
    story: int
    label: str
    headline: str
    url: str | None  # of the story's latest article
    matches: int  # the story's matching articles at the time
    delivery: Delivery

    @property
    def text(self) -> str:
        return f"[{self.watchlist_name}] {'New story' if self.kind == 'appeared' else 'Surging'}: {self.label}"


def described(view: View, connection: Connection, rows: Iterable[AlertRow]) -> list[Alert]:
    """Alerts whose story or watchlist has been removed are left out."""
    names = {watchlist.id: watchlist.name for watchlist in stored.all_watchlists(connection)}
    found = [(row, node) for row in rows if row.watchlist in names and (node := queries.node(connection, row.story))]
    stories = labelled(view.wrap(node for _, node in found))
    return [
        Alert(
            id=row.id,
            uuid=row.uuid,
            kind=row.kind,
            raised=_moment(row.raised),
            watchlist=row.watchlist,
            watchlist_name=names[row.watchlist],
            story=story.id,
            label=story.label,
            headline=story.headline,
            url=story.articles(1)[0].url,
            matches=row.matches,
            delivery=_delivery(row),
        )
        for (row, _), story in zip(found, stories, strict=True)
    ]


def _delivery(row: AlertRow) -> Delivery:
    if row.due is not None:
        return "waiting"
    return "none" if not row.attempts else "failed" if row.error else "sent"


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(int(seconds), UTC)
