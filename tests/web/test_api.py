import io
import json
import sqlite3
import stat
import zipfile
from contextlib import closing
from urllib.parse import quote

import pytest
from watchlists.surroundings import zeppelin

FEED = b"<rss><channel><title>Wire</title><item><guid>1</guid><title>Ferry delayed</title></item></channel></rss>"


def ok(reply):
    assert reply.status_code == 200, reply.text
    return reply.json()


def upload(client, name, content, **options):
    return ok(client.post("/api/uploads?wait=true", files={"file": (name, content)}, data=options))


def test_a_batch_is_safe_to_retry_and_bad_rows_are_named(client):
    batch = [zeppelin(0), {"id": "blank"}, zeppelin(1, id=7), {"title": "No id", "published": "2026-03-15"}]
    first = ok(client.post("/api/articles", json=batch))
    again = ok(client.post("/api/articles", content="\n".join(map(json.dumps, batch))))
    assert (first["added"], first["rejected"], first["problems"][0]["row"]) == (3, 1, 2)
    assert (again["added"], again["repeated"], again["articles"]) == (0, 3, first["articles"])
    assert ok(client.get("/api/articles/7")).items() >= first["articles"][1].items() | {("id", 7)}
    assert ok(client.post("/api/articles", json=[zeppelin(0, source="Other")]))["updated"] == 1


@pytest.mark.parametrize("body", [b"", b"[{", b"[" * 5000, b'[{"colour": "red"}]', b"\xff\xfe\xfd"])
def test_an_unreadable_body_adds_nothing(client, body):
    reply = client.post("/api/articles", content=body)
    assert reply.status_code in (413, 422)
    assert reply.json()["detail"]
    assert ok(client.get("/api/overview"))["articles"] == 301


def test_any_id_can_be_asked_for(client):
    for id in ["https://example.com/a?b=1#c", "기사 1/2", 2**70]:
        ok(client.post("/api/articles", json=[zeppelin(0, id=id)]))
        assert str(ok(client.get(f"/api/articles/{quote(str(id), safe='')}"))["id"]) == str(id)
        assert client.get("/article", params={"id": str(id)}).status_code == 200


def test_pages_of_a_list_add_up(client, sample):
    issue = sample.tree()[0]
    found, offset = [], 0
    while offset is not None:
        page = ok(client.get(f"/api/nodes/{issue.id}/articles", params={"limit": 7, "offset": offset}))
        found += [each["id"] for article in page["items"] for each in (article, *article["copies"])]
        offset = page["next_offset"]
    assert len(found) == len(set(found)) == issue.size
    assert [node["id"] for node in ok(client.get("/api/tree?limit=2&offset=1"))["issues"]] == [
        node.id for node in sample.tree()[1:3]
    ]


def test_reads_agree_with_the_library(client, sample):
    assert [node["label"] for node in ok(client.get("/api/hot?at=2026-03-08"))] == [
        node.label for node in sample.hot(at="2026-03-08")
    ]
    found = ok(client.get("/api/search", params={"q": "산불", "until": "2026-03-03"}))
    assert 0 < found["matches"] == sample.search("산불", until="2026-03-03").matches < sample.search("산불").matches


def test_a_merged_id_redirects_until_the_merge_is_undone(client, sample):
    large, small = (issue.id for issue in sample.tree(2))
    assert ok(client.get(f"/api/nodes/{small}"))["id"] == small
    merge = ok(client.post("/api/corrections/merge", json={"ids": [large, small]}))
    for path in ("/api/nodes/{}", "/api/nodes/{}/articles?limit=3", "/nodes/{}"):
        reply = client.get(path.format(small))
        assert (reply.status_code, reply.headers["location"]) == (307, path.format(large))
    ok(client.post(f"/api/corrections/{merge['id']}/undo"))
    assert ok(client.get(f"/api/nodes/{small}"))["id"] == small
    assert ok(client.get("/api/corrections"))["items"][0]["undone"]


def test_errors_say_what_is_wrong(client):
    for path, status, words in [
        ("/api/nodes/999999", 404, "no node 999999"),
        ("/api/hot?limit=many", 422, "query.limit"),
        ("/api/hot?at=someday", 422, "someday"),
        ("/api/changes?cursor=999-0-0", 422, "ahead of this store"),
    ]:
        reply = client.get(path)
        assert reply.status_code == status
        assert words in reply.json()["detail"]
    assert "body.nmae" in client.post("/api/corrections/rename", json={"id": 1, "nmae": "x"}).json()["detail"]


