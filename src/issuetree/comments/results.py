"""What checking a comment gives."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

Verdict = Literal["clean", "offensive", "abusive", "unscored"]

VERDICTS: tuple[Verdict, ...] = ("clean", "offensive", "abusive", "unscored")
FLAGGED: tuple[Verdict, ...] = ("offensive", "abusive")


@dataclass(frozen=True, slots=True)
class Span:
    """A part of a comment that speaks for its verdict. Offsets count code points."""

    start: int
    end: int
    text: str
    weight: float  # about how much the score falls without it


@dataclass(slots=True)
class Check:
    """One comment's verdict."""

    text: str
    verdict: Verdict
    score: float | None  # the probability that it is abusive; None when unscored
    offensive_score: float | None  # the probability that it is offensive or worse
    spans: tuple[Span, ...] | None = None  # weightiest first; None unless it was explained

    @property
    def flagged(self) -> bool:
        return self.verdict in FLAGGED

    def pieces(self) -> list[tuple[str, float | None]]:
        """The whole text in order, each piece with its span's weight or None."""
        pieces: list[tuple[str, float | None]] = []
        done = 0
        for span in sorted(self.spans or (), key=lambda span: span.start):
            pieces += [(self.text[done : span.start], None), (span.text, span.weight)]
            done = span.end
        return [piece for piece in [*pieces, (self.text[done:], None)] if piece[0]]

    def masked(self, mask: str = "*") -> str:
        """The text with each character of its spans masked."""
        if self.spans is None and self.flagged:
            raise ValueError("masking needs the spans: check with explain=True")
        return "".join(text if weight is None else mask * len(text) for text, weight in self.pieces())

    def to_json(self) -> dict[str, Any]:
        fields = {
            "text": self.text,
            "verdict": self.verdict,
            "score": self.score,
            "offensive_score": self.offensive_score,
        }
        return (
            fields
            if self.spans is None
            else {**fields, "spans": [_span_json(span) for span in self.spans], "masked": self.masked()}
        )


def _span_json(span: Span) -> dict[str, Any]:
    return {"start": span.start, "end": span.end, "text": span.text, "weight": span.weight}


@dataclass(slots=True, kw_only=True)
class Comment(Check):
    """A comment that is attached to a stored article."""

    article_id: str
    published: datetime | None

    def to_json(self) -> dict[str, Any]:
        published = self.published and self.published.isoformat()
        return {"article_id": self.article_id, "published": published, **Check.to_json(self)}


@dataclass(slots=True)
class Attached:
    """What adding comments did."""

    added: int = 0
    updated: int = 0
    repeated: int = 0
    rejected: int = 0
    rechecked: int = 0  # stored comments, because the word lists or the model changed


@dataclass(frozen=True, slots=True)
class Hostility:
    """A node's place in the ranking by abusive share."""

    id: int
    label: str
    total: int
    scored: int
    abusive: int
    offensive: int
    abusive_share: float
