"""Private addresses. Apart from the test's own loopback server, the resolver and the transport are mocks."""

import httpx
import pytest

from issuetree.errors import InputError
from issuetree.sources import addresses, fetching, read
from issuetree.sources.fetching import FetchError, fetch

PUBLIC = "93.184.215.14"
HOSTS = {"news.example": [PUBLIC], "inside.example": ["10.0.0.5"], "both.example": [PUBLIC, "10.0.0.5"]}


@pytest.fixture
def network(monkeypatch):
    """Replies by path, and the requests that were sent."""
    pages, sent = {}, []

    def handle(request):
        sent.append(request)
        status, headers, content = pages.get(request.url.path, (404, {}, ""))
        return httpx.Response(status, headers=headers, stream=httpx.ByteStream(content.encode()))

    monkeypatch.setattr(addresses, "resolve", lambda url: HOSTS.get(url.host, [url.host]))
    monkeypatch.setattr(fetching, "_transport", lambda proxy: httpx.MockTransport(handle))
    return pages, sent


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.0.1", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1"),
        *("::1", "::", "fe80::1", "fd00::1", "fec0::1", "::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::a00:1"),
        "2002:a00:1::",
    ],
)
def test_what_is_not_public(address):
    assert not addresses.is_public(address)
    assert addresses.is_public(PUBLIC) and addresses.is_public("2606:2800::1")


def test_the_checked_address_is_the_one_connected_to(network):
    pages, sent = network
    pages["/"] = (200, {}, "hello")
    assert fetch("https://news.example/", allow_private=False).content == b"hello"
    (request,) = sent
    assert (request.url.host, request.headers["host"]) == (PUBLIC, "news.example")
    assert request.extensions["sni_hostname"] == "news.example"


@pytest.mark.parametrize("allow_private", [False, True])
@pytest.mark.parametrize("target", ["http://inside.example/x", "http://both.example/x", "http://[::1]/x", "file:///x"])
def test_a_public_site_cannot_redirect_inwards(network, allow_private, target):
    pages, sent = network
    pages["/"] = (302, {"Location": target}, "")
    with pytest.raises(FetchError, match=r"private address|not an http"):
        fetch("http://news.example/", allow_private=allow_private)
    assert len(sent) == 1


@pytest.mark.parametrize("feed_host", ["news.example", "10.0.0.9"])
def test_a_feeds_links_reach_no_other_private_host_and_no_file(news, network, rss, feed_host):
    pages, sent = network
    links = ["http://inside.example/x", "file:///x", "http://news.example/away"]
    pages["/feed"] = (200, {}, rss(*((number, f"Report {number}", link) for number, link in enumerate(links))))
    pages["/away"] = (302, {"Location": links[0]}, "")
    news.feeds.add(f"http://{feed_host}/feed", full_text=True)
    (result,) = news.feeds.poll()
    assert (result.new, len(result.problems)) == (3, 3)
    assert [request.url.path for request in sent] == ["/feed", "/robots.txt", "/away"]


def test_a_post_follows_no_redirect(network):
    pages, sent = network
    pages["/"] = (307, {"Location": "/elsewhere"}, "")
    with pytest.raises(FetchError, match="HTTP 307"):
        fetch("http://news.example/", allow_private=False, body=b"{}")
    assert [(request.method, request.content) for request in sent] == [("POST", b"{}")]


def test_a_proxy_is_no_way_round_the_check(monkeypatch):
    proxies = []

    def transport(proxy):
        proxies.append(proxy)
        return httpx.MockTransport(lambda request: httpx.Response(200, stream=httpx.ByteStream(b"")))

    monkeypatch.setattr(addresses, "resolve", lambda url: HOSTS.get(url.host, []))
    monkeypatch.setattr(fetching, "_proxy_for", lambda url: "http://proxy.example")
    monkeypatch.setattr(fetching, "_transport", transport)
    fetch("http://unlisted.example/", allow_private=True)
    list(read("http://news.example/", public_only=True))
    with pytest.raises(FetchError, match="unknown host"):
        fetch("http://unlisted.example/", allow_private=False)
    assert proxies == ["http://proxy.example", None]


def test_public_only_is_remembered(news, network):
    news.feeds.add("http://inside.example/feed", public_only=True)
    assert "private address" in news.feeds.poll()[0].feed.error
    assert network[1] == []


def test_a_public_only_request_cannot_alter_a_trusted_feed(news):
    news.feeds.add("http://inside.example/feed")
    feed = news.feeds.add("http://inside.example/feed", full_text=True, public_only=True)
    assert (feed.full_text, feed.public_only) == (False, False)


def test_public_only_never_reaches_loopback(news, site, rss):
    url = site.serve("/feed", rss(("1", "Rain")))
    for spelling in (url, url.replace("127.0.0.1", "localhost"), url.replace("127.0.0.1", "2130706433")):
        with pytest.raises(InputError, match="private address"):
            list(read(spelling, public_only=True))
    with pytest.raises(InputError, match="private address"):
        news.feeds.add(url, public_only=True)
    assert site.requests == []
    assert len(list(read(url))) == 1


@pytest.mark.parametrize(
    "url", ["file:///feed.xml", "ftp://a.example/", "javascript:x", "a.example", "http://", "http://[x"]
)
def test_only_web_urls_are_followed(news, url):
    with pytest.raises(InputError, match="not an http or https URL"):
        news.feeds.add(url)
