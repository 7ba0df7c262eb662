"""Score an article's place again, level by level, as the method would today."""

from collections import Counter
from sqlite3 import Connection
from typing import NamedTuple

import numpy as np

from issuetree.article import Article
from issuetree.cluster.centres import summarise
from issuetree.cluster.groups import NEW, Groups, joined
from issuetree.cluster.neighbours import nearest
from issuetree.cluster.rows import TOP_CODE, WEIGHT_BITS, WEIGHTS, weights_in
from issuetree.cluster.scoring import Rule, pulls
from issuetree.engine import methods
from issuetree.engine.choices import choose
from issuetree.engine.open_nodes import ids_around
from issuetree.levels import ARTICLE, EVENT, ISSUE, STORY
from issuetree.store import articles, tree
from issuetree.text.lexicon import Lexicon

_TERMS_SHOWN = 8
_ARTICLES_READ = 12  # to find the words behind the terms


class Reason(NamedTuple):
    node: int
    score: float | None  # against the node's other children; None if there are none
    threshold: float
    terms: dict[str, float]  # each one's share of the score
    runner_up: int | None
    runner_up_score: float | None
    corrected: bool


def reasons(connection: Connection, key: int) -> list[Reason]:
    """Why the article is in its event, the event in its story, and the story in its issue."""
    choices = choose(connection, None, {}, Lexicon())
    method = methods.build(choices.method, choices.settings)
    child = tree.load(connection, ARTICLE, [key])
    others = [other for other in tree.children(connection, EVENT, child["parent"])["id"].tolist() if other != key]
    texts = articles.texts(connection, [key, *others[:_ARTICLES_READ]])
    found = []
    for level in (EVENT, STORY, ISSUE):
        node, rule = int(child["parent"][0]), method.rule(level)
        siblings = tree.children(connection, level, [node])
        siblings = siblings[siblings["id"] != child["id"][0]]
        score, terms = None, {}
        if len(siblings):
            rest = summarise(siblings, np.zeros(len(siblings), np.int64), 1)
            score = _best(child, rest, rule)[1] or 0.0
            terms = _shared_words(connection, method, child, rest, texts)
        rivals = ids_around(connection, level, child["time"], rule.span_days)
        runner_up = _best(child, tree.load(connection, level, rivals[rivals != node]), rule)
        found.append(Reason(node, score, rule.threshold, terms, *runner_up, node in tree.fences(connection, level)))
        child = tree.load(connection, level, [node])
    return found


def _best(child: Groups, candidates: Groups, rule: Rule) -> tuple[int | None, float | None]:
    groups = joined(candidates, child)
    groups["fence"][-1] = NEW
    found = nearest(groups, np.array([len(candidates)]), rule)
    pull = pulls(groups, rule)
    scores = found.affinities[0] * pull[found.positions[0]] * pull[-1]
    if scores.max() <= 0:
        return None, None
    return int(groups["id"][found.positions[0, scores.argmax()]]), round(float(scores.max()), 3)


def _shared_words(
    connection: Connection, method: methods.Method, child: Groups, rest: Groups, texts: list[Article]
) -> dict[str, float]:
    row = child["row"][0]
    products = WEIGHTS[row & TOP_CODE] * weights_in(rest["row"][0], row >> WEIGHT_BITS)
    shares = products[products > 0] / (products.sum() or 1)
    unnamed = dict(zip((row[products > 0] >> WEIGHT_BITS).tolist(), shares.tolist(), strict=True))
    words: Counter[str] = Counter()
    for article in texts:
        words.update(method.name_terms(connection, article, unnamed))
    return {word: round(share, 3) for word, share in words.most_common(_TERMS_SHOWN)}
