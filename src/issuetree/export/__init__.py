"""Articles and nodes, as files for other programs."""

from __future__ import annotations

import importlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Literal

from issuetree.errors import InputError

if TYPE_CHECKING:
    from issuetree.view import View

# Each format's media type.
FORMATS = {
    "jsonl": "application/x-ndjson",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "parquet": "application/vnd.apache.parquet",
    "html": "text/html; charset=utf-8",
}


def export(
    view: View,
    output: str | os.PathLike[str] | IO[bytes],
    format: str | None = None,
    *,
    by: Literal["article", "node"] = "article",
    labels: bool | None = None,
    node: int | str | None = None,
) -> int:
    """Write a row for each article or node, all from one snapshot, and return how many.

    Args:
        output: A path or a binary file. A path is replaced only once the export is whole; `.gz` compresses it.
        format: One of FORMATS. By default the path's extension decides.
        by: "article" or "node".
        labels: Whether each article gets its nodes' labels. By default it does, except in JSON Lines.
        node: Keep to this issue, story or event.
    """
    format = format_for(output, format)
    if by not in ("article", "node"):
        raise InputError(f"can't export by {by!r}: use article or node")
    with view.database.reading() as connection:
        top = None if node is None else view.node(node).id
        with _opened(output, view.database.path) as file:
            if format == "html":
                from issuetree.export.report import write_report

                return write_report(view, file, node=top)
            from issuetree.export import sheets

            if by == "node":
                sheet = sheets.of_nodes(view, connection, top)
            else:
                with_labels = format != "jsonl" if labels is None else labels
                sheet = sheets.of_articles(view, connection, top, with_labels, with_day=format in ("xlsx", "parquet"))
            return int(importlib.import_module(f"{__name__}.to_{format}").write(sheet, file))


def format_for(output: Any, format: str | None) -> str:
    """The format asked for, or else the one that the path's extension names."""
    if not format:
        name = os.fspath(output) if isinstance(output, str | os.PathLike) else ""
        format = Path(name.lower().removesuffix(".gz")).suffix.removeprefix(".") or "jsonl"
    format = {"ndjson": "jsonl", "htm": "html"}.get(format.lower(), format.lower())
    if format not in FORMATS:
        raise InputError(f"can't export as {format!r}: give --format one of {', '.join(FORMATS)}")
    return format


@contextmanager
def _opened(output: str | os.PathLike[str] | IO[bytes], store: Path) -> Iterator[IO[bytes]]:
    if not isinstance(output, str | os.PathLike):
        yield output
        return
    if Path(output).exists() and not Path(output).is_file():  # a pipe or a device can't be replaced
        with Path(output).open("wb") as file:
            yield file
        return
    path = Path(output).resolve()
    if str(path).removesuffix("-wal").removesuffix("-shm") == str(store.resolve()):
        raise InputError(f"{output}: that is the store itself")
    if not path.parent.is_dir():
        raise InputError(f"{output}: the folder {Path(output).parent} doesn't exist")
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        with ExitStack() as stack:
            written: Any = stack.enter_context(draft.open("xb"))
            if path.exists():
                draft.chmod(path.stat().st_mode)
            if path.suffix.lower() == ".gz":
                from isal import igzip

                written = stack.enter_context(igzip.IGzipFile(path.stem, "wb", fileobj=written, mtime=0))
            yield written
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
