"""Keep the index up with the store, and find the articles that match a query.

Keys are cut into large blocks, and what is left into small ones. A reader stores the blocks that are missing if the
store is free. What is still missing is indexed in memory, so a search neither waits nor misses an article.
"""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import cache, partial
from itertools import chain, islice, pairwise
from sqlite3 import Connection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from issuetree.cores import CORES
from issuetree.errors import StoreError
from issuetree.search import segments
from issuetree.search.query import Phrase, Query
from issuetree.search.segments import Layout, Positions, Segment, Text
from issuetree.store import queries
from issuetree.store import search as stored
from issuetree.store.database import Database
from issuetree.store.memo import Memo

LARGE_BLOCK, SMALL_BLOCK = 4096, 256
SEGMENT_CHARACTERS = 12_000_000  # bounds the memory that building takes, and keeps positions within their bits

Block = tuple[int, int]  # the keys above the first number, up to the second
_Packed = tuple[int, bytes, list[tuple[int, bytes, bytes]]]  # a segment's count of articles, layout and buckets

_THREADS = min(CORES, 4)
_TITLE_WEIGHT = 2.0
_SATURATION, _LENGTH_EFFECT, _USUAL_LENGTH = 1.2, 0.75, 2000  # BM25's k1 and b; a length is in positions
_IN_MEMORY = Memo(16)
_MATCHES = Memo(2000)


class Matches(NamedTuple):
    keys: NDArray[np.int64]
    strengths: NDArray[np.float32]  # a column for each required group of phrases
    in_title: NDArray[np.bool_]
    frequencies: NDArray[np.int64]  # for each group, the articles that have it, matching or not


def catch_up(database: Database, on_progress: Callable[[int, int], None] | None = None) -> None:
    """Store the missing blocks, a few to a transaction, for as long as no writer wants the store.

    `on_progress` gets the number of blocks done and the number that were missing.
    """
    with database.reading() as connection:
        missing = _missing_blocks(connection)
    with suppress(StoreError):  # a full disk or a read-only file costs speed, not results
        for done in range(0, len(missing), _THREADS):
            if not _store_next(database):
                return
            if on_progress:
                on_progress(min(done + _THREADS, len(missing)), len(missing))


def find(database: Database, connection: Connection, query: Query, after_key: int) -> NDArray[np.int64]:
    """Hits, best first: a key, doubled, plus 1 if the title matches. Replaced articles may be among them."""
    parts = list(_parts(database, connection, query, after_key))
    if not parts:
        return np.empty(0, np.int64)
    *columns, each_frequency = zip(*parts, strict=True)
    keys, strengths, in_title = map(np.concatenate, columns)
    frequencies = np.sum(each_frequency, axis=0)
    rarity = np.log1p(queries.newest_key(connection) / (frequencies + 1))
    scores = (strengths * rarity).sum(axis=1)
    hits: NDArray[np.int64] = (2 * keys + in_title)[np.argsort(-scores, kind="stable")]
    return hits


def _store_next(database: Database) -> bool:
    """Return whether the store was free. The work comes before the write, so that an add needn't wait for it."""
    with database.writing_if_free() as writer:
        if writer is None:
            return False
    with database.reading() as reader, closing(_packed(reader, blocks := _missing_blocks(reader)[:_THREADS])) as packed:
        ready = list(islice(packed, _THREADS))  # all of them, unless the articles are very long
        with database.writing_if_free() as writer:
            if writer is None:
                return False
            # Meanwhile another reader may have stored a block, and removed text must not come back.
            wanted = set(_missing_blocks(writer)).intersection(blocks)
            wanted = {block for block in wanted if stored.count(writer, *block) == stored.count(reader, *block)}
            for block in wanted:
                stored.drop(writer, *block)
            for block, segment in chain(ready, packed):
                if block in wanted:
                    stored.insert(writer, block, *segment)
    return True


def _packed(connection: Connection, blocks: list[Block]) -> Generator[tuple[Block, _Packed], None, None]:
    def pack(batch: list[Text]) -> _Packed:
        segment = segments.build(batch)
        return len(batch), segment.layout.to_bytes(), list(segment.buckets())

    batches = ((block, batch) for block in blocks for batch in _batches(connection, block))
    with ThreadPoolExecutor(_THREADS) as pool:
        while packing := [(block, pool.submit(pack, batch)) for block, batch in islice(batches, _THREADS)]:
            yield from [(block, task.result()) for block, task in packing]


def _batches(connection: Connection, block: Block) -> Iterator[list[Text]]:
    return segments.batches(stored.texts(connection, *block), SEGMENT_CHARACTERS)


def _missing_blocks(connection: Connection) -> list[Block]:
    newest = queries.newest_key(connection)
    large_end = newest - newest % LARGE_BLOCK
    edges = [*range(0, large_end, LARGE_BLOCK), *range(large_end, newest + 1, SMALL_BLOCK)]
    present = {(after, upto) for after, upto, _ in stored.segments(connection)}
    return [block for block in pairwise(edges) if block not in present and stored.holds_articles(connection, *block)]


def _parts(database: Database, connection: Connection, query: Query, after_key: int) -> Iterator[Matches]:
    def from_store(segment: int) -> Matches:
        def positions(term: int) -> Positions:
            return segments.unpack(term, *stored.bucket(connection, segment, segments.bucket_of(term)))

        return _match(query, Layout.from_bytes(stored.layout(connection, segment)), positions)

    def built(block: Block) -> list[Segment]:
        return list(map(segments.build, _batches(connection, block)))

    def from_memory(block: Block) -> list[Matches]:
        found = _IN_MEMORY.get(database, block, partial(built, block))
        return [_match(query, segment.layout, segment.positions) for segment in found]

    newest = queries.newest_key(connection)
    covered = after_key - after_key % SMALL_BLOCK
    for after, upto, segment in [*stored.segments(connection), (newest, newest, None)]:
        for start in range(covered, after, SMALL_BLOCK):
            block = (start, min(start + SMALL_BLOCK, after))
            yield from _MATCHES.get(database, (query, block), partial(from_memory, block))
        if segment is not None and upto > after_key:
            yield _MATCHES.get(database, (query, segment), partial(from_store, segment))
        covered = max(covered, upto)


def _match(query: Query, layout: Layout, positions_of: Callable[[int], Positions]) -> Matches:
    positions_of = cache(positions_of)

    def counts(phrases: tuple[Phrase, ...]) -> NDArray[np.intp]:
        """Occurrences in each article's title and body."""
        total = np.zeros(2 * len(layout.keys), np.intp)
        for phrase in phrases:
            total += np.diff(phrase.find(positions_of).searchsorted(layout.bounds))
        return total.reshape(-1, 2)

    found = np.stack([counts(phrases) for phrases in query.required], axis=1)
    titles, bodies = found[..., 0] > 0, found[..., 1]
    present = titles | (bodies > 0)
    matching = np.flatnonzero(present.all(axis=1) & ~counts(query.excluded).any(axis=1))
    titles, bodies = titles[matching], bodies[matching]
    lengths = np.diff(layout.bounds)[1::2][matching, None] / _USUAL_LENGTH
    strengths = _TITLE_WEIGHT * titles + bodies / (bodies + _SATURATION * (1 - _LENGTH_EFFECT * (1 - lengths)))
    return Matches(layout.keys[matching], strengths.astype(np.float32), titles.max(axis=1), present.sum(axis=0))