def test_an_upload_reports_its_columns_and_rejected_rows(client, eventually):
    content = "hl,일자\n금리 동결,2026-03-15\n환율 급등,어제쯤\n".encode("cp949")
    assert "no title or body" in upload(client, "news.csv", content)["error"]
    reply = client.post("/api/uploads", files={"file": ("news.csv", content)}, data={"map": "title=hl"})
    assert reply.status_code == 202
    eventually(lambda: ok(client.get(reply.headers["location"]))["state"] == "done")
    done = ok(client.get(reply.headers["location"]))
    assert (done["added"], done["columns"]["title"], [each["row"] for each in done["problems"]]) == (1, "hl", [3])


def test_nothing_sent_is_taken_for_a_local_file(client, tmp_path):
    private = tmp_path / "private.jsonl"
    private.write_text('{"title": "Xyzzy confidential"}\n')
    with closing(sqlite3.connect(tmp_path / "private.db")) as other:
        other.executescript("CREATE TABLE t (title); INSERT INTO t VALUES ('Xyzzy confidential')")
    with closing(sqlite3.connect(":memory:")) as own:
        own.executescript("CREATE TABLE t (title)")
        database = own.serialize()
    link, archive = zipfile.ZipInfo("link.jsonl"), io.BytesIO()
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr(link, str(private))

    for body in (str(private), [str(private)], {"url": private.as_uri()}):
        client.post("/api/articles", json=body)
    upload(client, str(private), b"")
    upload(client, "links.zip", archive.getvalue())
    upload(client, "own.db", database, table=f"t\"; ATTACH '{tmp_path}/private.db' AS p; SELECT * FROM p.\"t")
    assert ok(client.get("/api/search?q=xyzzy"))["matches"] == 0
    assert ok(client.post("/api/comments/check", json={"texts": [str(private)]}))[0]["text"] == str(private)
    assert client.post("/api/feeds", json={"url": private.as_uri()}).status_code == 422


def test_urls_given_over_http_reach_no_private_address(client, sample, site):
    assert "private" in client.post("/api/feeds", json={"url": site.url}).json()["detail"]
    assert "private" in client.post("/api/watchlists", json={"query": "x", "webhook": site.url}).json()["detail"]
    listed = ok(client.post("/api/feeds/import", files={"file": f"{site.url}\n{site.disguised_url}2".encode()}))
    assert (len(listed["feeds"]), len(listed["problems"])) == (1, 1)
    ok(client.post("/api/feeds", json={"url": site.disguised_url}))
    assert ["private" in each["feed"]["error"] for each in ok(client.post("/api/feeds/poll"))] == [True, True]
    ok(client.post("/api/watchlists", json={"query": "zeppelin", "webhook": site.disguised_url}))
    ok(client.post("/api/articles", json=[zeppelin(0)]))
    assert ok(client.get("/api/alerts"))["total"] == 1
    assert "private" in sample.watchlists.deliver()[0]
    assert site.received == []


def test_the_server_polls_feeds_and_sends_alerts_by_itself(news, serve, site, eventually):
    site.content = FEED
    news.watchlists.add("ferry", webhook=site.url)
    news.feeds.add(site.url)
    client = serve(news, background=True)
    eventually(lambda: len(site.received) == 2 and ok(client.get("/api/health"))["warm"])
    assert site.received[1]["headline"] == "Ferry delayed"
    assert f"{client.base_url}/nodes/{site.received[1]['story']}" in client.get("/api/alerts.atom?watchlist=1").text


def test_comments(client, sample):
    checks = ok(client.post("/api/comments/check", json={"texts": ["좋은 기사", "", "병1신 같네"], "explain": True}))
    assert (len(checks), checks[0]["verdict"], checks[2]["verdict"]) == (3, "clean", "abusive")
    assert "병1신" in checks[2]["spans"][0]["text"]
    event = sample.view().article("ko-001").event
    assert ok(client.get(f"/api/nodes/{event}"))["comments"]["total"] == 0
    rows = [{"article_id": "ko-001", "text": "병1신 같네"}, {"article_id": "none", "text": "네"}]
    assert ok(client.post("/api/comments", json=rows)).items() >= {("added", 1), ("rejected", 1)}
    assert ok(client.get(f"/api/nodes/{event}"))["comments"]["abusive"] == 1
    assert ok(client.get(f"/api/nodes/{event}/comments"))[0]["verdict"] == "abusive"
    assert "<mark>병1신" in client.get(f"/nodes/{event}").text
    assert ok(client.get("/api/hostile"))[0]["abusive_share"] == 1


def test_export(client, sample):
    issue = sample.tree()[0]
    reply = client.get("/api/export", params={"node": issue.id, "at": ""})
    assert reply.headers["content-disposition"].startswith(f'attachment; filename="issuetree-{issue.id}-2026-03')
    assert [json.loads(line)["issue"] for line in reply.text.splitlines()] == [issue.id] * issue.size


def test_health_tells_strangers_nothing(client, sample):
    assert ok(client.get("/api/health"))["status"] == "ok"
    sample.close()
    reply = client.get("/api/health")
    assert (reply.status_code, "news.db" in reply.text) == (503, False)
