"""Comments, word lists and labels, from any table."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from os import PathLike
from typing import Any

from issuetree.errors import InputError
from issuetree.sources.cleaning import as_text, json_value
from issuetree.sources.columns import NAMES, by_content, find_column, fold
from issuetree.sources.opening import each_table
from issuetree.sources.options import Options, Table

LONGEST_COMMENT = 1_000_000  # characters

# Best first. A plain "id" is not taken for the comment's: it is as often a row number or the writer's.
_USUAL_NAMES = {
    "text": "comment comments commenttext commentbody commentcontent 댓글 댓글내용 댓글본문 text content contents body "
    "message reply sentence document 내용 본문 텍스트 문장 评论 評論 评论内容 内容",
    "article": "articleid newsid postid 기사id 뉴스id 기사번호 뉴스식별자 文章id article articleurl newsurl url link "
    "기사url 기사링크 링크",
    "id": "commentid commentno replyid 댓글id",
    "published": f"{NAMES['published']} regtime 댓글작성일 댓글날짜",
    "label": "grade verdict label labels class abusive offensive hate toxic target 라벨 레이블 등급 판정 악플 욕설",
}
COLUMNS = {field: names.split() for field, names in _USUAL_NAMES.items()}
_WORD_COLUMNS = {
    "text": ["word", "words", "term", "단어", "금칙어", "금지어", "욕설", "허용어", "text"],
    "label": ["verdict", "grade", "level", "label", "판정", "등급"],
}
_SAMPLE_ROWS = 50


@dataclass(slots=True)
class Row:
    file: str
    number: int
    text: str
    cells: dict[str, Any]
    columns: dict[str, str] = field(repr=False)

    def get(self, name: str) -> str:
        """The text of one of the fields in COLUMNS, or "" without it."""
        return as_text(self.cells.get(self.columns.get(name, ""))).strip()


def read_rows(
    source: Any,
    *,
    needs: Iterable[str] = (),
    map: Mapping[str, str] | None = None,
    usual: Mapping[str, list[str]] = COLUMNS,
    **options: Any,
) -> Iterator[Row]:
    """`map` gives a field's column by name or number. The options are those of `sources.tables.rows`."""
    chosen = dict(map or {})
    if unknown := chosen.keys() - usual.keys():
        raise InputError(f"--map: {min(unknown)!r} is not a field. The fields are {', '.join(usual)}.")
    known = frozenset(fold(name) for name in chain(*usual.values(), chosen.values()) if not name.isdecimal())
    settings = Options(known, of_articles=False, **options)
    return each_table(source, settings, partial(_rows, settings, partial(_columns, chosen, usual, ["text", *needs])))


def _rows(
    options: Options, choose: Callable[[Table, list[dict[str, Any]]], dict[str, str]], table: Table
) -> Iterator[Row]:
    sample = list(islice(table.rows, _SAMPLE_ROWS))
    if not sample:
        return
    columns = choose(table, [cells for _, cells in sample])
    column = columns["text"]
    for number, cells in chain(sample, table.rows):
        text = cells.get(column)
        if column not in cells:
            options.report(table.name, number, f"the row has no {column!r}")
        elif isinstance(text, dict | list):
            options.report(table.name, number, f"{column!r} holds a list or an object, not text")
        elif len(text := as_text(text)) > LONGEST_COMMENT:
            options.report(table.name, number, f"the comment is over {LONGEST_COMMENT:,} characters")
        else:
            yield Row(table.name, number, text, cells, columns)


def _columns(
    chosen: dict[str, str], usual: Mapping[str, list[str]], needs: list[str], table: Table, sample: list[dict[str, Any]]
) -> dict[str, str]:
    names = list(dict.fromkeys(chain.from_iterable(sample)))
    listed = ", ".join(repr(name[:40]) for name in names[:30])
    columns = {}
    for name, column in chosen.items():
        numbered = names[int(column) - 1] if column.isdecimal() and 0 < int(column) <= len(names) else None
        if not (found := find_column(names, [column]) or numbered):
            raise InputError(f"{table.name}: --map names the column {column!r}, but there are only {listed}")
        columns[name] = found
    for name, candidates in usual.items():
        if found := find_column((other for other in names if other not in columns.values()), candidates):
            columns.setdefault(name, found)
    if "text" not in columns:
        prose = by_content(sample, columns.values(), table.has_header)
        texts = names if len(names) == 1 and not columns.keys() & needs else prose["body"] + prose["title"]
        if len(texts) == 1:
            columns["text"] = texts[0]
    if not table.has_header and len(names) == 2 and "text" in columns:  # the other column can only be what is missing
        for name in set(needs or ()) - columns.keys() or ["label"]:
            columns.setdefault(name, names[1 - names.index(columns["text"])])
    for name in needs:
        if name not in columns:
            raise InputError(
                f"{table.name}: can't tell which of {listed} is the {name}. Say which with --map {name}=COLUMN."
            )
    return columns


Words = Iterable[str] | Mapping[str, str] | str | PathLike[str]


def read_words(words: Words) -> dict[str, str]:
    """Each word with its verdict. A file has a word a line, or a table of words and verdicts."""
    if isinstance(words, str | PathLike):
        rows = read_rows(words, usual=_WORD_COLUMNS)
        listed = {row.text.strip(): row.get("label").lower() or "abusive" for row in rows}
        return {word: verdict for word, verdict in listed.items() if word and not word.startswith("#")}
    if isinstance(words, Mapping):
        return dict(words)
    return dict.fromkeys(words, "abusive")


def read_texts(comments: Any, **options: Any) -> Iterable[str]:
    """A missing value among plain texts is an empty comment, so that results stay in step with a series."""
    if isinstance(comments, str):
        comments = [comments]
    elif hasattr(comments, "to_list"):  # a pandas or Polars series
        comments = comments.to_list()
    if isinstance(comments, list | tuple):
        if all(type(text) is str and len(text) <= LONGEST_COMMENT for text in comments):
            return comments
        comments = [item if isinstance(item, str | Mapping) else as_text(json_value(item)) for item in comments]
    return (row.text for row in read_rows(comments, **options))
