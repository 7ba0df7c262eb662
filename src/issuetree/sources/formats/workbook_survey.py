"""A quick look inside a workbook, before it is loaded whole."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from issuetree.errors import LimitError
from issuetree.sources import limits

_FAR_COLUMN = re.compile(rb' r="([A-Z]{2,3})\d')
_FAR_ROW = re.compile(rb' r="[A-Z]{1,3}(\d{5,10})"')
_SHARED_TEXT = re.compile(rb't="s"[^<>]{0,80}><v>(\d{1,9})<')


def may_have_merged_cells(path: Path, name: str) -> bool:
    """Finding merged cells takes a second parse, which most workbooks can be spared. Raises LimitError.

    A sheet is loaded as a full rectangle with a copy of its text in each cell, so two cells far apart, or one long
    text in many cells, could take all the memory.
    """
    size = path.stat().st_size
    _check_size(name, size, size)
    if not zipfile.is_zipfile(path):
        return True
    with zipfile.ZipFile(path) as archive:
        _check_size(name, size, sum(member.file_size for member in archive.infolist()))
        merged = False
        uses: Counter[bytes] = Counter()
        for member in (member for member in archive.namelist() if "worksheets/" in member):
            height, width = 10_000, 26
            for block in _blocks(archive, member):
                height = max([height, *map(int, set(_FAR_ROW.findall(block)))])
                width = max([width, *map(_column_number, set(_FAR_COLUMN.findall(block)))])
                uses.update(_SHARED_TEXT.findall(block))
                merged = merged or b"mergeCell" in block
            if height * width > limits.WORKBOOK_CELLS:
                raise LimitError(f"{name}: a sheet spans over {limits.WORKBOOK_CELLS:,} cells")
        for member in (member for member in archive.namelist() if member.endswith("sharedStrings.xml")):
            lengths = enumerate(map(len, archive.read(member).split(b"</si>")))
            _check_size(name, size, sum(length * uses[b"%d" % index] for index, length in lengths))
    return merged


def _check_size(name: str, packed: int, unpacked: int) -> None:
    if unpacked > limits.WORKBOOK_BYTES or limits.expands_too_much(packed, unpacked):
        raise LimitError(f"{name}: unpacks to {limits.in_megabytes(unpacked)}, past the limit for a workbook its size")


def _blocks(archive: zipfile.ZipFile, member: str) -> Iterator[bytes]:
    """They overlap, so that no tag is missed."""
    with archive.open(member) as file:
        block = b""
        while more := file.read(1 << 22):
            yield (block := block[-128:] + more)


def _column_number(letters: bytes) -> int:
    return sum(26**place * (letter - ord("@")) for place, letter in enumerate(reversed(letters)))
