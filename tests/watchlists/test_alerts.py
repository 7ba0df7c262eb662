from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from watchlists.surroundings import zeppelin

import issuetree
from issuetree.levels import DAY
from issuetree.watchlists.rules import Match, alert_for

ATOM = {"": "http://www.w3.org/2005/Atom"}


def kinds_after(news, articles):
    news.add(articles)
    return [alert.kind for alert in news.watchlists.check()]


def story_of(news, id):
    return news.node(news.view().article(id).event).parent


def test_a_story_alerts_once_when_it_appears_and_once_when_it_surges(sample):
    sample.watchlists.add("zeppelin")
    assert kinds_after(sample, [zeppelin(0), zeppelin(1)]) == ["appeared"]
    assert kinds_after(sample, [zeppelin(2)]) == []
    assert kinds_after(sample, map(zeppelin, range(3, 9))) == ["surged"]
    assert kinds_after(sample, map(zeppelin, range(9, 40))) == []
    newest, oldest = sample.watchlists.alerts()
    assert (oldest.matches, newest.matches) == (2, 9)
    assert newest.story == oldest.story == story_of(sample, "zeppelin-0").id


def test_a_story_that_arrives_large_is_one_alert(sample):
    sample.watchlists.add("zeppelin")
    assert kinds_after(sample, map(zeppelin, range(12))) == ["appeared"]
    assert kinds_after(sample, map(zeppelin, range(12, 18))) == []


def test_what_was_there_already_only_surges(sample):
    sample.add([zeppelin(0, day=14)])
    sample.watchlists.add("zeppelin")
    assert kinds_after(sample, [zeppelin(1), zeppelin(0, day=14, source="Edited")]) == []
    assert kinds_after(sample, map(zeppelin, range(2, 8))) == ["surged"]


def test_edits_splits_and_merges_repeat_nothing(sample):
    sample.watchlists.add("zeppelin")
    assert kinds_after(sample, map(zeppelin, range(4))) == ["appeared"]
    sample.corrections.move(articles=["zeppelin-0"])
    assert kinds_after(sample, [zeppelin(number, url="https://example.com/") for number in range(4)]) == []
    survivor = story_of(sample, "en-001").id
    sample.corrections.merge([story_of(sample, "zeppelin-1").id], into=survivor)
    assert kinds_after(sample, [zeppelin(4)]) == []
    assert [alert.story for alert in sample.watchlists.alerts()] == [survivor]


def test_filters(sample):
    sample.watchlists.add("zeppelin", name="by outlet", outlet="outlet 2")
    sample.watchlists.add("zeppelin", name="by size", min_articles=4)
    sample.watchlists.add("zeppelin -rudder", name="never")
    names = []
    for number in range(5):
        sample.add([zeppelin(number)])
        names.append([alert.watchlist_name for alert in sample.watchlists.check()])
    assert names == [[], [], ["by outlet"], ["by size"], []]


def test_an_archive_is_not_news(sample):
    sample.watchlists.add("zeppelin")
    assert kinds_after(sample, [zeppelin(0, published="2025-01-01")]) == []
    assert kinds_after(sample, [zeppelin(1, published=None, title="Zeppelin museum", body="It opens.")]) == ["appeared"]


def test_a_steady_story_is_no_surge():
    steady = [Match(day * DAY, known=False, surged=False) for day in range(4) for _ in range(10)]
    known = Match(0, known=True, surged=False)
    assert alert_for([known, *steady], 3 * DAY) is None
    assert alert_for([known, *steady, *steady[-10:], *steady[-10:]], 3 * DAY) == "surged"


def test_checks_side_by_side_raise_one_alert(sample, sample_db):
    sample.watchlists.add("zeppelin")
    sample.add([zeppelin(0)])

    def check(_):
        with issuetree.open(sample_db) as news:
            return len(news.watchlists.check())

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(check, range(4))) == 1


def test_a_removed_story_takes_its_alert_along(news):
    news.watchlists.add("zeppelin")
    assert kinds_after(news, [zeppelin(0)]) == ["appeared"]
    news.remove(ids=["zeppelin-0"])
    assert news.watchlists.alerts().total == 0


def test_saving_again_changes_nothing_and_a_clash_is_refused(news):
    assert news.watchlists.add("금리") == news.watchlists.add(" 금리 ")
    with pytest.raises(issuetree.InputError, match="already"):
        news.watchlists.add("환율", name="금리")
    with pytest.raises(issuetree.InputError, match="nothing to search"):
        news.watchlists.add("-금리")
    news.watchlists.remove("금리")
    with pytest.raises(issuetree.NotFoundError):
        news.watchlists.alerts(1)


def test_the_atom_feed_keeps_markup_as_text(news):
    news.watchlists.add("zeppelin", name="<i>air\x08</i>")
    kinds_after(news, [zeppelin(0, title="Zeppelin & <script>", url="javascript:alert(1)")])
    (entry,) = ElementTree.fromstring(news.watchlists.atom()).findall("entry", ATOM)
    assert entry.findtext("title", namespaces=ATOM).startswith("[<i>air</i>] New story: ")
    assert entry.findtext("id", namespaces=ATOM) == f"urn:uuid:{news.watchlists.alerts()[0].uuid}"
    assert entry.find("link", ATOM) is None
