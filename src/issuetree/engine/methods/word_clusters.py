"""The tree of "Hierarchical and Incremental Clustering for Semi Real-time Issue Analysis on News Articles", top down.

An article is the share of its nouns in each word cluster. The paper's "others" are the issues under four articles.
"""

import logging
from collections import Counter
from io import BytesIO
from itertools import chain
from pathlib import Path
from sqlite3 import Connection

import numpy as np

from issuetree.article import Article
from issuetree.cluster.adaptive import Adaptive, adaptive, parts
from issuetree.cluster.groups import NEW, Groups, Indices, joined
from issuetree.cluster.scoring import Rule
from issuetree.cluster.single_pass import exact_single_pass
from issuetree.engine.batch import Batch
from issuetree.engine.edit import TreeEdit
from issuetree.engine.methods import checks
from issuetree.engine.methods.shared import add_nodes, give_rows, words_of
from issuetree.errors import InputError
from issuetree.levels import ARTICLE, EVENT, ISSUE, SMALLEST_SHOWN_ISSUE, SPAN_DAYS, STORY
from issuetree.store import settings, tree
from issuetree.store import words as stored
from issuetree.store.database import get_setting, set_setting
from issuetree.words.corpus import cleaned, model_nouns
from issuetree.words.model import NO_CLUSTER, WordModel

_FEWEST_KNOWN = 0.5
_STRICTER = {ISSUE: 0.0, STORY: 0.2, EVENT: 0.3}  # added to the threshold
_NOISE_BELOW = 1 / 3  # the noise that a story or event may have, as a share of an issue's


