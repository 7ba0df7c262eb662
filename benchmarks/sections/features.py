"""Every feature through the command, Python and HTTP, on a small and a large input."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import orjson
from measuring import command, duration, serving, timed

import issuetree
from sections.catalogue import ADD_MORE, FEATURES, Feature, Scene
from sections.trial import Trial, count, lines

Clock = Callable[[Feature, Scene], float | None]
# Stored articles, comments, and articles for the features without a store: in a full run, and in a quick one.
SIZES = {"small": ((1000, 400), (200, 20), (50, 20)), "large": ((None, 800), (10_000, 200), (500, 40))}
LABELLED = {"small": "stories/ko_naver", "large": "stories/en_wikievents"}
LIMITS = {ADD_MORE: 1.5, "`hot`, first": 5, "`hot`, again": 1.5, "`show`, again": 1.5, "`search`, again": 1.5}


@contextmanager
def by_command(store: Path) -> Iterator[Clock]:
    yield lambda feature, scene: command(*feature.command(scene), cwd=store.parent).wall


@contextmanager
def by_python(store: Path) -> Iterator[Clock]:
    with issuetree.open(store) as news:
        yield lambda feature, scene: timed(feature.python, scene, news).wall


@contextmanager
def by_http(store: Path) -> Iterator[Clock]:
    def clock(feature: Feature, scene: Scene) -> float | None:
        if feature.http is None:
            return None
        response = feature.http(scene, client)
        if not response.is_success:
            raise RuntimeError(f"{response.url}: {response.status_code} {response.text}")
        return response.elapsed.total_seconds()

    with (
        serving(store) as port,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=600, trust_env=False) as client,
    ):
        yield clock


WAYS = {"Command": by_command, "Python": by_python, "HTTP": by_http}


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def publishing(folder: Path) -> Iterator[str]:
    with HTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def prepare(trial: Trial, size: str, stream: str, feed: str) -> Scene:
    stored, commented, texts = (trial.size(*pair) for pair in SIZES[size])
    rows = lines(trial.data(f"streams/{stream}"), stored)
    ids = cycle(orjson.loads(row)["id"] for row in rows[:: len(rows) // (1 + commented // 100)])
    comments = (
        orjson.dumps(orjson.loads(row) | {"article_id": next(ids)}) + b"\n"
        for row in lines(trial.data("comments/threads/comments"), commented)
    )
    return Scene(
        archive=trial.write("archive", rows[:-100]),
        latest=trial.write("latest", rows[-100:]),
        comments=trial.write("comments", comments),
        texts=trial.write("texts", rows[:texts]),
        labelled=trial.data(LABELLED[size], trial.size(None, 50)),
        feed=feed,
        topics=texts // 10,
    )


def with_ids(scene: Scene, store: Path) -> Scene:
    """The two largest issues, and an article of the first."""
    with issuetree.open(store) as news:
        first, second = news.tree(2)
        return replace(scene, issue=first.id, other_issue=second.id, article=first.articles(1).items[0].id)


def play(way: Callable, scene: Scene) -> dict[str, float | None]:
    with TemporaryDirectory() as folder, way(store := Path(folder, "news.db")) as clock:
        scene, seconds = replace(scene, folder=store.parent), {}
        for feature in FEATURES:
            seconds[feature.name] = clock(feature, scene)
            if feature.name == ADD_MORE:
                scene = with_ids(scene, store)
        return seconds


def measure(trial: Trial) -> None:
    findings, columns = trial.findings, {}
    with publishing(trial.shared / "data" / "exports") as site:
        feed = f"{site}/feed_rss.xml"
        play(by_python, prepare(trial, "small", "ko_daily", feed))  # imports and compiles, on other articles
        for size in SIZES:
            scene = prepare(trial, size, "ko_portal", feed)
            columns |= {(way, size): play(WAYS[way], scene) for way in WAYS}
            findings.fields[size] = (
                f"{count(scene.archive):,} | {count(scene.comments):,} | {count(scene.texts):,}, in {scene.topics} "
                f"topics | {count(scene.labelled):,} of {Path(LABELLED[size]).name}"
            )
    order = [(way, size) for way in WAYS for size in SIZES]
    rows = [
        [feature.name, *(duration(seconds) if (seconds := columns[key][feature.name]) else "" for key in order)]
        for feature in FEATURES
    ]
    findings.table("features", ["Feature", *map(", ".join, order)], rows)
    for name, limit in LIMITS.items():
        findings.at_most(f"{name}, as a command on the ko_portal store", columns["Command", "large"][name], limit, " s")
