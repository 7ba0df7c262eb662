"""Post alerts to their webhooks, and try again later when that fails."""

import html
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import orjson

from issuetree.sources.fetching import FetchError, fetch
from issuetree.store import watchlists as stored
from issuetree.store.database import Database
from issuetree.store.watchlists import AlertRow, WatchlistRow
from issuetree.view import View
from issuetree.watchlists.results import Alert, described

WAITS_S = (60, 300, 1800, 7200, 21_600, 43_200)  # after each failed attempt; the first outlasts any one attempt
_TIMEOUT_S = 10.0
_LONGEST_REPLY = 1_000_000
_AT_ONCE = 8


def deliver(database: Database) -> list[str]:
    """Post the alerts that are due, oldest first, and return a message for each webhook that failed."""
    queues = defaultdict(list)
    with database.reading() as connection:
        for row in stored.due(connection, time.time()):
            queues[row.watchlist].append(row)
        watchlists = [row for row in stored.all_watchlists(connection) if row.id in queues] if queues else []
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        failures = pool.map(partial(_drain, database), watchlists, [queues[row.id] for row in watchlists])
        return [failure for failure in failures if failure]


def _drain(database: Database, watchlist: WatchlistRow, queue: list[AlertRow]) -> str | None:
    """Stops at the first failure, so that a dead webhook costs one time-out a round."""
    for row in queue:
        with database.reading() as connection:
            alerts = described(View(database), connection, [row])
        again = time.time() + WAITS_S[row.attempts] if alerts and row.attempts < len(WAITS_S) else None
        with database.writing() as connection:
            if not stored.claim(connection, row, again) or not alerts:
                continue
        error = _post(watchlist, alerts[0])
        with database.writing() as connection:
            stored.record_attempt(
                connection, row.id, str(error) if error else None, final=not (error and error.may_pass)
            )
        if error:
            return f"the webhook of watchlist {watchlist.id} ({watchlist.name}) failed: {error}"
    return None


def _post(watchlist: WatchlistRow, alert: Alert) -> FetchError | None:
    fields = alert.to_json()
    del fields["delivery"]
    # Slack and Mattermost show `text`, and would obey a headline's <!channel>.
    body = orjson.dumps({"text": html.escape(alert.text, quote=False), **fields})
    try:
        fetch(
            watchlist.webhook or "",
            allow_private=not watchlist.public_only,
            direct=bool(watchlist.public_only),
            body=body,
            headers={"Content-Type": "application/json", "Idempotency-Key": alert.uuid},
            limit=_LONGEST_REPLY,
            timeout=_TIMEOUT_S,
        )
    except FetchError as error:
        return error
    return None
