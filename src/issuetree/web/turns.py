"""Threads that run side by side spend most of their time handing the interpreter over, so work takes turns."""

import asyncio
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from sqlite3 import Connection
from time import monotonic

_TURN_S = 0.5
_RIGHT_OF_WAY_S = 0.3  # work that takes longer shares the interpreter from then on
_LEAST_RUN_S = 0.02  # of a read between two pauses, so that a stream of adds can't starve it
_STEPS_BETWEEN_LOOKS = 500


class Turns:
    """First come, first served. Work that outlasts its turn goes on, and the next starts beside it."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        over: asyncio.Future[None] = asyncio.Future()

        def end() -> None:
            if not over.done():
                over.set_result(None)
                self._lock.release()

        await self._lock.acquire()
        timer = asyncio.get_running_loop().call_later(_TURN_S, end)
        try:
            yield
        finally:
            timer.cancel()
            end()


class RightOfWay:
    """Work that other threads pause for."""

    def __init__(self) -> None:
        self._latest = threading.Event(), 0.0  # the latest one's end, and until when to wait for that

    @contextmanager
    def taken(self) -> Iterator[None]:
        ended = threading.Event()
        self._latest = ended, monotonic() + _RIGHT_OF_WAY_S
        try:
            yield
        finally:
            ended.set()

    def give(self) -> bool:
        """Wait for it, and return whether there was any."""
        ended, until = self._latest
        if is_taken := not ended.is_set() and monotonic() < until:
            ended.wait(until - monotonic())
        return is_taken


@contextmanager
def giving_way(connection: Connection, *others: RightOfWay) -> Iterator[None]:
    """Pause this thread for the others' work. A thread can't be stopped from outside, but its SQL can ask."""
    resumed = monotonic()

    def pause() -> None:
        nonlocal resumed
        if monotonic() - resumed > _LEAST_RUN_S and [other for other in others if other.give()]:
            resumed = monotonic()

    connection.set_progress_handler(pause, _STEPS_BETWEEN_LOOKS)
    try:
        yield
    finally:
        connection.set_progress_handler(None, 0)
