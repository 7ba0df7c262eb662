"""A user's own vocabulary: stop words, synonyms and words to keep whole."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from unicodedata import normalize


@dataclass(frozen=True, init=False)
class Lexicon:
    """Words to ignore, each variant with the word that it stands for, and names that are never cut up."""

    stop_words: frozenset[str]
    synonyms: Mapping[str, str]
    whole_words: frozenset[str]

    def __init__(
        self, stop_words: Iterable[str] = (), synonyms: Mapping[str, str] | None = None, whole_words: Iterable[str] = ()
    ) -> None:
        variants = {normalize("NFC", variant): normalize("NFC", word) for variant, word in (synonyms or {}).items()}
        vars(self).update(stop_words=_words(stop_words), synonyms=variants, whole_words=_words(whole_words))

    def __bool__(self) -> bool:
        return bool(self.stop_words or self.synonyms or self.whole_words)

    def __or__(self, other: "Lexicon") -> "Lexicon":
        return Lexicon(
            self.stop_words | other.stop_words,
            {**self.synonyms, **other.synonyms},
            self.whole_words | other.whole_words,
        )


def _words(given: Iterable[str]) -> frozenset[str]:
    return frozenset(normalize("NFC", word) for word in ([given] if isinstance(given, str) else given))
