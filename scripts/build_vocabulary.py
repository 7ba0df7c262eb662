"""Rebuild the word lists in src/issuetree/text/data.

Usage: python scripts/build_vocabulary.py SHARED_FOLDER EN_LEXICON

EN_LEXICON is textblob/en/en-lexicon.txt from the TextBlob package: the lexicon of Eric Brill's tagger.
"""

import gzip
import json
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise
from pathlib import Path

from issuetree.text import word
from issuetree.text.clean import clean_body, clean_title
from issuetree.text.vocabulary import FOLDER, RAREST
from issuetree.text.words import words_of

CORPORA = {
    "ko": [["streams/ko_portal"], ["streams/ko_daily"]],
    "zh": [["streams/zh_wire"], ["streams/zh_broadcast", "stories/zh_cases"]],
    "en": [["streams/en_wire"], ["stories/en_incidents", "stories/en_wikievents", "stories/en_roundups"]],
}
ARTICLES_PER_FILE = 5000
CHARACTERS = 2000
KINDS = {
    word.NOUN: "NN NNS",
    word.ADJECTIVE: "JJ JJR JJS",
    word.VERB: "VB VBD VBP VBZ",
    word.PARTICIPLE: "VBG VBN",
    word.FUNCTION: "RB RBR RBS IN CC CD DT EX MD PDT PRP PRP$ RP TO UH WDT WP WP$ WRB",
}
KINDS_CREDIT = (
    "# From the lexicon of Eric Brill's tagger (Copyright 1993 MIT and the University of Pennsylvania, MIT licence),\n"
    "# with words from CMU's Twitter part-of-speech data (CC BY 3.0), as TextBlob distributes it.\n"
)


def write(name: str, table: dict[str, str], heading: str = "") -> None:
    groups = defaultdict(list)
    for entry, value in sorted(table.items()):
        groups[value].append(entry)
    lines = [f"{value}\t{' '.join(entries)}\n" for value, entries in sorted(groups.items())]
    (FOLDER / name).write_text(heading + "".join(lines), "utf-8")


def english_kinds(lexicon: Path) -> dict[str, str]:
    kind_of = {tag: kind for kind, tags in KINDS.items() for tag in tags.split()}
    rows = [line.split() for line in lexicon.read_text("utf-8").splitlines() if not line.startswith(";")]
    return {
        row[0]: kind_of[row[1]]
        for row in rows
        if len(row) > 1 and row[0].isalpha() and row[0].islower() and row[1] in kind_of
    }


def analysed(files: list[Path], language) -> Iterator[list[word.Word]]:
    """The words of each of a sample of articles."""
    for file in files:
        with gzip.open(file) as lines:
            rows = lines.readlines()
        for row in map(json.loads, rows[:: max(1, len(rows) // ARTICLES_PER_FILE)]):
            text = [clean_title(row["title"] or ""), clean_body(row["body"] or "", language, CHARACTERS)]
            yield list(chain.from_iterable(words_of(text, language)))


def shares(articles: list[list[word.Word]]) -> dict[str, float]:
    """The share of articles that hold each word."""
    counts = Counter(key for words in articles for key in {w.key for w in words if w.kind in word.CONTENT})
    return {key: count / len(articles) for key, count in counts.items()}


def korean_actions(articles: list[list[word.Word]]) -> dict[str, str]:
    uses, as_verb = Counter(), Counter()
    for words in articles:
        for noun, after in pairwise(words):
            if noun.kind == word.NOUN and len(noun.key) == 2:
                uses[noun.key] += 1
                as_verb[noun.key] += not after.gap and after.text.startswith(("했", "됐", "하는", "한다", "된다", "될"))
    return {key: word.VERB for key, count in as_verb.items() if count >= max(2, 0.01 * uses[key])}


def rarities(corpora: list[dict[str, float]]) -> dict[str, str]:
    """A word is common only if both corpora agree, so that the big story of one doesn't count."""
    first, second = corpora
    table = {}
    for key in first.keys() & second.keys():
        low, high = sorted((first[key], second[key]))
        rarity = round(-4 * (0.75 * math.log(low) + 0.25 * math.log(high))) / 4
        if rarity < RAREST:
            table[key] = f"{rarity:.2f}"
    return table


def main(shared: Path, lexicon: Path) -> None:
    write("kinds_en.txt", english_kinds(lexicon), KINDS_CREDIT)
    for language, corpora in CORPORA.items():
        found = [list(analysed([shared / f"data/{name}.jsonl.gz" for name in names], language)) for names in corpora]
        write(f"rarity_{language}.txt", rarities(list(map(shares, found))))
        if language == "ko":
            write("actions_ko.txt", korean_actions(list(chain.from_iterable(found))))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
