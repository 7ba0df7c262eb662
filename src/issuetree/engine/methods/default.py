"""The default method: sparse terms with time, from the bottom up, so that a coarse mistake can't split an event."""

from sqlite3 import Connection

import numpy as np

from issuetree.article import Article
from issuetree.cluster.centres import summarise
from issuetree.cluster.groups import NEW, Floats, Groups, Indices, joined
from issuetree.cluster.merging import merge
from issuetree.cluster.neighbours import crowding, nearest
from issuetree.cluster.scoring import Rule
from issuetree.cluster.single_pass import Effort, single_pass
from issuetree.cluster.sparse import unit_rows
from issuetree.engine.analysis import counted_text
from issuetree.engine.batch import Batch
from issuetree.errors import InputError
from issuetree.levels import EVENT, ISSUE, SPAN_DAYS, STORY
from issuetree.store.database import get_setting, set_setting
from issuetree.store.term_counts import TermCounts
from issuetree.text.idf import idf
from issuetree.text.language import LANGUAGES
from issuetree.text.terms import Codes, words_for

RULES = {
    EVENT: Rule(0.25, SPAN_DAYS[EVENT], 2.0, 0.3, 0.0, 0.0, 0.25, 1.0, 1.0),
    STORY: Rule(0.12, SPAN_DAYS[STORY], 2.0, 0.3, 0.0, 0.0, 0.25, 1.0, 0.0),
    ISSUE: Rule(0.03, SPAN_DAYS[ISSUE], 2.0, 0.3, 0.0, 0.0, 0.25, 1.0, 0.0),
}
# Within a time slice, reports this alike are one event beyond doubt.
SLICE_RULE = Rule(0.55, SPAN_DAYS[EVENT], 2.0, 0.3, 0.0, 0.0, 0.0, 1.0, 1.0)
SLICE_EFFORT = Effort(terms=12, postings=16, centres=3)


class Default:
    find_words = None

    def __init__(self, detail: float = 1.0) -> None:
        if not 0.25 <= detail <= 4:
            raise InputError(f"detail must be between 0.25 and 4, not {detail}")
        self._rules = {level: rule._replace(threshold=rule.threshold * detail) for level, rule in RULES.items()}
        self._slice_rule = SLICE_RULE._replace(threshold=SLICE_RULE.threshold * max(detail, 1))
        self._term_counts = TermCounts()

    def place(self, batch: Batch) -> None:
        articles, edit = batch.articles, batch.edit
        bundles, bundle_of = self._cluster_slices(batch)
        orphans, labels = articles, bundle_of
        for level in (EVENT, STORY, ISSUE):
            if level == EVENT:
                homes, new = self._join(batch, level, bundles)
                articles["crowding"] = bundles["crowding"][labels]
                articles["parent"] = np.where(articles["parent"], articles["parent"], homes[labels])
                batch.store()
            else:
                orphans["parent"], new = self._join(batch, level, orphans)
                edit.insert(level + 1, orphans)
            edit.touched[level].difference_update(new.tolist())
            orphans = edit.summaries(level, new, orphans[np.isin(orphans["parent"], new)])
            orphans = orphans[orphans["size"] > 0]
            edit.settle(level)
        edit.insert(ISSUE, orphans)

    def rule(self, level: int) -> Rule:
        return self._rules[level]

    def name_terms(self, connection: Connection, article: Article, weights: dict[int, float]) -> dict[str, float]:
        language, *parts = counted_text(article)
        return words_for("\n".join(parts), LANGUAGES.index(language), weights)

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
        bundles, labels = [], []
        for articles, task in zip(parts, tasks, strict=True):
            articles["row"], own_bundles, own_labels = task.result()
            labels.append(own_labels + sum(map(len, bundles)))
            bundles.append(own_bundles)
        batch.articles["norm"] = batch.articles["row"][:, 0] != 0
        return joined(*bundles), np.concatenate(labels)

    def _join(self, batch: Batch, level: int, orphans: Groups) -> tuple[Indices, Indices]:
        """Merge the orphans with each other and the level's open nodes. Return each one's node, and the new ids."""
        edit, rule = batch.edit, self._rules[level]
        changed = edit.refresh(level) if level != EVENT else np.empty(0, np.int64)
        groups = batch.open_nodes.around(edit, level, batch.articles["time"], rule.span_days, orphans)
        known = len(groups) - len(orphans)
        ids = groups["id"].copy()
        groups["fence"][known:] = NEW
        asked = np.concatenate([np.flatnonzero(np.isin(ids[:known], changed)), np.arange(known, len(groups))])
        cells = np.zeros(len(groups), np.int64)
        found = nearest(groups, asked, rule, cells)
        if level == EVENT:
            groups["crowding"][known:] = orphans["crowding"] = crowding(groups, asked, found)
        roots = merge(groups, asked, rule, cells, found)

        founders = known + np.flatnonzero(roots[known:] == np.arange(known, len(groups)))
        ids[founders] = edit.new_ids(len(founders))
        absorbed = np.flatnonzero(roots[:known] != np.arange(known))
        edit.merge(level, dict(zip(ids[absorbed].tolist(), ids[roots[absorbed]].tolist(), strict=True)))
        edit.touch(level, ids[roots[known:]].tolist() + ids[absorbed].tolist() + ids[roots[absorbed]].tolist())
        return ids[roots[known:]], ids[founders]


def _cluster_slice(
    articles: Groups, starts: Indices, terms: Codes, strengths: Floats, counts: Codes, seen: Indices, rule: Rule
) -> tuple[Codes, Groups, Indices]:
    articles = articles.copy()
    rows = articles["row"] = unit_rows(starts, terms, strengths * idf(terms, counts, seen))
    articles["norm"] = rows[:, 0] != 0
    founders, labels = np.unique(single_pass(articles.copy(), rule, SLICE_EFFORT).roots, return_inverse=True)
    return rows, summarise(articles, labels, len(founders)), labels
