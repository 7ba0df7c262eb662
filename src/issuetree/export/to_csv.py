"""CSV that Excel opens as it is meant: UTF-8 with a byte-order mark, and no cell taken for a formula."""

import codecs
from collections.abc import Iterable
from typing import IO, Any

from issuetree.export.sheets import Sheet
from issuetree.sources.cleaning import as_text
from issuetree.sources.exported import defused


def write(sheet: Sheet, file: IO[bytes]) -> int:
    columns = sheet.columns()
    file.write(codecs.BOM_UTF8 + _line(columns))
    count = 0
    for row in sheet.rows():
        file.write(_line(map(row.get, columns)))
        count += 1
    return count


def _line(values: Iterable[Any]) -> bytes:
    # The csv module looks at each character in turn, and takes several times as long on article bodies.
    return (",".join(map(_cell, values)) + "\r\n").encode()


def _cell(value: Any) -> str:
    text = defused(value) if isinstance(value, str) else as_text(value)
    needs_quotes = "," in text or '"' in text or "\n" in text or "\r" in text or ";" in text or "\t" in text
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text
