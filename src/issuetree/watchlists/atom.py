"""Alerts as an Atom feed (RFC 4287)."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, tostring

from issuetree.describe.wording import count
from issuetree.export.charts import web_link
from issuetree.watchlists.results import Alert, Watchlist

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def atom(alerts: Sequence[Alert], watchlist: Watchlist | None, store: str, site: str | None) -> bytes:
    """Entries link to the dashboard at `site`, or else to an article."""
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    since = watchlist.created if watchlist else datetime.fromtimestamp(0, UTC)
    _add(feed, "id", uuid5(NAMESPACE_URL, ascii((store, watchlist and watchlist.id))).urn)
    _add(feed, "title", f"issuetree: {watchlist.name if watchlist else 'alerts'}")
    _add(feed, "updated", max((alert.raised for alert in alerts), default=since).isoformat())
    _add(SubElement(feed, "author"), "name", "issuetree")
    for alert in alerts:
        entry = SubElement(feed, "entry")
        _add(entry, "id", f"urn:uuid:{alert.uuid}")
        _add(entry, "title", alert.text)
        _add(entry, "updated", alert.raised.isoformat())
        _add(entry, "content", f"{alert.headline} ({count(alert.matches, 'matching article')})")
        SubElement(entry, "category", term=alert.kind)
        if link := f"{site.rstrip('/')}/nodes/{alert.story}" if site else web_link(alert.url):
            SubElement(entry, "link", href=_NOT_XML.sub("", link))
    return bytes(tostring(feed, encoding="utf-8", xml_declaration=True))


def _add(parent: Element, tag: str, text: str) -> None:
    SubElement(parent, tag).text = _NOT_XML.sub("", text)
