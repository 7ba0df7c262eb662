"""Recognise a store, and bring it to this release's format version."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from issuetree.errors import StoreError
from issuetree.store.files import looking

APPLICATION_ID = int.from_bytes(b"IsTr")
PATIENCE_S = 60


def _create(connection: sqlite3.Connection) -> None:
    for script in sorted((Path(__file__).parent / "schema").glob("*.sql")):
        for statement in _statements(script.read_text(encoding="utf-8")):
            connection.execute(statement)


# MIGRATIONS[n] takes version n to n + 1. A released step, and the files it reads, never change.
MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [_create]


def prepare(path: Path) -> None:
    """Create or migrate the store. A newer or foreign database is refused before anything is written."""
    if path.exists():
        if path.stat().st_size == 1:  # SQLite would take it for empty
            raise StoreError(f"{path}: file is not a database")
        with looking(path, PATIENCE_S) as connection:
            if _version(connection, path) == len(MIGRATIONS):
                return
    with closing(sqlite3.connect(path, timeout=PATIENCE_S, isolation_level=None)) as connection:
        connection.execute("PRAGMA page_size = 16384")  # several article bodies to a page
        _use_write_ahead_log(connection)
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for migrate in MIGRATIONS[_version(connection, path) :]:
                migrate(connection)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # SQLite skips the busy timeout here, so two processes creating one store must retry.
    deadline = time.monotonic() + PATIENCE_S
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _version(connection: sqlite3.Connection, path: Path) -> int:
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != APPLICATION_ID and (application or version or tables):
        raise StoreError(f"{path}: this database is not an issuetree store. Name another file with --db.")
    if version > len(MIGRATIONS):
        raise StoreError(
            f"{path}: the store has format version {version}, and this release reads up to {len(MIGRATIONS)}. "
            "Upgrade issuetree."
        )
    return int(version)


def _statements(script: str) -> Iterator[str]:
    # executescript would commit the migration's transaction.
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
