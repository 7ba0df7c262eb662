"""The SQLite file: connections, transactions and settings."""

import json
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from issuetree.errors import StoreError
from issuetree.store import files, migrations

WRITER_PATIENCE_MS = 600_000


class Database:
    """One store, usable from any thread. Transactions of one thread nest: the outermost one decides."""

    def __init__(self, path: Path, *, create: bool = True) -> None:
        if not create and not path.exists():
            raise StoreError(f"{path}: no such store. Make one with `issuetree add FILE`, or name one with --db.")
        self.path = path.absolute()
        self._idle: list[sqlite3.Connection] = []
        self._thread = threading.local()
        self._writer = threading.RLock()
        self._closed = False
        with self._explained():
            migrations.prepare(self.path)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A consistent snapshot. It never waits for the writer."""
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that commits whole or not at all. Writers take turns."""
        with self._writer, self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    @contextmanager
    def writing_if_free(self) -> Iterator[sqlite3.Connection | None]:
        """For readers that fill a cache: a write transaction of its own, or None if the store is busy or read-only."""
        is_read_only = not os.access(self.path, os.W_OK) or files.is_sealed(self.path)  # SQLite would let BEGIN pass
        # This process's writers then wait on the lock, which is quicker than SQLite's polling.
        if is_read_only or not self._writer.acquire(blocking=False):
            yield None
            return
        try:
            with self._explained(), self._borrowed() as connection, connection:
                yield connection if _begin_at_once(connection) else None
        finally:
            self._writer.release()

    def close(self) -> None:
        self._closed = True
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        if outer := getattr(self._thread, "connection", None):
            yield outer
            return
        with self._explained(), self._borrowed() as connection:
            connection.execute(begin)
            self._thread.connection = connection
            try:
                with connection:
                    yield connection
            finally:
                self._thread.connection = None

    @contextmanager
    def _borrowed(self) -> Iterator[sqlite3.Connection]:
        if self._closed:
            raise StoreError(f"{self.path}: the store is closed")
        if not self._idle and files.is_sealed(self.path):
            with files.looking(self.path) as connection:  # not kept, as it would never see a later change
                yield connection
            return
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = sqlite3.connect(
                self.path, timeout=WRITER_PATIENCE_MS / 1000, isolation_level=None, check_same_thread=False
            )
            connection.execute("PRAGMA cache_size = -65536")
        try:
            yield connection
        finally:
            if self._closed:
                connection.close()
            else:
                self._idle.append(connection)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise StoreError(f"{self.path}: {error}") from error


def _begin_at_once(connection: sqlite3.Connection) -> bool:
    connection.execute("PRAGMA busy_timeout = 0")
    with suppress(sqlite3.OperationalError):
        connection.execute("BEGIN IMMEDIATE")
    connection.execute(f"PRAGMA busy_timeout = {WRITER_PATIENCE_MS}")
    return connection.in_transaction


def get_setting(connection: sqlite3.Connection, name: str, default: Any = None) -> Any:
    row = connection.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return default if row is None else json.loads(row[0])


def set_setting(connection: sqlite3.Connection, name: str, value: Any) -> None:
    connection.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))


def advance(connection: sqlite3.Connection, counter: str, by: int = 1) -> int:
    """Reserve `by` numbers of a counter that never goes back, and return the first."""
    last: int = get_setting(connection, counter, 0)
    set_setting(connection, counter, last + by)
    return last + 1
