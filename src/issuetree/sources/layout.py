"""From a row to an Article."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import datetime, tzinfo
from functools import lru_cache
from typing import Any

from issuetree.article import Article
from issuetree.errors import InputError, LimitError
from issuetree.sources import exported, limits
from issuetree.sources.cleaning import as_text, body_text, headline_text, json_value, one_line, tidy
from issuetree.sources.columns import CANDIDATES, TIME_OF_DAY, find_column, find_columns
from issuetree.sources.dates import CHINA, home_zone, means_no_date, parse_date
from issuetree.sources.identity import host_of

FIELDS = tuple(CANDIDATES)
DateReader = Callable[[str, str, str], datetime | None]  # of the date's text, the title and the body

_INNER_KEYS = ("name", "title", "rendered", "main", "text", "value", "$oid", "$date", "$numberLong", "domain", "href")
_CLOCK = re.compile(r"\D{0,3}\d\d?[:시时時][^/年년]{0,16}")
_ROUNDED_BY_A_SPREADSHEET = re.compile(r"\d\.\d+E\+\d\d")
_WHOLE_WITH_POINT = re.compile(r"\d+\.0")
_outlet = lru_cache(maxsize=1024)(one_line)


class Layout:
    """Where the fields are, in rows that have one set of columns."""

    def __init__(self, names: Collection[str], chosen: dict[str, str], *, is_plain: bool = False) -> None:
        """`chosen` overrides the usual names; an empty column name leaves its field empty."""
        self._is_export = exported.is_export(names)
        self._is_plain = is_plain or self._is_export  # plain text already, whatever it looks like
        free = [name for name in names if name not in chosen.values()]
        self.candidates = {
            field: ([chosen[field]] if chosen[field] in names else []) if field in chosen else find_columns(free, usual)
            for field, usual in CANDIDATES.items()
        }
        if "keywords" not in chosen and find_column(names, ["뉴스 식별자"]):  # BIG KINDS cuts its bodies short
            self.candidates["keywords"] = find_columns(free, ["키워드"])
        self.columns = {field: found[0] for field, found in self.candidates.items() if found}
        self._keys = [self.columns.get(field) for field in FIELDS]
        self._clock = find_column([name for name in free if name not in self.columns.values()], TIME_OF_DAY)
        self._outlet_from_url = "source" not in self.columns and "source" not in chosen
        self._others = [name for name in names if name not in self.columns.values()]
        self._extra_names = exported.users_columns(self._others) if self._is_export else {n: n for n in self._others}

    def date_text(self, row: dict[str, Any]) -> str:
        published = _text(row.get(self.columns.get("published", ""))).strip()
        if published and self._clock and ":" not in published.replace("00:00:00", ""):
            clock = _text(row[self._clock]).strip()
            if _CLOCK.fullmatch(clock):
                return f"{published.removesuffix('00:00:00').rstrip('T ')} {clock}"
        return published

    def article(self, row: dict[str, Any], read_date: DateReader) -> Article:
        """Its id is empty if the row has none."""
        if self._is_export:
            row = exported.restored(row)
        given_id, title, body, date, source, url, keywords = map(row.get, self._keys)  # type: ignore[arg-type]
        if type(title) is not str:
            title = _text(title)
        if type(body) is not str:
            body = _text(body, "\n")
        if not self._is_plain:
            body = body or self._spare("body", row)
            url = url or (self.candidates["url"] and self._spare("url", row))
        keywords = tidy(_text(keywords)).strip() if keywords else ""
        if len(title) + len(body) + len(keywords) > limits.ARTICLE_CHARACTERS:
            raise LimitError(f"the article is over {limits.ARTICLE_CHARACTERS:,} characters")
        if not self._is_plain:
            title, body = headline_text(title), body_text(body)
        title, body = one_line(title), tidy(body).strip()
        if not (title or body or keywords):
            raise InputError("the row has neither a title nor a body")

        url = one_line(_text(url)) or None if url else None
        source = _outlet(source if type(source) is str else _text(source)) or None
        if url and self._outlet_from_url:
            source = host_of(url)
        if self._clock or type(date) is not str:
            date = self.date_text(row)
        published = read_date(date, title, body) if date else None
        extra = self._extra(row) if self._others else None
        return Article(_checked_id(given_id), title, body, published, source, url, keywords, extra)

    def _spare(self, field: str, row: dict[str, Any]) -> str:
        """An API gives a description where it has no content, and its own link where it has no original."""
        return next((text for name in self.candidates[field][1:] if (text := _text(row[name], "\n"))), "")

    def _extra(self, row: dict[str, Any]) -> dict[str, Any] | None:
        extra = {}
        for column, name in self._extra_names.items():
            value = row[column]
            value = tidy(value).strip() if type(value) is str else json_value(value)
            if value is not None and value != "":
                extra[name] = value
        return extra or None


_OF_ARTICLES = Layout(FIELDS, {field: field for field in FIELDS}, is_plain=True)


def checked(article: Article, read_date: DateReader) -> Article:
    """A caller's own Article, held to the same rules as a row. Its text is taken to be plain."""
    row = {field: json_value(getattr(article, field)) for field in FIELDS}
    clean = _OF_ARTICLES.article(row, read_date)
    return replace(article, extra=json_value(article.extra) or None, **{name: getattr(clean, name) for name in FIELDS})


def dated(text: str, title: str, body: str, zone: tzinfo | None, orders: tuple[str, ...]) -> datetime | None:
    """The moment that an article's date means."""
    if text[-6:-5] in ("+", "-") and text[-3] == ":" and (moment := parse_date(text, orders)).tzinfo:
        return moment  # it ends in an offset, so there is no need to work out the language
    return _dated_at_home(text, home_zone(title, body), zone, orders)


@lru_cache(maxsize=4096)
def _dated_at_home(text: str, home: tzinfo, zone: tzinfo | None, orders: tuple[str, ...]) -> datetime | None:
    if means_no_date(text):
        return None
    moment = parse_date(text.strip(), orders, home is CHINA)
    return moment if moment.tzinfo else moment.replace(tzinfo=zone or home)


def _checked_id(given: Any) -> str | int:
    """Empty if there is no usable id."""
    if type(given) is not str:
        given = json_value(given)
        if type(given) is int:
            return given
        given = _text(given)
    if len(given) > limits.ID_CHARACTERS:
        raise LimitError(f"the id is over {limits.ID_CHARACTERS:,} characters")
    text = given if given.isascii() and given.isalnum() else one_line(given)
    if "." in text:
        if _ROUNDED_BY_A_SPREADSHEET.fullmatch(text):  # many rows would share it
            return ""
        if _WHOLE_WITH_POINT.fullmatch(text):
            return text[:-2]
    return text


def _text(value: Any, between: str = ", ") -> str:
    """APIs wrap values, as in {"source": {"name": ...}}, and scrapers leave lists of paragraphs."""
    if type(value) is str:
        return value
    if isinstance(value, dict | list):
        value = json_value(value)  # bounds the nesting
    if isinstance(value, list):
        return between.join(filter(None, (_text(part, between) for part in value)))
    if isinstance(value, dict):
        if not any(key in value for key in _INNER_KEYS) and any(value.values()):
            raise InputError(f"expected text, found an object with the keys {', '.join(value)[:80]}; see --map")
        return next((_text(value[key], between) for key in _INNER_KEYS if value.get(key)), "")
    return as_text(value)
