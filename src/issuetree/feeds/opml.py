"""The feeds in a feed reader's export."""

import io
import re
from os import PathLike
from typing import IO

from lxml import etree

from issuetree.errors import InputError
from issuetree.sources.formats.syndication import repaired
from issuetree.sources.streams import stream_of
from issuetree.sources.tables import read_text

_OPML = re.compile(r"<opml[\s>]", re.I)


def listed_feeds(source: str | PathLike[str] | IO[bytes] | bytes) -> tuple[str, list[tuple[int, str]]]:
    """The file's name, and each URL with its line. The file is OPML, or has a URL a line."""
    if isinstance(source, str | PathLike):
        name, text = str(source), read_text(source)
    else:
        name = str(getattr(source, "name", "OPML"))
        with stream_of(io.BytesIO(source) if isinstance(source, bytes) else source, name) as stream:
            text = stream.text()
    if not _OPML.search(text):
        lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1)]
        urls = [(number, line) for number, line in lines if line and not line.startswith("#")]
        if not any(line.lower().startswith("http") for _, line in urls):
            raise InputError(f"{name}: neither OPML nor a list of URLs")
        return name, urls
    try:
        root = etree.fromstring(repaired(text).encode(), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name}: not well-formed OPML: {error.msg}") from error
    outlines = root.iter(etree.Element)
    return name, [(each.sourceline, url) for each in outlines for key, url in each.items() if key.lower() == "xmlurl"]
