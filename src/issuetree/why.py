"""Why an article is where it is."""

from dataclasses import dataclass

from issuetree.engine.reasons import reasons
from issuetree.listing import Result, StoredArticle
from issuetree.node import Node
from issuetree.view import View


@dataclass(frozen=True, slots=True)
class Placement(Result):
    """One step up: the article in its event, the event in its story, or the story in its issue."""

    node: Node
    score: float | None  # against the rest of the node; None when there is nothing else in it
    threshold: float  # what a newcomer needs in order to join
    terms: dict[str, float]  # shared words, with each one's share of the score
    runner_up: Node | None
    runner_up_score: float | None
    corrected: bool  # the node, or one above it, was corrected by a user


@dataclass(frozen=True, slots=True)
class Explanation(Result):
    """The scores are today's. Nodes move on after an article joins, so a runner-up may have drawn ahead."""

    article: StoredArticle
    event: Placement
    story: Placement
    issue: Placement


def explain(view: View, article_id: str | int) -> Explanation:
    with view.database.reading() as connection:
        article = view.article(article_id)
        placements = [
            Placement(view.node(node), score, threshold, terms, view.node(rival) if rival else None, its_score, held)
            for node, score, threshold, terms, rival, its_score, held in reasons(connection, article.key)
        ]
    return Explanation(article, *placements)
