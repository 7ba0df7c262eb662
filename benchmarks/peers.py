"""Time one peer, or issuetree in the same way, and print its version and the seconds for each file as JSON.

    python benchmarks/peers.py SHARED NAME FILE...

Loading and a first run on other text are left out of the times. The peers may live in another environment, which is why
this is a program.
"""

import gzip
import json
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from measuring import process, timed

MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WARM_UP_ROWS = 40
Work = Callable[[list[dict]], object]


def bertopic() -> Work:
    os.environ.pop("NUMBA_CACHE_DIR", None)  # run.py empties that cache, and UMAP would compile afresh
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(MINILM, device="cpu")
    return lambda rows: BERTopic(language="multilingual", embedding_model=model).fit_transform(
        [f"{row['title']}\n{row['body']}" for row in rows]
    )


def river() -> Work:
    from baseline import terms
    from river.cluster import TextClust

    def learn(rows: list[dict]) -> None:
        model = TextClust(real_time_fading=False)
        for row in rows:
            model.learn_one(Counter(terms(row)))

    return learn


def issuetree() -> Work:
    from issuetree import open

    def add(rows: list[dict]) -> None:
        with tempfile.TemporaryDirectory() as folder, open(Path(folder, "news.db")) as news:
            news.add(rows)

    return add


def korcen() -> Work:
    from korcen.korcen import check

    return lambda rows: [check(row["text"]) for row in rows]


def seconds(python: object, shared: Path, name: str, files: list[Path]) -> tuple[str, list[float]]:
    """Run this program, and return the tool's version and its times."""
    return json.loads(process(python, "-B", __file__, shared, name, *files).result.splitlines()[-1])


def main(shared: str, name: str, *files: str) -> None:
    sys.path.append(shared)
    work = {tool.__name__: tool for tool in (bertopic, river, issuetree, korcen)}[name]()
    inputs = [list(map(json.loads, gzip.decompress(Path(file).read_bytes()).splitlines())) for file in files]
    # Written backwards, the text loads each language's code but fills no cache with the words to come.
    work(
        [
            row | {field: (row[field] or "")[::-1] for field in row.keys() & {"title", "body", "text"}}
            for rows in inputs
            for row in rows[: WARM_UP_ROWS // len(inputs)]
        ]
    )
    print(json.dumps([version(name), [timed(work, rows).wall for rows in inputs]]))


if __name__ == "__main__":
    main(*sys.argv[1:])
