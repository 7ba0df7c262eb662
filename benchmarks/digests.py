"""Key phrases against YAKE, and summaries against the first three sentences.

Usage: python benchmarks/digests.py SHARED_FOLDER     (needs `pip install yake`)

Each key phrase tool runs as a whole process on the same file, and is scored on what it prints.
"""

import gzip
import json
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean

import Stemmer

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


def key_phrases(path: Path) -> None:
    gold = [stemmed(article["keyphrases"]) for article in articles(path)]
    several_words = [{phrase for phrase in phrases if len(phrase) > 1} for phrases in gold]
    ours = [sys.executable, "-m", "issuetree", "keywords", path, "--json"]
    commands = {"YAKE": [sys.executable, "-c", YAKE, path], "default": ours, "--plain": [*ours, "--plain"]}
    seconds = {}
    print("Key phrases   F1@10  on gold of 2+ words  seconds  times YAKE's speed")
    for name, command in commands.items():
        started = time.perf_counter()
        output = subprocess.run(command, capture_output=True, check=True).stdout
        seconds[name] = time.perf_counter() - started
        found = [stemmed(json.loads(line)["keyphrases"]) for line in output.splitlines()]
        print(
            f"{name:12} {f1_at_10(found, gold):6.3f} {f1_at_10(found, several_words):20.3f}"
            f" {seconds[name]:8.2f} {seconds['YAKE'] / seconds[name]:19.1f}"
        )


def summaries(path: Path) -> None:
    methods = {
        "first three": lambda article: article["sentences"][:3],
        "default": lambda article: issuetree.summarize(article["body"], 3, title=article["title"]),
        "--plain": lambda article: issuetree.summarize(article["body"], 3, scoring="textrank"),
    }
    print("Summaries     precision")
    for name, method in methods.items():
        precisions = []
        for article in articles(path):
            picked = {article["sentences"][at].strip() for at in article["summary_idx"]}
            precisions.append(sum(sentence.strip() in picked for sentence in method(article)) / 3)
        print(f"{name:12} {fmean(precisions):10.3f}")


if __name__ == "__main__":
    folder = Path(sys.argv[1]) / "data" / "digests"
    key_phrases(folder / "en_keyphrases.jsonl.gz")
    summaries(folder / "ko_summaries.jsonl.gz")
