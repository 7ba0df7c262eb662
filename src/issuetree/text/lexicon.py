"""A user's own vocabulary: stop words, synonyms and words to keep whole."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Lexicon:
    stop_words: frozenset[str] = frozenset()
    synonyms: Mapping[str, str] = field(default_factory=dict)  # variant -> the word it stands for
    whole_words: frozenset[str] = frozenset()
