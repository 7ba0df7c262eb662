"""Real words, in any language, with the user's lexicon applied. Nothing here cleans the text."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from issuetree.text import chinese, korean, spaced
from issuetree.text.language import Language
from issuetree.text.lexicon import Lexicon
from issuetree.text.script import simplified
from issuetree.text.word import CONTENT, FUNCTION, MARK, NAME, NOMINAL, Memo, Word

_READERS: dict[Language, Callable[[str], list[Word]]] = {
    "ko": korean.words,
    "zh": chinese.words,
    "en": spaced.english_words,
    "other": spaced.plain_words,
}


def words_of(sentences: Iterable[str], language: Language, lexicon: Lexicon | None = None) -> list[list[Word]]:
    """The words and punctuation of each of some sentences or headlines on one subject."""
    found = list(map(_reader(language, lexicon), sentences))
    return korean.with_whole_names(found) if language == "ko" else found


def nouns(text: str, language: Language, lexicon: Lexicon | None = None, *, stem: bool = True) -> list[str]:
    """Common and proper nouns, in order. Korean compounds come apart. `stem=False` gives forms fit to show.

    >>> nouns("정부가 기준금리를 인상했다", "ko")
    ['정부', '기준', '금리', '인상']
    """
    return _terms(text, language, lexicon, NOMINAL, stem)


def content_words(text: str, language: Language, lexicon: Lexicon | None = None, *, stem: bool = True) -> list[str]:
    """Nouns, verbs and adjectives, as `nouns` gives them.

    >>> content_words("The banks are cutting rates", "en")
    ['bank', 'cut', 'rate']
    """
    return _terms(text, language, lexicon, CONTENT, stem)


def _terms(text: str, language: Language, lexicon: Lexicon | None, kinds: frozenset[str], stem: bool) -> list[str]:
    words = _reader(language, lexicon)(text)
    if language == "ko":
        return [part for word in words if word.kind in kinds for part in word.parts or (word.key,)]
    return [word.key if stem else word.text.lower() for word in words if word.kind in kinds]


def _reader(language: Language, lexicon: Lexicon | None) -> Callable[[str], list[Word]]:
    if lexicon is None or not (lexicon.stop_words or lexicon.synonyms or lexicon.whole_words):
        return _READERS[language]
    return _tailored(
        language, frozenset(lexicon.stop_words), tuple(lexicon.synonyms.items()), frozenset(lexicon.whole_words)
    )


class _TailoredReader:
    """Takes out the lexicon's entries before the analyser can cut them up, then drops stop words."""

    def __init__(
        self,
        language: Language,
        stop_words: frozenset[str],
        synonyms: tuple[tuple[str, str], ...],
        whole_words: frozenset[str],
    ) -> None:
        self._read = _READERS[language]
        self._language = language
        self._stop_keys = {self._key(word) for word in stop_words}
        self._synonyms = {self._key(variant): word for variant, word in synonyms}
        self._revised = Memo(self._revise)
        named = {*stop_words, *(word for pair in synonyms for word in pair)}
        whole = whole_words | {entry for entry in named if len(self._read(entry)) > 1}
        entries = "|".join(re.escape(simplified(entry)) for entry in sorted(whole, key=len, reverse=True) if entry)
        left, right = {"zh": ("", ""), "ko": (r"(?<!\w)", "")}.get(language, (r"(?<!\w)", r"(?!\w)"))
        self._whole = re.compile(f"{left}(?:{entries or '(?!)'}){right}", re.IGNORECASE)

    def __call__(self, text: str) -> list[Word]:
        found, done = [], 0
        for hit in self._whole.finditer(simplified(text) if self._language == "zh" else text):
            start, end = hit.span()
            found += self._between(text, done, start)
            gap = " " if self._language != "zh" and text[start - 1 : start].isspace() else ""
            found.append(Word(text[start:end], self._key(hit[0]), NAME, gap))
            done = end
        return list(map(self._revised.__getitem__, found + self._between(text, done, len(text))))

    def _between(self, text: str, start: int, end: int) -> list[Word]:
        found = self._read(text[start:end])
        if start and found and not text[start].isspace():
            first = found[0]
            is_particle = self._language == "ko" and len(first.text) == 1 and first.kind != MARK
            found[0] = first._replace(gap="", kind=FUNCTION if is_particle else first.kind)
        return found

    def _key(self, entry: str) -> str:
        return "".join(word.gap + word.key for word in self._read(entry)).strip()

    def _revise(self, word: Word) -> Word:
        if meant := self._synonyms.get(word.key):
            word = Word(meant, self._key(meant), word.kind if word.kind in CONTENT else NAME, word.gap)
        parts = tuple(self._synonyms.get(part, part) for part in word.parts if part not in self._stop_keys)
        stopped = word.key in self._stop_keys or (word.parts and not parts)
        return word._replace(kind=FUNCTION if stopped else word.kind, parts=parts)


_tailored = lru_cache(maxsize=16)(_TailoredReader)
