"""XML as feeds are really written: with bare ampersands, HTML's entities, and unescaped HTML in their texts."""

import re
from typing import Any

from lxml import etree

_CDATA = r"<!\[CDATA\[.*?(?:\]\]>|\Z)"
_TEXT_ELEMENTS = r"(?:atom:|dc:)?(?:title|description|summary|content|content:encoded|author|creator)"
_TO_MEND = re.compile(
    rf"(?P<kept>{_CDATA}|<!--.*?(?:-->|\Z))"
    # Without declarations no entity can expand, or name a file to include.
    r"|(?P<dropped><\?xml[^<>]*>|<!DOCTYPE[^<>\[]*+(?:\[.*?(?:\]\s*>|\Z)|>)|<!ENTITY)"
    rf"|(?P<start><(?P<name>{_TEXT_ELEMENTS})(?:\s[^<>]*+)?(?<!/)>)(?!\s*<(?:name|email|uri)>)"
    rf"(?P<text>(?:[^<]+|{_CDATA}|<(?!/(?P=name)\s*>))*)",
    re.S | re.I,
)
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(?:#(\d{1,7});|#x([0-9a-fA-F]{1,6});)?")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe]")


def parse(text: str) -> tuple[Any, tuple[int, str] | None]:
    """The root, if there is one, and the line and cause of the first fault that could not be mended."""
    parser = etree.XMLParser(recover=True, resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(_mended(text).encode(), parser)
    except etree.XMLSyntaxError:
        root = None
    faults = parser.error_log.filter_from_fatals()
    return root, (faults[0].line, faults[0].message) if faults else None


def local_name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2].rpartition(":")[2].lower()


def _mended(text: str) -> str:
    text = _NOT_XML.sub("", text)
    parts, position = [], 0
    for found in _TO_MEND.finditer(text):
        parts.append(_escaped(text[position : found.start()]))
        position = found.end()
        if found["start"]:
            parts += _escaped(found["start"]), _as_text(found["text"])
        else:
            parts.append(found["kept"] or "\n" * found["dropped"].count("\n"))
    parts.append(_escaped(text[position:]))
    return "".join(parts)


def _as_text(content: str) -> str:
    """Markup inside a text element is kept as text, to be read as HTML."""
    if "<![CDATA[" in content:
        pieces = re.split(f"({_CDATA})", content, flags=re.S)
        return "".join(piece if index % 2 else _as_text(piece) for index, piece in enumerate(pieces))
    return f"<![CDATA[{content.replace(']]>', ']]&gt;')}]]>" if "<" in content else _escaped(content)


def _escaped(text: str) -> str:
    return _BARE_AMPERSAND.sub(_ampersand, text)


def _ampersand(found: re.Match[str]) -> str:
    code = int(found[1] or 0) or int(found[2] or "0", 16)
    return found[0] if 0x20 <= code < 0x7F or 0xA0 <= code < 0xD800 else f"&amp;{found[0][1:]}"
