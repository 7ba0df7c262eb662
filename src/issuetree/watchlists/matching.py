"""Find the stories that a watchlist should alert on. The work follows what is new, not the size of the store."""

from collections import defaultdict
from sqlite3 import Connection
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

from issuetree.search import index
from issuetree.search.query import Query
from issuetree.store import search, settings
from issuetree.store import watchlists as stored
from issuetree.store.database import Database
from issuetree.store.watchlists import WatchlistRow
from issuetree.watchlists.rules import Kind, Match, alert_for


class Finding(NamedTuple):
    kind: Kind
    story: int
    articles: list[int]  # hashes of the ids of those that match


def present_matches(database: Database, connection: Connection, row: WatchlistRow) -> list[int]:
    return [_hashed(article.id) for article in stored.placed(connection, _matching(database, connection, row, 0))]


def findings(database: Database, connection: Connection, row: WatchlistRow) -> list[Finding]:
    """In the order that the stories began."""
    fresh = stored.placed(connection, _matching(database, connection, row, row.checked))
    if not fresh:
        return []
    members = stored.of_stories(connection, {article.story for article in fresh})
    matching = _matching(database, connection, row, min(article.key for article in members) - 1)
    stories: dict[int, dict[int, float | None]] = defaultdict(dict)
    for article in sorted(members, key=lambda article: (article.time or 0, article.key)):
        if article.key in matching:
            stories[article.story][_hashed(article.id)] = article.time
    known = stored.known(connection, row.id, (article for times in stories.values() for article in times))
    now = settings.clock(connection)
    found = []
    for story, times in stories.items():
        matches = [Match(time, article in known, known.get(article, False)) for article, time in times.items()]
        if kind := alert_for(matches, now, row.min_articles):
            found.append(Finding(kind, story, list(times)))
    return found


def _matching(database: Database, connection: Connection, row: WatchlistRow, after_key: int) -> set[int]:
    hits = index.find(database, connection, Query.parse(row.query), after_key).tolist()
    filters = search.Filters(outlets=(row.outlet,) if row.outlet else (), after_key=after_key)
    return {key for key, _ in search.passing(connection, hits, filters, newest=False)}


def _hashed(article_id: str) -> int:
    return xxh3_64_intdigest(article_id.encode()) >> 1
