"""The feeds in a feed reader's export."""

import io
import re
from os import PathLike
from typing import IO

from issuetree.errors import InputError
from issuetree.sources.formats import lenient_xml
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
    root, fault = lenient_xml.parse(text)
    if fault:
        raise InputError(f"{name}:{fault[0]}: not well-formed OPML: {fault[1]}")
    return name, [
        (each.sourceline, url) for each in root.iter() for key, url in each.items() if key.lower() == "xmlurl"
    ]
