"""Words of English and of other languages that put spaces between them."""

import re
from functools import cache
from itertools import chain
from typing import Any

from issuetree.text.vocabulary import english_kinds
from issuetree.text.word import (
    ADJECTIVE,
    DETERMINER,
    FUNCTION,
    MARK,
    NAME,
    NOMINAL,
    NOUN,
    NUMBER,
    VERB,
    Memo,
    Word,
    word_set,
)

# Combining marks and the vowel signs of Indic scripts are not \w, yet they are inside words.
_LETTERS = r"[\w\u0300-\u036f\u0900-\u0963\u0966-\u0dff]++"
_PIECE = re.compile(
    rf"((?:[A-Z]\.){{2,}}+|(?:Mrs?|Ms|Dr|St|Jr|[A-Z])\.|['’]s\b|[$€£]?{_LETTERS}"
    rf"(?:(?:[&-]|['’](?!s\b)|\.(?=com\b)|(?<=\d)[.,:](?=\d)){_LETTERS})*%?)|(.)"
)
_LOWER_CASE_WORD = re.compile(" [a-z]{5}")
_DETERMINERS = "a an the its his her their our my your this these those any some another each every no 's ’s"
_ENGLISH_STOP_WORDS = (
    "be am is are was were been being have has had having do does did done doing say says said saying tell tells told "
    "according including get gets got go goes going went make makes made take takes took come comes came use used "
    "i we us you he she it they them him me not other others many much more most few several such same own last next "
    "thing things lot way mr. mrs. ms. dr. mr mrs ms reuters percent pct million billion mln bln year years "
    "week weeks month months day days today yesterday tomorrow time times "
    "monday tuesday wednesday thursday friday saturday sunday "
    "one two three four five six seven eight nine ten something anything nothing everything someone everyone vs"
)
_OTHER_STOP_WORDS = word_set(
    "los las del que una por con para como más pero sus este esta les des est une dans pour sur par avec qui pas "
    "aux sont ont der die das und ist mit von den dem ein eine einen für auf nicht sich auch nach bei aus hat "
    "wird che della per non nel alla sono não uma com dos foi het een van voor och att för som yang dan dari "
    "untuk bir için się nie что как для это при the and"
)
_STOPS = {mark: Word(mark, mark, MARK) for mark in ",."}
COMPANY_FORMS = frozenset(("inc", "corp", "co", "cos", "ltd", "plc", "llc", "ag", "sa", "nv"))
_CONTRACTIONS = tuple(mark + ending for mark in "'’" for ending in ("t", "d", "m", "ll", "re", "ve"))
_CLOSED = dict.fromkeys(_ENGLISH_STOP_WORDS.split(), FUNCTION) | dict.fromkeys(_DETERMINERS.split(), DETERMINER)


def english_words(text: str) -> list[Word]:
    """The words of one sentence or headline."""
    chunks = text.split()
    found = list(chain.from_iterable(map(_ENGLISH.__getitem__, chunks)))
    if found:
        # A capital says nothing at the start of a sentence, or in a headline that is full of them.
        all_capitals = len(chunks) > 3 and not _LOWER_CASE_WORD.search(text)
        for at in range(len(found) if all_capitals else 1 + (found[0].kind == MARK and len(found) > 1)):
            word = found[at]
            if word.kind == NAME and (all_capitals or at + 1 == len(found) or found[at + 1].kind != NAME):
                found[at] = _UNCAPITALISED[word]
        if found[-1].text != ".":
            _retag_headline(found)
    return found


def _retag_headline(words: list[Word]) -> None:
    """In "Acme plans pea recall", the word that looks like a plural is the verb, and the other way round."""
    for at, (before, word, after) in enumerate(zip(words, words[1:], [*words[2:], _STOPS["."]], strict=False), 1):
        if word.kind == NOUN and word.text[-1] == "s" and after.gap and before.kind in NOMINAL:
            named_subject = before.kind == NAME and after.kind in NOMINAL
            if (named_subject or after.kind in (ADJECTIVE, NUMBER, DETERMINER)) and _can_be_verb(word.key):
                words[at] = word._replace(kind=VERB)
        elif word.kind == VERB and before.kind == NOUN and before.text[-1] != "s" and _can_be_verb(word.text):
            words[at] = word._replace(kind=NOUN)


def _can_be_verb(base: str) -> bool:
    return any(stem + "ing" in english_kinds() for stem in (base, base + base[-1], base.removesuffix("e")))


def without_company_form(name: tuple[str, ...]) -> tuple[str, ...]:
    """The keys of a name without Inc or Corp, unless that leaves an everyday word, as it would of News Corp."""
    while len(name) > 1 and name[-1] in COMPANY_FORMS and (len(name) > 2 or name[0] not in english_kinds()):
        name = name[:-1]
    return name


def plain_words(text: str) -> list[Word]:
    return list(chain.from_iterable(map(_PLAIN.__getitem__, text.split())))


def _english_chunk(chunk: str) -> tuple[Word, ...]:
    if chunk.isalpha():
        return (_english_word(chunk, " "),)
    if len(chunk) > 4 and chunk[-1] in _STOPS and chunk[:-1].isalpha():
        return (*_ENGLISH[chunk[:-1]], _STOPS[chunk[-1]])
    return tuple(
        [
            Word(mark, mark, MARK, "" if at else " ") if mark else _english_word(run, "" if at else " ")
            for at, (run, mark) in enumerate(_PIECE.findall(chunk))
        ]
    )


def _english_word(text: str, gap: str) -> Word:
    lower = text.lower()
    kind = _CLOSED.get(lower) or english_kinds().get(lower)
    if text[0].isdigit() or text[0] in "$€£":
        kind = NUMBER
    elif len(text) > 1 and text.isupper() and (kind != FUNCTION or len(text) < 4):
        return Word(text, lower.replace(".", ""), NAME, gap)
    elif kind in (FUNCTION, DETERMINER) or lower.endswith(_CONTRACTIONS):
        return Word(text, lower, kind or FUNCTION, gap)
    elif text != lower:
        kind = NAME
    elif kind is None:
        kind = VERB if lower.endswith("ed") and "-" not in lower else ADJECTIVE if "-" in lower else NOUN
    return Word(text, _stemmer().stemWord(lower), kind, gap)


def _uncapitalised(word: Word) -> Word:
    return word._replace(kind=english_kinds().get(word.text.lower(), NAME)) if word.text.istitle() else word


def _plain_chunk(chunk: str) -> tuple[Word, ...]:
    found = []
    for at, (run, mark) in enumerate(_PIECE.findall(chunk)):
        key = (run or mark).lower()
        if mark:
            kind = MARK
        elif run[0].isdigit():
            kind = NUMBER
        elif key in _OTHER_STOP_WORDS or (len(run) < 3 and not run.isupper()):
            kind = FUNCTION
        else:
            kind = NOUN if run == key else NAME
        found.append(Word(run or mark, key, kind, "" if at else " "))
    return tuple(found)


@cache
def _stemmer() -> Any:
    import Stemmer

    return Stemmer.Stemmer("english", 0)


_ENGLISH = Memo(_english_chunk)
_UNCAPITALISED = Memo(_uncapitalised)
_PLAIN = Memo(_plain_chunk)
