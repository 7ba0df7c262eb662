"""Show where a query matches in a text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from issuetree.listing import Result
from issuetree.search.query import Query
from issuetree.search.tokens import BREAK, tokenize

_SNIPPET_BYTES = 240  # of UTF-8, which gives each script about as much to read
_WORD_SLACK = 12


@dataclass(frozen=True, slots=True)
class Marked(Result):
    """Plain text, and the (start, end) of each match in it, counted in code points."""

    text: str
    marks: list[tuple[int, int]]

    def __str__(self) -> str:
        return self.text

    def pieces(self) -> list[tuple[str, bool]]:
        """The text in order, each piece with whether it is a match."""
        cuts = [0, *(edge for mark in self.marks for edge in mark), len(self.text)]
        return [(self.text[cuts[i] : cuts[i + 1]], i % 2 == 1) for i in range(len(cuts) - 1) if cuts[i] < cuts[i + 1]]

    def snippet(self) -> Marked:
        """One line's worth around the first match."""
        text, first = self.text, self.marks[0][0] if self.marks else 0
        length = len(text[first : first + _SNIPPET_BYTES].encode()[:_SNIPPET_BYTES].decode(errors="ignore"))
        start = max(0, first - max(length // 3, 2 * _WORD_SLACK))
        if start and (space := text.find(" ", start, start + _WORD_SLACK)) >= 0:
            start = space + 1
        end = max(first + length * 2 // 3, start + length, self.marks[0][1] if self.marks else 0)
        space = text.find(" ", end, end + _WORD_SLACK)
        end = len(text) if end + _WORD_SLACK >= len(text) else max(end, space)
        before, after = "…" * (start > 0), "…" * (end < len(text))
        shift = len(before) - start
        marks = [(left + shift, min(right, end) + shift) for left, right in self.marks if left < end]
        return Marked(before + text[start:end] + after, marks)


def mark(query: Query, texts: Sequence[str]) -> list[Marked]:
    """Runs of white space become one space."""
    texts = [" ".join(text.split()) for text in texts]
    tokens = tokenize(BREAK.join(texts))
    spans: list[tuple[int, int]] = []
    for phrase in {phrase for group in query.required for phrase in group}:
        found = tokens.positions.searchsorted(phrase.find(lambda term: tokens.positions[tokens.terms == term]))
        spans += zip(
            tokens.starts[found].tolist(), (tokens.ends[found + len(phrase.forms) - 1] + 1).tolist(), strict=True
        )
    spans.sort()
    offsets = np.cumsum([0] + [len(text) + 1 for text in texts])
    owners = np.searchsorted(offsets, [start for start, _ in spans], side="right") - 1
    marked = [Marked(text, []) for text in texts]
    for (start, end), owner, offset in zip(spans, owners.tolist(), offsets[owners].tolist(), strict=True):
        marks = marked[owner].marks
        start, end = start - offset, end - offset
        if marks and start <= marks[-1][1]:
            start, end = marks[-1][0], max(end, marks.pop()[1])
        marks.append((start, end))
    return marked
