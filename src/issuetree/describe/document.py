"""An article cut into sentences and words, as key phrases and summaries need it."""

from dataclasses import dataclass
from typing import Literal, get_args

from issuetree.errors import InputError, LimitError
from issuetree.text.clean import clean_body, clean_title
from issuetree.text.language import LANGUAGES, Language, language_of
from issuetree.text.lexicon import Lexicon
from issuetree.text.sentences import sentences
from issuetree.text.subheadings import chance_of_heading, seam
from issuetree.text.word import Word
from issuetree.text.words import words_of

Scoring = Literal["default", "textrank"]

LONGEST_TEXT = 10_000_000


@dataclass(frozen=True, slots=True)
class Document:
    language: Language
    title: list[Word]
    sentences: list[str]
    words: list[list[Word]]  # of each sentence
    heading_chance: float  # that a sub-heading is still glued to the first sentence


def parse(title: str, body: str, language: Language, lexicon: Lexicon | None, limit: int | None = None) -> Document:
    """Clean and analyse an article, or the whole sentences within its first `limit` characters."""
    found = sentences(clean_body(body, language, limit))
    if limit is not None and len(body) > limit and len(found) > 1:
        found.pop()
    title = clean_title(title)
    chance = 0.0
    if language == "ko" and found and body.startswith(found[0]):
        rest = " ".join([title, *found[1:]])
        at = seam(found[0], rest)
        chance = chance_of_heading(found[0][at:], rest)
        if at:
            found[:1] = found[0][:at], found[0][at:]
    title_words, *words = words_of([title, *found], language, lexicon)
    return Document(language, title_words, found, words, chance)


def parse_given(title: str, text: str, language: Language | None, lexicon: Lexicon | None, scoring: str) -> Document:
    """`parse` for a caller's own arguments, which are checked first."""
    from issuetree.sources.cleaning import well_formed

    if not (isinstance(text, str) and isinstance(title, str)):
        raise InputError(f"The text and title must be strings, not {type(text).__name__} and {type(title).__name__}.")
    if len(title) + len(text) > LONGEST_TEXT:
        raise LimitError(f"The text has {len(title) + len(text):,} characters; the limit is {LONGEST_TEXT:,}.")
    if scoring not in get_args(Scoring):
        raise InputError(f"No scoring is called {scoring!r}. Choose from: {', '.join(get_args(Scoring))}.")
    if language is not None and language not in LANGUAGES:
        raise InputError(f"No language is called {language!r}. Choose from: {', '.join(LANGUAGES)}.")
    title, text = well_formed(title), well_formed(text)
    return parse(title, text, language or language_of(f"{title} {text[:1000]}"), lexicon)
