"""RSS, Atom and JSON Feed."""

import io
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin

from issuetree.errors import InputError
from issuetree.sources.cleaning import as_text, headline_text
from issuetree.sources.formats.records import as_rows
from issuetree.sources.identity import host_of
from issuetree.sources.options import Options, Table
from issuetree.sources.streams import Stream

# Without declarations no entity can expand, or name a file to include.
_PROLOGUE = re.compile(r"<\?xml[^<>]*>|<!DOCTYPE[^<>\[]*+(?:\[.*?(?:\]\s*>|\Z)|>)|<!ENTITY", re.S)
_END = re.compile(r"</(?:\w+:)?(?:rss|feed|RDF|channel)\s*>", re.I)
_ITEM_START = re.compile(r"<(?:\w+:)?(?:item|entry)[\s>]", re.I)
_ITEM_END = re.compile(r"</(?:\w+:)?(?:item|entry)\s*>", re.I)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
_BARE_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d{1,6}|#x[0-9a-fA-F]{1,5});)", re.S
)


def tables(stream: Stream, options: Options) -> Iterator[Table]:
    import feedparser

    text = repaired(stream.text())
    is_whole = bool(_END.search(text)) or not _ITEM_START.search(text)
    try:
        feed = feedparser.parse(
            io.BytesIO(text.encode()),  # given a string, it would open it as a path or URL
            response_headers={"content-type": "application/xml; charset=utf-8"},
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    except Exception as error:  # its lenient parser fails in many ways
        raise InputError(f"{stream.name}: can't read the feed ({error})") from error
    if not feed.get("version") and not feed.entries:
        raise InputError(f"{stream.name}: not an RSS or Atom feed")
    entries = feed.entries
    if not is_whole:
        entries = entries[: len(_ITEM_END.findall(text))]
        options.report(stream.name, len(entries) + 1, "the feed is cut short here")
    site = feed.feed.get("link") or ""
    outlet = _outlet(feed.feed.get("title"), site, stream.name)
    yield _table(stream.name, [_item(entry, outlet, site, stream.name) for entry in entries], options)


def json_feed(name: str, feed: dict[str, Any], options: Options) -> Table:
    items = feed.get("items")
    if not isinstance(items, list):
        raise InputError(f"{name}: the feed has no list of items")
    site = as_text(feed.get("home_page_url"))
    outlet = _outlet(as_text(feed.get("title")), site, name)

    def row(item: dict[str, Any]) -> dict[str, Any]:
        authors = item.get("authors") if isinstance(item.get("authors"), list) else [item.get("author")]
        return {
            "id": item.get("id"),
            "title": item.get("title"),
            "body": item.get("content_text") or item.get("content_html") or item.get("summary"),
            "published": item.get("date_published") or item.get("date_modified"),
            "source": outlet,
            "url": _absolute(as_text(item.get("url") or item.get("external_url")), site, name),
            "author": ", ".join(as_text(each.get("name")) for each in authors or () if isinstance(each, dict)),
        }

    return _table(name, [row(item) if isinstance(item, dict) else item for item in items], options)


def _table(name: str, items: list[Any], options: Options) -> Table:
    rows = as_rows(enumerate(items, 1), name, options, convert=True)
    return Table(name, rows, syndicated=True, is_document=True)


def repaired(text: str) -> str:
    """Mend the two common faults that would leave the feed to feedparser's lenient parser, which garbles links."""
    text = _NOT_XML.sub("", _PROLOGUE.sub("", text)).lstrip()
    return _BARE_AMPERSAND.sub(lambda found: found[1] or "&amp;", text)


def _item(entry: Any, outlet: str | None, site: str, name: str) -> dict[str, Any]:
    # Dates are taken as written: feedparser's own reading of them is silently wrong for Korean and Chinese ones.
    written = dict(entry)
    texts = [content.get("value", "") for content in entry.get("content", ())] + [entry.get("summary", "")]
    link = entry.get("link", "")
    title, origin = entry.get("title", ""), entry.get("source")
    origin = origin.get("title") if isinstance(origin, dict) else None
    return {
        "id": entry.get("id"),
        "title": title.removesuffix(f" - {origin}") if origin else title,  # as aggregators write it
        "body": max(texts, key=len),
        "published": written.get("published") or written.get("updated") or written.get("created"),
        "source": origin or outlet,
        "url": _absolute(link, site, name) if link != entry.get("id") or host_of(link) else None,
        "author": entry.get("author"),
        "category": ", ".join(tag.get("term") or "" for tag in entry.get("tags", ())),
    }


def _outlet(title: str | None, site: str, name: str) -> str | None:
    return headline_text(title) if title else host_of(site) or host_of(name)


def _absolute(link: str, site: str, name: str) -> str:
    base = name if host_of(name) and "@" not in name else site
    try:
        return urljoin(base, link) if link and not host_of(link) else link
    except ValueError:
        return link
