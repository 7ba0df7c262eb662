"""The figures of docs/quality.md.

python benchmarks/quality.py SHARED [scorecard|volume|stability|sizes|held-out]...
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path
from statistics import mean
from unittest.mock import patch

import numpy as np
from measuring import table
from scorecard_gate import scorecard

import issuetree
from issuetree.article import Article
from issuetree.engine.methods import default
from issuetree.engine.scratch import ScratchTree, cluster
from issuetree.evaluation.metrics import score
from issuetree.levels import LEVELS, SMALLEST_SHOWN_ISSUE

BUSIEST_DAYS = 3
LIVE_BATCHES = 10
TRIALS = 24
VARIED = ("threshold", "decay_days", "time_floor", "norm_power", "size_power", "crowding_power")
SPREAD = 0.2  # each varied value is multiplied by up to e to this power, either way


def read(shared: Path, name: str) -> list[Article]:
    return list(issuetree.read(next(shared.glob(f"data/*/{name}.jsonl.gz"))))


def best_fit(articles: list[Article], paths: np.ndarray) -> list[float]:
    """B-cubed F1 for each gold level, against the tree levels that fit best, as the scorecard has it."""
    labelled = [at for at, article in enumerate(articles) if article.extra and article.extra.get("gold")]
    golds = list(zip(*(articles[at].extra["gold"] for at in labelled), strict=True))
    f1 = [[score(gold, paths[labelled, level]).bcubed for level in range(len(LEVELS))] for gold in golds]
    fits = combinations(range(len(LEVELS)), len(golds))
    return max(([f1[depth][level] for depth, level in enumerate(levels)] for levels in fits), key=sum)


def scorecards(shared: Path) -> str:
    whole, live = scorecard(shared), scorecard(shared, "--live")
    return table(["Gold level", "One add", "Ten adds"], [[name, whole[name], live[name]] for name in whole])


def volume(shared: Path) -> str:
    naver, portal = read(shared, "ko_naver"), read(shared, "ko_portal")
    days, counts = np.unique([article.published.toordinal() for article in portal], return_counts=True)
    busiest = set(days[np.argsort(-counts)[:BUSIEST_DAYS]].tolist())
    crowd = [article for article in portal if article.published.toordinal() in busiest]
    midnights = sorted(article.published.replace(hour=0, minute=0, second=0) for article in naver)
    moved = [replace(each, published=midnights[at * len(naver) // len(crowd)]) for at, each in enumerate(crowd)]
    mixed = sorted(naver + moved, key=lambda article: article.published)
    rows = [[len(each) - len(naver), f"{best_fit(each, cluster(each))[0]:.3f}"] for each in (naver, mixed)]
    return table(["Other articles", "ko_naver"], rows)


def steps(articles: list[Article]) -> Iterator[tuple[np.ndarray, dict[int, int]]]:
    size = -(-len(articles) // LIVE_BATCHES)
    with ScratchTree(None, None) as scratch:
        for start in range(0, len(articles), size):
            scratch.add(articles[start : start + size])
            with scratch.database.reading() as connection:
                yield scratch.paths(), dict(connection.execute("SELECT id, target FROM redirects"))


def stability(shared: Path) -> str:
    rows = []
    for name in ("ko_portal", "ko_daily", "en_wire", "zh_wire", "zh_broadcast"):
        kept, redirected = [], []
        for (before, _), (after, redirects) in pairwise(steps(read(shared, name))):
            for old, new in zip(before.T, after[: len(before)].T, strict=True):
                shown = np.bincount(old)[old] >= SMALLEST_SHOWN_ISSUE
                led_to = np.array([redirects.get(node, node) for node in old[shown].tolist()])
                kept.append(np.mean(led_to == new[shown]))
                redirected.append(np.mean(led_to != old[shown]))
        rows.append([name, f"{min(kept):.1%}", f"{max(redirected):.1%}"])
    return table(["Stream", "Keep their id, at worst", "Need a redirect, at worst"], rows)


def sizes(shared: Path) -> str:
    paths = cluster(read(shared, "ko_portal"))
    counts = [np.unique(nodes, return_counts=True)[1] for nodes in paths.T]
    rows = [[level, len(own), f"{own.max() / len(paths):.1%}"] for level, own in zip(LEVELS, counts, strict=True)]
    return table(["Level", "Nodes", "Largest"], rows)


def held_out(shared: Path) -> str:
    """Score each set with the settings that the other sets like best, out of random ones around the defaults."""
    sets = {path.name.split(".")[0]: list(issuetree.read(path)) for path in sorted(shared.glob("data/stories/*"))}
    random, trials = np.random.default_rng(0), []
    for _ in range(TRIALS):
        rules = {
            level: rule._replace(
                **{at: getattr(rule, at) * float(np.exp(random.uniform(-SPREAD, SPREAD))) for at in VARIED}
            )
            for level, rule in default.RULES.items()
        }
        with patch.dict(default.RULES, rules):
            trials.append({name: best_fit(articles, cluster(articles)) for name, articles in sets.items()})

    def overall(trial: dict[str, list[float]], without: str = "") -> float:
        return mean(f1 for name, scores in trial.items() if name != without for f1 in scores)

    chosen = {name: max(trials, key=lambda trial: overall(trial, name))[name] for name in sets}
    means = sorted(map(overall, trials))
    figures = overall(chosen), means[0], mean(means), means[-1]
    return table(["Chosen without the set", "Worst", "Average", "Best"], [[f"{figure:.3f}" for figure in figures]])


SECTIONS = {"scorecard": scorecards, "volume": volume, "stability": stability, "sizes": sizes, "held-out": held_out}

if __name__ == "__main__":
    for section in sys.argv[2:] or SECTIONS:
        print(f"{section}\n\n{SECTIONS[section](Path(sys.argv[1]))}\n", flush=True)
