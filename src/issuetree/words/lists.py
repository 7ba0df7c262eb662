"""Read synonym pairs, analogy questions and similarity ratings from any table."""

import math
from collections.abc import Collection, Iterator
from typing import Any
from unicodedata import normalize

from issuetree.errors import InputError
from issuetree.sources import tables
from issuetree.sources.cleaning import as_text, well_formed
from issuetree.words.corpus import spelling
from issuetree.words.quality import Analogy

SYNONYMOUS = ("synonym", "synonyms", "1", "true", "yes", "유의어", "동의어", "비슷한말", "同义词", "近义词")

# Each column's usual names. A file without a header has them in this order.
_A = ("a", "word1", "word", "word_a", "first", "단어1", "단어", "표제어", "词1", "词语")
_B = ("b", "word2", "synonym", "word_b", "second", "단어2", "유의어", "동의어", "词2", "同义词", "近义词")
_C = ("c", "word3")
_D = ("d", "word4", "answer")
_RELATION = ("relation", "label", "type", "관계", "关系")
_KIND = ("kind", "category", "section")
_SCORE = ("score", "similarity", "rating", "human (mean)", "simlex999", "점수", "유사도", "相似度")


def read_synonyms(source: Any, relations: Collection[str] = SYNONYMOUS, **options: Any) -> list[tuple[str, str]]:
    """The pairs of columns `a` and `b`. If there is a `relation` column, only the rows with one of `relations`."""
    wanted = set(map(_mark, relations))
    rows = [cells for _, cells in _read(source, [_A, _B], _RELATION, options)]
    pairs = [(spelling(a), spelling(b)) for a, b, relation in rows if not relation or _mark(relation) in wanted]
    if not pairs:
        found = ", ".join(sorted({relation for *_, relation in rows})[:8])
        raise InputError(f"{_name(source)}: no row is marked as synonyms. Name one of these with --relation: {found}")
    return pairs


def read_analogies(source: Any, **options: Any) -> list[Analogy]:
    """The questions of columns `a` to `d`, grouped by `kind` if there is such a column."""
    return [
        Analogy(spelling(a), spelling(b), spelling(c), spelling(d), kind or "all")
        for _, (a, b, c, d, kind) in _read(source, [_A, _B, _C, _D], _KIND, options)
    ]


def read_ratings(source: Any, **options: Any) -> list[tuple[str, str, float]]:
    """The rated pairs of columns `a`, `b` and `score`."""
    ratings = []
    for number, (a, b, score, _) in _read(source, [_A, _B, _SCORE], (), options):
        try:
            rating = float(normalize("NFKC", score).replace(",", "."))
        except ValueError:
            rating = math.nan
        if not math.isfinite(rating):
            raise InputError(f"{_name(source)}:{number}: the score {score!r} is not a number")
        ratings.append((spelling(a), spelling(b), rating))
    return ratings


def _read(
    source: Any, needed: list[tuple[str, ...]], optional: tuple[str, ...], options: dict[str, Any]
) -> Iterator[tuple[int, list[str]]]:
    """Each row's number, with its needed cells and then the optional one."""
    wanted, empty = [*needed, optional], True
    for number, row in tables.rows(source, known=[name for names in wanted for name in names], **options):
        columns = [tables.find_column(list(row), (*names, str(place))) for place, names in enumerate(wanted, 1)]
        cells = [well_formed(as_text(row[column])).strip() if column else "" for column in columns]
        if len(row) == 1:  # the words of a line, with spaces between them
            cells = [*well_formed(as_text(*row.values())).split(), *[""] * len(wanted)][: len(wanted)]
        for names, cell in zip(needed, cells, strict=False):
            if not cell:
                expected = ", ".join(names[0] for names in needed)
                raise InputError(f"{_name(source)}:{number}: nothing in column {names[0]!r}. Expected: {expected}")
        empty = False
        yield number, cells
    if empty:
        raise InputError(f"{_name(source)}: there are no rows")


def _mark(relation: str) -> str:
    return spelling(normalize("NFKC", relation)).rstrip(".")


def _name(source: Any) -> str:
    return str(source) if isinstance(source, str) or hasattr(source, "__fspath__") else "the table"
