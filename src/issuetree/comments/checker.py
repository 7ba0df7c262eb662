"""From texts to verdicts."""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from issuetree.comments import explain as lime
from issuetree.comments.letters import is_foreign, is_hangul
from issuetree.comments.matching import Reader, Reading
from issuetree.comments.model import ABUSIVE, BUNDLED, OFFENSIVE, THRESHOLD, Model
from issuetree.comments.results import VERDICTS, Check
from issuetree.comments.wordlist import Tier, bundled_entries, user_entries
from issuetree.cores import CORES, map_ahead

_CHARACTERS_AT_ONCE = 60_000
_MOST_THREADS = 4  # beyond this, the parts that hold the interpreter's lock set the pace
_LETTERS_TO_A_SYLLABLE = 4  # a comment with more foreign letters than this for each Hangul one is not Korean


class Checker:
    """A model and a word list. One object may be shared between threads."""

    def __init__(self, model: Model, reader: Reader) -> None:
        self._model, self._reader = model, reader

    def check(self, texts: Iterable[str], *, explain: bool = False) -> Iterator[Check]:
        """A result for each text, in order. Memory does not grow with their number."""
        waiting = batches(texts, _CHARACTERS_AT_ONCE // 20) if explain else batches(texts)
        opening = list(islice(waiting, 2))
        if len(opening) < 2:
            yield from chain.from_iterable(self._check(batch, explain) for batch in opening)
            return
        threads = min(CORES, _MOST_THREADS)
        with ThreadPoolExecutor(threads) as pool:
            check = partial(self._check, explain=explain)
            yield from chain.from_iterable(map_ahead(pool, check, chain(opening, waiting), threads))

    def _check(self, texts: list[str], explain: bool) -> list[Check]:
        reading = self._reader(texts)
        scores = self._model.scores(reading.letters.codes, reading.letters.marks, reading.tiers).round(4)
        grades = (scores >= THRESHOLD).sum(axis=1)
        checks = [
            Check(text, VERDICTS[grade], *pair) if scored else Check(text, "unscored", None, None)
            for text, grade, pair, scored in zip(
                texts, grades.tolist(), scores.tolist(), _is_scored(reading).tolist(), strict=True
            )
        ]
        if explain:
            for number, check in enumerate(checks):
                line = ABUSIVE if check.verdict == "abusive" else OFFENSIVE
                check.spans = lime.explain(self._model, reading, number, check.text, line) if check.flagged else ()
        return checks


def _is_scored(reading: Reading) -> NDArray[np.bool_]:
    """Korean, however it was typed, or with no letters at all. A user's own words count in any language."""
    letters = reading.letters
    hangul, foreign = (np.add.reduceat(test(letters.codes), letters.breaks[:-1]) for test in (is_hangul, is_foreign))
    has_listed = np.maximum.reduceat(reading.tiers, letters.breaks[:-1]) >= Tier.OFFENSIVE
    scored = np.where(
        letters.typed_hangul > 0,
        has_listed | (_LETTERS_TO_A_SYLLABLE * hangul >= foreign),
        (2 * foreign < letters.typed_foreign) & (has_listed | (hangul > 3)),
    )
    own_words = [match.start for match in reading.matches if match.entry.from_user]
    scored[np.searchsorted(letters.breaks, own_words) - 1] = True
    return scored | (letters.typed_foreign == 0)


def batches(texts: Iterable[str], characters: int = _CHARACTERS_AT_ONCE) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        batch.append(text)
        size += len(text) + 1
        if size >= characters:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def checker(words: Mapping[str, str] | None = None, allow: Iterable[str] = (), model: Path | None = None) -> Checker:
    """The bundled model and word list, or with a user's changes. Both are kept loaded between calls."""
    path = model or BUNDLED
    return Checker(_model(path, path.stat().st_mtime_ns), _reader(tuple((words or {}).items()), tuple(allow)))


@lru_cache(maxsize=4)
def _model(path: Path, _version: int) -> Model:
    return Model(path)


@lru_cache(maxsize=4)
def _reader(words: tuple[tuple[str, str], ...], allow: tuple[str, ...]) -> Reader:
    return Reader([*bundled_entries(), *user_entries(dict(words), allow)])