class WordClusters:
    find_words = staticmethod(model_nouns)

    def __init__(
        self,
        words: str | None = None,
        threshold: float = 0.45,
        merge_threshold: float | None = None,
        noise: float = 0.03,
        size: int = 8,
        window_days: float = 7,
        closing: bool = True,
        span_days: float = SPAN_DAYS[ISSUE],
    ) -> None:
        if not words:
            raise InputError(
                "the word-clusters method needs a word model. Train one with `issuetree train words FILE`, on as "
                "many articles as you have, and pass it as --words words.npz."
            )
        self._path = str(words)
        self._model: WordModel | None = None
        self._size = checks.number("size", size, 0)
        self._steps = Adaptive(
            checks.number("threshold", threshold, 0, 1),
            checks.number("merge_threshold", threshold if merge_threshold is None else merge_threshold, 0, 1),
            checks.number("noise", noise, 0, 1),
            checks.number("window_days", window_days, 0),
            checks.span(closing, span_days),
        )

    def place(self, batch: Batch) -> None:
        articles, documents = batch.articles, words_of(batch)
        words = list(dict.fromkeys(chain.from_iterable(documents)))
        if get_setting(batch.edit.connection, "word_model") != self._path:
            self._keep_model(batch.edit.connection, documents)
        clusters = self._clusters_of(batch.edit.connection, words)
        give_rows(articles, documents, words, clusters.clip(min=0), (clusters != NO_CLUSTER).astype(np.float32))

        free = np.flatnonzero(articles["parent"] == 0)
        arrivals = articles[free]
        articles["parent"][free] = self._subdivide(batch.edit, arrivals, self._issues_of(batch, arrivals))
        batch.store()

    def rule(self, level: int) -> Rule:
        return Rule(min(self._steps.threshold + _STRICTER[level], 1.0), self._steps.span_days)

    def name_terms(self, connection: Connection, article: Article, weights: dict[int, float]) -> dict[str, float]:
        """A word cluster goes by the word of it that the article uses most."""
        words = Counter(model_nouns(*cleaned(article), settings.lexicon(connection)))
        clusters = stored.clusters(connection, words)
        return {word: weights.pop(clusters[word]) for word, _ in words.most_common() if clusters.get(word) in weights}

    def _clusters_of(self, connection: Connection, words: list[str]) -> Indices:
        """A word is placed when it first comes, through its subwords if the model never saw it, and remembered."""
        known = stored.clusters(connection, words)
        if unseen := [word for word in words if word not in known]:
            self._model = self._model or WordModel.load(BytesIO(stored.model(connection)))
            placed = dict(zip(unseen, self._model.clusters_of(unseen).tolist(), strict=True))
            stored.keep_clusters(connection, placed)
            known |= placed
        return np.array([known[word] for word in words], np.int64)

    def _keep_model(self, connection: Connection, documents: list[list[str]]) -> None:
        self._model = WordModel.load(self._path)
        given, kept = Path(self._path).read_bytes(), stored.model(connection)
        if not kept:
            stored.keep_model(connection, given)
        elif kept != given:
            raise InputError(f"this store uses another word model than {self._path}. Name a new store with --db.")
        set_setting(connection, "word_model", self._path)
        known = [word in self._model.vectors.index for word in chain.from_iterable(documents)]
        if sum(known) < _FEWEST_KNOWN * len(known):
            logging.getLogger("issuetree").warning(
                f"{self._path} knows only {sum(known) / len(known):.0%} of these articles' nouns. "
                "Was it trained on another language, or on little text?"
            )

    def _issues_of(self, batch: Batch, arrivals: Groups) -> Indices:
        """Each article joins the most similar open issue, or else "others", which is clustered once it is large."""
        edit, steps = batch.edit, self._steps
        nodes = batch.open_nodes.around(edit, ISSUE, batch.articles["time"], steps.span_days, arrivals[:0])
        is_other = (nodes["size"] < SMALLEST_SHOWN_ISSUE) & (nodes["fence"] == 0)
        issues, others = nodes[~is_other], nodes[is_other]

        groups = joined(issues, arrivals)
        groups["fence"][len(issues) :] = NEW
        roots = exact_single_pass(groups, self.rule(ISSUE), seeds=len(issues), starts_clusters=False).roots
        roots = roots[len(issues) :]
        homes, left = groups["id"][roots], roots >= len(issues)
        if not left.any():
            return np.asarray(homes)

        pool, waiting = joined(others, arrivals[left]), others["size"].sum()
        roots = np.arange(len(pool))
        if pool["size"].sum() >= self._size:
            roots = adaptive(pool, steps, settled=len(others) if waiting >= self._size else 0)
        ids, founders = pool["id"].copy(), np.unique(roots[roots >= len(others)])
        ids[founders] = add_nodes(edit, ISSUE, np.zeros(len(founders), np.int64))
        absorbed = np.flatnonzero(roots[: len(others)] != np.arange(len(others)))
        edit.merge(ISSUE, dict(zip(ids[absorbed].tolist(), ids[roots[absorbed]].tolist(), strict=True)))
        edit.settle(ISSUE)  # now, as the stories that show where a merged issue went may not last
        homes[left] = ids[roots[len(others) :]]
        return np.asarray(homes)

    def _subdivide(self, edit: TreeEdit, arrivals: Groups, issues: Indices) -> Indices:
        """Cluster the issues that grew into stories and events anew. Return the events of the arrivals."""
        old, old_paths = _articles_under(edit.connection, np.unique(issues))
        new_paths = np.zeros((len(arrivals), 3), np.int64)
        new_paths[:, ISSUE] = issues
        articles, paths = joined(old, arrivals), np.concatenate([old_paths, new_paths])
        in_time = np.lexsort((articles["id"], articles["time"]))

        for level in (STORY, EVENT):
            steps = self._steps._replace(
                threshold=self.rule(level).threshold,
                most_noise=self._steps.most_noise * _NOISE_BELOW,
                window_days=np.inf,
            )
            roots = np.empty(len(articles), np.int64)
            for members in parts(paths[in_time, level - 1]):
                own = in_time[members]
                roots[own] = own[adaptive(articles[own], steps)] if len(own) >= self._size else own[0]
            paths[:, level] = _name_nodes(edit, level, roots, paths[:, level], paths[:, level - 1])

        events = paths[: len(old), EVENT]
        moved = events != old["parent"]
        edit.move(ARTICLE, dict(zip(old["id"][moved].tolist(), events[moved].tolist(), strict=True)))
        return paths[len(old) :, EVENT]


def _articles_under(connection: Connection, issues: Indices) -> tuple[Groups, Indices]:
    """The articles of these issues that no correction holds in place, and the issue, story and event of each."""
    paths, fences = stored.events_under(connection, issues.tolist()), tree.fences(connection, EVENT)
    articles = tree.children(connection, EVENT, [event for event in paths if event not in fences])
    return articles, np.array([paths[event] for event in articles["parent"].tolist()], np.int64).reshape(-1, 3)


def _name_nodes(edit: TreeEdit, level: int, roots: Indices, former: Indices, parents: Indices) -> Indices:
    """Each article's node. A former id goes to the cluster with most of its articles; the other clusters are new."""
    ids, handed_on = np.zeros(len(roots), np.int64), set()
    overlaps, sizes = np.unique(np.column_stack([former, roots])[former > 0], axis=0, return_counts=True)
    for id, root in overlaps[np.argsort(-sizes, kind="stable")].tolist():
        if id not in handed_on and not ids[root]:
            ids[root] = id
            handed_on.add(id)
    heirs = np.flatnonzero(ids)
    wanted = dict(zip(ids[heirs].tolist(), parents[heirs].tolist(), strict=True))
    current = tree.parents(edit.connection, level, wanted)
    edit.move(level, {id: parent for id, parent in wanted.items() if current[id] != parent})
    founders = np.unique(roots[ids[roots] == 0])
    ids[founders] = add_nodes(edit, level, parents[founders])
    return np.asarray(ids[roots])
