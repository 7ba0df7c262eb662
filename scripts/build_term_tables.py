"""Rebuild the character table and the IDF prior that the default method ships.

python scripts/build_term_tables.py NEWS_FILE...
"""

import sys
import unicodedata
from itertools import islice

import numpy as np

from issuetree.cluster.rows import TERMS
from issuetree.engine.analysis import analyse
from issuetree.sources import read
from issuetree.text import terms
from issuetree.text.idf import PRIOR_STEP
from issuetree.text.language import LANGUAGES
from issuetree.text.lexicon import Lexicon
from issuetree.text.script import simplified

SAMPLE = 8000  # articles a file, evenly spread, so that no file's subjects pass for common words
FEWEST_ARTICLES = 3  # rarer terms all count as unseen
UNSPACED = [(0x0E00, 0x0EFF), (0x1000, 0x109F), (0x1780, 0x17FF), (0x3040, 0x30FF), (0x3400, 0x9FFF)]


def kind_of(character: str) -> int:
    category = unicodedata.category(character)
    if category == "Nd":
        return terms.DIGIT
    if category[0] not in "LM" or character == "ㆍ" or "\ufe00" <= character <= "\ufe0f":
        return terms.GAP
    if "가" <= character <= "힣":
        return terms.HANGUL
    if any(first <= ord(character) <= last for first, last in UNSPACED):
        return terms.UNSPACED
    return terms.UPPER if character.isupper() else terms.LOWER


def character_table() -> dict[str, np.ndarray]:
    kind, fold = np.zeros(1 << 16, np.uint8), np.zeros(1 << 16, np.uint16)
    for point in range(1 << 16):
        plain = unicodedata.normalize("NFKC", chr(point))
        if len(plain) > 1 or plain > "\uffff" or unicodedata.category(chr(point))[0] not in "LN" or point == ord("ㆍ"):
            plain = chr(point)
        kind[point] = terms.GAP if unicodedata.category(chr(point)) == "No" else kind_of(plain)
        fold[point] = point ^ ord(simplified(plain.lower()[0]))  # mostly zero, so it compresses well
    return {"kind": kind, "fold": fold}


def prior(paths: list[str]) -> np.ndarray:
    counts, articles = np.zeros(TERMS), np.zeros(len(LANGUAGES))
    for path in paths:
        stream = list(read(path))
        found = analyse(list(islice(stream, 0, None, max(1, len(stream) // SAMPLE))), Lexicon())
        counts += np.bincount(found.terms, minlength=TERMS)
        articles += np.bincount(found.languages, minlength=len(LANGUAGES))
    counts[counts < FEWEST_ARTICLES] = 0
    idf = np.log(np.repeat(articles + 1, TERMS // len(LANGUAGES)) / (counts + 1))
    return np.round(idf / PRIOR_STEP).astype(np.uint8)


if __name__ == "__main__":
    characters = character_table()
    np.savez_compressed(terms.TABLES, **characters)  # the prior is counted with it
    np.savez_compressed(terms.TABLES, **characters, idf=prior(sys.argv[1:]))
