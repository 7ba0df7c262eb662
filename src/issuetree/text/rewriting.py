"""Apply a user's lexicon to a text before it is cut into terms."""

import re
from collections.abc import Iterable
from zlib import crc32

from issuetree.text.lexicon import Lexicon
from issuetree.text.script import simplified

PARTICLES = "은는이가을를의에도와과로만"
ENDINGS = "에서 으로 에게 까지 부터 에는 에도 과의 와의 로는 이라 라고 보다 이며 이다 였다 들이 들은 들의 들을 적인 했다 한다 하는 하고 했고 하며 하기 해야 됐다 된다 되는"  # noqa: E501

_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_ENDING = f"(?:{ENDINGS.replace(' ', '|')}|[{PARTICLES}])"


class Rewriter:
    """Drops stop words, replaces synonyms, and turns each whole word into one opaque term."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.whole_words = {str(crc32(_folded(word).encode())): word for word in lexicon.whole_words}  # by their term
        stand_ins = {_folded(word): f" {term} " for term, word in self.whole_words.items()}
        stand_ins |= {_folded(word): " " for word in lexicon.stop_words}
        for variant, word in lexicon.synonyms.items():
            stand_ins[_folded(variant)] = stand_ins.get(_folded(word), word if _UNSPACED.match(word) else f" {word} ")
        self._stand_ins = stand_ins
        # Chinese has no word edges. A Korean word may carry a particle.
        spaced = _trie(word for word in stand_ins if word and not _UNSPACED.match(word))
        unspaced = _trie(word for word in stand_ins if _UNSPACED.match(word))
        letter = r"[^\W\u3040-\u30ff\u3400-\u9fff]"
        self._pattern = re.compile(f"(?<!{letter})({spaced}){_ENDING}?(?!{letter})|({unspaced})", re.IGNORECASE)

    def __call__(self, text: str) -> str:
        return self._pattern.sub(lambda hit: self._stand_ins.get((hit[1] or hit[2]).lower(), hit[0]), simplified(text))


def _folded(word: str) -> str:
    return simplified(word.strip()).lower()


def _trie(words: Iterable[str]) -> str:
    """A pattern for the longest of the words, whose cost hardly grows with their number."""
    branches: dict[str, list[str]] = {}
    for word in words:
        branches.setdefault(word[0], []).append(re.escape(word[1:]))
    by_initial = (
        f"{re.escape(initial)}(?:{'|'.join(sorted(rests, key=len, reverse=True))})"
        for initial, rests in sorted(branches.items())
    )
    return "|".join(by_initial) or "(?!)"
