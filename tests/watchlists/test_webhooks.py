import json
import time

import pytest
from typer.testing import CliRunner
from watchlists.surroundings import zeppelin

import issuetree
from issuetree.cli import build
from issuetree.watchlists import webhooks


def raise_alert(news, webhook, **options):
    news.watchlists.add("zeppelin", webhook=webhook, **options)
    news.add([zeppelin(0)])
    (alert,) = news.watchlists.check()
    return alert


def delivery(news):
    return news.watchlists.alerts()[0].delivery


def test_an_alert_is_posted_once(news, site):
    alert = raise_alert(news, site.url, name="<!channel>")
    assert news.watchlists.deliver() == news.watchlists.deliver() == []
    (posted,) = site.received
    assert (posted["kind"], posted["story"], posted["key"]) == ("appeared", alert.story, alert.uuid)
    assert posted["text"].startswith("[&lt;!channel&gt;] New story")
    assert delivery(news) == "sent"
    assert "secret" not in repr(news.watchlists.list())


def test_a_failed_post_is_tried_again_later(news, site, monkeypatch):
    raise_alert(news, site.url)
    site.status = 503
    assert "HTTP 503" in news.watchlists.deliver()[0]
    assert (news.watchlists.deliver(), delivery(news)) == ([], "waiting")
    site.status, later = 200, time.time() + webhooks.WAITS_S[0] + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert (news.watchlists.deliver(), delivery(news)) == ([], "sent")
    assert len(site.received) == 2
    assert site.received[0] == site.received[1]


def test_retries_end(news, site, monkeypatch):
    monkeypatch.setattr(webhooks, "WAITS_S", (0, 0))
    raise_alert(news, site.url)
    site.status = 500
    for _ in range(5):
        news.watchlists.deliver()
    assert (len(site.received), delivery(news)) == (3, "failed")


def test_a_redirect_is_not_followed(news, site):
    raise_alert(news, site.url)
    site.status = 307
    news.watchlists.deliver()
    assert (len(site.received), delivery(news)) == (1, "failed")


def test_an_untrusted_webhook_reaches_no_private_address(news, site):
    with pytest.raises(issuetree.InputError, match="private"):
        news.watchlists.add("zeppelin", webhook=site.url, public_only=True)
    raise_alert(news, site.disguised_url, public_only=True)
    assert "private address" in news.watchlists.deliver()[0]
    assert (site.received, delivery(news)) == ([], "failed")


def test_the_commands_alert_without_a_server(news, site):
    def watch(*arguments):
        result = CliRunner().invoke(build(), ["watch", *arguments, "--db", str(news.database.path)])
        assert result.exit_code == 0, result.output
        return result.stdout

    assert watch("add", "zeppelin", "--name", "Airships", "--webhook", site.url) == "Watching 1: Airships\n"
    news.add([zeppelin(0)])
    assert "[Airships] New story" in watch("check")
    assert watch("check") == ""
    assert len(site.received) == 1
    assert json.loads(watch("alerts", "Airships", "--json"))["delivery"] == "sent"
    assert "<entry>" in watch("alerts", "--atom")
    assert "1 alert · webhook at 127.0.0.1" in watch("list")
    watch("remove", "1")
    assert watch("list", "--json") == "[]\n"
