"""Choose articles to remove, and rid the file of what they leave behind."""

import sqlite3
import time
from collections.abc import Iterable
from contextlib import closing
from sqlite3 import Connection
from typing import NamedTuple

from issuetree.errors import StoreError
from issuetree.store.bulk import gather, listed
from issuetree.store.database import WRITER_PATIENCE_MS, Database, get_setting, set_setting

READER_PATIENCE_S = 60

_TRY_MS = 500
_UNSCRUBBED = "unscrubbed"  # the revision of the last removal, until the file has been rewritten


class Choice(NamedTuple):
    """An article must meet every condition that is not None."""

    ids: list[str] | None
    outlets: list[str] | None
    since: float | None
    before: float | None


_CONDITIONS = (
    "id IN (SELECT value FROM json_each(?))",
    "source COLLATE NOCASE IN (SELECT value FROM json_each(?))",
    "time >= ?",
    "time < ?",
)


def chosen_keys(connection: Connection, choice: Choice) -> list[int]:
    given = {condition: value for condition, value in zip(_CONDITIONS, choice, strict=True) if value is not None}
    values = [listed(value) if isinstance(value, list) else value for value in given.values()]
    return sorted(gather(connection, "key", f"FROM articles WHERE {' AND '.join(given)}", values))


def note(connection: Connection, keys: Iterable[int], revision: int) -> None:
    """Call before the articles are deleted."""
    connection.execute(
        "INSERT OR REPLACE INTO removals SELECT key, id, numeric_id, ? FROM articles"
        " WHERE key IN (SELECT value FROM json_each(?))",
        (revision, listed(keys)),
    )
    set_setting(connection, _UNSCRUBBED, revision)


def forget_words(connection: Connection) -> None:
    """Empty the word-cluster method's cache, which holds every word that it has seen."""
    connection.execute("DELETE FROM word_clusters")


def scrub(database: Database) -> None:
    """Rewrite the file and empty its log, if a removal calls for it.

    `secure_delete` is not enough: older versions of an article, and rows that moved between pages, leave copies.
    """
    with database.reading() as connection:
        revision = get_setting(connection, _UNSCRUBBED)
    if revision is None:
        return
    try:
        with closing(sqlite3.connect(database.path, timeout=WRITER_PATIENCE_MS / 1000, isolation_level=None)) as own:
            own.execute("VACUUM")
            _empty_log(own)
            own.execute("DELETE FROM settings WHERE name = ? AND value = ?", (_UNSCRUBBED, str(revision)))
    except sqlite3.DatabaseError as error:
        raise StoreError(
            f"{database.path}: the articles are out of the tree, but their text may still be in the file ({error}). "
            "Run the same removal again to finish."
        ) from error


def _empty_log(connection: Connection) -> None:
    # A checkpoint holds writers up while it waits, and gives up at once beside another. Hence many short tries.
    connection.execute(f"PRAGMA busy_timeout = {_TRY_MS}")
    deadline = time.monotonic() + READER_PATIENCE_S
    while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        if time.monotonic() > deadline:
            raise sqlite3.OperationalError("a reader still has the older state open")
        time.sleep(_TRY_MS / 10_000)
    connection.execute(f"PRAGMA busy_timeout = {WRITER_PATIENCE_MS}")
