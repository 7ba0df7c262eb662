"""Look at a database without changing its file or leaving others beside it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from issuetree.errors import StoreError


def is_sealed(path: Path) -> bool:
    """Whether this user can't start a write-ahead log for it, and nobody else has one."""
    real = path.resolve()
    return not (os.access(real, os.W_OK) and os.access(real.parent, os.W_OK)) and not _has_log(real)


@contextmanager
def looking(path: Path, patience_s: float = 0) -> Iterator[sqlite3.Connection]:
    """A short-lived connection for reading."""
    sealed, before = is_sealed(path), _stamp(path)
    # With a log, read-only keeps closing from checkpointing it. Without, "rw" lets SQLite clear its own away.
    mode = "ro&immutable=1" if sealed else "ro" if _has_log(path.resolve()) else "rw"
    uri = f"{path.as_uri()}?mode={mode}"
    with closing(sqlite3.connect(uri, uri=True, timeout=patience_s, isolation_level=None)) as connection:
        yield connection
    if sealed and _stamp(path) != before:  # an immutable connection takes no lock
        raise StoreError(f"{path}: another user changed the store while it was being read. Try again.")


def _has_log(path: Path) -> bool:
    return path.with_name(f"{path.name}-wal").exists()


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size
