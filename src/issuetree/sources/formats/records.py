"""Records from JSON and from Python, as rows."""

from typing import Any

from issuetree.article import Article
from issuetree.errors import InputError
from issuetree.sources import limits
from issuetree.sources.cleaning import json_value
from issuetree.sources.options import Options, Rows

# Search engines and content APIs keep an article's fields one level down.
_WRAPPERS = frozenset(("fields", "_source", "attributes", "article", "data", "metadata", "meta"))
_KINDS = {type(None): "null", list: "a list", bool: "true or false", int: "a number", float: "a number"}


def as_rows(records: Rows, name: str, options: Options, *, convert: bool = False) -> Rows:
    """With `convert`, the records may hold more than JSON values."""
    for number, record in records:
        if type(record) is Article:
            yield number, record
            continue
        try:
            if convert:
                record = json_value(record)
            if type(record) is not dict:
                if type(record) is not str:
                    raise InputError(f"expected an object, found {_KINDS[type(record)]}")
                record = {"text" if options.of_articles else "1": record}
            elif len(record) > limits.COLUMNS:
                raise InputError(f"the row has over {limits.COLUMNS:,} columns")
            elif not _WRAPPERS.isdisjoint(record) and "copy_of" not in record:
                record = _unwrapped(record)
        except InputError as error:
            options.report(name, number, str(error))
        else:
            yield number, record


def _unwrapped(record: dict[str, Any]) -> dict[str, Any]:
    row = dict(record)
    for key, inner in record.items():
        if key in _WRAPPERS and isinstance(inner, dict):
            del row[key]
            row.update((f"{key}.{name}" if name in row else name, value) for name, value in inner.items())
    return row
