"""The readers against their peers, and `add` on one stream in three formats."""

import csv
import warnings
from pathlib import Path

import feedparser
import orjson
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from measuring import command, duration, fastest, timed

import issuetree
from sections.trial import Trial, lines


def in_three_formats(stream: Path, folder: Path) -> dict[str, Path]:
    records = list(map(orjson.loads, lines(stream)))
    with (folder / "ko_portal.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(records[0]))
        writer.writeheader()
        writer.writerows(records)
    pq.write_table(pa.Table.from_pylist(records), folder / "ko_portal.parquet")
    return {"JSON Lines": stream, "CSV": folder / "ko_portal.csv", "Parquet": folder / "ko_portal.parquet"}


def compare_readers(trial: Trial, files: dict[str, Path]) -> None:
    warnings.filterwarnings("ignore", "Workbook contains no default style")
    exports = trial.shared / "data" / "exports"
    files = files | {"Excel": exports / "bigkinds.xlsx", "RSS": exports / "feed_rss.xml"}
    peers = {
        "JSON Lines": ("pandas", lambda path: pd.read_json(path, lines=True)),
        "CSV": ("pandas", pd.read_csv),
        "Parquet": ("pandas", lambda path: pd.read_parquet(path).to_dict("records")),
        "Excel": ("pandas", lambda path: pd.read_excel(path, engine="openpyxl")),
        "RSS": ("feedparser", lambda path: feedparser.parse(path.read_bytes())),
    }
    rows = []
    for format, (peer, load) in peers.items():
        path = files[format]
        repeats = 2 if path.parent == exports else 1  # loading a library would outweigh the small files
        ours = fastest(repeats, timed, lambda path: sum(1 for _ in issuetree.read(path)), path)
        theirs = fastest(repeats, timed, load, path).wall
        ratio = trial.findings.ratio(f"read {format}: {peer}", ours.wall, theirs)
        rows.append([format, f"{ours.result:,}", duration(ours.wall), peer, duration(theirs), ratio])
    trial.findings.table("readers", ["Format", "Articles", "`issuetree.read`", "Peer", "Peer's time", "Ratio"], rows)


def compare_adds(trial: Trial, files: dict[str, Path]) -> None:
    seconds, trees = {}, {}
    for format, path in files.items():
        store = trial.folder / f"{format}.db"
        seconds[format] = command("add", path, "--db", store).wall
        rows = map(orjson.loads, command("export", "--db", store).result.rstrip().split("\n"))
        trees[format] = [(row["id"], row["issue"], row["story"], row["event"]) for row in rows]
    rows = [
        [format, duration(seconds[format]), "yes" if trees[format] == trees["JSON Lines"] else "**no**"]
        for format in files
    ]
    trial.findings.table("formats", ["Format", "`add`", "The same tree"], rows)
    for format in "CSV", "Parquet":
        name = f"`add` on ko_portal as {format}, time against JSON Lines"
        trial.findings.at_most(name, seconds[format] / seconds["JSON Lines"], 1.3, "×")


def measure(trial: Trial) -> None:
    files = in_three_formats(trial.data("streams/ko_portal", trial.size(None, 300)), trial.folder)
    compare_adds(trial, files)
    compare_readers(trial, files)
