"""Incremental TF-IDF with mean centres, after Wei, Guo and Shi. It is flat: a topic is an event, story and issue."""

from collections import Counter
from dataclasses import asdict, dataclass
from itertools import chain
from sqlite3 import Connection

import numpy as np

from issuetree.article import Article
from issuetree.cluster.groups import NEW, Floats, Groups, Indices
from issuetree.cluster.rows import TERMS
from issuetree.cluster.scoring import Rule
from issuetree.cluster.single_pass import exact_single_pass
from issuetree.engine.batch import Batch
from issuetree.engine.methods import checks
from issuetree.engine.methods.shared import add_nodes, give_rows, words_of
from issuetree.errors import InputError
from issuetree.levels import ARTICLE, DAY, EVENT, ISSUE, SPAN_DAYS, STORY
from issuetree.store import settings, tree
from issuetree.store import words as stored
from issuetree.store.database import advance, get_setting, set_setting
from issuetree.text.words import content_words
from issuetree.words.corpus import cleaned

CENTRES = ("mean", "first")


@dataclass
class _IdfTable:
    start: float | None = None  # the time of its first dated article
    articles: int = 0
    rarest: int = 0  # once the table is complete, the fewest articles that any of its words is in


class SinglePass:
    find_words = staticmethod(content_words)

    def __init__(
        self,
        threshold: float = 0.3,
        centre: str = "mean",
        idf_days: float = 7,
        idf_articles: int = 500,
        closing: bool = True,
        span_days: float = SPAN_DAYS[ISSUE],
    ) -> None:
        if centre not in CENTRES:
            raise InputError(f"centre must be {' or '.join(CENTRES)}, not {centre!r}")
        self._rule = Rule(checks.number("threshold", threshold, 0, 1), checks.span(closing, span_days))
        self._mean_centres = centre == "mean"
        self._idf_days = checks.number("idf_days", idf_days, 0)
        self._idf_articles = checks.number("idf_articles", idf_articles, 0)

    def place(self, batch: Batch) -> None:
        articles, edit, documents = batch.articles, batch.edit, words_of(batch)
        give_rows(articles, documents, *self._vocabulary(edit.connection, documents, articles))

        free = np.flatnonzero(articles["parent"] == 0)
        groups = batch.open_nodes.around(edit, EVENT, articles["time"], self._rule.span_days, articles[free]).copy()
        known = len(groups) - len(free)
        groups["fence"][known:] = NEW
        if not self._mean_centres:
            _use_first_articles(edit.connection, groups[:known])
        roots, comparisons = exact_single_pass(groups, self._rule, seeds=known, moving_centres=self._mean_centres)
        advance(edit.connection, "comparisons", comparisons)

        ids, founders = groups["id"], np.unique(roots[roots >= known])
        parents = np.zeros(len(founders), np.int64)
        for level in (ISSUE, STORY, EVENT):
            parents = add_nodes(edit, level, parents)
        ids[founders] = parents
        articles["parent"][free] = ids[roots[known:]]
        batch.store()

    def rule(self, level: int) -> Rule:
        return self._rule

    def name_terms(self, connection: Connection, article: Article, weights: dict[int, float]) -> dict[str, float]:
        words = content_words(*cleaned(article), settings.lexicon(connection))
        return {word: weights.pop(_term(word)) for word in words if _term(word) in weights}

    def _vocabulary(
        self, connection: Connection, documents: list[list[str]], articles: Groups
    ) -> tuple[list[str], Indices, Floats]:
        """The documents' words, terms and IDF. The first days' articles build the table; later ones read it."""
        table = _IdfTable(**get_setting(connection, "idf_table", {}))
        words = list(dict.fromkeys(chain.from_iterable(documents)))
        counts = Counter(stored.article_counts(connection, words))
        if not table.rarest:
            taken = self._take(table, articles["time"].tolist())
            counts.update(chain.from_iterable(map(set, documents[:taken])))
            stored.keep_article_counts(connection, counts)
            if taken < len(documents):
                table.rarest = stored.fewest_articles(connection)
            set_setting(connection, "idf_table", asdict(table))
        unseen = {word: table.rarest for word in words if word not in counts}  # so they get the largest IDF
        stored.keep_article_counts(connection, unseen)
        counts.update(unseen)
        terms = np.array([_term(word) for word in words], np.int64)
        return words, terms, np.log((table.articles + 1) / np.array([counts[word] for word in words], np.float32))

    def _take(self, table: _IdfTable, times: list[float]) -> int:
        """How many of these articles belong in the table."""
        for taken, time in enumerate(times):
            if table.start is None and not np.isnan(time):
                table.start = time
            early = table.start is not None and time < table.start + self._idf_days * DAY
            if not early and table.articles >= self._idf_articles:
                return taken
            table.articles += 1
        return len(times)


def _term(word: str) -> int:
    return stored.word_hash(word) % TERMS


def _use_first_articles(connection: Connection, topics: Groups) -> None:
    firsts = tree.load(connection, ARTICLE, stored.first_articles(connection, topics["id"].tolist()))
    places = np.searchsorted(topics["id"], firsts["parent"])
    topics["row"][places], topics["norm"][places] = firsts["row"], firsts["norm"]
