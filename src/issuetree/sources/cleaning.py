"""Values as they come, to plain text and JSON values."""

import html
import math
import re
import unicodedata
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any

import orjson

from issuetree.errors import LimitError
from issuetree.sources import limits

_SURROGATE = re.compile(r"[\ud800-\udfff]")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});")

# Only HTML's own names count as tags: Korean puts titles in angle brackets, and wires put tickers in them.
_EMPHASIS = "b|i|u|em|strong|span|font|mark|small|big|sub|sup|a"
_INLINE = f"{_EMPHASIS}|abbr|cite|code|del|ins|s|q|time|img|picture|source|video|audio|embed|label|link|meta|wbr|o:p"
_BLOCK = (
    "p|br|div|h[1-6]|li|ul|ol|dl|dt|dd|table|thead|tbody|tfoot|tr|td|th|caption|blockquote|pre|hr|center|figure|"
    "section|article|main|header|footer|aside|html|body|!doctype"
)
_ATTRIBUTES = r"""(?:\s(?>(?:"[^"<]*"|[^<>])*))?/?>"""
_IS_HTML = re.compile(rf"<(?:/(?:{_INLINE}|{_BLOCK})>|(?:br|p) ?/?>|img\s[^<>]*src=[\"']?(?:http|/))", re.I)
_UNSEEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|head|figcaption|noscript|iframe|svg|button)[\s>].*?(?:</\1>|\Z)", re.I | re.S
)
_HEADLINE_TAG = re.compile(rf"</?(?:{_EMPHASIS}|p|h[1-6]){_ATTRIBUTES}", re.I)
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE}){_ATTRIBUTES}", re.I)
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCK}){_ATTRIBUTES}", re.I)
_BREAK = re.compile(r"<br ?/?>", re.I)


def well_formed(text: str) -> str:
    """NFC, without NULs or lone surrogates."""
    return tidy(_without_surrogates(text))


def tidy(text: str) -> str:
    """`well_formed`, for text that is known to hold no surrogates."""
    if "\0" in text:
        text = text.replace("\0", "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    text = tidy(text)
    return text.strip() if text.isprintable() else " ".join(text.split())


def headline_text(text: str) -> str:
    """Drop emphasis tags and resolve entities. Any other markup in a headline is what the headline says.

    >>> headline_text("<b>월드컵</b> 특집 &lt;기생충&gt;")
    '월드컵 특집 <기생충>'
    """
    if "<" in text:
        text = _BREAK.sub(" ", text)
        if "</" in text:
            text = _HEADLINE_TAG.sub("", text)
    return _unescaped(text) if "&" in text else text


def body_text(text: str) -> str:
    """The text of a body that may be HTML, a paragraph a line."""
    if "\xa0" in text:
        text = text.replace("\xa0", " ")
    if "<" in text and _IS_HTML.search(text):
        text = _INLINE_TAG.sub("", _UNSEEN.sub("", text))
        if _BLOCK_TAG.search(text):
            paragraphs = (" ".join(part.split()) for part in _BLOCK_TAG.split(text))
            text = "\n".join(filter(None, paragraphs))
    return _unescaped(text) if "&" in text else text


def as_text(value: Any) -> str:
    """A JSON value as a spreadsheet cell would hold it."""
    if isinstance(value, str):
        return value
    return "" if value is None else orjson.dumps(value).decode()


def json_value(value: Any, depth: int = 0) -> Any:
    """Any value from Python, NumPy, pandas or a spreadsheet as a JSON value. Whatever means missing becomes None."""
    if isinstance(value, str):
        return _without_surrogates(str(value))
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        return value if abs(value) < 2**63 else str(value)
    if isinstance(value, float):
        if not math.isfinite(value):
            return None
        return int(value) if value.is_integer() and abs(value) < 2**63 else float(value)
    if depth > limits.NESTING:
        raise LimitError(f"values are nested over {limits.NESTING} deep")
    if isinstance(value, Mapping):
        return {_without_surrogates(str(key)): json_value(inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [json_value(inner, depth + 1) for inner in value]
    if type(value).__name__ in ("NaTType", "NAType"):
        return None
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, Decimal):
        return int(value) if value.is_finite() and value == int(value) and abs(value) < 2**63 else str(value)
    if hasattr(value, "dtype"):  # NumPy's own conversion turns a datetime into nanoseconds
        if value.dtype.kind == "M":
            value = value.astype("datetime64[us]")
        return json_value(value.tolist(), depth + 1)
    return _without_surrogates(str(value))


def _without_surrogates(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text


def _unescaped(text: str) -> str:
    # html.unescape alone also takes names with no semicolon, and would turn "?a=1&copy=2" into "?a=1©=2".
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\xa0", " "), text)
