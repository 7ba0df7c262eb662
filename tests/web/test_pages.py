import os
import re
from itertools import combinations
from pathlib import Path
from string import Formatter
from urllib.parse import urljoin, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html
from watchlists.surroundings import zeppelin

import issuetree.web
from issuetree.web.language import korean
from issuetree.web.treemap import tiles

TEMPLATES = Path(issuetree.web.__file__).parent / "templates"


def kind_of(url):
    parts = urlsplit(url)
    return re.sub(r"\d+", "N", parts.path), frozenset(re.findall(r"(\w+)=", parts.query)) - {"lang"}


@pytest.mark.parametrize("contents", ["sample", "nothing", "undated"])
def test_every_kind_of_link_leads_somewhere(request, serve, contents):
    news = request.getfixturevalue("sample" if contents == "sample" else "news")
    if contents == "sample":
        news.comments.add(TEMPLATES.parents[1] / "sample" / "comments.jsonl")
    if contents != "nothing":
        news.watchlists.add("zeppelin")
        news.add([zeppelin(number, published=None, source=None) for number in range(5)] + [{"body": "No title"}])
        news.watchlists.check()
        news.corrections.move(articles=["zeppelin-0"])
    client, waiting, seen = serve(news), ["/", "/search?q=zeppelin"], set()
    while waiting:
        if kind_of(url := waiting.pop()) in seen:
            continue
        seen.add(kind_of(url))
        reply = client.get(url, headers={"Accept-Language": "ko" if len(seen) % 2 else "en"})
        assert reply.status_code == 200, url
        if "html" in reply.headers["content-type"]:
            links = html.fromstring(reply.text).xpath("//@href | //@src")
            waiting += [urljoin(url, link) for link in links if link.startswith(("/", "?")) and "lang=" not in link]
    assert len(seen) > 12


def test_a_past_day(client):
    assert "<h1>Sunday 8 March 2026</h1>" in client.get("/?at=2026-03-08").text
    assert "No article had been published" in client.get("/?at=2020-01-01").text
    for odd in ("/?at=9999-12-31", "/tree?at=0001-01-01", "/tree?page=999", "/?at=", "/search?q=a&since=&path=x"):
        assert client.get(odd).status_code == 200


def test_the_language_follows_the_browser_until_one_is_chosen(client):
    assert "많이 보도된 이슈" in client.get("/", headers={"Accept-Language": "ko-KR,en;q=0.8"}).text
    assert "Most reported" in client.get("/", headers={"Accept-Language": "zh,en;q=0.8,ko;q=0.5"}).text
    client.get("/tree?lang=ko")
    assert "많이 보도된 이슈" in client.get("/").text


def test_every_text_has_a_korean_form_with_the_same_blanks():
    source = "".join(path.read_text(encoding="utf-8") for path in TEMPLATES.iterdir())
    texts = set(re.findall(r'\bt\("([^"]+)"[,)]', source))
    assert texts | {f"# {noun}" for noun in re.findall(r'count\([^()]*, "(\w+)"\)', source)} <= korean().keys()
    for text in texts:
        english, translated = ({name for _, name, *_ in Formatter().parse(each)} for each in (text, korean()[text]))
        assert english - {None} == translated - {None}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(1, 100_000), min_size=1, max_size=24), st.floats(0.5, 3))
def test_tiles_fill_the_map_in_proportion_without_overlap(values, aspect):
    values.sort(reverse=True)
    laid = tiles(values, aspect)
    assert [tile.width * tile.height for tile in laid] == pytest.approx([1e4 * each / sum(values) for each in values])
    assert all(tile.x + tile.width < 100.001 and tile.y + tile.height < 100.001 for tile in laid)
    for a, b in combinations(laid, 2):
        across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
        down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
        assert min(across, down) < 1e-6


def test_no_address_makes_a_server_error(client):
    paths = ["/", "/tree", "/search", "/nodes/1", "/nodes/1/correct", "/article", "/article/correct", "/corrections"]
    names = ["at", "page", "open", "others", "q", "since", "outlet", "node", "id", "merge", "move", "all", "watchlist"]
    odd = ["", "1", "-1", "9" * 30, "9" * 5000, "²", "\0", '"', "ko-001", "산불", "0001-01-01T00:00+23:00", "1,2"]
    queries = st.dictionaries(st.sampled_from(names), st.sampled_from(odd) | st.text(max_size=8), max_size=3)

    @settings(derandomize=True, max_examples=int(os.environ.get("ISSUETREE_FUZZ_EXAMPLES", 8)) * 10, deadline=None)
    @given(st.sampled_from([*paths, "/watchlists", "/export", "/nodes/" + "9" * 30]), queries)
    def ask(path, query):
        assert client.get(path, params=query).status_code < 500

    ask()
