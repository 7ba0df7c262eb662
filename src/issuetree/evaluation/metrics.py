"""How well one grouping of articles matches another."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from statistics import fmean, harmonic_mean

from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

from issuetree.errors import InputError


@dataclass(frozen=True)
class TopicScore:
    """A gold cluster against the found cluster that has the best F1 with it."""

    topic: Hashable
    size: int
    match: Hashable
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Scores:
    ari: float
    nmi: float  # normalised by the arithmetic mean of the two entropies
    fscore: float  # the topics' F1, weighted by size
    bcubed: float  # F1 of the two below
    bcubed_precision: float
    bcubed_recall: float
    found_clusters: int
    gold_clusters: int
    topics: list[TopicScore]  # largest first


def score(gold: Sequence[Hashable], found: Sequence[Hashable]) -> Scores:
    """Compare two labellings of the same articles. Those whose gold label is None are left out.

    >>> round(score(["a", "a", "b", None], [1, 1, 1, 1]).bcubed, 3)
    0.714
    """
    if len(gold) != len(found):
        raise InputError(f"there are {len(gold)} gold labels and {len(found)} found ones")
    pairs = [(topic, cluster) for topic, cluster in zip(gold, found, strict=True) if topic is not None]
    if not pairs:
        raise InputError("no article has a gold label")
    topics, clusters = zip(*pairs, strict=True)
    topic_sizes, cluster_sizes, cells = Counter(topics), Counter(clusters), Counter(pairs)

    best: dict[Hashable, TopicScore] = {}
    for (topic, cluster), shared in cells.items():
        size, cluster_size = topic_sizes[topic], cluster_sizes[cluster]
        f1 = 2 * shared / (size + cluster_size)
        if topic not in best or f1 > best[topic].f1:
            best[topic] = TopicScore(topic, size, cluster, shared / cluster_size, shared / size, f1)

    precision = sum(n * n / cluster_sizes[cluster] for (_, cluster), n in cells.items()) / len(pairs)
    recall = sum(n * n / topic_sizes[topic] for (topic, _), n in cells.items()) / len(pairs)
    numbered = _numbered(topics), _numbered(clusters)
    return Scores(
        ari=float(adjusted_rand_score(*numbered)),
        nmi=float(normalized_mutual_info_score(*numbered, average_method="arithmetic")),
        fscore=fmean([topic.f1 for topic in best.values()], [topic.size for topic in best.values()]),
        bcubed=harmonic_mean([precision, recall]),
        bcubed_precision=precision,
        bcubed_recall=recall,
        found_clusters=len(cluster_sizes),
        gold_clusters=len(topic_sizes),
        topics=sorted(best.values(), key=lambda topic: -topic.size),
    )


def _numbered(labels: Sequence[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(label, len(numbers)) for label in labels]
