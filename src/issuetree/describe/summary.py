"""Extractive summaries, of one text or of several articles."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from issuetree.describe.document import Document, Scoring, parse_given
from issuetree.describe.prose import readability
from issuetree.describe.textrank import rank_sentences
from issuetree.errors import InputError
from issuetree.text.language import Language
from issuetree.text.lexicon import Lexicon
from issuetree.text.vocabulary import RAREST, rarities
from issuetree.text.word import CONTENT, NUMBER, Word

USUAL_SENTENCES = 3
PUBLISHED_SHARE = 0.2

_SAME_FACT = 0.55  # the share of a sentence's weight that, once said, makes it a repeat
_UNREADABLE = 0.2  # relative to the most readable sentence on offer


def summarize(
    text: str,
    sentences: int | None = None,
    *,
    title: str = "",
    language: Language | None = None,
    scoring: Scoring = "default",
    lexicon: Lexicon | None = None,
) -> list[str]:
    """The sentences that best sum up a text, in their original order; three unless told.

    `scoring="textrank"` is the plain published method, which keeps a fifth of the sentences unless told.
    """
    if sentences is not None and sentences < 0:
        raise InputError(f"Can't give {sentences} sentences.")
    document = parse_given(title, text, language, lexicon, scoring)
    if not document.sentences:
        return []
    terms = [_terms(words) for words in document.words]
    if scoring == "textrank":
        wanted = max(1, round(PUBLISHED_SHARE * len(terms))) if sentences is None else sentences
        chosen = np.argsort(-rank_sentences(terms), kind="stable")[:wanted].tolist()
    else:
        chosen = _best_of_one(document, terms, USUAL_SENTENCES if sentences is None else sentences)
    return [document.sentences[at] for at in sorted(chosen)]


def _best_of_one(document: Document, terms: list[list[str]], wanted: int) -> list[int]:
    """TextRank, jumping more often to early sentences and to those that echo the title."""
    title = set(_terms(document.title))
    echo = np.array([len(title.intersection(words)) / max(len(title), 1) for words in terms])
    ranks = rank_sentences(terms, (0.25 + echo) / np.sqrt(1 + np.arange(len(terms))))
    scores = ranks * [readability(sentence, document.language) for sentence in document.sentences]
    chosen: list[int] = []
    said: set[str] = set()
    repeats: dict[str, int] = {}
    for at in np.argsort(-scores, kind="stable").tolist():
        if len(chosen) == wanted:
            break
        if sum(word in said for word in terms[at]) > 0.7 * len(terms[at]):
            repeats.setdefault(document.sentences[at], at)
        else:
            chosen.append(at)
            said.update(terms[at])
    taken = {document.sentences[at] for at in chosen}
    return (chosen + [at for sentence, at in repeats.items() if sentence not in taken])[:wanted]


def summarize_together(documents: Sequence[Document], weights: Sequence[float], wanted: int) -> list[tuple[int, int]]:
    """(document, sentence) pairs, best first, that cover what the documents agree on and repeat no fact.

    The documents are in one language. `weights` says how much of the coverage each stands for.
    """
    language = documents[0].language
    places = [(which, at) for which, document in enumerate(documents) for at in range(len(document.sentences))]
    if not places:
        return []
    terms = [dict.fromkeys(_terms(documents[which].words[at])) for which, at in places]
    worth = _worth_of_terms(documents, weights)
    readable = np.array([_readability(documents[which], at) for which, at in places])
    early = np.array([(1 + at) ** -0.5 for _, at in places])
    ranks = rank_sentences(terms, early * [weights[which] for which, _ in places])
    appeal = readable * early**0.7 * ranks**0.3 / np.sqrt([len(words) + 8 for words in terms])
    rarity = rarities(language)
    waiting = np.flatnonzero(readable >= _UNREADABLE * readable.max()).tolist()
    chosen: list[tuple[int, int]] = []
    said: set[str] = set()

    def gain(index: int) -> float:
        quoted_already = any(which == places[index][0] for which, _ in chosen)
        news = sum([worth[term] for term in terms[index] if term not in said])
        return float(appeal[index] * news * (0.3 if quoted_already else 1))

    def is_repeat(index: int) -> bool:
        weighed = [(term in said, worth[term] ** 0.3 * rarity.get(term, RAREST) ** 0.5) for term in terms[index]]
        return sum(weight for old, weight in weighed if old) >= _SAME_FACT * sum(weight for _, weight in weighed)

    while waiting and len(chosen) < wanted:
        best = max(waiting, key=gain)
        chosen.append(places[best])
        said.update(terms[best])
        waiting = [index for index in waiting if not is_repeat(index)]
    return chosen


def _readability(document: Document, at: int) -> float:
    # Korean portals run sub-headings into the first sentence without a space, so another source is safer.
    may_be_glued = at == 0 and document.language == "ko" and document.opens_the_body
    return readability(document.sentences[at], document.language) * (0.5 if may_be_glued else 1)


def _worth_of_terms(documents: Sequence[Document], weights: Sequence[float]) -> dict[str, float]:
    """More for a term that many of the documents have, above all in the title, and that other news doesn't."""
    support: Counter[str] = Counter()
    for document, weight in zip(documents, weights, strict=True):
        for words in (document.title, list(chain.from_iterable(document.words))):
            support.update(dict.fromkeys(_terms(words), weight))
    rarity = rarities(documents[0].language)
    return {term: count * rarity.get(term, RAREST) ** 0.5 for term, count in support.items()}


def _terms(words: list[Word]) -> list[str]:
    return [term for word in words if word.kind in CONTENT or word.kind == NUMBER for term in word.parts or (word.key,)]
