"""Threads that run side by side spend most of their time handing the interpreter over, so work takes turns."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_TURN_S = 0.5


class Turns:
    """First come, first served. Work that outlasts its turn goes on, and the next starts beside it."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self.wanted = 0  # how many are waiting or running

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        over: asyncio.Future[None] = asyncio.Future()

        def end() -> None:
            if not over.done():
                over.set_result(None)
                self._lock.release()

        self.wanted += 1
        try:
            await self._lock.acquire()
            timer = asyncio.get_running_loop().call_later(_TURN_S, end)
            try:
                yield
            finally:
                timer.cancel()
                end()
        finally:
            self.wanted -= 1
