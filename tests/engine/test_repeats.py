"""Repeats, updates and copies."""

import pytest
from engine.looking import grouped, groups
from engine.texts import SHARE_SALE, articles, at, subject
from ops.helpers import home, paths

WIRE = {
    "id": 0,
    "title": "Lumen Rail sells shares",
    "body": SHARE_SALE.format(480, 12),
    "published": at(),
    "source": "Wire",
}


def counts(report):
    return report.added, report.updated, report.repeated


def test_adding_again_changes_nothing(news):
    news.add(articles("en"))
    before = paths(news), news.view().revision
    assert counts(news.add(articles("en")[::-1])) == (0, 0, 13)
    assert (paths(news), news.view().revision) == before


def test_articles_without_ids_are_recognised_too(news):
    rows = [{name: value for name, value in row.items() if name != "id"} for row in articles("ko")]
    assert counts(news.add(rows)) == (13, 0, 0)
    assert counts(news.add(rows)) == (0, 0, 13)


def test_an_id_is_kept_as_it_was_given(news):
    news.add([{"id": 7, "title": "Bank cuts rates"}, {"id": "007", "title": "Storm floods harbour"}])
    assert [news.view().article(id).id for id in ("7", "007")] == [7, "007"]


def test_a_corrected_text_updates_the_article_in_place(news):
    rows = articles("en")
    news.add(rows)
    before = paths(news)
    corrected = rows[0] | {"body": rows[0]["body"] + " The port stays open."}
    assert counts(news.add([corrected])) == (0, 1, 0)
    assert news.view().body(news.view().article(corrected["id"])) == corrected["body"]
    assert {id: path[0] for id, path in paths(news).items()} == {id: path[0] for id, path in before.items()}
    assert news.check() == []


def test_the_ids_of_a_lone_article_last_through_an_update(news):
    news.add([WIRE])
    before = paths(news)["0"]
    news.add([WIRE | {"title": "Lumen Rail sells new shares"}])
    assert tuple(news.node(id).id for id in before) == paths(news)["0"]


def test_an_update_on_another_subject_moves_the_article(news):
    ferry, strike, *rest = articles("en")
    news.add([ferry, strike, *rest])
    news.add(
        [ferry | {"title": "Hobbs Bread strike spreads", "body": "More bakers joined the union's strike over pay."}]
    )
    assert home(news, ferry["id"], "issue") == home(news, strike["id"], "issue")
    assert (news.tree().articles, news.check()) == (13, [])


def test_of_two_versions_in_one_input_the_last_counts(news):
    assert counts(news.add([WIRE, WIRE | {"title": "Lumen Rail share sale closes"}])) == (1, 0, 1)
    assert news.view().article(0).title == "Lumen Rail share sale closes"


@pytest.mark.parametrize(
    ("change", "pickups"),
    [
        ({}, 1),
        ({"title": "Coastal line to be electrified"}, 1),
        ({"body": f"LONDON (Reuters) - {WIRE['body']}\n(Reporting by Ann Example)"}, 1),
        ({"body": WIRE["body"].replace("the company said", "the firm said")}, 1),
        ({"body": WIRE["body"].replace(" and that fares would not rise to pay for it", "")}, 1),
        ({"body": SHARE_SALE.format(530, 14)}, 0),
        (
            {"body": "Pension funds bought 12 million Lumen Rail shares for 480 million dollars."},
            0,
        ),
    ],
    ids=["same", "headline", "byline", "edited", "cut short", "other figures", "own words"],
)
def test_what_counts_as_a_copy(news, change, pickups):
    news.add([WIRE])
    news.add([WIRE | {"id": 1, "source": "Herald", "published": at(0.1)} | change])
    issue = news.node(home(news, "0", "issue"))
    assert (issue.size, issue.pickups, len(issue.articles())) == (2, pickups, 2 - pickups)


@pytest.mark.parametrize("step", [30, 7], ids=["at once", "in parts"])
@pytest.mark.parametrize("language", ["ko", "zh", "en"])
def test_a_wire_story_in_thirty_outlets_is_shown_once(news, language, step):
    story = articles(language)[0]
    runs = [story | {"id": n, "source": f"Paper {n}", "published": at(n / 100)} for n in range(30)]
    for start in range(0, 30, step):
        news.add(runs[start : start + step])
    event = news.node(home(news, "0", "event"))
    [shown] = event.articles()
    assert (event.size, event.outlet_count, event.reports, event.pickups) == (30, 30, 1, 29)
    assert (shown.id, len(shown.copies)) == (0, 29)


def test_the_original_is_the_earliest_though_it_arrives_last(news):
    news.add([WIRE | {"id": "pickup", "source": "Herald", "published": at(0.2)}])
    news.add([WIRE])
    [shown] = news.node(home(news, "0", "event")).articles()
    assert (shown.id, [copy.id for copy in shown.copies]) == (0, ["pickup"])


def test_a_copy_stands_alone_once_its_original_is_rewritten(news):
    news.add([WIRE, WIRE | {"id": "pickup", "source": "Herald", "published": at(0.2)}])
    news.add([WIRE | {"title": "Withdrawn", "body": "This item has been withdrawn."}])
    assert [(each.id, each.copies) for each in news.node(home(news, "pickup", "event")).articles()] == [("pickup", [])]
    assert news.check() == []


def test_many_copies_of_one_report_pull_no_other_subject_in(news):
    rows = articles("en")
    news.add(rows + [rows[0] | {"id": f"ferry/copy/{n}", "source": f"Paper {n}"} for n in range(30)])
    assert groups(news) == grouped(paths(news), subject)
