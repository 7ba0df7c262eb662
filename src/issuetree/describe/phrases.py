"""Key phrases: whole names and noun phrases, ranked by TextRank and held together by PMI."""

import heapq
import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress
from operator import attrgetter

import numpy as np

from issuetree.describe.document import Document, Scoring, parse_given
from issuetree.describe.textrank import cooccurrences, pagerank
from issuetree.errors import InputError
from issuetree.text.language import Language
from issuetree.text.lexicon import Lexicon
from issuetree.text.spaced import COMPANY_FORMS, without_company_form
from issuetree.text.vocabulary import RAREST, rarities
from issuetree.text.word import CONTENT, FUNCTION, NAME, VERB, Word, written

# Runs of words that may be phrases, over their kinds. A verb after an article or adjective is used as a noun.
_RUNS = {
    "en": re.compile(r"M++(?:(?:A|(?<=A)P){0,3}N++|(?<=[DA]M)V)?|(?:A|(?<=[DA])P){0,3}(?:N++|(?<=A)M++N*+|(?<=[DA])V)"),
    "ko": re.compile(r"[MN]++"),
    "zh": re.compile(r"[MNA]++(?:V(?![MNAV]))?"),
    "other": re.compile(r"M++|N++"),
}
_LONGEST_PHRASE = 4
_LONGEST_NAME = 3
_TITLE_PROMINENCE = 2.0
_PROMINENT_WORDS = 40  # a word this far into the body counts about half as much as the first
_STEPS = 4  # the order of the top words has settled by then
_SINGLE_WORD: dict[Language, float] = {"en": 1.1, "other": 1.1, "ko": 0.7, "zh": 0.4}
_SINGLE_MENTION = 0.4
_REPEATED_WORD = 0.35
_END = "|"
_BREAK = [Word("", "", _END)]
_IS_CONTENT = bytes(chr(code) in CONTENT for code in range(256))

Keys = tuple[str, ...]


def keywords(
    text: str,
    top: int = 10,
    *,
    title: str = "",
    language: Language | None = None,
    scoring: Scoring = "default",
    lexicon: Lexicon | None = None,
) -> list[str]:
    """Up to `top` key phrases of a text, best first. `scoring="textrank"` is the plain published method.

    >>> keywords("The Federal Reserve cut interest rates. Interest rates matter, the Federal Reserve said.", 2)
    ['Federal Reserve', 'interest rates']
    """
    if top < 0:
        raise InputError(f"Can't give {top} key phrases.")
    document = parse_given(title, text, language, lexicon, scoring)
    if scoring == "textrank":
        from issuetree.describe.chains import chained_keywords

        return chained_keywords([document.title, *document.words], top)
    return key_phrases([document], top, _SINGLE_WORD[document.language])


def key_phrases(documents: Sequence[Document], top: int, single_word: float) -> list[str]:
    """The key phrases of documents in one language. `single_word` is what one counts for, against a phrase's 1."""
    language = documents[0].language
    words: list[Word] = []
    starts, title_ends = [], []
    for document in documents:
        starts.append(len(words))
        title_ends.append(len(words) + len(document.title))
        words += chain.from_iterable([sentence + _BREAK for sentence in (document.title, *document.words)])
    keys = list(map(attrgetter("key"), words))
    kinds = "".join(map(attrgetter("kind"), words))
    in_phrases = kinds if language != "ko" else "".join([_korean_kind(word) for word in words])
    ranks, counts = _rank_words(keys, kinds, starts, title_ends, language)
    places, uses = _candidates(keys, in_phrases, language)
    total = sum(counts.values())
    scores = {}
    for phrase, used in uses.items():
        if len(phrase) > 1:
            # Normalised PMI with its two commonest words: about 1 when they occur nowhere else.
            one, other = sorted(map(counts.__getitem__, phrase))[-2:]
            cohesion = max(0.05, math.log(used * total / (one * other)) / math.log(1 + total / used))
            scores[phrase] = sum(map(ranks.__getitem__, phrase)) / len(phrase) ** 0.3 * used * cohesion
        elif len(phrase[0]) > 1:
            scores[phrase] = ranks[phrase[0]] * (used if used > 1 else _SINGLE_MENTION) * single_word
    chosen = _varied(scores, top)
    found = [written(words[places[phrase] : places[phrase] + len(phrase)]) for phrase in chosen]
    if len(found) < top:  # a short text: its verbs and adjectives are all that is left
        unused = [key for key in ranks.keys() - set().union(*chosen) if len(key) > 1]
        rest = sorted(unused, key=lambda key: (-ranks[key], key))[: top - len(found)]
        spelling = {word.key: word.text for word in reversed(words) if word.kind in CONTENT}
        found += [spelling[key] for key in rest]
    return found


