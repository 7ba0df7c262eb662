"""How a model does on labelled comments, plain and under each kind of disguise."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import f1_score

from issuetree.comments.checker import Checker
from issuetree.comments.model import ABUSIVE, OFFENSIVE
from issuetree.comments.training.corpus import Spans, listed_spans
from issuetree.comments.training.disguises import KINDS, UNSEEN, WORD, disguised
from issuetree.comments.training.labels import Labelled


@dataclass(frozen=True, slots=True)
class Figures:
    set: str
    line: str  # "abusive", or "offensive" for any verdict but clean
    disguise: str  # "none" for the comments as they are
    comments: int
    macro_f1: float  # with the offending words disguised
    harmless_flagged: float  # the share of harmless comments over the line, with one of their words disguised


def measure(
    checker: Checker, labelled: Labelled, offending: Callable[[list[str]], list[Spans]] = listed_spans
) -> Iterator[Figures]:
    """The disguises use substitutions that training never does."""
    for name in dict.fromkeys(labelled.sets.tolist()):
        for line, column in (("abusive", ABUSIVE), ("offensive", OFFENSIVE)):
            known = labelled[(labelled.sets == name) & ~np.isnan(labelled.targets[:, column])]
            truth = known.targets[:, column] == 1
            if truth.all() or not truth.any():
                continue
            random = Random(0)
            harmless = known[~truth].texts
            words = [[found.span() for found in WORD.finditer(text)] for text in harmless]
            one_word = [random.sample(spans, min(len(spans), 1)) for spans in words]
            bad_words = offending(known.texts)
            for kind in ("none", *KINDS):
                found = _flags(checker, known.texts, bad_words, kind, line)
                wrongly = _flags(checker, harmless, one_word, kind, line)
                f1 = f1_score(truth, found, average="macro", zero_division=0)
                yield Figures(
                    name, line, kind, len(truth), round(f1, 4), round(int(wrongly.sum()) / max(len(wrongly), 1), 4)
                )


def _flags(checker: Checker, texts: list[str], spans: list[Spans], kind: str, line: str) -> NDArray[np.bool_]:
    random = Random(0)
    if kind != "none":
        texts = [disguised(text, where, kind, UNSEEN, random) for text, where in zip(texts, spans, strict=True)]
    checks = checker.check(texts)
    return np.array([check.verdict == "abusive" if line == "abusive" else check.flagged for check in checks], np.bool_)


def table(figures: list[Figures]) -> Iterator[str]:
    """The figures as lines of text."""
    plain = figures[0] if figures else None
    for row in figures:
        if row.disguise == "none":
            plain = row
            yield f"\n{row.set}: {row.comments:,} comments, the line at {row.line}"
            yield "disguise     macro-F1  change  harmless flagged"
        assert plain
        change = "" if row is plain else f"{row.macro_f1 - plain.macro_f1:+.3f}"
        yield f"{row.disguise:12} {row.macro_f1:8.3f} {change:>7} {row.harmless_flagged:17.1%}"
