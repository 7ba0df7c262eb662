"""Time the readers against their peers, and `issuetree add` on one stream in three formats.

python benchmarks/sources.py SHARED [--add]
"""

import argparse
import csv
import gzip
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import feedparser
import orjson
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from issuetree.sources import read


def best_time(work, repeats):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def in_three_formats(stream, folder):
    with gzip.open(stream) as lines:
        records = list(map(orjson.loads, lines))
    with (folder / "stream.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(records[0]))
        writer.writeheader()
        writer.writerows(records)
    pq.write_table(pa.Table.from_pylist(records), folder / "stream.parquet")
    return {"jsonl.gz": stream, "csv": folder / "stream.csv", "parquet": folder / "stream.parquet"}


def compare_readers(files, exports, repeats):
    """The peers only load the rows: they don't clean them, read their dates or map their columns."""
    cases = [
        (files["jsonl.gz"], "pandas", lambda path: pd.read_json(path, lines=True)),
        (files["csv"], "pandas", pd.read_csv),
        (files["parquet"], "pandas", lambda path: pd.read_parquet(path).to_dict("records")),
        (exports / "bigkinds.xlsx", "pandas", lambda path: pd.read_excel(path, engine="openpyxl")),
        (exports / "feed_rss.xml", "feedparser", lambda path: feedparser.parse(path.read_bytes())),
    ]
    for path, peer, load in cases:
        ours = best_time(lambda path=path: sum(1 for _ in read(path)), repeats)
        theirs = best_time(lambda path=path, load=load: load(path), repeats)
        print(f"read {path.name:20} {ours:6.2f} s   {peer:10} {theirs:6.2f} s   {theirs / ours:4.1f}x", flush=True)


def compare_adds(files, folder):
    def issuetree(*arguments):
        return subprocess.run([sys.executable, "-m", "issuetree", *arguments], check=True, capture_output=True).stdout

    seconds, trees = {}, {}
    for format, path in files.items():
        store = folder / f"{format}.db"
        seconds[format] = best_time(lambda path=path, store=store: issuetree("add", path, "--db", store), 1)
        rows = map(json.loads, issuetree("export", "--db", store).splitlines())
        trees[format] = [(row["id"], row["issue"], row["story"], row["event"]) for row in rows]
        ratio, same = seconds[format] / seconds["jsonl.gz"], trees[format] == trees["jsonl.gz"]
        print(f"add  {format:10} {seconds[format]:6.2f} s   {ratio:.2f} of JSON Lines   same tree: {same}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--add", action="store_true", help="time whole `issuetree add` processes instead")
    parser.add_argument("--repeats", type=int, default=2)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        files = in_three_formats(arguments.shared / "data/streams/ko_portal.jsonl.gz", Path(folder))
        if arguments.add:
            compare_adds(files, Path(folder))
        else:
            compare_readers(files, arguments.shared / "data/exports", arguments.repeats)


if __name__ == "__main__":
    main()
