"""Ids for articles that bring none, or none that can be relied on."""

import re
from collections.abc import Callable, Hashable

from xxhash import xxh3_64_hexdigest

from issuetree.article import Article

_HOST = re.compile(r"https?://(?:[^/?#@]*@)?(?:www\.)?([^/?#:]+)", re.I)


def derived_id(article: Article, *, with_body: bool = True) -> str:
    """The same for the same article, whatever its file, its other columns or the zone that it is read in."""
    clock = article.published.replace(tzinfo=None).isoformat() if article.published else ""
    parts = (article.title, article.body if with_body else "", clock, article.source or "", article.url or "")
    return xxh3_64_hexdigest("\0".join(parts).encode())


class DerivedIds:
    """For one table. Rows that differ only in the user's own columns are all kept, rather than replacing each other."""

    def __init__(self) -> None:
        self._first_extras: dict[str, str] = {}

    def of(self, article: Article) -> str:
        id = derived_id(article)
        if not article.extra:
            return id
        extra = xxh3_64_hexdigest(repr(article.extra).encode())
        return id if self._first_extras.setdefault(id, extra) == extra else f"{id}-{extra}"


def host_of(url: str) -> str | None:
    found = _HOST.match(url)
    return found[1].lower() if found else None


def with_lasting_ids(items: list[Article]) -> list[Article]:
    """For one feed's items. Publishers edit them, so an id leaves the body out unless that would make two items one."""
    unreliable = _shared_ids(items, lambda item: (item.title, item.url)) | {""}
    for item in items:
        if item.id in unreliable:
            item.id = derived_id(item, with_body=not (item.title and item.url))
        elif not str(item.id).startswith(("tag:", "urn:")) and not host_of(str(item.id)):
            item.fallback_id = f"{host_of(item.url or '') or ''}/{item.source or ''}#{item.id}"
    unreliable = _shared_ids(items, lambda item: (item.body, item.published))
    for item in items:
        if item.id in unreliable:
            item.id, item.fallback_id = derived_id(item), None
    return items


def _shared_ids(items: list[Article], content: Callable[[Article], Hashable]) -> set[str | int]:
    contents: dict[str | int, set[Hashable]] = {}
    for item in items:
        contents.setdefault(item.id, set()).add(content(item))
    return {id for id, distinct in contents.items() if len(distinct) > 1}
