"""Copy a store while others read and write it."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from issuetree.errors import InputError, StoreError
from issuetree.store.database import Database, get_setting

_PAGES_A_STEP = 1024
_COMPANIONS = ("-wal", "-shm", "-journal")


def backup(database: Database, path: Path, *, overwrite: bool = False) -> None:
    """The copy is of one moment, and appears at `path` whole or not at all."""
    _refuse_unsafe(database.path.resolve(), path, overwrite)
    with database.reading() as source:
        try:
            with tempfile.TemporaryDirectory(prefix=".issuetree-backup-", dir=path.parent) as folder:
                partial = Path(folder, "partial.db")
                _copy(source, partial)
                shutil.copymode(database.path, partial)
                with partial.open("r+b") as file:
                    os.fsync(file.fileno())
                partial.replace(path)
        except (OSError, sqlite3.DatabaseError) as error:
            raise StoreError(f"{path}: can't write the backup: {getattr(error, 'strerror', error)}") from error


def _refuse_unsafe(source: Path, path: Path, overwrite: bool) -> None:
    if str(path.resolve()) in [f"{source}{suffix}" for suffix in ("", *_COMPANIONS)]:
        raise InputError(f"{path}: that is the store itself. Name another file.")
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: not a file. Name the file to write.")
    if path.exists() and not overwrite:
        raise InputError(f"{path}: the file exists. Name another, or replace it with --overwrite.")
    # SQLite would play such a log into the new copy.
    for log in (Path(f"{path}{suffix}") for suffix in _COMPANIONS):
        if log.exists():
            raise InputError(f"{path}: a database of that name is in use, or has left {log.name} behind.")


def _copy(source: sqlite3.Connection, path: Path) -> None:
    get_setting(source, "revision")  # takes the snapshot, or each write by another would restart the copy
    with closing(sqlite3.connect(path)) as copy:
        source.backup(copy, pages=_PAGES_A_STEP, progress=lambda *_: None)  # the call lets Ctrl-C through
