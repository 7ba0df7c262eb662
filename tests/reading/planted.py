"""Stores whose tree is given rather than found, so that what is read from them is known exactly."""

import random
from datetime import datetime, timedelta, timezone

from issuetree.store import search
from issuetree.store.database import advance

SEOUL = timezone(timedelta(hours=9))


def march(day, hour=12):
    return datetime(2026, 3, 1, tzinfo=SEOUL) + timedelta(days=day - 1, hours=hour)


def prose(seed, words=60):
    """Text that shares no run of words with any other seed's."""
    chance = random.Random(str(seed))
    return " ".join("".join(chance.choices("bdgklmnprst", k=5)) for _ in range(words)) + "."


def article(id, event=100, published=march(1), source="Daily", title=None, body=None, **more):  # noqa: B008
    """Event 123 is in story 12, which is in issue 1."""
    title, body = f"Title of {id}" if title is None else title, prose(id) if body is None else body
    return {"id": id, "event": event, "published": published, "source": source, "title": title, "body": body, **more}


def reports(event, number, published, outlets=100):
    return [article(f"{event}-{published}-{n}", event, published, f"Outlet {n % outlets}") for n in range(number)]


def plant(news, articles):
    """Add articles, or replace those with the same id."""
    with news.database.writing() as connection:
        revision = advance(connection, "revision")
        for row in articles:
            _delete(connection, row["id"])
            key, published = advance(connection, "last_key"), row["published"]
            time = published.timestamp() if published and published.year < 2090 else None
            connection.execute(
                "INSERT INTO articles (key, id, numeric_id, title, published, time, source, url, language, digest, "
                "event, original, revision) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'en', 0, ?, (SELECT key FROM articles WHERE id = ?), ?)",
                (key, str(row["id"]), isinstance(row["id"], int), row["title"], published and published.isoformat(),
                 time, row["source"], row.get("url"), row["event"], row.get("copy_of"), revision),
            )  # fmt: skip
            connection.execute("INSERT INTO texts VALUES (?, ?, ?, NULL)", (key, row["body"], row.get("keywords", "")))
        _recount(connection, revision)
    return news


def remove(news, *ids):
    with news.database.writing() as connection:
        for id in ids:
            _delete(connection, id)
        _recount(connection, advance(connection, "revision"))
        search.forget(connection)


def _delete(connection, id):
    connection.execute("DELETE FROM texts WHERE key = (SELECT key FROM articles WHERE id = ?)", (str(id),))
    connection.execute("DELETE FROM articles WHERE id = ?", (str(id),))


def _recount(connection, revision):
    connection.execute("DELETE FROM nodes")
    for level, divisor in enumerate((100, 10, 1)):
        connection.execute(
            "INSERT INTO nodes (id, level, parent, size, first, last, newest, revision) "
            "SELECT event / :divisor, :level, CASE WHEN :level THEN event / :divisor / 10 END, count(*), min(time), "
            "max(time), max(key), :revision FROM articles GROUP BY 1",
            {"level": level, "divisor": divisor, "revision": revision},
        )
