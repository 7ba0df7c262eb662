"""Python's own: frames, and iterables of dicts, Articles or texts."""

from collections.abc import Iterable, Mapping, Sized
from typing import Any

from issuetree.article import Article
from issuetree.errors import InputError
from issuetree.sources.formats.records import as_rows
from issuetree.sources.options import Options, Table


def table_of(source: Any, options: Options) -> Table:
    name = options.name or "input"
    if isinstance(source, Mapping | Article):
        source = [source]
    has_header = True
    if hasattr(type(source), "collect"):  # a lazy Polars frame
        source = source.collect()
    if hasattr(type(source), "iter_rows"):  # Polars
        records = source.iter_rows(named=True)
    elif hasattr(type(source), "itertuples"):  # pandas
        if any(name is not None and name not in source.columns for name in source.index.names):
            source = source.reset_index()
        has_header = not all(isinstance(column, int) for column in source.columns)
        columns = [str(column if has_header else column + 1) for column in source.columns]
        records = (dict(zip(columns, row, strict=True)) for row in source.itertuples(index=False, name=None))
    elif isinstance(source, Iterable):
        records = source
    else:
        raise InputError(f"can't read articles from {type(source).__name__}: pass a path, a frame, dicts or texts")
    rows = as_rows(enumerate(records, 1), name, options, convert=True)
    return Table.counted(name, rows, len(source), has_header) if isinstance(source, Sized) else Table(name, rows)
