import pytest
from watchlists.surroundings import zeppelin

import issuetree
from issuetree.web import create_app, guard, server

TOKEN = "correct-horse-battery"


def status(client, path="/api/overview", method="GET", **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return client.request(method, path, headers=named, json=[zeppelin(0)] if method == "POST" else None).status_code


def test_without_a_token_only_loopback_names_are_served(news, serve):
    client = serve(news)
    for host in ("localhost", "LOCALHOST:80", "127.0.0.1:1", "[::1]:8000"):
        assert status(client, host=host) == 200
    for host in ("rebound.example", "localhost.example", "127.0.0.1.example:8000", "localhost:80@x.example", "[::1"):
        assert status(client, host=host) == status(client, "/", host=host) == 403
    assert status(client, x_forwarded_for="127.0.0.1") == 403


def test_other_sites_can_neither_read_nor_write(news, serve):
    client = serve(news)
    for headers in (
        {"origin": "https://other.example"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"sec_fetch_site": "cross-site"},
        {"sec_fetch_site": "same-site", "sec_fetch_dest": "document"},
    ):
        assert status(client, **headers) == status(client, "/api/articles", "POST", **headers) == 403
    assert news.tree().articles == 0
    assert status(client, "/", sec_fetch_site="cross-site", sec_fetch_dest="iframe") == 403
    assert status(client, "/", sec_fetch_site="cross-site", sec_fetch_dest="document") == 200
    assert status(client, "/api/articles", "POST", origin=str(client.base_url)) == 200


def test_every_reply_has_a_strict_policy(news, serve):
    client = serve(news)
    for path in ("/", "/missing", "/api/hot", "/static/main.js"):
        policy = client.get(path).headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy


def test_a_token_guards_every_route(sample, serve):
    client = serve(sample, token=TOKEN)
    paths = client.get("/openapi.json", headers={"Authorization": f"Bearer {TOKEN}"}).json()["paths"]
    for path in paths.keys() - {"/api/health"}:
        for method in paths[path]:
            assert status(client, path.replace("{id}", "1"), method.upper()) == 401
    for path in ("/", "/nodes/1", "/docs", "/openapi.json", "/api/session/../hot", "/static/%2e%2e/api/hot"):
        reply = client.get(path)
        assert reply.status_code in (401, 404)
        assert sample.hot()[0].label not in reply.text
    assert status(client, "/api/health") == 200
    assert status(client, authorization=f"Bearer {TOKEN}", host="news.example") == 200
    assert client.get("/api/alerts.atom", auth=("anyone", TOKEN)).status_code == 200
    for wrong in ("Bearer", f"Bearer {TOKEN}x", "Basic !", "Basic /w==", b"Bearer \xe9"):
        assert status(client, authorization=wrong) == 401


def test_a_browser_signs_in_with_the_token(news, serve):
    client = serve(news, token=TOKEN)
    assert client.post("/api/session", json={"token": "wrong"}).status_code == 403
    cookie = client.post("/api/session", json={"token": TOKEN}).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert TOKEN not in cookie
    assert status(client) == 200
    assert status(client, "/api/articles", "POST", origin="https://other.example") == 403
    client.delete("/api/session")
    assert status(client) == 401


def test_other_addresses_need_a_good_token(news):
    for host in ("0.0.0.0", "", "::", "news.example"):
        with pytest.raises(issuetree.InputError, match="needs a token"):
            server.listen(host, 0, None)
    for token in ("", "short"):
        with pytest.raises(issuetree.InputError, match="at least"):
            create_app(news, token=token)


def test_large_bodies_are_refused_whether_or_not_they_say_so(news, serve, monkeypatch):
    monkeypatch.setitem(guard.LARGER_BODIES, "/api/articles", 100)
    monkeypatch.setattr(guard, "BODY_BYTES", 100)
    client = serve(news)
    body = b'[{"title": "%s"}]' % (b"a" * 200)
    for path in ("/api/articles", "/api/watchlists"):
        assert client.post(path, content=body).status_code == 413
        assert client.post(path, content=iter([body[:50], body[50:]])).status_code == 413
    assert news.tree().articles == 0
