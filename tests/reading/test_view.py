import json
from datetime import UTC, date, datetime

import pytest
from reading.planted import article, march, plant, prose, remove, reports

from issuetree.errors import InputError, NotFoundError
from issuetree.node import FULL


@pytest.fixture
def planted(news):
    return plant(
        news,
        [
            article("scoop", 100, march(1, 0), "Herald"),
            article("wire", 100, march(1, 23), "Wire"),
            article("pickup", 100, march(3), "Herald", copy_of="wire"),
            article(7, 101, march(3), "Daily"),
            article("undated", 101, None, None),
            *reports(110, 6, march(4)),
            *reports(200, 4, march(2)),
            *reports(300, 3, march(3)),
        ],
    )


def ids(items):
    return [item.id for item in items]


def test_an_empty_store_has_an_empty_tree(news):
    assert news.tree().to_json() == {"issues": [], "issue_count": 0, "articles": 0, "others": 0, "offset": 0}
    assert news.hot() == [] and news.search("rates").matches == 0 and news.view().volume() == {}


def test_small_issues_are_shown_under_others(planted):
    tree = planted.tree()
    assert (ids(tree), tree.articles, tree.others) == ([1, 2], 18, 3)
    assert ids(planted.view().others()) == [3]
    assert ids(planted.view().tree(1, offset=1)) == [2]
    assert ids(planted.view().nodes("event")) == [100, 101, 110, 200, 300]


def test_relatives(planted):
    issue = planted.node(1)
    assert (ids(issue.children), ids(issue.timeline), ids(issue.events(2))) == ([11, 10], [10, 11], [100, 110])
    assert ids(planted.node("#101").path) == [1, 10]
    assert issue.latest.id == 110


def test_a_past_date_restricts_everything(planted):
    view = planted.view("2026-03-02")
    tree = view.tree()
    assert (ids(tree), tree.articles, tree.others, ids(view.others())) == ([2], 6, 2, [1])
    issue = view.node(1)
    assert (issue.size, issue.last, ids(issue.children), issue.pickups) == (2, march(1, 23), [10], 0)
    assert view.article("wire").copies == []
    assert issue.headline in ("Title of scoop", "Title of wire")
    with pytest.raises(NotFoundError, match="no article by 2026-03-02"):
        view.node(3)
    with pytest.raises(NotFoundError):
        view.article("pickup")


@pytest.mark.parametrize(
    ("at", "size"),
    [(date(2026, 3, 1), 2), ("2026-03-01T22:59", 1), (datetime(2026, 3, 1, 14, tzinfo=UTC), 2), ("2026.3.1", 2)],
)
def test_days_turn_in_the_articles_zone(planted, at, size):
    assert planted.node(1, at=at).size == size


def test_a_feed_dated_in_utc_moves_no_other_article_to_the_day_before(news):
    plant(news, [*reports(100, 300, march(1, 0)), *reports(200, 100, march(2).astimezone(UTC))])
    assert news.node(1).first.date() == date(2026, 3, 1)


def test_dates_beyond_the_store(planted):
    assert planted.tree(at="0001-01-01").articles == 0 and planted.hot(at="1999-01-01") == []
    assert planted.tree(at="9999-12-31").articles == 17


def test_volume_has_quiet_days_and_shares(planted):
    volume = [(day.date.day, day.articles, day.total, day.share) for day in planted.node(1).volume]
    assert volume == [(1, 2, 2, 1), (2, 0, 4, 0), (3, 2, 5, 0.4), (4, 6, 6, 1)]
    assert planted.node(2).sparkline == [0, 4, 0, 0]


def test_outlets_and_who_was_first(planted):
    story = planted.node(10)
    assert [(o.name, o.share, o.pickups) for o in story.outlets] == [
        ("Herald", 0.4, 1),
        ("Wire", 0.2, 0),
        ("Daily", 0.2, 0),
    ]
    assert [outlet.name for outlet in story.reported_first] == ["Herald"]
    assert len(planted.node(2).reported_first) == 4


def test_the_stores_outlets_follow_removals(planted, monkeypatch):
    monkeypatch.setattr("issuetree.describe.snapshot._RECOUNTED_KEYS", 4)
    assert planted.view().outlets()["Outlet 0"] == 3 and planted.view().outlets()["Wire"] == 1
    remove(planted, "wire")
    assert "Wire" not in planted.view().outlets()


def test_copies_are_listed_once(planted):
    story = planted.node(10)
    assert (story.size, story.reports, story.pickups) == (5, 4, 1)
    assert ids(story.articles()) == [7, "wire", "scoop", "undated"]
    page = story.articles(2, 1, order="oldest")
    assert (ids(page), ids(page[0].copies), page.total, page.next_offset) == (["wire", 7], ["pickup"], 4, 3)


def test_a_merged_id_leads_to_the_survivor(planted):
    with planted.database.writing() as connection:
        connection.execute("INSERT INTO redirects VALUES (8, 2, 1), (9, NULL, 1)")
    assert planted.node(8) == planted.node(2)
    with pytest.raises(NotFoundError):
        planted.node(9)


def test_a_node_closes_and_was_open_then(planted):
    plant(planted, reports(400, 1, march(60)))
    assert (planted.node(1).is_open, planted.node(1, at="2026-03-04").is_open, planted.node(4).is_open) == (
        False,
        True,
        True,
    )


def test_a_subject_that_returns_points_to_its_predecessor(news):
    text = prose("subject")
    news.add([{"id": day, "title": "Harbour strike", "body": text, "published": march(day)} for day in (1, 90)])
    earlier, later = sorted(news.view().nodes(), key=lambda node: node.first)
    assert (earlier.predecessor, later.predecessor) == (None, earlier)


def test_a_new_view_sees_changes_and_an_old_node_survives_them(planted):
    old = planted.node(3)
    assert planted.node(2).reports == 4
    plant(planted, reports(200, 2, march(4)))
    remove(planted, *ids(planted.node(3).articles()))
    assert planted.node(2).reports == 6
    assert old.articles().items == [] and old.to_json(FULL)["id"] == 3


def test_json_is_plain(planted):
    data = planted.node(1).to_json(FULL, depth=2, branches=1)
    assert json.loads(json.dumps(data)) == data
    assert (data["child_count"], data["children"][0]["children"][0]["id"]) == (2, 110)
    assert data["first"] == "2026-03-01T00:00:00+09:00"


@pytest.mark.parametrize("id", [99, -1, "x", "", "²", "\ud800", 10**30])
def test_unknown_ids(planted, id):
    for look_up in (planted.node, planted.view().article):
        with pytest.raises(NotFoundError):
            look_up(id)


def test_bad_arguments(planted):
    for call in (lambda: planted.hot(level="topic"), lambda: planted.tree(-1), lambda: planted.view("soon")):
        with pytest.raises(InputError):
            call()
