"""A segment holds, for a run of articles, every position of every term."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from issuetree.search.tokens import BREAK, TERM_BITS, tokenize
from issuetree.store.search import BUCKETS

_POSITION_BITS = 64 - TERM_BITS
_BUCKET_BITS = BUCKETS.bit_length() - 1
_FITS_IN_CACHE = 50_000  # characters
_SKIP = 0xFFFF  # as a gap: move on this far, with no posting there

Positions = NDArray[np.int64]
Text = tuple[int, str, str]  # an article's key, title and body


@dataclass(frozen=True, slots=True)
class Layout:
    """Which article each position belongs to."""

    keys: NDArray[np.int64]
    bounds: NDArray[np.int64]  # where each title and each body starts, in turn, and last where the segment ends

    def to_bytes(self) -> bytes:
        return np.concatenate([self.keys, self.bounds]).astype("<i8").tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> Layout:
        numbers = np.frombuffer(data, "<i8")
        return cls(*np.split(numbers, [len(numbers) // 3]))


@dataclass(frozen=True, slots=True)
class Segment:
    layout: Layout
    postings: NDArray[np.uint64]  # sorted; each is a term's rank above a position

    def positions(self, term: int) -> Positions:
        lowest = _rank(term) << _POSITION_BITS
        start = self.postings.searchsorted(np.uint64(lowest))
        end = self.postings.searchsorted(np.uint64(lowest + (1 << _POSITION_BITS) - 1), "right")
        return (self.postings[start:end] - np.uint64(lowest)).astype(np.int64)

    def buckets(self) -> Iterator[tuple[int, bytes, bytes]]:
        """(bucket, directory, gaps): each term's positions as 16-bit gaps, and its rank and count of gaps."""
        ranks = self.postings >> np.uint64(_POSITION_BITS)
        firsts = np.flatnonzero(np.concatenate([[True], ranks[1:] != ranks[:-1]]))
        ranks = ranks[firsts].astype(np.int64)
        positions = self.postings.astype(np.int32) & np.int32((1 << _POSITION_BITS) - 1)
        gaps = np.diff(positions, prepend=np.int32(0))
        gaps[firsts] = positions[firsts]

        wide = np.flatnonzero(gaps >= _SKIP)
        skips, gaps[wide] = np.divmod(gaps[wide], _SKIP)
        skipped_at = np.repeat(wide, skips)
        packed = np.insert(gaps.astype("<u2"), skipped_at, _SKIP)
        offsets = np.append(firsts + skipped_at.searchsorted(firsts), len(packed))

        directory = np.column_stack([ranks, np.diff(offsets)]).astype("<i8")
        edges = (ranks >> (TERM_BITS - _BUCKET_BITS)).searchsorted(np.arange(BUCKETS + 1))
        for bucket, (start, end) in enumerate(pairwise(edges.tolist())):
            if start < end:
                yield bucket, directory[start:end].tobytes(), packed[offsets[start] : offsets[end]].tobytes()


def batches(articles: Iterable[Text], characters: int) -> Iterator[list[Text]]:
    """Each batch ends with the article that takes it past `characters`."""
    batch, length = [], 0
    for article in articles:
        batch.append(article)
        length += len(article[1]) + len(article[2])
        if length > characters:
            yield batch
            batch, length = [], 0
    if batch:
        yield batch


def build(articles: list[Text]) -> Segment:
    postings, bounds, end = [], [], 0
    for batch in batches(articles, _FITS_IN_CACHE):
        fields = [field for _, title, body in batch for field in (title, body)]
        terms, positions, starts, _ = tokenize(BREAK + BREAK.join(fields))
        positions += end
        end = int(positions[-1])
        bounds.append(positions[starts.searchsorted(np.cumsum([0] + [len(field) + 1 for field in fields[:-1]]))])
        ranked = terms << np.uint64(64 - _BUCKET_BITS)
        ranked |= terms >> np.uint64(_BUCKET_BITS) << np.uint64(_POSITION_BITS)
        ranked |= positions.view(np.uint32)
        postings.append(ranked)
    layout = Layout(np.array([key for key, _, _ in articles], np.int64), np.concatenate([*bounds, [end + 1]]))
    segment = Segment(layout, np.concatenate(postings))
    segment.postings.sort()
    return segment


def bucket_of(term: int) -> int:
    return term % BUCKETS


def unpack(term: int, directory: bytes, gaps: bytes) -> Positions:
    """A term's positions, from its bucket."""
    entries = np.frombuffer(directory, "<i8")
    ranks, counts = entries[::2], entries[1::2]
    index = ranks.searchsorted(_rank(term))
    if index == len(ranks) or ranks[index] != _rank(term):
        return np.empty(0, np.int64)
    own = np.frombuffer(gaps, "<u2", counts[index], 2 * counts[:index].sum())
    return np.cumsum(own, dtype=np.int64)[own != _SKIP]


def _rank(term: int) -> int:
    """The term with its bucket moved to the top, so that sorting by rank groups by bucket."""
    return bucket_of(term) << (TERM_BITS - _BUCKET_BITS) | term >> _BUCKET_BITS
