"""Quality of the comment checker.

Usage: python benchmarks/comments.py SHARED_FOLDER [quality|disguises|explanations]
"""

import argparse
import re
import time
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, median

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score

from issuetree import check_comments
from issuetree.comments.checker import checker
from issuetree.comments.training.corpus import Spans, listed_spans
from issuetree.comments.training.labels import Labelled, read_labelled
from issuetree.comments.training.report import measure

PROFANITY = re.compile(
    "개새끼|새끼|시발|씨발|병신|븅신|등신|지랄|염병|존나|미친|좆|씹|쓰레기|또라이|개소리|닥쳐|꺼져|애미|걸레"
)
SETS = ("kmhas", "curse", "beep")


def labelled(data: Path, split: str, name: str) -> Labelled:
    path = [data / split / f"{name}.jsonl.gz"]
    return read_labelled([], path) if name == "beep" else read_labelled(path)


def quality(data: Path) -> None:
    print("set    macro-F1    AUC  calibration error")
    for name in SETS:
        dev = labelled(data, "dev", name)
        truth = np.nanmax(dev.targets, axis=1)
        checks = check_comments(dev.texts)
        scores = np.array([(check.offensive_score if name == "beep" else check.score) or 0 for check in checks])
        found = [check.flagged if name == "beep" else check.verdict == "abusive" for check in checks]
        error = np.abs(np.bincount((scores * 9.999).astype(int), scores - truth)).sum() / len(truth)
        print(
            f"{name:6} {f1_score(truth, found, average='macro'):8.3f} {roc_auc_score(truth, scores):6.3f} {error:8.3f}"
        )


def telling_words(data: Path) -> re.Pattern[str]:
    """Runs of two or three syllables that are in ten training comments or more, nine tenths of them abusive."""
    everywhere: Counter[str] = Counter()
    abusive: Counter[str] = Counter()
    for train in (labelled(data, "train", name) for name in ("kmhas", "curse")):
        for text, label in zip(train.texts, train.targets[:, 0], strict=True):
            runs = {run for size in (2, 3) for run in re.findall(f"(?=([가-힣]{{{size}}}))", text)}
            everywhere.update(runs)
            abusive.update(runs if label else ())
    telling = [run for run, count in everywhere.items() if count >= 10 and abusive[run] >= 0.9 * count]
    return re.compile("|".join(sorted(telling, key=len, reverse=True)))


def spans_of(words: re.Pattern[str], texts: list[str]) -> list[Spans]:
    return [[found.span() for found in words.finditer(text)] for text in texts]


def disguises(data: Path) -> None:
    offending = (partial(spans_of, PROFANITY), listed_spans, partial(spans_of, telling_words(data)))
    results = [[list(measure(checker(), labelled(data, "dev", name), words)) for name in SETS] for words in offending]
    print("Change in macro-F1 with profanity disguised | listed words | telling words | harmless comments flagged")
    print(f"{'':12}" + " | ".join([" ".join(f"{name:>6}" for name in SETS)] * 4))
    for row, figures in enumerate(results[0][0]):
        changes = [" ".join(f"{f[row].macro_f1 - f[0].macro_f1:+6.3f}" for f in result) for result in results]
        harmless = " ".join(f"{f[row].harmless_flagged:6.1%}" for f in results[0])
        print(f"{figures.disguise:12}" + " | ".join([*changes, harmless]))


def explanations(data: Path) -> None:
    texts = [text for name in SETS for text in labelled(data, "dev", name).texts[:300]]
    random = Random(0)
    top, other, seconds = [], [], []
    for check in check_comments(texts):
        if check.verdict == "abusive":
            started = time.perf_counter()
            span = check_comments(check.text, explain=True)[0].spans[0]
            seconds.append(time.perf_counter() - started)
            anywhere = random.randrange(len(check.text) - len(span.text) + 1)
            cut = [check.text[:at] + check.text[at + len(span.text) :] for at in (span.start, anywhere)]
            for falls, shorter in zip((top, other), check_comments(cut), strict=True):
                falls.append(check.score - (shorter.score or 0))
    print(f"{len(top)} abusive comments. The score falls {fmean(top):.2f} without the top span,")
    print(f"and {fmean(other):.2f} without a random span of the same length.")
    print(f"Explaining one takes {median(seconds) * 1e3:.0f} ms; the slowest took {max(seconds) * 1e3:.0f} ms.")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (quality, disguises, explanations)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("part", nargs="?", choices=parts)
    arguments = parser.parse_args()
    for name in [arguments.part] if arguments.part else parts:
        parts[name](arguments.shared / "data" / "comments")
