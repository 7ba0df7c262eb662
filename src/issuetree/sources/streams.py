"""A source's bytes: unpacked, held to the limits, and decoded."""

import codecs
import io
import os
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import repeat
from pathlib import Path
from typing import IO, Any, AnyStr

from issuetree.errors import InputError, LimitError
from issuetree.sources import limits
from issuetree.sources.options import Options

UNDECODABLE = "\uffff"  # a noncharacter, left where bytes were invalid so that the row can be reported

_HEAD_BYTES = 1 << 18
_INFLATED_BYTES = 1 << 21
_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp949", "gb18030", "cp950"]
_WIDE_CHARACTERS = re.compile(rb"[\xa1-\xfe]{6}")
# Files that declare the narrow encoding hold the wide one's characters, as browsers have always allowed.
_WIDER = {"euc_kr": "cp949", "gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "iso8859-1": "cp1252"}
_HANJA_BY_HANGUL = re.compile("[가-힣][一-鿿]|[一-鿿]{2}[가-힣]")
_DECLARED = re.compile(rb"""<(?:\?xml|meta)[^<>]{0,200}(?:encoding|charset)=["']?([\w-]+)""", re.I)

codecs.register_error("issuetree", lambda error: (UNDECODABLE, error.end))


@dataclass
class Stream:
    """Bytes that can be read once, and whose beginning can be looked at first."""

    name: str
    head: bytes
    file: io.BufferedReader
    path: Path | None  # if these very bytes are on disk
    fraction_read: Callable[[], float] | None
    given_encoding: str | None = None
    served_encoding: str | None = None  # by an HTTP header

    @cached_property
    def encoding(self) -> str:
        if self.given_encoding:
            if codec := _codec(self.given_encoding):
                return codec
            raise InputError(f"unknown encoding {self.given_encoding!r}")
        # Asked first because one damaged byte must cost one row, not turn the file into another encoding.
        as_utf8 = codecs.getincrementaldecoder("utf-8")("issuetree").decode(self.head)
        beyond_ascii = len(as_utf8) - len(as_utf8.encode("ascii", "ignore"))
        if 4 * as_utf8.count(UNDECODABLE) <= beyond_ascii and 10 * self.head.count(0) <= len(self.head):
            return "utf-8"
        is_wide = _WIDE_CHARACTERS.search(self.head)
        declared = _DECLARED.search(self.head)
        for claim in filter(None, map(_codec, filter(None, (declared and declared[1].decode(), self.served_encoding)))):
            if not claim.startswith(("utf", "ascii")) and not (is_wide and claim == "cp1252"):  # servers' defaults
                return claim
        from charset_normalizer import from_bytes

        is_cut = len(self.head) == _HEAD_BYTES and 0 not in self.head
        sample = self.head[: max(map(self.head.rfind, b"\n ")) + 1] or self.head if is_cut else self.head
        for match in from_bytes(sample, cp_isolation=_ENCODINGS + ([] if is_wide else ["cp1252"]), threshold=0.5):
            if not _is_chinese_read_as_korean(str(match)):
                return match.encoding
        raise InputError(f"{self.name}: not text in any usual encoding. If it is text, name one with --encoding.")

    @cached_property
    def opening(self) -> str:
        """The first of the text."""
        return self.head.decode(self.encoding, "replace").removeprefix("\ufeff")

    @property
    def undecodable(self) -> str:
        return f"holds bytes that are not {self.encoding}; if the file has another encoding, name it with --encoding"

    def lines(self, options: Options) -> Iterator[str]:
        """Lines with their ends. Invalid bytes become UNDECODABLE."""
        text = io.TextIOWrapper(self.file, self.encoding, "issuetree", newline="")
        return map(str.removeprefix, self._bounded(text.readline, "\n", options), repeat("\ufeff"))

    def byte_lines(self, options: Options) -> Iterator[bytes]:
        return self._bounded(self.file.readline, b"\n", options)

    def _bounded(self, readline: Callable[[int], AnyStr], blank: AnyStr, options: Options) -> Iterator[AnyStr]:
        """A line that is too long is reported, and a blank one takes its place."""
        limit = limits.ROW_BYTES
        for number, line in enumerate(iter(partial(readline, limit), blank[:0]), 1):
            if len(line) == limit:
                options.report(self.name, number, f"the line is over {limits.in_megabytes(limit)}")
                while len(line) == limit and not line.endswith(blank):
                    line = readline(limit)
                line = blank
            yield line

    def read(self, limit: int) -> bytes:
        if not (self.path and self.path.stat().st_size > limit):
            content = bytearray()
            while len(content) <= limit and (block := self.file.read(1 << 20)):
                content += block
            if len(content) <= limit:
                return bytes(content)
        raise LimitError(f"{self.name}: over {limits.in_megabytes(limit)}, the limit for a file of its format")

    def text(self, limit: int = limits.DOCUMENT_BYTES) -> str:
        text = self.read(limit).decode(self.encoding, "issuetree").removeprefix("\ufeff")
        if (position := text.find(UNDECODABLE)) >= 0:
            line = text.count("\n", 0, position) + 1
            raise InputError(f"{self.name}:{line}: {self.undecodable}")
        return text

    def published_text(self, options: Options) -> str:
        """For a feed or a page, which often holds a character cut in half that the user can't mend."""
        text = self.read(limits.DOCUMENT_BYTES).decode(self.encoding, "issuetree").removeprefix("\ufeff")
        if UNDECODABLE in text:
            options.report(self.name, None, f"replaced bytes that are not {self.encoding}", rejected=False)
        return text.replace(UNDECODABLE, "\ufffd")

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        """For formats that are not read from front to back."""
        if self.path:
            yield self.path
            return
        import shutil
        import tempfile

        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "input")
            with path.open("wb") as copy:
                shutil.copyfileobj(self.file, copy)
            yield path


