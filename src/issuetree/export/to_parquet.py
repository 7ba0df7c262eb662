"""Parquet."""

from datetime import date
from itertools import islice
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from issuetree.export.sheets import Sheet
from issuetree.sources.cleaning import as_text

_GROUP_ROWS = 10_000
_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_(), date: pa.date32()}


def write(sheet: Sheet, file: IO[bytes]) -> int:
    columns = sheet.columns()
    schema = pa.schema([(name, _TYPES[kind]) for name, kind in columns.items()])
    rows, count = sheet.rows(), 0
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        while group := list(islice(rows, _GROUP_ROWS)):
            cells = {name: [row.get(name) for row in group] for name in columns}
            for name in (name for name, kind in columns.items() if kind is str):
                cells[name] = [None if cell is None else as_text(cell) for cell in cells[name]]
            writer.write_table(pa.table(cells, schema))
            count += len(group)
    return count
