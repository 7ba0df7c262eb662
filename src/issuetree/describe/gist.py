"""Which reports, and which of their sentences, state the thing that a label names."""

import re
from collections import defaultdict

from issuetree.describe.label_words import folded, searchable
from issuetree.describe.prose import is_reaction
from issuetree.describe.roles import HAPPENING, role
from issuetree.text.language import Language
from issuetree.text.lexicon import Lexicon
from issuetree.text.word import CONTENT, NUMBER
from issuetree.text.words import words_of

_QUOTATION = re.compile(r'“[^“”]*”|"[^"]*"|「[^「」]*」')
_KOREAN_DEED = r"(?:[을를] ?\w{0,4}|[이가] \w{1,4})?(?:했|됐|되었|한다|된다|합니다|됩니다)"
_BACKGROUND = re.compile(r"\b(?:after|since|following|amid|despite|because|in the wake of)\b.*")
_ORIGIN_WEIGHT = 4.0


def origin_weight(position: float) -> float:
    """More for the first reports, at position 0, than for the last, at 1: a matter is named after what started it."""
    return 1 + _ORIGIN_WEIGHT * (1 - position) ** 3


class Subject:
    """The words of a label, to look for in other text."""

    def __init__(self, label: str, language: Language, lexicon: Lexicon | None) -> None:
        [words] = words_of([label], language, lexicon)
        words = [word for word in words if word.kind in CONTENT or word.kind == NUMBER]
        happenings = [searchable(word.key) for word in words if role(word, language) == HAPPENING]
        self._language = language
        self._weights = {searchable(word.key): 1.0 for word in words} | dict.fromkeys(
            happenings, max(len(words) / 2, 1)
        )
        self._total = sum(self._weights.values())
        self._deed = re.compile(re.escape(happenings[-1]) + _KOREAN_DEED) if happenings and language == "ko" else None

    def share_in(self, text: str) -> float:
        """How much of the label a text has, outside quotations. What happened counts as much as all the rest."""
        text = _QUOTATION.sub(" ", folded(text, self._language))
        return sum([weight for term, weight in self._weights.items() if term in text]) / (self._total or 1)

    def stated_by(self, sentence: str) -> float:
        """Most for a sentence that reports it as news; less if it is only background, or someone's comment."""
        main_clause = _BACKGROUND.sub("", sentence) if self._language == "en" else sentence
        score = (0.15 + (self.share_in(sentence) + self.share_in(main_clause)) / 2) ** 2
        if self._deed and self._deed.search(sentence):
            score *= 3
        return score * (0.3 if is_reaction(sentence, self._language) else 1)


def main_event(events: list[int], shares: list[float]) -> int:
    """Given each report's event and its headline's share of the label, oldest first: the event that the label names."""
    totals: dict[int, float] = defaultdict(float)
    sizes: dict[int, int] = defaultdict(int)
    for at, (event, share) in enumerate(zip(events, shares, strict=True)):
        totals[event] += (0.1 + share) ** 3 * origin_weight(at / len(events))
        sizes[event] += 1
    return max(totals, key=lambda event: totals[event] / sizes[event] ** 0.3)
