"""From whatever a caller passes to its tables."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeVar

from issuetree.errors import InputError, LimitError
from issuetree.sources import formats, limits
from issuetree.sources.options import Options, Table
from issuetree.sources.streams import Stream, stream_of

T = TypeVar("T")
Use = Callable[[Table], Iterator[T]]

_DOWNLOAD_S = 300
_PLACE = re.compile(r"^(?::(\d+))?:? ?")


def each_table(source: Any, options: Options, use: Use[T]) -> Iterator[T]:
    """Yield what `use` makes of each table, while the table's file is open."""
    if isinstance(source, Stream):
        return _from_stream(source, options, use)
    if isinstance(source, str) and source == "-":
        return _from_file(sys.stdin.buffer, options.name or "stdin", options, use)
    if isinstance(source, str) and source.lower().startswith(("http://", "https://")):
        return _from_url(source, options, use)
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        return (_from_folder if os.path.isdir(path) else _from_path)(path, options, use)  # noqa: PTH112 - never raises
    if isinstance(source, bytes):
        source = io.BytesIO(source)
    if hasattr(source, "read") and callable(source.read):
        name = options.name or str(getattr(source, "name", "input"))
        if isinstance(source, io.TextIOBase):
            source, options = io.BytesIO(source.read().encode(errors="replace")), replace(options, encoding="utf-8")
        return _from_file(source, name, options, use)
    from issuetree.sources.formats.objects import table_of

    return use(table_of(source, options))


def _from_path(path: Path, options: Options, use: Use[T]) -> Iterator[T]:
    try:
        file = path.open("rb")
    except (OSError, ValueError) as error:
        raise InputError(f"{str(path)[:300]}: {getattr(error, 'strerror', error)}") from error
    with file:
        yield from _from_file(file, options.name or str(path), options, use, path=path if path.is_file() else None)


def _from_url(url: str, options: Options, use: Use[T]) -> Iterator[T]:
    from issuetree.sources.addresses import without_password
    from issuetree.sources.fetching import FetchError, fetch

    name = without_password(url)
    try:
        trusted = not options.public_only
        reply = fetch(url, allow_private=trusted, direct=not trusted, limit=limits.DOWNLOAD_BYTES, deadline=_DOWNLOAD_S)
    except FetchError as error:
        raise InputError(f"{name}: {error}") from error
    yield from _from_file(io.BytesIO(reply.content), name, options, use, charset=reply.charset)


def _from_file(
    file: IO[bytes], name: str, options: Options, use: Use[T], path: Path | None = None, charset: str | None = None
) -> Iterator[T]:
    with stream_of(file, name, path, options.encoding, charset) as stream:
        yield from _from_stream(stream, options, use)


def _from_stream(stream: Stream, options: Options, use: Use[T]) -> Iterator[T]:
    format = formats.format_of(stream, options)
    if format == "zip":
        with stream.on_disk() as archive:
            yield from _from_archive(archive, stream.name, options, use)
        return
    for table in formats.tables(format, stream, options):
        table.fraction_read = table.fraction_read or stream.fraction_read
        yield from use(table)


def _from_folder(folder: Path, options: Options, use: Use[T]) -> Iterator[T]:
    members = {}
    for parent, folders, names in os.walk(folder, onerror=lambda e: options.report(e.filename, None, str(e.strerror))):
        folders[:] = [name for name in folders if not _is_clutter(name)]
        for path in (Path(parent, name) for name in names if not _is_clutter(name)):
            if path.is_file():
                members[str(path)] = partial(_from_path, path, replace(options, name=None))
    yield from _from_members(str(folder), members, options, use)


def _from_archive(path: Path, name: str, options: Options, use: Use[T]) -> Iterator[T]:
    import zipfile
    import zlib

    def from_member(member: zipfile.ZipInfo, use: Use[T]) -> Iterator[T]:
        with archive.open(member) as file:
            if file.read(2) in (b"PK", b"\x1f\x8b") and formats.named_format(member.filename) != "xlsx":
                raise LimitError(f"{name}/{member.filename}: an archive inside an archive is not unpacked")
        with archive.open(member) as file:
            yield from _from_file(file, f"{name}/{member.filename}", options, use)

    try:
        with zipfile.ZipFile(path) as archive:
            if limits.expands_too_much(path.stat().st_size, sum(member.file_size for member in archive.infolist())):
                raise LimitError(f"{name}: unpacks to over {limits.EXPANSION} times its size")
            members = {
                f"{name}/{member.filename}": partial(from_member, member)
                for member in archive.infolist()
                if not member.is_dir() and not any(map(_is_clutter, member.filename.split("/")))
            }
            yield from _from_members(name, members, replace(options, read_ahead=None), use)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:  # the last: encrypted
        raise InputError(f"{name}: can't unpack it ({error})") from error


def _from_members(name: str, members: dict[str, Any], options: Options, use: Use[T]) -> Iterator[T]:
    """One file that can't be read doesn't stop the others."""
    readable = sorted(member for member in members if options.format or formats.named_format(member))
    if not readable:
        raise InputError(f"{name}: holds no file of a known format ({', '.join(formats.FORMATS)})")
    if skipped := sorted(members.keys() - readable):
        cause = f"skipped {len(skipped):,} of no known format, such as {skipped[0]}"
        options.report(name, None, cause, rejected=False)

    def use_member(table: Table, done: int) -> Iterator[T]:
        table.fraction_read = lambda: done / len(readable)
        return use(table)

    ahead = options.read_ahead(readable) if options.read_ahead else [None] * len(readable)
    for done, (member, already_read) in enumerate(zip(readable, ahead, strict=True)):
        try:
            yield from already_read or members[member](partial(use_member, done=done))
        except InputError as error:
            if not options.on_problem:
                raise
            row, cause = _PLACE.split(str(error).removeprefix(member), maxsplit=1)[1:]
            options.report(member, int(row) if row else None, cause)


def _is_clutter(name: str) -> bool:
    """Hidden files, Office's lock files, and the folders that browsers save beside a page."""
    return name.startswith((".", "~$", "__MACOSX")) or name.endswith("_files")
