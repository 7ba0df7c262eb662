import gzip
import io
import json
import threading
import time
from email.utils import formatdate

import pytest
from typer.testing import CliRunner

from issuetree.cli import build
from issuetree.errors import InputError, NotFoundError, StoreError
from issuetree.feeds import Feeds
from issuetree.feeds.status import is_due
from issuetree.sources import limits, read
from issuetree.sources.fetching import FetchError, fetch
from issuetree.store import feeds as stored

RAIN, BANK = ("1", "Rain floods the valley"), ("2", "Bank cuts its rates")


def articles(news):
    file = io.BytesIO()
    news.export(file)
    return {row["title"]: row for row in map(json.loads, file.getvalue().splitlines())}


def outcomes(results):
    return [(result.outcome, result.new) for result in results]


def test_polls_are_conditional_and_add_only_what_is_new(news, site, rss):
    version, items = '"v1"', [RAIN]

    def feed(request):
        if request.headers["If-None-Match"] == version:
            return 304, {}, b""
        headers = {"ETag": version, "Last-Modified": "Mon, 02 Mar 2026 09:00:00 GMT", "Content-Encoding": "gzip"}
        return 200, headers, gzip.compress(rss(*items).encode())

    assert news.feeds.add(site.serve("/feed", feed)).health == "new"
    assert outcomes(news.feeds.poll()) == [("changed", 1)]
    assert outcomes(news.feeds.poll()) == [("unchanged", 0)]
    assert site.requests[-1][1]["If-Modified-Since"] == "Mon, 02 Mar 2026 09:00:00 GMT"
    version, items = '"v2"', [BANK, RAIN]
    assert outcomes(news.feeds.poll()) == [("changed", 1)]
    version, items = '"v3"', [BANK, ("1", "Rain floods two valleys")]
    assert outcomes(news.feeds.poll()) == [("changed", 1)]
    assert articles(news).keys() == {BANK[1], "Rain floods two valleys"}
    (listed,) = news.feeds.list()
    assert (listed.health, listed.title, listed.items) == ("ok", "Daily Example", 3)


def test_feeds_that_use_the_same_guids_keep_their_articles(news, site, rss):
    news.feeds.add(site.serve("/a", rss(RAIN)), outlet="Alpha")
    news.feeds.add(site.serve("/b", rss(("1", BANK[1]), title="Beta")))
    news.feeds.poll()
    assert {title: row["source"] for title, row in articles(news).items()} == {RAIN[1]: "Alpha", BANK[1]: "Beta"}


def test_bad_feeds_are_noted_and_the_others_go_on(news, site, rss):
    def silent(_):
        site.closing.wait()

    page = '<html><head><link rel="alternate" type="application/rss+xml" href="/good"></head></html>'
    bad = {
        "/silent": (silent, "timed out"),
        "/broken": ((500, {}, ""), "HTTP 500"),
        "/loop": ((302, {"Location": "/loop"}, ""), "redirected over"),
        "/huge": ((200, {"Content-Length": str(10**10)}, ""), "is over 32 MB"),
        "/cut": ((200, {"Content-Length": "999"}, "<rss>"), "closed connection"),
        "/page": (page, "/good"),
        "/text": ("Try again later", "not an RSS"),
    }
    for path, (content, _) in bad.items():
        news.feeds.add(site.serve(path, content))
    news.feeds.add(site.serve("/good", rss(RAIN)))
    *failed, good = news.feeds.poll(timeout=0.5)
    assert good.new == 1 and RAIN[1] in articles(news)
    for result, (_, cause) in zip(failed, bad.values(), strict=True):
        assert (result.outcome, result.feed.health) == ("failed", "failing") and cause in result.feed.error


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\n\r\n", b"HTTP/1.0 200 OK\r\nX-Slow: "])
def test_a_dripping_server_is_cut_off(site, start):
    def drip(request):
        request.wfile.write(start)
        while not site.closing.wait(0.01):
            request.wfile.write(b"x")

    with pytest.raises(FetchError, match="timed out"):
        fetch(site.serve("/", drip), allow_private=True, timeout=5, deadline=0.2)


def test_size_is_capped_without_a_stated_length_and_after_unpacking(news, site, monkeypatch):
    with pytest.raises(FetchError, match="is over"):
        fetch(site.serve("/long", b"x" * 5000), allow_private=True, limit=1000)
    monkeypatch.setattr(limits, "EXPANSION_GRACE_BYTES", 100_000)
    news.feeds.add(site.serve("/bomb", (200, {"Content-Encoding": "gzip"}, gzip.compress(b"<rss>" + b" " * 10**7))))
    assert "unpacks to" in news.feeds.poll()[0].feed.error


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_obeyed(news, site, rss, monkeypatch, as_date):
    now = time.time()
    wait = formatdate(now + 600, usegmt=True) if as_date else "600"
    news.feeds.add(site.serve("/feed", (429, {"Retry-After": wait}, "")))
    assert outcomes(news.feeds.poll()) == [("failed", 0)]
    site.serve("/feed", rss(RAIN))
    assert outcomes(news.feeds.poll()) == [("waiting", 0)] and len(site.requests) == 1
    monkeypatch.setattr(time, "time", lambda: now + 700)
    (result,) = news.feeds.poll()
    assert (result.new, result.feed.health, result.feed.error, result.feed.retry_after) == (1, "ok", None, None)


