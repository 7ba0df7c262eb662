"""What the benchmarks share: clocks, processes and tables."""

import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import quantiles
from typing import Any, NamedTuple

ISSUETREE = (sys.executable, "-m", "issuetree")
_MAXRSS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float  # the peak of the whole process
    result: Any = None


def timed(work: Callable[..., object], *arguments: object, **options: object) -> Cost:
    wall, cpu = time.perf_counter(), time.process_time()
    result = work(*arguments, **options)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    return Cost(wall, cpu, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _MAXRSS_PER_MB, result)


def process(*arguments: object, cwd: Path | None = None) -> Cost:
    """Run a program, whose output is the result. On Linux its peak memory counts as at least the caller's."""
    words = list(map(str, arguments))
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        with subprocess.Popen(words, cwd=cwd, stdin=subprocess.DEVNULL, stdout=output, stderr=errors) as child:
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
        wall = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if child.returncode:
            raise RuntimeError(f"{' '.join(words)}: status {child.returncode}\n{errors.read().decode()[-2000:]}")
        return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / _MAXRSS_PER_MB, output.read().decode())


def command(*arguments: object, cwd: Path | None = None) -> Cost:
    return process(*ISSUETREE, *arguments, cwd=cwd)


def fastest(repeats: int, measure: Callable[..., Cost], *arguments: object) -> Cost:
    return min((measure(*arguments) for _ in range(repeats)), key=lambda cost: cost.wall)


@contextmanager
def serving(store: Path) -> Iterator[int]:
    """The loopback port of `issuetree serve`, once it has warmed up."""

    def is_warm(port: int) -> bool:
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            connection.request("GET", "/api/health")
            return json.load(connection.getresponse())["warm"]

    words = [*ISSUETREE, "serve", "--port", "0", "--db", store]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as server:
        try:
            notice = server.stderr.readline()
            if not (address := re.search(r"127\.0\.0\.1:(\d+)", notice)):
                raise RuntimeError(f"the server did not start: {notice}")
            while not is_warm(int(address[1])):
                time.sleep(0.1)
            yield int(address[1])
        finally:
            server.terminate()
            sys.stderr.write(server.stderr.read())


def p95(values: Sequence[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1] if len(values) > 1 else values[0]


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{1000 * seconds:.{int(seconds < 0.01)}f} ms"
    return f"{seconds:.{1 + (seconds < 10)}f} s"


def multiple(ratio: float) -> str:
    return f"{ratio:.{2 if ratio < 1 else 1 if ratio < 100 else 0}f}×"


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """In Markdown."""
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in row) + " |" for row in lines
    )


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
