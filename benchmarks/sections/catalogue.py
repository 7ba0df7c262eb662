"""Every feature, as the command, Python and HTTP each spell it. They run in this order, on one store."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import httpx
import orjson

import issuetree
from issuetree.node import FULL
from sections.trial import lines

QUERY, OTHER_QUERY = "금리", "대통령"
ADD_MORE = "Add 100 more"


@dataclass
class Scene:
    """What the features work on. The ids are those of the store in use."""

    archive: Path
    latest: Path
    comments: Path
    texts: Path  # articles for the features that need no store
    labelled: Path
    feed: str
    topics: int
    folder: Path = Path()
    issue: int = 0
    other_issue: int = 0
    article: str = ""


@dataclass
class Feature:
    name: str
    command: Callable[[Scene], tuple]
    python: Callable[[Scene, issuetree.News], object]
    http: Callable[[Scene, httpx.Client], httpx.Response] | None = None


def upload(scene: Scene, client: httpx.Client) -> httpx.Response:
    with scene.archive.open("rb") as file:
        return client.post("/api/uploads?wait=true", files={"file": file})


def check_texts(scene: Scene, client: httpx.Client) -> httpx.Response:
    texts = [orjson.loads(line)["text"] for line in lines(scene.comments)]
    return client.post("/api/comments/check", json={"texts": texts})


def read_twice(name: str, *ways: Callable) -> list[Feature]:
    return [Feature(f"{name}, first", *ways), Feature(f"{name}, again", *ways)]


def export(format: str) -> Feature:
    return Feature(
        f"`export` as {format}",
        lambda s: ("export", "-o", f"export.{format}"),
        lambda s, news: news.export(s.folder / f"export.{format}"),
        lambda s, client: client.get(f"/api/export?format={format}"),
    )


def correction(verb: str, words: Callable[[Scene], tuple], arguments: Callable[[Scene], dict]) -> Feature:
    return Feature(
        f"`{verb}`",
        lambda s: (verb, *words(s)),
        lambda s, news: getattr(news.corrections, verb)(**arguments(s)),
        lambda s, client: client.post(f"/api/corrections/{verb}", json=arguments(s)),
    )


def each_article(describe: Callable[..., object], path: Path) -> list:
    return [describe(article.body, title=article.title) for article in issuetree.read(path)]


def train_words(scene: Scene, news: issuetree.News) -> None:
    from issuetree.words import train_words

    train_words(scene.texts, epochs=1).save(scene.folder / "words.npz")


FEATURES = [
    Feature("Add the archive", lambda s: ("add", s.archive), lambda s, news: news.add(s.archive), upload),
    Feature(
        ADD_MORE,
        lambda s: ("add", s.latest),
        lambda s, news: news.add(s.latest),
        lambda s, client: client.post("/api/articles", content=b"".join(lines(s.latest))),
    ),
    *read_twice(
        "`hot`",
        lambda s: ("hot",),
        lambda s, news: [node.to_json() for node in news.hot()],
        lambda s, client: client.get("/api/hot"),
    ),
    *read_twice(
        "`show`",
        lambda s: ("show", s.issue),
        lambda s, news: news.node(s.issue).to_json(FULL),
        lambda s, client: client.get(f"/api/nodes/{s.issue}"),
    ),
    *read_twice(
        "`search`",
        lambda s: ("search", QUERY),
        lambda s, news: news.search(QUERY).to_json(),
        lambda s, client: client.get(f"/api/search?q={QUERY}"),
    ),
    Feature(
        "`tree`",
        lambda s: ("tree",),
        lambda s, news: news.tree(10).to_json(),
        lambda s, client: client.get("/api/tree"),
    ),
    Feature(
        "`why`",
        lambda s: ("why", s.article),
        lambda s, news: news.why(s.article).to_json(),
        lambda s, client: client.get(f"/api/why/{s.article}"),
    ),
    export("jsonl"),
    export("html"),
    Feature(
        "`comments check`",
        lambda s: ("comments", "check", s.comments, "--json"),
        lambda s, news: issuetree.check_comments(s.comments),
        check_texts,
    ),
    Feature(
        "`comments add`",
        lambda s: ("comments", "add", s.comments),
        lambda s, news: news.comments.add(s.comments),
        lambda s, client: client.post("/api/comments", content=b"".join(lines(s.comments))),
    ),
    Feature(
        "`comments hostile`",
        lambda s: ("comments", "hostile"),
        lambda s, news: news.comments.hostile(),
        lambda s, client: client.get("/api/hostile"),
    ),
    Feature(
        "`watch add`",
        lambda s: ("watch", "add", OTHER_QUERY),
        lambda s, news: news.watchlists.add(OTHER_QUERY),
        lambda s, client: client.post("/api/watchlists", json={"query": OTHER_QUERY}),
    ),
    correction("rename", lambda s: (s.issue, "Renamed"), lambda s: {"id": s.issue, "name": "Renamed"}),
    correction("merge", lambda s: (s.issue, s.other_issue), lambda s: {"ids": [s.issue, s.other_issue]}),
    correction("split", lambda s: (s.issue,), lambda s: {"id": s.issue}),
    correction("move", lambda s: ("--article", s.article, "--to", "new"), lambda s: {"articles": [s.article]}),
    Feature(
        "`undo`",
        lambda s: ("undo", 4),
        lambda s, news: news.corrections.undo(4),
        lambda s, client: client.post("/api/corrections/4/undo"),
    ),
    Feature("`feeds add`", lambda s: ("feeds", "add", s.feed), lambda s, news: news.feeds.add(s.feed)),
    Feature("`feeds poll`, 100 items", lambda s: ("feeds", "poll"), lambda s, news: news.feeds.poll()),
    Feature(
        "`watch check`",
        lambda s: ("watch", "check"),
        lambda s, news: news.watchlists.check(),
        lambda s, client: client.get("/api/alerts"),
    ),
    Feature("`check`", lambda s: ("check",), lambda s, news: news.check()),
    Feature("`backup`", lambda s: ("backup", "copy.db"), lambda s, news: news.backup(s.folder / "copy.db")),
    Feature(
        "`remove` an article",
        lambda s: ("remove", "--id", s.article, "--yes"),
        lambda s, news: news.remove(ids=[s.article]),
    ),
    Feature("`keywords`", lambda s: ("keywords", s.texts), lambda s, news: each_article(issuetree.keywords, s.texts)),
    Feature(
        "`summarize`", lambda s: ("summarize", s.texts), lambda s, news: each_article(issuetree.summarize, s.texts)
    ),
    Feature(
        "`topics`", lambda s: ("topics", s.texts, "-k", s.topics), lambda s, news: issuetree.topics(s.texts, s.topics)
    ),
    Feature("`evaluate`", lambda s: ("evaluate", s.labelled), lambda s, news: issuetree.evaluate(s.labelled)),
    Feature("`train words`, one epoch", lambda s: ("train", "words", s.texts, "--epochs", 1), train_words),
]
