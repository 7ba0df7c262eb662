"""What lists of stored articles are made of."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from datetime import date, datetime
from typing import Any, Generic, TypeVar

from issuetree.errors import InputError
from issuetree.store.queries import LARGEST_INTEGER, ArticleRow

T = TypeVar("T")


class Result:
    """A dataclass with a JSON form."""

    __slots__ = ()

    def to_json(self) -> dict[str, Any]:
        return _fields_as_json(self)


@dataclass(frozen=True, slots=True)
class Page(Result, Generic[T]):
    """Part of a longer list."""

    items: list[T]
    total: int
    offset: int = 0

    @property
    def next_offset(self) -> int | None:
        end = self.offset + len(self.items)
        return end if self.items and end < self.total else None

    def __iter__(self) -> Iterator[T]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: int) -> T:
        return self.items[index]

    def to_json(self) -> dict[str, Any]:
        return _fields_as_json(self) | {"next_offset": self.next_offset}


@dataclass(frozen=True, slots=True)
class StoredArticle(Result):
    """An article in the tree. `View.body` gives its text."""

    id: str | int
    title: str
    published: datetime | None
    source: str | None
    url: str | None
    language: str
    event: int
    key: int = field(repr=False)  # order of arrival
    copies: list[StoredArticle] = field(default_factory=list, repr=False)  # other articles with the same text

    @classmethod
    def of(cls, row: ArticleRow, *copies: ArticleRow) -> StoredArticle:
        return cls(
            id=int(row.id) if row.numeric_id else row.id,
            title=row.title,
            published=datetime.fromisoformat(row.published) if row.published else None,
            source=row.source,
            url=row.url,
            language=row.language,
            event=row.event,
            key=row.key,
            copies=[cls.of(copy) for copy in copies],
        )


def window(limit: int | None, offset: int = 0) -> slice:
    """The slice that a page covers. No limit means the rest of the list."""
    if offset < 0 or (limit is not None and limit < 0):
        raise InputError("A count or an offset can't be negative.")
    return slice(
        min(offset, LARGEST_INTEGER), LARGEST_INTEGER if limit is None else min(offset + limit, LARGEST_INTEGER)
    )


def as_json(value: Any) -> Any:
    """A result as the dicts, lists, strings and numbers that `--json` and the HTTP API give."""
    if value is None or isinstance(value, str | int | float):
        return value
    if hasattr(value, "_asdict"):
        return as_json(value._asdict())
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, dict):
        return {key: as_json(item) for key, item in value.items()}
    return value.to_json() if hasattr(value, "to_json") or not is_dataclass(value) else _fields_as_json(value)


def _fields_as_json(value: Any) -> dict[str, Any]:
    return {each.name: as_json(getattr(value, each.name)) for each in fields(value)}
