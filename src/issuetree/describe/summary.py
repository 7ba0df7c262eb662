"""Extractive summaries, of one text or of several articles."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import chain

import numpy as np

from issuetree.describe.document import Document, Scoring, parse_given
from issuetree.describe.prose import is_finished, is_reaction, readability
from issuetree.describe.textrank import rank_sentences
from issuetree.errors import InputError
from issuetree.levels import DAY
from issuetree.text.language import Language
from issuetree.text.lexicon import Lexicon
from issuetree.text.vocabulary import RAREST, rarities
from issuetree.text.word import CONTENT, NUMBER, Word

USUAL_SENTENCES = 3
PUBLISHED_SHARE = 0.2

_SAME_FACT = 0.52  # the share of a sentence's weight that, once said, makes it a repeat
_SAME_FACT_BOTH_WAYS = 0.38
_NEW_EVENT_LEEWAY = 0.14  # another event's report must name the same people and things again
_EARLIER = 0.4  # the appeal of a sentence from before the first, which breaks the timeline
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


def summarize_together(
    documents: Sequence[Document],
    weights: Sequence[float],
    events: Sequence[int],
    times: Sequence[float],
    wanted: int,
    fit_to_open: Callable[[int, str], float],
    fit_to_close: Sequence[float],
) -> list[tuple[int, int]]:
    """(document, sentence) pairs, best first, that cover what the documents agree on and repeat no fact.

    The documents are in one language. `weights` says how much of the coverage each stands for, and
    `events` and `times` which event each reports and when.
    `fit_to_open` is given a document's index and a sentence of it, and favours some for the first place.
    The second goes to a document with a `fit_to_close`, if one is later than the first and has more to say.
    """
    language = documents[0].language
    places = [(which, at) for which, document in enumerate(documents) for at in range(len(document.sentences))]
    if not places:
        return []
    terms = [dict.fromkeys(_terms(documents[which].words[at])) for which, at in places]
    worth = _worth_of_terms(documents, weights)
    readable = np.array([_readability(documents[which], at) for which, at in places])
    early = np.array([(1 + _depth(documents[which], at)) ** -0.5 for which, at in places])
    ranks = rank_sentences(terms, early * [weights[which] for which, _ in places])
    on_subject = np.array([sum([worth[term] for term in words]) / (len(words) + 12) for words in terms])
    appeal = readable * early * ranks**0.3 * on_subject
    rarity = rarities(language)
    detail = {term: rarity.get(term, RAREST) ** 0.5 for term in worth}
    waiting = np.flatnonzero(readable >= _UNREADABLE * readable.max()).tolist()
    chosen: list[tuple[int, int]] = []
    said: set[str] = set()

    def gain(index: int) -> float:
        news = sum([worth[term] for term in terms[index] if term not in said])
        which, at = places[index]
        sentence = documents[which].sentences[at]
        if not chosen:
            return float(appeal[index] * early[index] * news**0.3 * fit_to_open(which, sentence))
        staleness = min(
            [0.3 if other == which else 0.6 if events[other] == events[which] else 1 for other, _ in chosen]
        )
        staleness *= _EARLIER if times[which] < times[chosen[0][0]] - DAY else 1
        return float(appeal[index] * news**0.6 * staleness * (0.6 if is_reaction(sentence, language) else 1))

    def closing_gain(index: int) -> tuple[float, float]:
        which, usual = places[index][0], gain(index)
        return usual * fit_to_close[which] * (times[which] > times[chosen[0][0]]), usual

    def is_repeat(index: int, best: int) -> bool:
        shares = _share(terms[index], said, detail), _share(terms[best], terms[index], detail)
        is_new_event = all(events[which] != events[places[index][0]] for which, _ in chosen)
        leeway = _NEW_EVENT_LEEWAY * is_new_event
        return max(shares) >= _SAME_FACT + leeway or min(shares) >= _SAME_FACT_BOTH_WAYS + leeway / 2

    while waiting and len(chosen) < wanted:
        best = max(waiting, key=closing_gain if len(chosen) == 1 else gain)
        chosen.append(places[best])
        said.update(terms[best])
        waiting = [index for index in waiting if not is_repeat(index, best)]
    return chosen


def _share(terms: Collection[str], among: Collection[str], weights: dict[str, float]) -> float:
    total = sum([weights[term] for term in terms])
    return sum([weights[term] for term in terms if term in among]) / total if total else 1.0


def _depth(document: Document, at: int) -> int:
    """How many sentences come before this one. Headings don't count."""
    return sum([is_finished(sentence, document.language) for sentence in document.sentences[:at]])


def _readability(document: Document, at: int) -> float:
    risk = 0 if _depth(document, at) else document.heading_chance  # then another source is safer
    return readability(document.sentences[at], document.language) * (1 - risk)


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
