"""A table or query in a user's SQLite database, which is never written to."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing

from issuetree.errors import InputError
from issuetree.sources import limits
from issuetree.sources.columns import CANDIDATES, find_column
from issuetree.sources.formats.grids import distinct_names
from issuetree.sources.formats.records import as_rows
from issuetree.sources.options import Options, Rows, Table
from issuetree.sources.streams import UNDECODABLE, Stream


def tables(stream: Stream, options: Options) -> Iterator[Table]:
    with stream.on_disk() as path:
        try:
            with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as connection:
                connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.ROW_BYTES)
                connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)  # also stops VACUUM INTO
                connection.execute("PRAGMA trusted_schema = OFF")
                connection.text_factory = lambda raw: raw.decode(errors="issuetree")
                query = options.query or f"SELECT * FROM {_quoted(_table(connection, stream.name, options))}"
                cursor = connection.execute(query)
                if cursor.description is None:
                    raise InputError(f"{stream.name}: --query must be a SELECT statement")
                yield Table(stream.name, as_rows(_records(cursor, stream, options), stream.name, options, convert=True))
        except sqlite3.Error as error:
            raise InputError(f"{stream.name}: {error}") from error


def _records(cursor: sqlite3.Cursor, stream: Stream, options: Options) -> Rows:
    names = distinct_names([column[0] for column in cursor.description])
    try:
        for number, cells in enumerate(cursor, 1):
            if any(type(cell) is str and UNDECODABLE in cell for cell in cells):
                options.report(stream.name, number, "holds text that is not valid UTF-8")
            else:
                yield number, dict(zip(names, cells, strict=True))
    except sqlite3.Error as error:
        raise InputError(f"{stream.name}: {error}") from error


def _table(connection: sqlite3.Connection, name: str, options: Options) -> str:
    """The one asked for, or the only one that could hold what is wanted."""
    if options.table:
        return options.table
    if connection.execute("PRAGMA application_id").fetchone()[0] == int.from_bytes(b"IsTr"):
        raise InputError(f"{name}: this is an issuetree store. Use `issuetree export` on it, and add what that writes.")
    names = [row[1] for row in connection.execute("PRAGMA table_list") if row[2] == "table"]
    names = sorted(table for table in names if not table.startswith("sqlite_"))
    wanted = CANDIDATES["title"] + CANDIDATES["body"] if options.of_articles else options.known
    likely = [
        table
        for table in names
        if find_column((row[1] for row in connection.execute(f"PRAGMA table_info({_quoted(table)})")), wanted)
    ]
    if len(likely or names) != 1:
        raise InputError(f"{name}: choose with --table or --query. The tables are: {', '.join(names) or 'none'}")
    return str((likely or names)[0])


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
