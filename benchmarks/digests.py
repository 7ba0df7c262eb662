"""Key phrases against YAKE, and summaries against the first three sentences.

Usage: python benchmarks/digests.py SHARED_FOLDER     (needs `pip install yake`)

Each key phrase tool runs as a whole process on the same file, and is scored on what it prints.
"""

import gzip
import json
import re
import sys
from pathlib import Path
from statistics import fmean

import Stemmer
from measuring import ISSUETREE, process, table

import issuetree

YAKE = """
import gzip, json, sys, yake
extractor = yake.KeywordExtractor(top=10)
for article in map(json.loads, gzip.open(sys.argv[1])):
    found = extractor.extract_keywords(article["title"] + ". " + article["body"])
    print(json.dumps({"keyphrases": [phrase for phrase, _ in found]}))
"""
STEMMER = Stemmer.Stemmer("porter")


def articles(path: Path) -> list[dict]:
    with gzip.open(path) as lines:
        return list(map(json.loads, lines))


def stemmed(phrases: list[str]) -> set[tuple[str, ...]]:
    return {tuple(STEMMER.stemWords(re.findall(r"\w+", phrase.lower()))) for phrase in phrases}


def f1_at_10(found: list[set], gold: list[set]) -> float:
    return fmean(2 * len(mine & theirs) / (len(theirs) + 10) for mine, theirs in zip(found, gold, strict=True))


def key_phrases(path: Path, peers: object = sys.executable) -> dict[str, tuple[float, float, float]]:
    """Each tool's F1@10, the same on gold of two words or more, and seconds. `peers` is the Python that has YAKE."""
    gold = [stemmed(article["keyphrases"]) for article in articles(path)]
    several_words = [{phrase for phrase in phrases if len(phrase) > 1} for phrases in gold]
    ours = [*ISSUETREE, "keywords", path, "--json"]
    figures = {}
    for name, words in {"YAKE": [peers, "-c", YAKE, path], "default": ours, "--plain": [*ours, "--plain"]}.items():
        cost = process(*words)
        found = [stemmed(json.loads(line)["keyphrases"]) for line in cost.result.splitlines()]
        figures[name] = f1_at_10(found, gold), f1_at_10(found, several_words), cost.wall
    return figures


def summaries(path: Path) -> dict[str, float]:
    """Each method's precision."""
    methods = {
        "first three": lambda article: article["sentences"][:3],
        "default": lambda article: issuetree.summarize(article["body"], 3, title=article["title"]),
        "--plain": lambda article: issuetree.summarize(article["body"], 3, scoring="textrank"),
    }
    figures = {}
    for name, method in methods.items():
        precisions = []
        for article in articles(path):
            picked = {article["sentences"][at].strip() for at in article["summary_idx"]}
            precisions.append(sum(sentence.strip() in picked for sentence in method(article)) / 3)
        figures[name] = fmean(precisions)
    return figures


if __name__ == "__main__":
    folder = Path(sys.argv[1]) / "data" / "digests"
    rows = [[name, *figures] for name, figures in key_phrases(folder / "en_keyphrases.jsonl.gz").items()]
    print(table(["Key phrases", "F1@10", "On gold of 2+ words", "Seconds"], rows), end="\n\n")
    print(table(["Summaries", "Precision"], summaries(folder / "ko_summaries.jsonl.gz").items()))
