"""Put a large input in time order if it isn't.

A batch meets every node near any of its dates. Were each batch scattered over the whole archive, each would meet
every node, and the cost would be quadratic. The decision and the order depend on the input alone, so a second run
cuts the same batches and resumes.
"""

import logging
import pickle
import tempfile
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import chain
from math import inf
from operator import attrgetter
from pathlib import Path
from typing import IO

import numpy as np
from xxhash import xxh3_64_intdigest

from issuetree.article import Article
from issuetree.engine.arrivals import SLICE_ARTICLES, batches, is_full
from issuetree.errors import StoreError

_MOST_DAYS_REVISITED = 30  # by one batch. In order or in reverse, it is a day or two at each slice's edge.

_VALUES = attrgetter(*(field.name for field in fields(Article)))


def ordered_batches(stream: Iterable[Article], folder: Path) -> Iterator[list[Article]]:
    """The stream's batches. From the first one that is scattered in time, the rest is sorted by way of `folder`."""
    seen: set[int] = set()
    source = batches(stream)
    for batch in source:
        if is_full(batch) and _days_revisited(batch, seen) > _MOST_DAYS_REVISITED:
            logging.getLogger("issuetree").warning("The articles are not in time order. Reading the rest to sort them.")
            rest = chain.from_iterable(chain([batch], source))
            del batch
            with tempfile.TemporaryFile(dir=folder) as file:
                yield from batches(_sorted(rest, _Spool(file, folder)))
        else:
            yield batch


def _days_revisited(batch: list[Article], seen: set[int]) -> int:
    revisited: set[int] = set()
    for start in range(0, len(batch), SLICE_ARTICLES):
        days = {each.published.toordinal() for each in batch[start : start + SLICE_ARTICLES] if each.published}
        revisited |= days & seen
        seen |= days
    return len(revisited)


class _Spool:
    """Articles in a nameless file, which goes with the process. Memory holds three numbers for each."""

    def __init__(self, file: IO[bytes], folder: Path) -> None:
        self._file, self._folder = file, folder
        self._ends, self._times, self._ids = array("q", [0]), array("d"), array("Q")

    def append(self, article: Article) -> None:
        try:
            written = self._file.write(pickle.dumps(_VALUES(article), pickle.HIGHEST_PROTOCOL))
        except OSError as error:
            raise StoreError(f"{self._folder}: no room to sort the input ({error.strerror})") from error
        self._ends.append(self._ends[-1] + written)
        self._times.append(article.published.timestamp() if article.published else inf)
        self._ids.append(xxh3_64_intdigest(str(article.id).encode()))

    def __iter__(self) -> Iterator[Article]:
        """By time, the undated last. The versions of an article stay in input order, at the time of the last."""
        _, lasts, versions = np.unique(np.array(self._ids)[::-1], return_index=True, return_inverse=True)
        last_version = len(self._ids) - 1 - lasts[versions][::-1]
        for position in np.lexsort((last_version, np.array(self._times)[last_version])):
            self._file.seek(start := self._ends[position])
            yield Article(*pickle.loads(self._file.read(self._ends[position + 1] - start)))


def _sorted(stream: Iterator[Article], spool: _Spool) -> Iterator[Article]:
    """If the stream fails, the articles before the failure still come out."""
    while True:
        try:
            article = next(stream, None)
        except Exception:
            yield from spool
            raise
        if article is None:
            break
        spool.append(article)
    yield from spool
