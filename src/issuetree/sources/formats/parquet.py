"""Parquet, a batch at a time."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from issuetree.errors import InputError, LimitError
from issuetree.sources import limits
from issuetree.sources.cleaning import json_value
from issuetree.sources.formats.records import as_rows
from issuetree.sources.options import Options, Table
from issuetree.sources.streams import Stream

_BATCH_ROWS = 256


def tables(stream: Stream, options: Options) -> Iterator[Table]:
    with stream.on_disk() as path, path.open("rb") as file:
        try:
            parquet = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        except (pa.ArrowException, OSError, ValueError) as error:
            raise _damaged(stream.name, error) from error
        records = enumerate(_records(parquet, stream.name, path.stat().st_size), 1)
        yield Table.counted(stream.name, as_rows(records, stream.name, options), parquet.metadata.num_rows)


def _records(parquet: pq.ParquetFile, name: str, size: int) -> Iterator[dict[str, Any]]:
    groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
    declared, unpacked = sum(group.total_byte_size for group in groups), 0
    names = [name for name in parquet.schema_arrow.names if not name.startswith("__index_level_")]
    # A dictionary can repeat one long text any number of times, so a file that packs unusually well gets small steps.
    batches = parquet.iter_batches(_BATCH_ROWS if declared < 20 * size else 4, use_threads=False)
    try:
        while not limits.expands_too_much(size, max(declared, unpacked)):
            if (batch := next(batches, None)) is None:
                return
            unpacked += batch.nbytes
            for cells in zip(*(_values(batch[name]) for name in names), strict=True):
                yield dict(zip(names, cells, strict=True))
    except (pa.ArrowException, OSError, ValueError, KeyError, OverflowError) as error:
        raise _damaged(name, error) from error
    raise LimitError(f"{name}: unpacks to over {limits.EXPANSION} times its size")


def _values(column: pa.Array) -> list[Any]:
    if pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
        return column.to_pylist()
    if pa.types.is_timestamp(column.type):  # nanoseconds would need pandas
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False) if column.type.unit == "ns" else column
    return list(map(json_value, column.to_pylist()))


def _damaged(name: str, error: Exception) -> InputError:
    return InputError(f"{name}: can't read it as Parquet ({error})")
