"""Remove articles for good."""

from sqlite3 import Connection

from issuetree.days import Calendar, When
from issuetree.engine.naming import Given, as_names
from issuetree.errors import InputError
from issuetree.levels import EVENT
from issuetree.store import articles, comments, corrections, descriptions, queries, removal, search
from issuetree.store.database import Database

_ARTICLES_AT_ONCE = 16_384  # bounds memory; the removal is still one transaction


def remove(
    database: Database,
    *,
    ids: Given | None = None,
    outlet: Given | None = None,
    before: When | None = None,
    since: When | None = None,
    compact: bool = True,
    dry_run: bool = False,
) -> int:
    """Remove the articles that meet all the given conditions, with their comments, and return how many.

    Args:
        before: Published before this day or time. An undated article meets neither this nor `since`.
        since: Published on this day or later.
        compact: Rewrite the file, so that no trace of the text stays in it. This takes longer than a backup.
        dry_run: Only count.
    """
    if ids is None and outlet is None and before is None and since is None:
        raise InputError("Say which articles to remove: by id, outlet or date.")
    with database.reading() as connection:
        calendar = Calendar.of(connection)
    choice = removal.Choice(
        ids=None if ids is None else as_names(ids),
        outlets=None if outlet is None else as_names(outlet),
        since=None if since is None else calendar.start(since),
        before=None if before is None else calendar.start(before),
    )
    with database.reading() if dry_run else database.writing() as connection:
        keys = removal.chosen_keys(connection, choice)
        if keys and not dry_run:
            _take_out(connection, keys)
    if compact and not dry_run:
        removal.scrub(database)
    return len(keys)


def _take_out(connection: Connection, keys: list[int]) -> None:
    from issuetree.engine.edit import TreeEdit

    for start in range(0, len(keys), _ARTICLES_AT_ONCE):
        part = keys[start : start + _ARTICLES_AT_ONCE]
        rows, edit = queries.articles(connection, part), TreeEdit(connection)
        removal.note(connection, part, edit.revision)
        articles.delete(connection, part)
        edit.touch(EVENT, (row.event for row in rows))
        edit.finish()
        ids = [row.id for row in rows]
        comments.forget(connection, ids)
        corrections.forget(connection, ids)
    search.forget(connection)
    descriptions.forget(connection)
    removal.forget_words(connection)
