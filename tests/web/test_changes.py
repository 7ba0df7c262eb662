import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

import issuetree
from issuetree.levels import LEVELS

ARTICLES = list(map(json.loads, (Path(issuetree.__file__).parent / "sample/articles.jsonl").read_bytes().splitlines()))


class Mirror:
    """What a consumer of the feed would keep."""

    def __init__(self, client):
        self.client, self.cursor, self.nodes, self.articles = client, None, {}, {}

    def pull(self, limit):
        page = self.client.get(
            "/api/changes", params={"limit": limit} | ({"cursor": self.cursor} if self.cursor else {})
        )
        self.cursor = page.json()["cursor"]
        for change in page.json()["changes"]:
            match change["type"]:
                case "node":
                    self.nodes[change["id"]] = change["parent"], change["size"], change["name"]
                case "article":
                    self.articles[change["id"]] = change["event"], change["title"]
                case "redirect":
                    self.nodes.pop(change["id"], None)
                case "removal":
                    self.articles.pop(change["id"], None)
        return page.json()["more"]


def change_something(news, chance):
    level = chance.choice(LEVELS)
    one, other = chance.sample([node.id for node in news.view().nodes(level)], 2)
    some = chance.sample(ARTICLES, 8)
    with suppress(issuetree.InputError, issuetree.NotFoundError):  # a refused change is no change
        chance.choice(
            [
                lambda: news.add(some),
                lambda: news.add([article | {"title": f"Edited {one}"} for article in some[:3]]),
                lambda: news.remove(outlet=some[0]["source"], before=some[0]["published"], compact=False),
                lambda: news.corrections.merge([one, other]),
                lambda: news.corrections.split(one),
                lambda: news.corrections.move([one]),
                lambda: news.corrections.rename(one, f"Name {other}"),
                news.corrections.undo,
            ]
        )()


@pytest.mark.parametrize("seed", range(2))
def test_a_mirror_ends_equal_to_the_store_however_its_pages_fall(news, serve, seed):
    chance, mirror = random.Random(seed), Mirror(serve(news))
    news.add(ARTICLES[:120])
    for _ in range(40):
        change_something(news, chance)
        mirror.pull(chance.choice([1, 7, 60]))
    while mirror.pull(50):
        pass
    nodes = [node for level in LEVELS for node in news.view().nodes(level)]
    assert mirror.nodes == {node.id: (node.row.parent, node.size, node.name) for node in nodes}
    reports = [report for node in nodes if node.level == "event" for report in node.articles()]
    assert mirror.articles == {each.id: (each.event, each.title) for one in reports for each in (one, *one.copies)}


def test_now_skips_the_past(client, sample):
    now = client.get("/api/changes?cursor=now").json()
    assert now["changes"] == []
    sample.corrections.rename(issue := sample.tree()[0].id, "Named")
    later = client.get("/api/changes", params={"cursor": now["cursor"], "labels": True}).json()
    assert [(change["id"], change["label"]) for change in later["changes"]] == [(issue, "Named")]
