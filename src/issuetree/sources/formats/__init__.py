"""A module for each family of formats, imported when it is needed. Each has `tables(stream, options)`."""

import importlib
import re
from collections.abc import Iterator

from issuetree.errors import InputError
from issuetree.sources.columns import fold, is_date, is_url
from issuetree.sources.options import Options, Table
from issuetree.sources.streams import Stream

_MODULES = {
    "csv": "delimited",
    "tsv": "delimited",
    "xlsx": "workbooks",
    "xls": "workbooks",
    "ods": "workbooks",
    "json": "json_values",
    "jsonl": "json_values",
    "parquet": "parquet",
    "sqlite": "sqlite",
    "feed": "syndication",
    "html": "pages",
    "text": "plain_text",
}
FORMATS = (*_MODULES, "zip")
_ALIASES = {
    **dict.fromkeys(("rss", "atom", "xml", "rdf"), "feed"),
    **dict.fromkeys(("db", "sqlite3"), "sqlite"),
    **dict.fromkeys(("txt", "md"), "text"),
    **dict.fromkeys(("xlsm", "xlsb"), "xlsx"),
    **{"ndjson": "jsonl", "htm": "html", "xhtml": "html", "tab": "tsv", "pq": "parquet"},
}
_SIGNATURES = {b"PAR1": "parquet", b"SQLite format 3\0": "sqlite", b"\xd0\xcf\x11\xe0": "xls"}
_UNREAD = {
    b"%PDF": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"GIF8": "an image",
    b"BZh9": "packed with bzip2",
    b"\xfd7zXZ": "packed with xz",
    b"\x28\xb5\x2f\xfd": "packed with zstd",
    b"7z\xbc\xaf": "packed with 7-Zip",
    b"\x1f\x8b": "gzipped twice",
}
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[{\[\]]|"[^"\n]*"\s*[,\]]))')
_JSON_ON_SECOND_LINE = re.compile(r'.*\n\{".*\}\r?$', re.M)
_FEED = re.compile(r"<(?:rss|(?:\w+:)?feed|rdf:RDF)[\s>]", re.I)
_PAGE = re.compile(r"<(?:!doctype html|html|head|body|article|table)[\s>]", re.I)


def tables(format: str, stream: Stream, options: Options) -> Iterator[Table]:
    if options.query and format != "sqlite":
        raise InputError(f"{stream.name}: --query is for SQLite databases, and this is {format}")
    return importlib.import_module(f"{__name__}.{_MODULES[format]}").tables(stream, options)


def named_format(name: str) -> str | None:
    """The format that a file's extension, or the format's own name, stands for."""
    extension = name.lower().removesuffix(".gz").rpartition(".")[2]
    return extension if extension in FORMATS else _ALIASES.get(extension)


def format_of(stream: Stream, options: Options) -> str:
    """The content decides where it can, since extensions often lie."""
    if options.format:
        if given := named_format(options.format):
            return given
        raise InputError(f"unknown format {options.format!r}: use one of {', '.join(FORMATS)}")
    named = named_format(stream.name)
    return _binary_format(stream, named) or _text_format(stream, named, options)


def _binary_format(stream: Stream, named: str | None) -> str | None:
    head = stream.head
    if head.startswith(b"PK\x03\x04"):
        first_member = head[30:80]
        is_workbook = first_member.startswith((b"[Content_Types]", b"_rels/", b"xl/", b"docProps/", b"mimetype"))
        return "xlsx" if is_workbook or named in ("xlsx", "xls", "ods") else "zip"
    for signature, kind in _UNREAD.items():
        if head.startswith(signature):
            raise InputError(f"{stream.name}: this is {kind}, which can't be read. Formats: {', '.join(FORMATS)}.")
    found = next((format for signature, format in _SIGNATURES.items() if head.startswith(signature)), None)
    if not found and named in ("parquet", "sqlite", "zip"):
        raise InputError(f"{stream.name}: the content is not {named}; the file may be damaged")
    return found


def _text_format(stream: Stream, named: str | None, options: Options) -> str:
    opening = stream.opening[:20_000]
    if named in ("json", "jsonl") or _JSON.match(opening) or (not named and _JSON_ON_SECOND_LINE.match(opening)):
        return "json"
    if opening.lstrip().startswith("<") or named in ("feed", "html"):
        feed, page = _FEED.search(opening), _PAGE.search(opening)
        if feed and not (page and page.start() < feed.start()):
            return "feed"
        if page or named == "html":
            return "html"
        if named == "feed" or opening.lstrip().startswith("<?xml"):
            return "feed"
    return "csv" if named not in ("text", None) or _is_delimited(opening, named is None, options) else "text"


def _is_delimited(opening: str, is_nameless: bool, options: Options) -> bool:
    """Excel saves "Unicode text" as .txt, and what comes through a pipe may be a table or prose."""
    lines = [line.strip() for line in opening.splitlines()[:20] if line.strip()]
    rows = [[cell.strip('" ') for cell in re.split("[\t,;|]", line)] for line in lines[:10]]
    known = [len(options.known & set(map(fold, row))) for row in rows]
    if any(count > 1 for count in known):
        return True
    if is_nameless and lines:
        has_values = any(is_date(cell) or is_url(cell) for row in rows if len(row) > 1 for cell in row)
        if known[0] or (has_values and options.of_articles):
            return True
    tabs = 2 if options.of_articles else 1
    return len(lines) > 1 and all(line.count("\t") >= tabs for line in lines[:-1])
