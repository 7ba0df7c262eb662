"""Make an archive of any size from the shared streams.

Usage: python benchmarks/archive.py SHARED_FOLDER OUTPUT.jsonl [--articles N]

Each fortnight is the whole of ko_portal and a twelfth of each other stream, about 42,000 articles. In each, digits,
capital letters and all but the commonest Hangul and Han characters are permuted anew. So names and figures differ from
one fortnight to the next, and articles that were about one thing still are.
"""

import argparse
import gzip
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import accumulate, chain, count, islice, pairwise
from pathlib import Path

import numpy as np
import orjson

SMALLER_STREAMS = ("ko_daily", "en_wire", "zh_wire", "zh_broadcast")
PARTS = 12
FORTNIGHT = timedelta(days=14)
START = datetime(2015, 1, 1, tzinfo=UTC)
# The first and last code of each kind of character, and how many of its commonest stay.
ALPHABETS = ((0x30, 0x39, 0), (0x41, 0x5A, 0), (0xAC00, 0xD7A3, 100), (0x4E00, 0x9FFF, 200))


def load(shared: Path, name: str) -> list[dict]:
    with gzip.open(shared / "data" / "streams" / f"{name}.jsonl.gz") as file:
        return list(map(orjson.loads, file))


def varied(texts: list[str], random: np.random.Generator) -> list[str]:
    codes = np.frombuffer("\0".join(texts).encode("utf-16-le"), np.uint16)
    frequencies, table = np.bincount(codes[::50], minlength=1 << 16), np.arange(1 << 16, dtype=np.uint16)
    for first, last, kept in ALPHABETS:
        ranked = first + np.argsort(-frequencies[first : last + 1], kind="stable")[kept:]
        for peers in np.array_split(ranked, len(ranked) // 30 + 1):  # of like frequency
            table[peers] = random.permutation(peers)
    return table[codes].tobytes().decode("utf-16-le").split("\0")


def fortnights(shared: Path) -> Iterator[list[bytes]]:
    portal = load(shared, "ko_portal")
    smaller = [load(shared, name) for name in SMALLER_STREAMS]
    dates = [datetime.fromisoformat(row["published"][:10]) for row in portal]
    portal_times = [max(date - dates[-1] + FORTNIGHT - timedelta(days=1), timedelta()) for date in dates]
    for number in count():
        dated = list(zip(portal_times, portal, strict=True))
        for stream in smaller:
            size = len(stream) // PARTS
            part = stream[number % PARTS * size :][:size]
            dated += [(FORTNIGHT * at / size, row) for at, row in enumerate(part)]
        dated.sort(key=lambda pair: pair[0])
        texts = [(row[field] or "").replace("\0", "") for _, row in dated for field in ("title", "body")]
        texts = varied(texts, np.random.default_rng(number))
        yield [
            orjson.dumps(
                {
                    "id": f"{number}-{at}",
                    "title": texts[2 * at],
                    "body": texts[2 * at + 1],
                    "published": START + number * FORTNIGHT + time,
                    "source": row["source"],
                },
                option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_OMIT_MICROSECONDS,
            )
            for at, (time, row) in enumerate(dated)
        ]


def reorder(source: Path, path: Path, order: str) -> None:
    with source.open("rb") as lines, path.open("wb") as file:
        spans = np.array(list(pairwise(accumulate(map(len, lines), initial=0))))
        for start, end in spans[::-1] if order == "reversed" else np.random.default_rng(0).permutation(spans):
            lines.seek(start)
            file.write(lines.read(end - start))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--articles", type=int, default=1_000_000)
    parser.add_argument("--next", type=Path, help="a file for the 100 articles that come next")
    options = parser.parse_args()
    lines = chain.from_iterable(fortnights(options.shared))
    with options.output.open("wb") as file:
        file.writelines(islice(lines, options.articles))
    if options.next:
        options.next.write_bytes(b"".join(islice(lines, 100)))


if __name__ == "__main__":
    main()