def _korean_kind(word: Word) -> str:
    """A lone syllable is mostly a surname or prefix that points back, as in 김 의장 and 전 의원."""
    return FUNCTION if len(word.key) == 1 else word.kind


def _rank_words(
    keys: list[str], kinds: str, starts: list[int], title_ends: list[int], language: Language
) -> tuple[dict[str, float], dict[str, int]]:
    """TextRank, jumping more often to words that are rare in other news and that come early."""
    is_content = kinds.encode().translate(_IS_CONTENT)
    content = list(compress(keys, is_content))
    counts = Counter(content)
    if not counts:
        return {}, counts
    ids = dict(zip(counts, range(len(counts)), strict=True))
    id_of = np.fromiter(map(ids.__getitem__, content), np.intp, len(content))
    place = np.flatnonzero(np.frombuffer(is_content, np.uint8))
    sentence_of = np.cumsum(np.frombuffer(kinds.encode(), np.uint8) == ord(_END))[place]
    document_of = np.searchsorted(starts, place, "right") - 1
    into_body = place - np.array(title_ends)[document_of]
    prominence = np.where(into_body < 0, _TITLE_PROMINENCE, 0.2 + 1 / (1 + np.abs(into_body) / _PROMINENT_WORDS))
    table = rarities(language)
    rarity = np.array([table.get(key, RAREST) for key in counts]) + 0.1
    restart = np.bincount(id_of, prominence) * rarity
    ranks = pagerank(len(ids), *cooccurrences(id_of, sentence_of), restart=restart, steps=_STEPS, tolerance=0)
    return dict(zip(counts, (ranks * rarity**0.25).tolist(), strict=True)), counts


def _candidates(keys: list[str], kinds: str, language: Language) -> tuple[dict[Keys, int], dict[Keys, int]]:
    """Each phrase's first place and count: whole runs, and the parts of runs that recur in other company."""
    spans = [found.span() for found in _RUNS[language].finditer(kinds)]
    runs = [tuple(keys[start:end]) for start, end in spans]
    if language == "en":
        runs = [without_company_form(run) if run[-1] in COMPANY_FORMS else run for run in runs]
    elif language == "zh":  # a closing verb is a noun, as in 高层会谈, only if the phrase recurs
        seen = Counter(runs)
        runs = [
            run[:-1] if kinds[end - 1] == VERB and seen[run] == 1 else run
            for run, (_, end) in zip(runs, spans, strict=True)
        ]
    places = {run: start for run, (start, _) in zip(reversed(runs), reversed(spans), strict=True)}
    whole = Counter(runs)
    uses = {run: count for run, count in whole.items() if len(run) <= _LONGEST_PHRASE}
    spaced = language in ("en", "other")
    seen_within: dict[Keys, int] = {}
    for run, count in [(run, count) for run, count in whole.items() if len(run) > 2]:
        start = places[run]
        for length in range(2, min(len(run), _LONGEST_PHRASE + 1)):
            for at in range(len(run) - length + 1):
                part = run[at : at + length]
                if spaced and at + length < len(run) and kinds.startswith(NAME * 2, start + at + length - 1):
                    continue
                if part in uses or part in seen_within:
                    uses[part] = uses.get(part, seen_within.get(part, 0)) + count
                else:
                    seen_within[part] = count
                    places[part] = start + at
    for phrase, used in [(phrase, used) for phrase, used in uses.items() if len(phrase) > 2]:
        for part in (phrase[1:], phrase[:-1]):
            if part not in whole and uses.get(part) == used:  # it never occurs otherwise
                del uses[part]
    if spaced:  # a surname alone is a mention of the full name
        for phrase in sorted([phrase for phrase in uses if 1 < len(phrase) <= _LONGEST_NAME], key=len):
            if phrase[-1:] in uses and kinds.startswith(NAME * len(phrase), places[phrase]):
                uses[phrase] += uses.pop(phrase[-1:])
    return places, uses


def _varied(scores: dict[Keys, float], top: int) -> list[Keys]:
    """The best phrases, leaving out one that is part of another and holding back one that repeats words."""
    waiting = [(-score, 0, phrase) for phrase, score in scores.items()]
    heapq.heapify(waiting)
    chosen: list[Keys] = []
    used: set[str] = set()
    while waiting and len(chosen) < top:
        score, known, phrase = heapq.heappop(waiting)
        repeated = len(used.intersection(phrase))
        if used.issuperset(phrase):
            continue
        if repeated > known:
            heapq.heappush(waiting, (score * _REPEATED_WORD ** (repeated - known), repeated, phrase))
        else:
            chosen.append(phrase)
            used.update(phrase)
    return chosen
