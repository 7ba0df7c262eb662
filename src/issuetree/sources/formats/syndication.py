"""RSS, Atom and JSON Feed."""

import re
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import urljoin

from issuetree.errors import InputError
from issuetree.sources.cleaning import as_text, headline_text
from issuetree.sources.formats import lenient_xml
from issuetree.sources.formats.records import as_rows
from issuetree.sources.identity import host_of
from issuetree.sources.options import Options, Table
from issuetree.sources.streams import Stream

_ROOTS = ("rss", "feed", "rdf", "channel")
_ITEM_END = re.compile(r"</(?:\w+:)?(?:item|entry)\s*>", re.I)
_ABOUT_MEDIA = ("media", "itunes", "image")  # prefixes whose title or content is not the item's
_BODIES = ("encoded", "content", "fulltext", "full-text", "description", "summary")
_DATES = ("pubdate", "published", "issued", "date", "created", "updated", "modified")

Children = dict[str, list[Any]]


def tables(stream: Stream, options: Options) -> Iterator[Table]:
    text = stream.published_text(options)
    root, fault = lenient_xml.parse(text)
    if root is None or lenient_xml.local_name(root) not in _ROOTS:
        raise InputError(f"{stream.name}: not an RSS or Atom feed")
    items = [each for each in root.iter() if lenient_xml.local_name(each) in ("item", "entry")]
    if fault and not fault[1].startswith("Extra content"):
        items = items[: len(_ITEM_END.findall(text))]
        options.report(stream.name, fault[0], f"the feed is cut short or malformed, and may lack items: {fault[1]}")
    channel = _children(_children(root).get("channel", [root])[0])
    site = _link(channel)
    outlet = _outlet(_first(channel, "title"), site, stream.name)
    rows = [(item.sourceline, _item(item, _children(item), outlet, site, stream.name)) for item in items]
    yield _table(stream.name, rows, options)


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

    return _table(name, enumerate((row(item) if isinstance(item, dict) else item for item in items), 1), options)


def _table(name: str, items: Iterable[tuple[int, Any]], options: Options) -> Table:
    return Table(name, as_rows(iter(items), name, options, convert=True), syndicated=True, is_document=True)


def _item(item: Any, fields: Children, outlet: str | None, site: str, name: str) -> dict[str, Any]:
    id = _first(fields, "guid", "id") or next((value for key, value in item.items() if key.endswith("about")), "")
    link = _link(fields) or (id if host_of(id) else "")
    title, origin = _first(fields, "title"), _name_in(fields, "source", "title")
    body = max((_first(fields, kind) for kind in _BODIES), key=len) or item.findtext(".//{*}description")
    categories = (each.get("term") or (each.text or "").strip() for each in fields.get("category", ()))
    return {
        "id": id,
        "title": title.removesuffix(f" - {origin}") if origin else title,  # as aggregators write it
        "body": body,
        "published": _first(fields, *_DATES),
        "source": origin or outlet,
        "url": _absolute(link, site, item.base if host_of(item.base or "") else name),
        "author": _name_in(fields, "author", "name") or _first(fields, "creator"),
        "category": ", ".join(filter(None, categories)),
    }


def _children(element: Any) -> Children:
    found: Children = {}
    for child in element:
        if child.prefix not in _ABOUT_MEDIA:
            found.setdefault(lenient_xml.local_name(child), []).append(child)
    return found


def _first(fields: Children, *names: str) -> str:
    texts = ("".join(element.itertext()).strip() for name in names for element in fields.get(name, ()))
    return next(filter(None, texts), "")


def _name_in(fields: Children, name: str, inner: str) -> str:
    """RSS gives a name as text, and Atom in an inner element."""
    names = (each.findtext(f"{{*}}{inner}") or each.text or "" for each in fields.get(name, ()))
    return next(names, "").strip()


def _link(fields: Children) -> str:
    links = (each.get("href") for each in fields.get("link", ()) if each.get("rel", "alternate") == "alternate")
    return _first(fields, "origlink", "link") or next(filter(None, links), "")


def _outlet(title: str | None, site: str, name: str) -> str | None:
    return headline_text(title) if title else host_of(site) or host_of(name)


def _absolute(link: str, site: str, name: str) -> str:
    base = name if host_of(name) and "@" not in name else site
    try:
        return urljoin(base, link) if link and not host_of(link) else link
    except ValueError:
        return link
