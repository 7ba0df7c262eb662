"""What the readers produce and the engine takes."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any


@dataclass(slots=True)
class Article:
    """One news article. Its text is NFC and free of NULs and lone surrogates."""

    id: str | int
    title: str = ""
    body: str = ""
    published: datetime | None = None  # always with an offset
    source: str | None = None
    url: str | None = None
    keywords: str = ""  # words of the whole article, from exports that cut the body short
    extra: dict[str, Any] | None = None  # the user's other columns, as JSON values
    fallback_id: str | None = None  # used if `id`, unique in its own feed only, is taken by another article
    origin: tuple[str, int | None] | None = field(default=None, compare=False, repr=False)  # its file and row


@dataclass(frozen=True, slots=True)
class Problem:
    """Something wrong with one row of the input."""

    file: str
    row: int | None
    cause: str
    rejected: bool = True  # False when the row went in all the same

    def __str__(self) -> str:
        place = self.file if self.row is None else f"{self.file}:{self.row}"
        return f"{place}: {self.cause}"
