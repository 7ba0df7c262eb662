"""Analyse a time slice's text. It needs nothing from the store, so it runs ahead, on any worker."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from issuetree.article import Article
from issuetree.cluster.groups import FIGURE_BYTES, SKETCH_BYTES, WORDING_BINS, Floats, Indices
from issuetree.cluster.sparse import Tally, add, clear, new_tally
from issuetree.compiled import inner, kernel
from issuetree.text.clean import clean_body, clean_title
from issuetree.text.footers import without_footers
from issuetree.text.language import LANGUAGES, Language, language_of
from issuetree.text.lexicon import Lexicon
from issuetree.text.rewriting import Rewriter
from issuetree.text.routine import routine_kind
from issuetree.text.terms import HASH_BITS, Codes, Terms, encode, mix, new_terms, scan

WordFinder = Callable[[str, Language, Lexicon], list[str]]

_LEAD: dict[Language, int] = {"ko": 1200, "zh": 1200, "en": 2400, "other": 2400}  # characters that are read
_LONGEST_TITLE = 600
_LONGEST_READ_FOR_WORDS = 20_000
_TITLE, _BODY, _KEYWORDS = range(3)
_TITLE_COUNT = 2.0
_FEWEST_BODY_TERMS = 8  # with fewer, the title stands for the text in the sketch


@dataclass(frozen=True)
class Analysis:
    """An entry for each article. The terms of article i are at `starts[i]:starts[i + 1]`."""

    languages: NDArray[np.uint8]
    routine: NDArray[np.bool_]
    sketches: NDArray[np.uint8]
    starts: Indices
    terms: Codes
    strengths: Floats  # weights before IDF
    words: list[list[str]]  # of the whole text, for methods that ask for them

    def only(self, kept: NDArray[np.bool_]) -> "Analysis":
        if kept.all():
            return self
        lengths = np.diff(self.starts)
        entries = np.repeat(kept, lengths)
        starts = np.concatenate([[0], lengths[kept].cumsum()])
        per_article = self.languages[kept], self.routine[kept], self.sketches[kept]
        return Analysis(
            *per_article, starts, self.terms[entries], self.strengths[entries], list(compress(self.words, kept))
        )


def counted_text(article: Article) -> tuple[Language, str, str, str]:
    """The language, and the parts of the title, body and keywords that count."""
    title = article.title[:_LONGEST_TITLE]
    language = language_of(f"{title} {article.body[:480] or article.keywords[:480]}")
    lead = _LEAD[language]
    return language, clean_title(title), clean_body(article.body, language, lead), article.keywords[:lead]


def analyse(articles: Sequence[Article], lexicon: Lexicon, find_words: WordFinder | None = None) -> Analysis:
    languages, routine, words = [], [], []
    texts: list[str] = []
    for article in articles:
        language, title, body, keywords = counted_text(article)
        languages.append(LANGUAGES.index(language))
        routine.append(routine_kind(article.title[:_LONGEST_TITLE], body) is not None)
        texts += (title, body, keywords)
        if find_words:
            whole = clean_body(article.body, language, _LONGEST_READ_FOR_WORDS)
            words.append(find_words(f"{title}\n{whole}\n{keywords}", language, lexicon))
    outlets = [article.source for article in articles]
    texts[_BODY::3] = without_footers(texts[_TITLE::3], texts[_BODY::3], outlets)
    if lexicon:
        texts = list(map(Rewriter(lexicon), texts))
    bounds = np.cumsum([0, *map(len, texts)])
    found = Analysis(
        np.array(languages, np.uint8),
        np.array(routine, np.bool_),
        np.zeros((len(articles), SKETCH_BYTES), np.uint8),
        np.zeros(len(articles) + 1, np.int64),
        np.empty(bounds[-1], np.uint32),
        np.empty(bounds[-1], np.float32),
        words,
    )
    longest = int(np.diff(bounds[::3]).max(initial=0)) + 1
    scratch = new_terms(longest), new_tally(longest), np.zeros(longest, np.float32), np.empty(WORDING_BINS, np.uint64)
    _count(encode(texts), bounds, found.languages, *scratch, found.sketches, found.starts, found.terms, found.strengths)
    for column in (found.terms, found.strengths):
        column.resize(found.starts[-1], refcheck=False)
    return found


@kernel
def _count(
    text: Codes,
    bounds: Indices,
    languages: NDArray[np.uint8],
    terms: Terms,
    tally: Tally,
    strength_sums: Floats,
    least: NDArray[np.uint64],
    sketches: NDArray[np.uint8],
    starts: Indices,
    hashes: Codes,
    strengths: Floats,
) -> None:
    for article in range(len(languages)):
        for part in range(3):
            count = scan(text[bounds[3 * article + part] : bounds[3 * article + part + 1]], terms)
            if part == _TITLE or (part == _BODY and count >= _FEWEST_BODY_TERMS):
                _sketch(terms, count, least, sketches[article])
            amount = _TITLE_COUNT if part == _TITLE else 1.0
            for at in range(count):
                strength_sums[add(tally, np.int64(terms.hashes[at]), amount)] += amount * terms.strengths[at]  # type: ignore[arg-type]
        start = starts[article]
        starts[article + 1] = start + tally.used[0]
        for at in range(tally.used[0]):
            hashes[start + at] = languages[article] << HASH_BITS | tally.terms[at]
            strengths[start + at] = strength_sums[at] / np.sqrt(tally.sums[at])  # mean strength times root of count
            strength_sums[at] = 0
        clear(tally)


@inner
def _sketch(terms: Terms, count: int, least: NDArray[np.uint64], sketch: NDArray[np.uint8]) -> None:
    for at in range(SKETCH_BYTES):
        sketch[at] = 0
    run = np.uint64(0)
    for at in range(count):
        term = np.uint64(terms.hashes[at])
        run = (run << np.uint64(HASH_BITS) | term) & np.uint64((1 << 3 * HASH_BITS) - 1)  # the last three terms
        hashed = mix(mix(run, term), term)
        slot = ((hashed >> np.uint64(32)) * np.uint64(WORDING_BINS)) >> np.uint64(32)
        if sketch[slot] == 0 or hashed < least[slot]:
            least[slot], sketch[slot] = hashed, (hashed >> np.uint64(16)) % np.uint64(255) + np.uint64(1)
        if terms.is_figure[at]:
            sketch[WORDING_BINS + (terms.hashes[at] >> 3) % FIGURE_BYTES] |= 1 << (terms.hashes[at] & 7)
