"""A user's own vocabulary: stop words, synonyms and words to keep whole."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Lexicon:
    stop_words: frozenset[str] = frozenset()
    synonyms: Mapping[str, str] = field(default_factory=dict)  # variant -> the word it stands for
    whole_words: frozenset[str] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.stop_words or self.synonyms or self.whole_words)

    def __or__(self, other: "Lexicon") -> "Lexicon":
        return Lexicon(
            self.stop_words | other.stop_words,
            {**self.synonyms, **other.synonyms},
            self.whole_words | other.whole_words,
        )