def test_each_failure_doubles_the_wait_up_to_a_day(news, site):
    news.feeds.add(site.serve("/feed", (500, {}, "")))
    for wait in (2000, 4000, 8000, 16000, 32000, 64000, 86400, 86400):
        news.feeds.poll()
        with news.database.reading() as connection:
            (row,) = stored.all_feeds(connection)
        assert [is_due(row, row.polled + wait + offset, 1000) for offset in (-1, 1)] == [False, True]
    assert news.feeds.poll(due_only=True) == []


def test_items_are_fetched_again_if_adding_them_failed(news, site, rss):
    def fail(_):
        raise StoreError("disk full")

    news.feeds.add(site.serve("/feed", (200, {"ETag": "1"}, rss(RAIN))))
    with pytest.raises(StoreError):
        Feeds(news.database, fail).poll()
    assert outcomes(news.feeds.poll()) == [("changed", 1)]
    assert site.requests[-1][1]["If-None-Match"] is None


def test_watch_polls_until_stopped(news, site, rss):
    stop, results = threading.Event(), []

    def note(result):
        results.append(result)
        site.serve("/feed", rss(BANK, RAIN))
        if len(results) == 2:
            stop.set()

    news.feeds.add(site.serve("/feed", rss(RAIN)))
    news.feeds.watch(stop, note, interval=0.01)
    assert outcomes(results) == [("changed", 1)] * 2


def test_the_charset_of_the_header_is_used_and_a_password_is_sent_but_not_shown(news, site, rss):
    content = rss(("1", "颱風"), title="News").encode("big5")
    url = site.serve("/feed", (200, {"Content-Type": "text/xml; charset=big5"}, content))
    assert [article.title for article in read(url)] == ["颱風"]
    news.feeds.add(url.replace("//", "//me:secret@"))
    results = news.feeds.poll()
    assert site.requests[-1][1]["Authorization"] == "Basic bWU6c2VjcmV0"
    assert "secret" not in repr((results, news.feeds.list(), articles(news))) and "颱風" in articles(news)
    assert news.feeds.remove(url).url == url


STORY = [f"The river rose by {n} metres overnight, and crews worked to clear the valley's roads." for n in range(2, 9)]
PAGE = f"<html><body><nav>Home</nav><article>{''.join(f'<p>{line}</p>' for line in STORY)}</article></body></html>"


def test_full_text_is_fetched_once_and_by_robots_txt(news, site, rss):
    site.serve("/robots.txt", "User-agent: *\nDisallow: /members/")
    items = (*RAIN, site.serve("/rain", PAGE)), (*BANK, site.serve("/members/bank", PAGE))
    news.feeds.add(site.serve("/feed", rss(*items)), full_text=True)
    (result,) = news.feeds.poll()
    news.feeds.poll()
    assert site.paths == ["/feed", "/robots.txt", "/rain", "/feed"]
    assert [articles(news)[title]["body"] for _, title in (RAIN, BANK)] == ["\n".join(STORY), "In short."]
    assert "robots.txt" in result.problems[0].cause


def test_a_busy_site_is_left_alone_and_tried_again_later(news, site, rss):
    items = (*RAIN, site.serve("/rain", (429, {}, ""))), (*BANK, site.serve("/bank", PAGE))
    news.feeds.add(site.serve("/feed", rss(*items)), full_text=True)
    news.feeds.poll()
    assert "/bank" not in site.paths and len(articles(news)) == 2
    site.serve("/rain", PAGE)
    news.feeds.poll()
    assert {row["body"] for row in articles(news).values()} == {"\n".join(STORY)}
    assert news.feeds.list()[0].items == 2


def test_opml(news):
    opml = """<?xml version="1.0" encoding="EUC-KR"?><opml><body><outline text="묶음">
        <outline text="똠" xmlUrl="https://a.example/rss?x=1&copy=2"/><outline xmlurl="https://b.example/rss"/>
        <outline xmlUrl="file:///feed.xml"/><outline xmlUrl="https://b.example/rss"/></outline></body></opml>"""
    with pytest.raises(InputError, match=r"OPML:3: .* not an http"):
        news.feeds.import_opml(opml.encode("cp949"))
    assert news.feeds.list() == []
    problems = []
    followed = news.feeds.import_opml(opml.encode("cp949"), on_problem=problems.append)
    assert [feed.url for feed in followed] == ["https://a.example/rss?x=1&copy=2", "https://b.example/rss"]
    assert len(problems) == 1
    news.feeds.remove(followed[1].id)
    with pytest.raises(NotFoundError):
        news.feeds.remove(followed[1].id)
    assert news.feeds.add("https://c.example/rss").id == 3


def test_the_commands(tmp_path, site, rss):
    def run(*arguments):
        return CliRunner().invoke(build(), ["feeds", *arguments, "--db", str(tmp_path / "news.db")])

    (tmp_path / "feeds.txt").write_text(site.serve("/broken", (503, {}, "")))
    assert run("add", site.serve("/feed", rss(RAIN))).exit_code == 0
    assert run("import", str(tmp_path / "feeds.txt")).exit_code == 0
    polled = run("poll")
    assert polled.exit_code == 3 and "/feed: 1 new" in polled.stdout and "HTTP 503" in polled.stderr
    assert [feed["health"] for feed in json.loads(run("list", "--json").stdout)] == ["ok", "failing"]
    assert "HTTP 503" in run("list").stdout
    assert run("remove", "2").exit_code == 0
    assert json.loads(run("poll", "--json").stdout)["outcome"] == "unchanged"
