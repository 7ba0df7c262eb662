"""JSON and JSON Lines: records, lists of them, and API replies that hold such a list."""

import json
import re
from collections.abc import Iterator
from typing import Any

import orjson

from issuetree.errors import InputError, LimitError
from issuetree.sources import limits
from issuetree.sources.cleaning import json_value
from issuetree.sources.columns import CANDIDATES, find_column, fold
from issuetree.sources.formats import named_format
from issuetree.sources.formats.records import as_rows
from issuetree.sources.options import Options, Rows, Table
from issuetree.sources.streams import UNDECODABLE, Stream

_ENVELOPE_DEPTH = 5
_NOT_SPACE = re.compile(r"\S")
_OPENS_A_DOCUMENT = re.compile(r"\[\s*(?:[{\]]|$)|\{$|\{.*\[\s*\{?$")
_LIST_KEYS = re.compile(r"items?|articles|results?|data|docs|documents|entries|hits|news|posts|records|rows|list", re.I)
_TEXT_KEYS = ("body", "content", "text", "본문", "正文")
_TOO_DEEP = f"values are nested over {limits.NESTING} deep"


def tables(stream: Stream, options: Options) -> Iterator[Table]:
    if _has_a_value_a_line(stream, options):
        yield Table(stream.name, as_rows(_line_records(stream, options), stream.name, options))
        return
    values = _values(stream)
    if len(values) == 1 and isinstance(values[0], dict) and "jsonfeed.org" in str(values[0].get("version")):
        from issuetree.sources.formats.syndication import json_feed

        yield json_feed(stream.name, values[0], options)
        return
    records = [record for value in values for record in _records(value, options, stream.name)]
    rows = as_rows(enumerate(records, 1), stream.name, options, convert=True)
    yield Table.counted(stream.name, rows, len(records))


def _has_a_value_a_line(stream: Stream, options: Options) -> bool:
    """Judged by several lines, since the first may be the bad one."""
    first, *others = (line.strip() for line in stream.opening.lstrip().split("\n")[:4])
    if _OPENS_A_DOCUMENT.match(first):
        return False
    has_records = any(line.startswith("{") and line.endswith("}") for line in others)
    return has_records or "jsonl" in (options.format, named_format(stream.name))


def _line_records(stream: Stream, options: Options) -> Rows:
    # orjson takes UTF-8 bytes as they are, which saves decoding every line.
    plain = stream.encoding == "utf-8" and (b"\n" in stream.head or b"\r" not in stream.head)
    lines: Iterator[Any] = stream.byte_lines(options) if plain else stream.lines(options)
    are_replies = None
    for number, line in enumerate(lines, 1):
        try:
            value = _parsed_line(line, stream)
        except InputError as error:
            if _text_of(line).strip():
                options.report(stream.name, number, str(error))
            continue
        if are_replies is None and isinstance(value, dict):
            are_replies = _records(value, options, stream.name) != [value]
        if are_replies:
            yield from ((number, record) for record in _records(value, options, stream.name))
        elif type(value) is str and options.of_articles:
            options.report(stream.name, number, "expected an object, found a string")
        else:
            yield number, value


def _parsed_line(line: bytes | str, stream: Stream) -> Any:
    if type(line) is bytes:
        try:
            value = orjson.loads(line)
        except orjson.JSONDecodeError:
            pass
        else:
            if type(value) is not dict or type(value.get("id")) is not float:  # orjson rounds integers past 64 bits
                return value
    text = _text_of(line)
    if UNDECODABLE in text:
        raise InputError(stream.undecodable)
    try:
        return json_value(json.loads(text, strict=False))  # also takes NaN and lone surrogates, as Python writes them
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg} (column {error.colno})") from error
    except RecursionError as error:
        raise LimitError(_TOO_DEEP) from error
    except ValueError as error:
        raise InputError(str(error)) from error


def _text_of(line: bytes | str) -> str:
    return line if isinstance(line, str) else line.decode("utf-8-sig", "issuetree")


def _values(stream: Stream) -> list[Any]:
    """The file's value, or its values if one follows another, as jq prints them."""
    text = stream.text(limits.JSON_BYTES)
    decoder, values, position = json.JSONDecoder(strict=False), [], 0
    try:
        while start := _NOT_SPACE.search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise InputError(f"{stream.name}:{error.lineno}: not valid JSON: {error.msg} (column {error.colno})") from error
    except RecursionError as error:
        raise LimitError(f"{stream.name}: {_TOO_DEEP}") from error
    except ValueError as error:
        raise InputError(f"{stream.name}: {error}") from error
    return values


def _records(value: Any, options: Options, name: str) -> list[Any]:
    """The records in a value, which may be one itself."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    lists = dict(_lists_within(value))
    if options.table:
        for path, records in lists.items():
            if options.table in (path, path.rpartition(".")[2]):
                return records
        raise InputError(f"{name}: no list under {options.table!r}; there are {', '.join(lists) or 'none'}")
    inner = list(value.values())
    if inner and all(isinstance(each, dict) for each in inner):
        if _known_keys(value, options) and all(key.isdecimal() for key in inner[0]):  # pandas' default, by column
            return [{column: cells.get(key) for column, cells in value.items()} for key in inner[0]]
        if not lists and all(_known_keys(each, options) for each in inner):  # records by their id
            return [record if "id" in record else {"id": key} | record for key, record in value.items()]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        names = list(map(str, value["columns"]))
        return [dict(zip(names, row, strict=False)) if isinstance(row, list) else row for row in value["data"]]

    plain_keys = [key for key, inner in value.items() if isinstance(inner, str)]
    if find_column(plain_keys, _TEXT_KEYS):
        return [value]
    if find_column(plain_keys, CANDIDATES["title"]):  # a reply may have a title, and an article a list of links
        lists = {path: records for path, records in lists.items() if _LIST_KEYS.fullmatch(path.rpartition(".")[2])}
    merits = {path: _known_keys(records[0], options) for path, records in lists.items() if records}
    best = max(merits.values(), default=0)
    if not lists or (not best and _known_keys(dict.fromkeys(plain_keys), options)):
        return [value]
    return [record for path, merit in merits.items() if merit >= min(best, max(2, best - 1)) for record in lists[path]]


def _lists_within(value: dict[str, Any], path: str = "", depth: int = 0) -> Iterator[tuple[str, list[Any]]]:
    for key, inner in value.items():
        if isinstance(inner, list) and (not inner or isinstance(inner[0], dict)):
            yield path + key, inner
        elif isinstance(inner, dict) and depth < _ENVELOPE_DEPTH:
            yield from _lists_within(inner, f"{path}{key}.", depth + 1)


def _known_keys(record: dict[str, Any], options: Options) -> int:
    return sum(fold(key) in options.known for key in record)
