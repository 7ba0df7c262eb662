"""Time `issuetree serve` over loopback: posts of 100 new articles, alone and beside 20 readers.

The store holds the stream's beginning, and the rest is posted in order.
Readers ask for the front page, the ranking, the tree, the hottest issues' pages and JSON, and searches. When they are
paced, they also ask for nodes that nobody has opened yet, which no cache can help with.

Usage: python benchmarks/server.py SHARED_FOLDER [--stream ko_portal] [--posts 30] [--readers 20] [--store COPY_FROM]
"""

import argparse
import asyncio
import gzip
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import quote

import issuetree

BATCH = 100
AGE = "age"
# Seconds from one post to the next, and from one of a reader's requests to the next.
PHASES = {"posts alone": (0, None), "both flat out": (0, 0), "both twice a second": (0.5, 0.5)}


class Connection:
    """Just enough HTTP for the client to take little of the machine from the server."""

    async def open(self, port: int) -> "Connection":
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        return self

    async def ask(self, path: str, body: bytes = b"") -> bytes:
        head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
        self.writer.write(head.encode() + body)
        reply = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        content = await self.reader.readexactly(int(re.search(r"content-length: (\d+)", reply)[1]))
        self.age = int((re.search(r"\nage: (\d+)", reply) or "00")[1])
        if location := re.search(r"location: (\S+)", reply):
            return await self.ask(location[1])
        assert reply.split()[1] == "200", (path, reply, content)
        return content


async def paths_to_read(connection: Connection) -> dict[str, list[str]]:
    hot = json.loads(await connection.ask("/api/hot?detail=described"))
    return {
        "front page": ["/"],
        "hot": ["/api/hot"],
        "tree": ["/api/tree"],
        "node": [f"/api/nodes/{node['id']}" for node in hot],
        "node page": [f"/nodes/{node['id']}" for node in hot],
        "articles": [f"/api/nodes/{node['id']}/articles" for node in hot],
        "search": [f"/api/search?q={quote(node['keywords'][0])}" for node in hot],
    }


async def phase(
    port: int, batches: list[bytes], readers: int, gap: float, pause: float | None
) -> dict[str, list[float]]:
    times = defaultdict(list)
    poster = await Connection().open(port)
    paths = await paths_to_read(poster)
    for path in sum(paths.values(), []):  # noqa: RUF017
        await poster.ask(path)
    if pause:  # an old node that nobody has asked for, as one request in eight
        paths["first visit"] = [f"/api/nodes/{id}" for id in range(1, 10_000)]
    posting = True

    async def timed(kind: str, connection: Connection, path: str, body: bytes = b"") -> bytes:
        start = time.perf_counter()
        content = await connection.ask(path, body)
        times[kind].append(1000 * (time.perf_counter() - start))
        times[AGE].append(connection.age)
        return content

    async def read(choices: random.Random, pause: float) -> None:
        connection = await Connection().open(port)
        await asyncio.sleep(choices.random() * pause)
        while posting:
            kind = choices.choice(list(paths))
            await asyncio.gather(timed(kind, connection, choices.choice(paths[kind])), asyncio.sleep(pause))

    reading = [] if pause is None else [asyncio.create_task(read(random.Random(n), pause)) for n in range(readers)]
    for batch in batches:
        report, _ = await asyncio.gather(timed("post", poster, "/api/articles", batch), asyncio.sleep(gap))
        assert json.loads(report)["added"] == BATCH
    posting = False
    await asyncio.gather(*reading)
    return times


async def measure(port: int, batches: Iterator[list[bytes]], readers: int) -> None:
    connection = await Connection().open(port)
    while not json.loads(await connection.ask("/api/health"))["warm"]:
        await asyncio.sleep(0.2)
    for name, pauses in PHASES.items():
        times = await phase(port, next(batches), readers, *pauses)
        ages = times.pop(AGE)
        print(f"{name}: replies were behind the store by {median(ages):.0f} s at the median, {max(ages)} s at most")
        reads = [each for kind, taken in times.items() if kind != "post" for each in taken]
        for kind, taken in {"post": times.pop("post"), "all reads": reads, **dict(sorted(times.items()))}.items():
            if len(taken) > 1:
                p95 = quantiles(taken, n=20, method="inclusive")[-1]
                print(
                    f"  {kind:11}{len(taken):6}  median {median(taken):6.1f}  p95 {p95:6.1f}  max {max(taken):6.1f} ms"
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--stream", default="ko_portal")
    parser.add_argument("--posts", type=int, default=30, help="in each of the three phases")
    parser.add_argument("--readers", type=int, default=20)
    parser.add_argument("--store", type=Path, help="keep the starting store here, and reuse it")
    options = parser.parse_args()

    with gzip.open(options.shared / "data" / "streams" / f"{options.stream}.jsonl.gz") as stream:
        lines = stream.readlines()
    held = len(lines) - len(PHASES) * options.posts * BATCH
    batches = [b"".join(lines[start : start + BATCH]) for start in range(held, len(lines), BATCH)]
    with tempfile.TemporaryDirectory() as folder:
        start = options.store or Path(folder, "start.db")
        if not start.exists():
            with issuetree.open(start) as news:
                news.add(b"".join(lines[:held]), format="jsonl")
                news.view().update_index()
        command = ["-m", "issuetree", "serve", "--port", "0", "--db", shutil.copy(start, Path(folder, "news.db"))]
        with subprocess.Popen([sys.executable, *command], stderr=subprocess.PIPE, text=True) as server:
            try:
                port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stderr.readline())[1])
                phases = (batches[at : at + options.posts] for at in range(0, len(batches), options.posts))
                asyncio.run(measure(port, phases, options.readers))
            finally:
                server.terminate()
                sys.stderr.write(server.stderr.read())


if __name__ == "__main__":
    main()
