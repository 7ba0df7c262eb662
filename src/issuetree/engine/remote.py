"""Run the work on each time slice on a Dask cluster. The engine sees an Executor, as it does with threads."""

import pickle
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from importlib.metadata import version
from typing import Any, TypeVar

from issuetree.errors import IssueTreeError, require

T = TypeVar("T")

CONNECT_S = 10.0
PATIENCE_S = 120.0  # for a cluster that has no worker

_COPYING_PROTOCOL = 4  # under 5, an array that was a read-only view stays read-only, and its kernel compiles again


class ClusterError(IssueTreeError):
    """The scheduler or its workers can't be used."""


class DaskWorkers(Executor):
    """The workers of the scheduler at `address`, for `News.add(workers=...)`. Use it in a `with` statement.

    The scheduler keeps each task's input until its result is back, so the work of a worker that dies is done again.
    """

    def __init__(self, address: str, patience: float = PATIENCE_S) -> None:
        distributed = require("distributed", "cluster")
        self._dumps = require("cloudpickle", "cluster").dumps
        if not address.strip():  # Dask would start a cluster of its own
            raise ClusterError("The scheduler's address is empty.")
        self._address, self._patience, self._version = address, patience, version("issuetree")
        try:
            self._client = distributed.Client(address, timeout=CONNECT_S, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ClusterError(f"{address}: no Dask scheduler answers there ({error})") from error
        warnings.filterwarnings("ignore", "Sending large graph")  # scattered data would be lost with its worker
        self._pending: dict[Future[Any], Any] = {}
        self._failure: str | None = None
        self._closed = threading.Event()
        threading.Thread(target=self._watch, name="issuetree-cluster", daemon=True).start()

    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        # As bytes, Dask neither searches the arguments for tasks nor hands kernels read-only or unaligned arrays.
        call = self._dumps((function, args, kwargs), protocol=_COPYING_PROTOCOL)
        if self._failure:
            raise self._error(self._failure)
        result: Future[T] = Future()
        try:
            task = self._pending[result] = self._client.submit(run_slice, self._version, call, pure=False)
        except Exception as error:
            raise self._error(error) from error
        task.add_done_callback(lambda _: self._collect(result))
        return result

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed.set()
        self._fail("the connection was closed")
        with suppress(OSError):
            self._client.close(timeout=CONNECT_S)

    def _collect(self, result: Future[Any]) -> None:
        if (task := self._pending.get(result)) is None:
            return
        try:
            value = pickle.loads(task.result())
        except BaseException as error:  # a lost scheduler cancels the task, and that is no Exception
            if self._pending.pop(result, None):
                result.set_exception(error if isinstance(error, IssueTreeError) else self._error(error))
        else:
            if self._pending.pop(result, None):
                result.set_result(value)

    def _watch(self) -> None:
        """Dask waits for ever for a worker, and the store's other writers would wait with it."""
        staffed = time.monotonic()
        while not self._closed.wait(min(1.0, self._patience)):
            with suppress(Exception):
                if not self._pending or self._client.nthreads():
                    staffed = time.monotonic()
            if time.monotonic() - staffed > self._patience:
                self._fail(f"the cluster has had no worker for {self._patience:g} s")

    def _fail(self, cause: str) -> None:
        self._failure = cause
        for result in list(self._pending):
            if self._pending.pop(result, None):
                result.set_exception(self._error(cause))

    def _error(self, cause: object) -> ClusterError:
        told = cause if isinstance(cause, str) else f"{type(cause).__name__}: {cause}"
        return ClusterError(f"{self._address}: {told}. What was added is kept; the same command resumes.")


def run_slice(release: str, call: bytes) -> bytes:
    if (own := version("issuetree")) != release:
        raise ClusterError(f"A worker has issuetree {own}, and this is {release}. They must be the same.")
    function, args, kwargs = pickle.loads(call)
    return pickle.dumps(function(*args, **kwargs), _COPYING_PROTOCOL)
