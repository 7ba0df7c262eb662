"""How hot loops are compiled and spread over the cores."""

import logging
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.extending import is_jitted

from issuetree.cores import CORES

Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled code allocates nothing, so it does without reference counts (_nrt): it compiles and runs faster.
_OPTIONS: Any = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


class _QuickCache(FunctionCache):
    """As `cache=True`, without first importing the whole compiler and SciPy, which takes a third of a second."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        return self._load_overload(signature, context)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. The machine code is kept for later runs."""
    # Numba files machine code under this name, and would otherwise miss a change in a module that it calls into.
    function.__qualname__ += f"_{_fingerprint(function.__module__):08x}"
    compiled = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # neither the install folder nor the user's cache folder is writable
        compiled._cache = _QuickCache(function)
    return cast(Function, compiled)


def inner(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS | {"no_cpython_wrapper": True})(function))


@cache
def _fingerprint(module: str) -> int:
    imported = {each.__module__ for each in vars(sys.modules[module]).values() if is_jitted(each)} - {module}
    source = Path(sys.modules[module].__file__ or "").read_bytes()
    return crc32(source + repr([_fingerprint(other) for other in sorted(imported)]).encode())


@cache
def threads() -> ThreadPoolExecutor:
    """One thread a core. Kernels release the GIL, so they run side by side."""
    return ThreadPoolExecutor(CORES, thread_name_prefix="issuetree")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=threads.cache_clear)


class _CompileNotice(event.Listener):
    given = False

    def on_start(self, started: event.Event) -> None:
        if not self.given and started.data["dispatcher"].py_func.__module__.startswith("issuetree."):
            self.given = True
            logging.getLogger("issuetree").warning("Compiling issuetree for this machine. This happens once.")

    def on_end(self, ended: event.Event) -> None:
        pass


event.register("numba:compile", _CompileNotice())
