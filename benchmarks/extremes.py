"""Give the commands inputs that make other tools quadratic, at a quarter of the size and in full, under caps.

Usage: python benchmarks/extremes.py SHARED_FOLDER [CASE...]

Linear cost gives a ratio of 4 or, as start-up is counted too, less.
"""

import argparse
import os
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, islice
from pathlib import Path

import archive
import orjson

MEMORY_BYTES = 2 << 30
CPU_S = 300
NOON = "2026-03-02T12:00:00+09:00"


def copies(shared: Path, size: int) -> Iterator[dict]:
    row = archive.load(shared, "ko_daily")[0]
    return (row | {"id": n, "source": f"Outlet {n % 300}"} for n in range(size))


def one_timestamp(shared: Path, size: int) -> Iterator[dict]:
    lines = islice(chain.from_iterable(archive.fortnights(shared)), size)
    return (orjson.loads(line) | {"published": NOON} for line in lines)


def huge_body(shared: Path, size: int) -> list[dict]:
    return [
        {"id": 1, "title": "Huge", "body": "The council met. " * (size // 17)},
        {"id": 2, "title": "The council met"},
    ]


def unbroken(shared: Path, size: int) -> Iterator[dict]:
    """No spaces and no sentence ends, in each script. Four copies of each, so that they make an issue."""
    for alphabet in ("정부가금리를인상했다", "央行宣布降息市场反应", "governmentrates", "a", "가", "1"):
        text = "".join(random.Random(0).choices(alphabet, k=size))
        yield from ({"id": f"{alphabet}{n}", "title": text[:80], "body": text, "published": NOON} for n in range(4))


CASES = {
    "copies": (copies, 50_000),
    "one-timestamp": (one_timestamp, 100_000),
    "huge-body": (huge_body, 50_000_000),
    "unbroken": (unbroken, 990_000),
}


def capped(folder: Path, *arguments: object) -> tuple[float, str]:
    """The CPU time, and how it ended."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_S, CPU_S))

    command = [sys.executable, "-m", "issuetree", *map(str, arguments)]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=cap
    ) as run:
        errors = [line for line in run.stderr.read().decode().splitlines() if "read with" not in line]
        _, status, usage = os.wait4(run.pid, 0)
        run.returncode = os.waitstatus_to_exitcode(status)
    failure = f", status {run.returncode}: {' '.join(errors[-2:])[-160:]}" if run.returncode else ""
    return usage.ru_utime + usage.ru_stime, f"{usage.ru_maxrss / 1024:5,.0f} MB{failure}"


def write(case: str, shared: Path, size: int, folder: Path) -> None:
    with (folder / "all.jsonl").open("wb") as file:
        for row in CASES[case][0](shared, size):
            file.write(orjson.dumps(row) + b"\n")
    (folder / "one.jsonl").write_bytes(orjson.dumps(row | {"id": "one more"}))


def measure(case: str, shared: Path, size: int) -> dict[str, tuple[float, str]]:
    with tempfile.TemporaryDirectory() as folder:
        with ProcessPoolExecutor(1) as apart:  # or the memory that it takes would count towards each command's
            apart.submit(write, case, shared, size, Path(folder)).result()
        commands = ["add all.jsonl", "add one.jsonl", "hot", "tree", "search 정부", "export", "check"]
        return {command: capped(Path(folder), *command.split()) for command in commands}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    options = parser.parse_args()
    for case in options.cases:
        size = CASES[case][1]
        quarter, full = (measure(case, options.shared, each) for each in (size // 4, size))
        print(f"{case}, {size:,}")
        for command, (cpu, ending) in full.items():
            print(f"  {command:14} CPU {cpu:6.1f} s, ratio {cpu / quarter[command][0]:4.1f}, {ending}", flush=True)


if __name__ == "__main__":
    main()
