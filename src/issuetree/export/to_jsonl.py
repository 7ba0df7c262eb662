"""JSON Lines."""

from typing import IO

import orjson

from issuetree.export.sheets import Sheet


def write(sheet: Sheet, file: IO[bytes]) -> int:
    count = 0
    for row in sheet.rows():
        file.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))
        count += 1
    return count
