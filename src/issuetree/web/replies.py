"""Replies kept until the store changes. Readers who ask the same thing at once share one computation.

Ranking and describing a busy store takes longer than adding a batch to it, so readers could never catch up with a
stream. While reads and writes overlap, a reader therefore gets the last reply if a new one is not ready soon.
A client that takes turns at writing and reading never overlaps itself, and always gets a current reply.
"""

import asyncio
import math
from collections import OrderedDict, defaultdict
from collections.abc import AsyncIterator, Callable, Coroutine, Hashable
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from sqlite3 import Connection
from time import monotonic
from typing import Any, NamedTuple

from fastapi import Response

from issuetree.sources.limits import MB
from issuetree.store import changes
from issuetree.store.changes import Stamp
from issuetree.store.database import Database
from issuetree.web.turns import RightOfWay, Turns, giving_way

Compute = Callable[[], Coroutine[Any, Any, Response]]

OLDEST_S = 30.0  # how far behind the store a reply may be
_BUSY_S = 5.0  # how long an overlap counts for
_MOST_BYTES = 64 * MB
_ENTRY_BYTES = 4000  # besides the body
_AT_ONCE = 4
_GIVE_WAY_S = 0.03  # how long a read is held back during an add, so that eager readers can't crowd it out
_PATIENCE_S = 0.06  # how long a reader waits for a renewal that can start at once
_IS_RENEWAL = ContextVar("is_renewal", default=False)  # nobody waits for one, so it runs between the turns of others


class Reader(NamedTuple):
    audience: Hashable  # overlaps count for each apart, so an open page never makes a script's replies old
    connection: Hashable
    may_lag: bool


@dataclass(slots=True)
class _State:
    """The store between two changes."""

    stamp: Stamp
    seen: float  # when it was last known to be current


class _Kept(NamedTuple):
    state: _State
    response: Response


class Replies:
    """Belongs to the event loop."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._state: _State | None = None
        self._next_state: asyncio.Task[_State] | None = None
        self._kept: OrderedDict[Hashable, _Kept] = OrderedDict()
        self._bytes = 0
        self._running: dict[Hashable, asyncio.Task[Response]] = {}
        self._turns = Turns()
        self._adds, self._awaited_reads = RightOfWay(), RightOfWay()
        # Apart, so that posts that wait for another process's write can't take every thread.
        self._readers, self._writers = asyncio.Semaphore(_AT_ONCE), asyncio.Semaphore(_AT_ONCE)
        self._due: dict[Hashable, tuple[Reader, Compute]] = {}
        self._renewing: asyncio.Task[None] | None = None
        self._adding = 0
        self._added: dict[Hashable, float] = {}  # by connection, when its last add ended
        self._overlapped: dict[Hashable, float] = defaultdict(lambda: -math.inf)  # by audience

    async def get(self, asked: Hashable, reader: Reader, compute: Compute) -> tuple[Response, float | None]:
        """The reply and, unless it is current, at most how many seconds behind the store it is."""
        if gave_way := bool(self._adding):
            self._overlapped[reader.audience] = monotonic()
            await asyncio.sleep(_GIVE_WAY_S)
        self._next_state = self._next_state or asyncio.create_task(self._shared_look())
        state = await asyncio.shield(self._next_state)
        if kept := self._kept.get(asked):
            self._kept.move_to_end(asked)
            if kept.state is state:
                return kept.response, None
            if self._will_do(kept.state, state, reader):
                self._due[asked] = reader, compute
                if not self._renewing:
                    self._renewing = asyncio.create_task(self._renew())
                    await asyncio.wait([self._renewing], timeout=0 if gave_way else _PATIENCE_S)
                kept = self._kept.get(asked, kept)
                return kept.response, None if kept.state.seen >= state.seen else monotonic() - kept.state.seen
        return await asyncio.shield(self._computing(asked, state, reader, compute)), None

    @asynccontextmanager
    async def adding(self, connection: Hashable) -> AsyncIterator[None]:
        self._look()
        self._adding += 1
        try:
            async with self._writers:
                with self._adds.taken():
                    yield
        finally:
            self._adding -= 1
            now = monotonic()
            self._added = {each: at for each, at in self._added.items() if now - at < OLDEST_S} | {connection: now}

    def giving_way(self, connection: Connection) -> AbstractContextManager[None]:
        """For a reading thread: it pauses for adds, and a renewal also for the reads that somebody waits for."""
        others = (self._awaited_reads, self._adds) if _IS_RENEWAL.get() else (self._adds,)
        return giving_way(connection, *others)

    def _will_do(self, old: _State, current: _State, reader: Reader) -> bool:
        now = monotonic()
        return (
            reader.may_lag
            and now - self._overlapped[reader.audience] < _BUSY_S
            and old.stamp.decisions == current.stamp.decisions
            and old.seen > max(now - OLDEST_S, self._added.get(reader.connection, -math.inf))
        )

    def _look(self) -> _State:
        with self._database.reading() as connection:
            stamp = changes.stamp(connection)
        if not self._state or self._state.stamp != stamp:
            self._state = _State(stamp, 0.0)
        self._state.seen = monotonic()
        return self._state

    async def _shared_look(self) -> _State:
        """One for all the requests that arrived in one turn of the loop."""
        self._next_state = None
        return self._look()

    def _computing(self, asked: Hashable, state: _State, reader: Reader, compute: Compute) -> asyncio.Task[Response]:
        key = asked, state.stamp
        if key not in self._running:
            self._running[key] = asyncio.create_task(self._compute(asked, state, reader, compute))
            self._running[key].add_done_callback(lambda _: self._running.pop(key))
        return self._running[key]

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        async with self._readers, self._turns.take():
            with self._awaited_reads.taken():
                yield

    async def _compute(self, asked: Hashable, wanted: _State, reader: Reader, compute: Compute) -> Response:
        async with nullcontext() if _IS_RENEWAL.get() else self._turn():
            if (kept := self._kept.get(asked)) and kept.state.seen >= wanted.seen:
                return kept.response
            state = self._look()
            response = await compute()
        if self._look().stamp.revision != wanted.stamp.revision:  # a feed, an upload or another process is writing
            self._overlapped[reader.audience] = monotonic()
        self._keep(asked, _Kept(state, response))
        return response

    async def _renew(self) -> None:
        _IS_RENEWAL.set(True)
        while self._due:
            asked = next(iter(self._due))
            try:
                await self._computing(asked, self._look(), *self._due[asked])
            except Exception:  # the next reader computes it again, and gets the error
                self._forget(asked)
            del self._due[asked]
        self._renewing = None

    def _keep(self, asked: Hashable, kept: _Kept) -> None:
        if asked in self._kept and self._kept[asked].state.seen > kept.state.seen:
            return
        self._forget(asked)
        self._kept[asked] = kept
        self._bytes += len(kept.response.body) + _ENTRY_BYTES
        while self._bytes > _MOST_BYTES:
            self._forget(next(iter(self._kept)))

    def _forget(self, asked: Hashable) -> None:
        with suppress(KeyError):
            self._bytes -= len(self._kept.pop(asked).response.body) + _ENTRY_BYTES
