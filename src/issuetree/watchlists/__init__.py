"""Saved searches that raise one alert when a matching story appears, and one if it surges."""

from __future__ import annotations

import builtins
import time
from sqlite3 import Connection
from uuid import uuid4

from issuetree.errors import InputError, LimitError, NotFoundError
from issuetree.listing import Page, window
from issuetree.search.query import Query
from issuetree.sources import addresses
from issuetree.sources.cleaning import one_line, well_formed
from issuetree.store import queries
from issuetree.store import watchlists as stored
from issuetree.store.database import Database
from issuetree.store.watchlists import AlertRow, WatchlistRow
from issuetree.view import View
from issuetree.watchlists import matching, webhooks
from issuetree.watchlists.atom import atom
from issuetree.watchlists.results import Alert, Watchlist, described

__all__ = ["Alert", "Watchlist", "Watchlists"]

MOST_WATCHLISTS = 1000
LONGEST_NAME = 500
_FEED_ENTRIES = 100


class Watchlists:
    """The watchlists of one store. A watchlist is named by its id or its name."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self,
        query: str,
        *,
        name: str | None = None,
        outlet: str | None = None,
        min_articles: int = 1,
        webhook: str | None = None,
        public_only: bool = False,
    ) -> Watchlist:
        """Watch a search. Stories that match it already raise no alert until they surge.

        Args:
            outlet: Count only this outlet's articles.
            min_articles: Wait until a story has this many matching articles.
            webhook: A URL to post each alert to.
            public_only: Never post to a private address. Set it for URLs from people you don't trust.
        """
        query, name, outlet = (one_line(well_formed(text or "")) for text in (query, name, outlet))
        Query.parse(query)
        if max(len(name), len(outlet)) > LONGEST_NAME:
            raise LimitError(f"A name or an outlet may have up to {LONGEST_NAME} characters.")
        if not 1 <= min_articles <= 1_000_000:
            raise InputError("The least number of articles must be from 1 to 1,000,000.")
        if webhook := (webhook or "").strip() or None:
            url = addresses.web_url(webhook)
            if public_only and addresses.is_plainly_private(url):
                raise InputError(f"{url.host} is a private address. Use `issuetree watch add --webhook` for it.")
        wanted = WatchlistRow(0, name or query, query, outlet or None, min_articles, webhook, public_only, 0, 0)
        View(self._database).update_index()
        with self._database.writing() as connection:
            rows = stored.all_watchlists(connection)
            if same := next((row for row in rows if row.name == wanted.name), None):
                if same._replace(id=0, created=0, checked=0) != wanted:
                    raise InputError(f"There is a watchlist named {same.name!r} already. Choose another name.")
                return Watchlist.of(connection, same)
            if len(rows) >= MOST_WATCHLISTS:
                raise LimitError(f"A store has at most {MOST_WATCHLISTS:,} watchlists.")
            row = stored.create(
                connection, wanted._replace(created=time.time(), checked=queries.newest_key(connection))
            )
            stored.note_known(connection, row.id, matching.present_matches(self._database, connection, row), False)
            return Watchlist.of(connection, row)

    def list(self) -> builtins.list[Watchlist]:
        with self._database.reading() as connection:
            return [Watchlist.of(connection, row) for row in stored.all_watchlists(connection)]

    def get(self, watchlist: int | str) -> Watchlist:
        with self._database.reading() as connection:
            return Watchlist.of(connection, _row(connection, watchlist))

    def remove(self, watchlist: int | str) -> Watchlist:
        """Stop watching. Its alerts go too."""
        with self._database.writing() as connection:
            removed = self.get(watchlist)
            stored.remove(connection, removed.id)
        return removed

    def check(self, *, wait: bool = True) -> builtins.list[Alert]:
        """Look at the articles that came since the last check, and return the new alerts.

        Without `wait`, a store that is being written to is left for the next check.
        """
        with self._database.reading() as connection:
            newest = queries.newest_key(connection)
            behind = [row for row in stored.all_watchlists(connection) if row.checked < newest]
        if not behind:
            return []
        View(self._database).update_index()
        with self._database.reading() as connection:
            newest = queries.newest_key(connection)
            found = [(row, matching.findings(self._database, connection, row)) for row in behind]
        with self._database.writing() if wait else self._database.writing_if_free() as writer:
            raised = [
                _raise_alert(writer, row, finding)
                for row, findings in found
                if writer and stored.advance(writer, row, newest)
                for finding in findings
            ]
        with self._database.reading() as connection:
            return described(View(self._database), connection, raised)

    def deliver(self) -> builtins.list[str]:
        """Post the waiting alerts to their webhooks, and return a message for each webhook that failed."""
        return webhooks.deliver(self._database)

    def alerts(self, watchlist: int | str | None = None, limit: int | None = 50, offset: int = 0) -> Page[Alert]:
        """The alerts of one watchlist or of all, newest first."""
        page = window(limit, offset)
        with self._database.reading() as connection:
            chosen = None if watchlist is None else _row(connection, watchlist).id
            rows, total = stored.alerts(connection, chosen, page.stop - page.start, page.start)
            return Page(described(View(self._database), connection, rows), total, offset)

    def atom(self, watchlist: int | str | None = None, *, site: str | None = None) -> bytes:
        """The latest alerts as an Atom feed. `site` is the dashboard's address, for the links."""
        chosen = None if watchlist is None else self.get(watchlist)
        return atom(self.alerts(watchlist, _FEED_ENTRIES).items, chosen, str(self._database.path), site)


def _raise_alert(connection: Connection, watchlist: WatchlistRow, finding: matching.Finding) -> AlertRow:
    stored.note_known(connection, watchlist.id, finding.articles, finding.kind == "surged")
    now = time.time()
    head = (0, str(uuid4()), watchlist.id, finding.kind, finding.story, len(finding.articles))
    return stored.add_alert(connection, AlertRow(*head, now, now if watchlist.webhook else None, 0, None))


def _row(connection: Connection, watchlist: int | str) -> WatchlistRow:
    rows = stored.all_watchlists(connection)
    by_name = {row.name: row for row in rows if isinstance(watchlist, str)}
    if row := (by_name | {str(row.id): row for row in rows}).get(one_line(well_formed(str(watchlist)))):
        return row
    raise NotFoundError(f"There is no watchlist {watchlist}. `issuetree watch list` shows them.")
