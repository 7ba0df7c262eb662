"""Read a user's stop words, synonym table and whole words."""

import re
from pathlib import Path

from issuetree.errors import InputError
from issuetree.sources.cleaning import well_formed
from issuetree.sources.tables import read_text
from issuetree.text.lexicon import Lexicon

_SEPARATOR = re.compile(r"=>|[\t,;，；、=|]")


def read_lexicon(stop_words: Path | None, synonyms: Path | None, whole_words: Path | None) -> Lexicon:
    """Entries are parted by line ends, commas, semicolons or tabs. A synonym row has a word, then its variants."""
    variants: dict[str, str] = {}
    for number, (word, *others) in _rows(synonyms):
        if not others:
            raise InputError(f"{synonyms}:{number}: {word!r} has no variant. Part the words by commas or tabs.")
        for other in others:
            if variants.setdefault(other, word) != word:
                raise InputError(f"{synonyms}:{number}: {other!r} already stands for {variants[other]!r}")
    return Lexicon(_words(stop_words), variants, _words(whole_words))


def _words(path: Path | None) -> frozenset[str]:
    return frozenset(word for _, row in _rows(path) for word in row)


def _rows(path: Path | None) -> list[tuple[int, list[str]]]:
    lines = well_formed(read_text(path)).splitlines() if path else []
    rows = ([word for cell in _SEPARATOR.split(line) if (word := cell.strip().strip('"'))] for line in lines)
    return [(number, row) for number, row in enumerate(rows, 1) if row and not row[0].startswith("#")]