@contextmanager
def stream_of(
    file: IO[bytes], name: str, path: Path | None = None, encoding: str | None = None, served: str | None = None
) -> Iterator[Stream]:
    """Wrap an open file, which stays the caller's to close."""
    size = path.stat().st_size if path else _size_left(file)
    if size > limits.STREAMED_FILE_BYTES:
        raise LimitError(f"{name}: over {limits.in_megabytes(limits.STREAMED_FILE_BYTES)}, the limit for a file")
    with ExitStack() as stack:
        packed = unpacked = _Metered(iter(partial(file.read, _HEAD_BYTES), b""), name)
        if packed.head.startswith(b"\x1f\x8b"):
            unpacked, path = _Metered(stack.enter_context(closing(_unzipped(packed, name))), name, packed), None
        fraction = (lambda: min(1.0, packed.consumed / size)) if size else None
        yield Stream(name, unpacked.head, io.BufferedReader(unpacked, 1 << 18), path, fraction, encoding, served)


class _Metered(io.RawIOBase):
    """Blocks as a file that counts what is read, and whose head can be looked at first."""

    def __init__(self, blocks: Iterator[bytes], name: str, packed: "_Metered | None" = None) -> None:
        self._blocks, self._name, self._packed = blocks, name, packed
        self.consumed = 0
        first = b""
        while len(first) < _HEAD_BYTES and (more := next(blocks, b"")):
            first += more
        self.head, self._unread = first[:_HEAD_BYTES], memoryview(first)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        unread = self._unread or memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(unread))
        buffer[:size], self._unread = unread[:size], unread[size:]
        self.consumed += size
        if self.consumed > limits.STREAMED_FILE_BYTES:
            raise LimitError(f"{self._name}: over {limits.in_megabytes(limits.STREAMED_FILE_BYTES)}")
        if self._packed and limits.expands_too_much(self._packed.consumed, self.consumed):
            raise LimitError(f"{self._name}: unpacks to over {limits.EXPANSION} times its size")
        return size


def _unzipped(packed: _Metered, name: str) -> Generator[bytes, None, None]:
    """The next block is inflated on another core while this one is parsed."""
    from concurrent.futures import ThreadPoolExecutor

    from isal import igzip, igzip_lib

    with igzip.IGzipFile(fileobj=io.BufferedReader(packed)) as file, ThreadPoolExecutor(1) as thread:
        coming = thread.submit(file.read, _INFLATED_BYTES)
        try:
            while block := coming.result():
                coming = thread.submit(file.read, _INFLATED_BYTES)
                yield block
        except (OSError, EOFError, igzip_lib.IsalError) as error:  # type: ignore[misc]  # its stub is wrong
            raise InputError(f"{name}: the compressed file is cut short or damaged ({error})") from error


def _size_left(file: IO[bytes]) -> int:
    """Zero if unknown."""
    if not (hasattr(file, "seekable") and file.seekable()):
        return 0
    start = file.tell()
    size = file.seek(0, os.SEEK_END) - start
    file.seek(start)
    return size


def _is_chinese_read_as_korean(text: str) -> bool:
    """Most Chinese bytes are valid CP949 too, and give a jumble of Hangul and Hanja with no spaces."""
    return len(_HANJA_BY_HANGUL.findall(text)) > text.count(" ")


def _codec(name: str) -> str | None:
    try:
        "".encode(name)  # refuses codecs that are not for text, such as zlib
        found = codecs.lookup(name).name
    except (LookupError, ValueError):
        return None
    return _WIDER.get(found, found)
