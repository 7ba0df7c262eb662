"""Flag abusive Korean comments, disguised ones too, and show why."""

from __future__ import annotations

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from issuetree.comments.results import Check, Span

if TYPE_CHECKING:
    from issuetree.comments.files import Words

__all__ = ["Check", "Span", "check_comments", "iter_checks"]


def check_comments(
    comments: Any,
    *,
    explain: bool = False,
    words: Words = (),
    allow: Words = (),
    model: str | PathLike[str] | None = None,
    **reading: Any,
) -> list[Check]:
    """A verdict for each comment, in order.

    `comments` is texts, dicts, a frame, a series, or a `Path` to a text file or table. A `str` is one comment.
    `words` are flagged besides the bundled ones, and `allow` never are; each is a list or a path.
    `model` is a file from `issuetree train comments`. `reading` takes `map={"text": COLUMN}`, `format`, `encoding`,
    `table`, `query` and `on_problem`.

    >>> [check.verdict for check in check_comments(["좋은 기사 감사합니다", "ㅂㅕㅇ신 같네", "Great article"])]
    ['clean', 'abusive', 'unscored']
    """
    return list(iter_checks(comments, explain=explain, words=words, allow=allow, model=model, **reading))


def iter_checks(
    comments: Any,
    *,
    explain: bool = False,
    words: Words = (),
    allow: Words = (),
    model: str | PathLike[str] | None = None,
    **reading: Any,
) -> Iterator[Check]:
    """`check_comments`, one result at a time, for input that doesn't fit in memory."""
    from issuetree.comments.checker import checker
    from issuetree.comments.files import read_texts, read_words

    chosen = checker(read_words(words), read_words(allow), Path(model) if model else None)
    return chosen.check(read_texts(comments, **reading), explain=explain)
