"""The default method: sparse terms with time, from the bottom up, so that a coarse mistake can't split an event."""

from sqlite3 import Connection

import numpy as np

from issuetree.article import Article
from issuetree.cluster.centres import summarise
from issuetree.cluster.groups import Floats, Groups, Indices, joined
from issuetree.cluster.scoring import Rule
from issuetree.cluster.single_pass import Effort, single_pass
from issuetree.cluster.sparse import unit_rows
from issuetree.engine.analysis import counted_text
from issuetree.engine.batch import Batch
from issuetree.engine.edit import TreeEdit
from issuetree.engine.regrouping import join, resplit
from issuetree.errors import InputError
from issuetree.levels import EVENT, ISSUE, SPAN_DAYS, STORY
from issuetree.store import settings
from issuetree.store.database import get_setting, set_setting
from issuetree.store.term_counts import TermCounts
from issuetree.text.idf import idf
from issuetree.text.language import LANGUAGES
from issuetree.text.rewriting import Rewriter
from issuetree.text.terms import Codes, words_for

# Korean, Chinese, English, other. Reports of one event share fewer character pairs than they share English stems.
_LANGUAGE_PULLS = (1.36, 1.47, 1.0, 1.0)
_EVENTS = Rule(
    threshold=0.205,
    span_days=SPAN_DAYS[EVENT],
    decay_days=1.6,
    time_floor=0.24,
    norm_power=0.45,
    size_power=0.08,
    crowding_power=0.28,
    most_crowding=0.15,  # or the most reported events would fall into groups of near copies
    language_pulls=_LANGUAGE_PULLS,
    daily_routines=1.0,
)
_STORIES = _EVENTS._replace(
    threshold=0.155, span_days=SPAN_DAYS[STORY], decay_days=3.0, time_floor=0.35, size_power=0.1, daily_routines=0.0
)
_ISSUES = Rule(
    threshold=0.063,
    span_days=SPAN_DAYS[ISSUE],
    decay_days=7.0,
    time_floor=0.7,
    norm_power=0.2,
    crowding_power=0.28,
    language_pulls=(1.15, *_LANGUAGE_PULLS[1:]),  # unrelated Korean reports share more pairs than Chinese ones
)
RULES = {ISSUE: _ISSUES, STORY: _STORIES, EVENT: _EVENTS}
# Within a time slice, reports this alike are one event beyond doubt.
SLICE_RULE = RULES[EVENT]._replace(
    threshold=0.55, norm_power=0.0, size_power=0.0, crowding_power=0.0, language_pulls=(1.0, 1.0, 1.0, 1.0)
)
SLICE_EFFORT = Effort(terms=12, postings=16, centres=3)


class Default:
    find_words = None

    def __init__(self, detail: float = 1.0, closing: bool = True) -> None:
        if not isinstance(detail, int | float) or not 0.25 <= detail <= 4:
            raise InputError(f"detail must be between 0.25 and 4, not {detail}")
        self._rules = {level: rule._replace(threshold=rule.threshold * detail) for level, rule in RULES.items()}
        if not closing:
            self._rules = {level: rule._replace(span_days=np.inf) for level, rule in self._rules.items()}
        self._slice_rule = SLICE_RULE._replace(threshold=SLICE_RULE.threshold * max(detail, 1))
        self._term_counts = TermCounts()

    def place(self, batch: Batch) -> None:
        articles, edit = batch.articles, batch.edit
        bundles, bundle_of = self._cluster_slices(batch)
        events, new = join(batch, EVENT, self._rules[EVENT], bundles, np.empty(0, np.int64))
        articles["crowding"] = bundles["crowding"][bundle_of]
        articles["parent"] = np.where(articles["parent"], articles["parent"], events[bundle_of])
        batch.store()
        edit.touched[EVENT].difference_update(new.tolist())
        resplit(edit, EVENT, self._rules[EVENT])
        newcomers = _founded(edit, EVENT, new, articles)
        for level in (STORY, ISSUE):
            rule = self._rules[level]
            newcomers["parent"], new = join(batch, level, rule, newcomers, resplit(edit, level, rule))
            edit.insert(level + 1, newcomers)
            newcomers = _founded(edit, level, new, newcomers)
        edit.insert(ISSUE, newcomers)

    def rule(self, level: int) -> Rule:
        return self._rules[level]

    def name_terms(self, connection: Connection, article: Article, weights: dict[int, float]) -> dict[str, float]:
        language, *parts = counted_text(article)
        text, whole_words = "\n".join(parts), {}
        if lexicon := settings.lexicon(connection):
            rewriter = Rewriter(lexicon)
            text, whole_words = rewriter(text), rewriter.whole_words
        words = words_for(text, LANGUAGES.index(language), weights)
        return {whole_words.get(word, word): weight for word, weight in words.items()}

    def _cluster_slices(self, batch: Batch) -> tuple[Groups, Indices]:
        """Weigh the articles' terms and bundle each slice's close reports. Return the bundles, and each article's."""
        connection = batch.edit.connection
        languages = np.concatenate([part.languages for part in batch.slices])
        seen = np.bincount(languages, minlength=len(LANGUAGES)) + get_setting(connection, "articles_by_language", 0)
        set_setting(connection, "articles_by_language", seen.tolist())
        self._term_counts.add(connection, np.concatenate([part.terms for part in batch.slices]))

        parts = np.split(batch.articles, np.cumsum([len(part.languages) for part in batch.slices[:-1]], dtype=int))
        tasks = [
            batch.workers.submit(
                _cluster_slice,
                *(articles, part.starts, part.terms, part.strengths),
                *(self._term_counts.counts[part.terms], seen, self._slice_rule),
            )
            for articles, part in zip(parts, batch.slices, strict=True)
        ]
        bundles: list[Groups] = []
        labels = []
        for articles, task in zip(parts, tasks, strict=True):
            articles["row"], own_bundles, own_labels = task.result()
            labels.append(own_labels + sum(map(len, bundles)))
            bundles.append(own_bundles)
        batch.articles["norm"] = batch.articles["row"][:, 0] != 0
        return joined(*bundles), np.concatenate(labels)


def _founded(edit: TreeEdit, level: int, new: Indices, children: Groups) -> Groups:
    """Settle a level, and return its new nodes. They are stored once they have parents."""
    edit.touched[level].difference_update(new.tolist())
    nodes = edit.summaries(level, new, children[np.isin(children["parent"], new)])
    edit.settle(level)
    return nodes[nodes["size"] > 0]


def _cluster_slice(
    articles: Groups, starts: Indices, terms: Codes, strengths: Floats, counts: Codes, seen: Indices, rule: Rule
) -> tuple[Codes, Groups, Indices]:
    articles = articles.copy()
    rows = articles["row"] = unit_rows(starts, terms, strengths * idf(terms, counts, seen))
    articles["norm"] = rows[:, 0] != 0
    founders, labels = np.unique(single_pass(articles.copy(), rule, SLICE_EFFORT).roots, return_inverse=True)
    return rows, summarise(articles, labels, len(founders)), labels
