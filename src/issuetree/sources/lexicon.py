"""Read a user's stop words, synonym table and whole words."""

import re
from pathlib import Path

import orjson

from issuetree.errors import InputError
from issuetree.sources import tables
from issuetree.sources.cleaning import as_text, one_line, well_formed
from issuetree.sources.formats import named_format
from issuetree.text.lexicon import Lexicon

Rows = list[tuple[int, list[str]]]

_SEPARATORS = "\t,;，；、=|"
_CELL = re.compile(rf'(?: *"((?:[^"]|"")*)" *|([^{_SEPARATORS}]*))[{_SEPARATORS}]')
_REMARK = re.compile(r'[\s"]*(?:#|//|```|sep=.\W*$)', re.I)
_HEADING = re.compile(
    r"(?:(?P<word>(?:(?:stop|whole)[ _-]?)?words?|terms?|names?|canonical"
    r"|단어|불용어|대표어|(?:停用|标准|標準)?[词詞][语語]?)"
    r"|synonyms?|variants?|alias(?:es)?|동의어|유의어|同义词|同義詞)[\d _]*",
    re.I,
)
_MOST_TITLE_ROWS = 5


def read_lexicon(stop_words: Path | None, synonyms: Path | None, whole_words: Path | None) -> Lexicon:
    """Each file is text, a sheet or JSON. A synonym row has a word, then its variants; or `variants => word`."""
    variants: dict[str, str] = {}
    for number, (word, *others) in _rows(synonyms):
        if not others:
            raise InputError(f"{synonyms}:{number}: {word!r} has no variant. Part the words by commas or tabs.")
        for other in others:
            if other != word and variants.setdefault(other, word) != word:
                raise InputError(f"{synonyms}:{number}: {other!r} already stands for {variants[other]!r}")
    return Lexicon(_words(stop_words), variants, _words(whole_words))


def _words(path: Path | None) -> frozenset[str]:
    return frozenset(word for _, row in _rows(path) for word in row)


def _rows(path: Path | None) -> Rows:
    if path is None:
        return []
    format = named_format(path.name)
    rows = [(number, list(map(one_line, cells))) for number, cells in _cells(path, format)]
    rows = [(number, cells) for number, cells in rows if any(cells)]
    for at, (number, cells) in enumerate(rows[:_MOST_TITLE_ROWS]):
        if _is_header(cells, at == 0 or number > rows[at - 1][0] + 1, format):
            rows = [(number, _under(cells, row)) for number, row in rows[at + 1 :] if row != cells]
            break
    return [(number, words) for number, cells in rows if (words := list(filter(None, cells)))]


def _is_header(cells: list[str], starts_a_table: bool, format: str | None) -> bool:
    """A lone "word" or "name" heads a table, but in a plain list it is an entry."""
    headings = sum(bool(_HEADING.fullmatch(cell)) for cell in cells)
    return headings > 1 or (headings == 1 and starts_a_table and format not in (None, "text", "json"))


def _under(header: list[str], cells: list[str]) -> list[str]:
    """The word, then its variants, without columns such as notes or counts."""
    headings = [(_HEADING.fullmatch(name), cell) for name, cell in zip(header, cells, strict=False)]
    words = [cell for heading, cell in headings if heading and heading["word"]]
    variants = [cell for heading, cell in headings if heading and not heading["word"]]
    if variants:  # a row may run on past the last heading
        variants += cells[max(at for at, name in enumerate(header) if name) + 1 :]
    return words + [each.strip() for cell in variants for each in re.split(f"[{_SEPARATORS}]", cell)]


def _cells(path: Path, format: str | None) -> Rows:
    if format in ("xlsx", "xls", "ods"):
        return [(number, list(map(as_text, row.values()))) for number, row in tables.rows(path)]
    text = well_formed(tables.read_text(path))
    if format == "json":
        return _json_cells(text, path)
    lines = enumerate(text.splitlines(), 1)
    return [(number, _line_cells(line)) for number, line in lines if not _REMARK.match(line)]


def _line_cells(line: str) -> list[str]:
    variants, arrow, word = line.partition("=>")
    line = f"{word},{variants}" if arrow else line
    return [quoted.replace('""', '"') or plain for quoted, plain in _CELL.findall(f"{line},")]


def _json_cells(text: str, path: Path) -> Rows:
    """A list of words or of rows, or an object that gives each word's variants."""
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise InputError(f"{path}: not JSON ({error})") from error
    entries = [[word, *_listed(rest)] for word, rest in value.items()] if isinstance(value, dict) else _listed(value)
    rows = list(enumerate(map(_listed, entries), 1))
    if not all(isinstance(cell, str) for _, cells in rows for cell in cells):
        raise InputError(f"{path}: expected a list of words, or an object that gives each word's variants")
    return rows


def _listed(value: object) -> list:
    return value if isinstance(value, list) else [value]
