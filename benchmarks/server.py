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
import tempfile
import time
from collections import defaultdict
from itertools import chain, islice
from pathlib import Path
from statistics import median
from urllib.parse import quote

from measuring import p95, serving, table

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
    for path in chain(*paths.values()):
        await poster.ask(path)
    if pause:  # an old node that nobody has asked for, as one request in eight
        oldest = json.loads(await poster.ask("/api/changes?limit=5000"))["changes"]
        paths["first visit"] = [f"/api/nodes/{each['id']}" for each in oldest if each["type"] == "node"]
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
        connection.writer.close()

    reading = [] if pause is None else [asyncio.create_task(read(random.Random(n), pause)) for n in range(readers)]
    for batch in batches:
        report, _ = await asyncio.gather(timed("post", poster, "/api/articles", batch), asyncio.sleep(gap))
        assert json.loads(report)["added"] == BATCH
    posting = False
    await asyncio.gather(*reading)
    poster.writer.close()
    return times


def latencies(stream: Path, posts: int, readers: int, store: Path | None = None) -> dict[str, dict[str, list[float]]]:
    """By phase, the milliseconds that each kind of request took and, under AGE, how many seconds each reply lagged."""
    with gzip.open(stream) as file:
        lines = file.readlines()
    held = len(lines) - len(PHASES) * posts * BATCH
    batches = (b"".join(lines[start : start + BATCH]) for start in range(held, len(lines), BATCH))
    with tempfile.TemporaryDirectory() as folder:
        start = store or Path(folder, "start.db")
        if not start.exists():
            with issuetree.open(start) as news:
                news.add(b"".join(lines[:held]), format="jsonl")
                news.view().update_index()
        with serving(shutil.copy(start, Path(folder, "news.db"))) as port:
            return {
                name: asyncio.run(phase(port, list(islice(batches, posts)), readers, *pauses))
                for name, pauses in PHASES.items()
            }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--stream", default="ko_portal")
    parser.add_argument("--posts", type=int, default=30, help="in each of the three phases")
    parser.add_argument("--readers", type=int, default=20)
    parser.add_argument("--store", type=Path, help="keep the starting store here, and reuse it")
    options = parser.parse_args()

    stream = options.shared / "data" / "streams" / f"{options.stream}.jsonl.gz"
    for name, times in latencies(stream, options.posts, options.readers, options.store).items():
        ages, posts = times.pop(AGE), times.pop("post")
        print(f"\n{name}: replies lagged by {median(ages):.0f} s at the median, {max(ages)} s at most\n")
        reads = [each for taken in times.values() for each in taken]
        kinds = {"post": posts, "all reads": reads, **dict(sorted(times.items()))}
        rows = [(kind, len(ms), *(round(of(ms)) for of in (median, p95, max))) for kind, ms in kinds.items() if ms]
        print(table(["Request", "Count", "Median, ms", "p95", "Longest"], rows))


if __name__ == "__main__":
    main()
