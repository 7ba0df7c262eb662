"""Add a large archive, then time the everyday commands on its store.

Usage: python benchmarks/scale.py SHARED_FOLDER [--articles N] [--order sorted|reversed|shuffled] [--dask]

A million articles take about 20 GB in the temporary folder. With --dask the add runs on a scheduler and two workers on
loopback, and the coordinator's share of the CPU time is the serial share.
"""

import argparse
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

import archive
import psutil
from measuring import Cost, command

import issuetree

STEP = 100_000
FILE_ARTICLES = 2_000
POLL_S = 0.2


def told(cost: Cost) -> str:
    return f"{cost.wall:7.2f} s, CPU {cost.cpu:7.2f} s, {cost.megabytes:5,.0f} MB"


def run(store: Path, *arguments: object) -> Cost:
    return command(*arguments, "--db", store)


def cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


def add(store: Path, file: Path, articles: int, *options: str) -> Cost:
    """Print the cost of each 100,000 articles as they are committed."""
    issuetree.open(store).close()
    marks, others = [(0, time.perf_counter(), 0.0)], set(psutil.Process().children())
    with closing(sqlite3.connect(store)) as connection, ThreadPoolExecutor(1) as thread:
        adding = thread.submit(run, store, "add", file, *options)
        while wait([adding], POLL_S).not_done:
            stored = connection.execute("SELECT ifnull(max(key), 0) FROM articles").fetchone()[0]
            if stored // STEP > marks[-1][0] // STEP:
                with suppress(psutil.NoSuchProcess, KeyError):  # it has just ended
                    process = (set(psutil.Process().children()) - others).pop()
                    marks.append((stored, time.perf_counter(), cpu_seconds(process)))
                    count, wall, cpu = (now - then for then, now in zip(*marks[-2:], strict=True))
                    step = Cost(wall * STEP / count, cpu * STEP / count, process.memory_info().rss / 2**20)
                    print(f"  by {stored:9,}, per {STEP:,}: {told(step)}", flush=True)
    cost, megabytes = adding.result(), store.stat().st_size / 1e6
    print(f"add {articles:,} and index: {told(cost)}; {articles / cost.wall:,.0f} a second; store {megabytes:,.0f} MB")
    return cost


def in_files(file: Path) -> Path:
    """The archive as a folder, whose files the workers read."""
    (folder := file.with_suffix("")).mkdir()
    with file.open("rb") as lines:
        for number, part in enumerate(iter(lambda: b"".join(islice(lines, FILE_ARTICLES)), b"")):
            (folder / f"{number:05}.jsonl").write_bytes(part)
    file.unlink()
    return folder


def add_on_dask(store: Path, file: Path, articles: int) -> None:
    from distributed import Client, LocalCluster

    no_dashboard = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", scheduler_kwargs=no_dashboard) as cluster,
        Client(cluster) as client,
    ):
        sample = Path(issuetree.__file__).parent / "sample" / "articles.jsonl"
        for warm_up in range(4):
            run(store.with_name(f"warm-{warm_up}.db"), "add", sample, "--scheduler", cluster.scheduler_address)
        folder = in_files(file)
        workers = [psutil.Process(pid) for pid in client.run(os.getpid).values()]
        before = sum(map(cpu_seconds, workers))
        cost = add(store, folder, articles, "--scheduler", cluster.scheduler_address)
        shared = sum(map(cpu_seconds, workers)) - before
    print(f"workers' CPU {shared:.1f} s; serial share {cost.cpu / (cost.cpu + shared):.0%}")
    print(f"the coordinator's CPU for 36 million articles: {cost.cpu * 36e6 / articles / 3600:.1f} h")


def everyday(store: Path, latest: Path) -> None:
    commands = [("add", latest), ("hot",), ("hot",), ("tree",), ("search", "대통령"), ("search", "정부"), ("check",)]
    commands += [("backup", store.with_name("copy.db")), ("remove", "--before", archive.START + archive.FORTNIGHT)]
    for each in commands:
        print(f"{each[0]:8}{told(run(store, *each))}", flush=True)
        store.with_name("copy.db").unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--articles", type=int, default=1_000_000)
    parser.add_argument("--order", choices=("sorted", "reversed", "shuffled"), default="sorted")
    parser.add_argument("--dask", action="store_true")
    parser.add_argument("--add-only", action="store_true", help="skip the everyday commands")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        store, file, first, latest = (Path(name, each) for each in ("news.db", "all.jsonl", "first.jsonl", "new.jsonl"))
        # In a process of its own, or the memory that it takes would count towards each command's.
        count = ["--articles", str(options.articles), "--next", latest]
        subprocess.run([sys.executable, archive.__file__, options.shared, file, *count], check=True)
        with file.open("rb") as lines, first.open("wb") as part:
            part.writelines(islice(lines, STEP))
        run(Path(name, "warm.db"), "add", latest)
        base = add(Path(name, "first.db"), first, min(STEP, options.articles))
        if options.order != "sorted":
            archive.reorder(file, file.with_name("reordered.jsonl"), options.order)
            file.with_name("reordered.jsonl").replace(file)
        if options.dask:
            add_on_dask(store, file, options.articles)
        else:
            cost, times = add(store, file, options.articles), options.articles / min(STEP, options.articles)
            rates = f"{base.wall * times / cost.wall:.0%} by the clock, {base.cpu * times / cost.cpu:.0%} by CPU time"
            print(f"rate against the first {STEP:,}, added alone and in order: {rates}")
        if not options.add_only:
            everyday(store, latest)


if __name__ == "__main__":
    main()
