import pytest
from engine.looking import grouped, groups
from engine.texts import articles, at, subject
from ops.helpers import home, paths, report

from issuetree.store import settings


def test_a_date_in_2099_is_kept_and_reported_and_closes_nothing(news):
    news.add(articles("en"))
    now, ranking = news.view().now, [issue.id for issue in news.hot()]
    stray = {"id": "stray", "title": "Museum buys a tapestry", "published": "2099-01-01T00:00:00+00:00"}
    [problem] = news.add([stray]).problems
    assert not problem.rejected and "stray" in str(problem) and "2099" in str(problem)
    assert problem.row == 1
    assert news.view().article("stray").published.year == 2099
    assert news.view().now == now
    assert [issue.id for issue in news.hot()][:3] == ranking
    assert all(issue.is_open for issue in news.tree())
    news.add(articles("en", 1, "later")[:3])
    assert groups(news) == grouped(paths(news), subject)


def test_an_article_dated_in_the_future_still_finds_its_subject(news):
    rows = articles("en")
    rows[3]["published"] = "2099-01-01"
    news.add(rows)
    assert groups(news) == grouped(paths(news), subject)
    assert {issue.last.year for issue in news.tree()} == {2025}


def test_last_years_archive_clusters_among_its_own_dates(news):
    news.add(articles("en"))
    today, now = paths(news), news.view().now
    news.add(articles("en", -365, "old")[:7])
    news.add(articles("en", -365, "old")[7:])
    assert today.items() <= paths(news).items()
    assert groups(news) == grouped(paths(news), lambda id: id.rpartition("/")[0])
    assert news.view().now == now


def test_a_late_article_joins_the_closed_nodes_of_its_own_period(news):
    *early, late = articles("ko")
    news.add(early)
    news.add(articles("en", 90))
    ferry = news.node(home(news, early[0]["id"], "issue"))
    assert not ferry.is_open
    news.add([late])
    assert home(news, late["id"], "issue") == ferry.id


@pytest.mark.parametrize("undated_first", [False, True])
def test_undated_and_dated_articles_meet(news, undated_first):
    parts = [articles("zh")[:7], articles("zh", None)[7:]]
    for part in parts[::-1] if undated_first else parts:
        news.add(part)
    assert groups(news) == grouped(paths(news), subject)
    assert news.view().article(parts[1][0]["id"]).published is None


def test_undated_nodes_age_by_the_count_of_articles(news, monkeypatch):
    monkeypatch.setattr(settings, "SPAN_ARTICLES", (30, 20, 10))
    news.add(report(f"old{n}", "subject", day=None) for n in range(4))
    old = home(news, "old0", "issue")
    assert news.node(old).is_open
    news.add(report(f"other{n}", n, day=None) for n in range(40))
    assert not news.node(old).is_open
    news.add([report("new", "subject", day=None)])
    assert home(news, "new", "issue") != old


@pytest.mark.parametrize("together", [False, True], ids=["in two adds", "in one"])
@pytest.mark.parametrize(("days", "shared"), [(0.5, 3), (8, 2), (20, 1), (45, 0)])
def test_each_level_closes_after_its_span(news, days, shared, together):
    first = [report(f"first{n}", "subject") for n in range(4)]
    second = [report(f"second{n}", "subject", day=days) for n in range(4)]
    for part in [first + second] if together else [first, second]:
        news.add(part)
    old, new = paths(news)["first0"], paths(news)["second0"]
    expected = [level < shared for level in range(3)]
    assert [one == other for one, other in zip(old, new, strict=True)] == expected
    assert [news.node(id).is_open for id in old] == expected


def test_an_issue_stays_open_for_as_long_as_news_comes(news):
    for week in range(12):
        news.add(report(f"{week}-{n}", "subject", week, day=7 * week) for n in range(3))
    assert [issue.size for issue in news.tree()] == [36]


def test_a_subject_that_returns_is_a_new_issue_linked_to_the_old(news):
    news.add(articles("ko"))
    news.add(articles("ko", 60, "again"))
    for old, new in zip(articles("ko")[:3], articles("ko", 60, "again"), strict=False):
        before, after = (news.node(home(news, article["id"], "issue")) for article in (old, new))
        assert (after.predecessor, before.predecessor) == (before, None)
        assert after.is_open and not before.is_open
        assert before.label and len(before.articles()) == before.size


TEMPLATES = {
    "weather ko": (
        "[오늘의 날씨] 전국 대체로 맑음, 낮 최고 {0}도",
        "전국이 대체로 맑겠다. 아침 최저기온은 {1}도, 낮 최고기온은 {0}도로 예보됐다. "
        "미세먼지 농도는 보통 수준을 보이겠다.",
    ),
    "market ko": (
        "코스피, {0}포인트 오른 25{1} 마감",
        "코스피가 전 거래일보다 {0}포인트 오른 25{1}에 장을 마쳤다. "
        "외국인은 {1}억원을 순매수했고 기관은 {0}억원을 순매도했다.",
    ),
    "obituary ko": ("[부고] 김가상({0})씨 부친상", "김가상씨 부친상 = 솔미병원 장례식장 {1}호실, 발인 오전 {0}분."),
    "appointments ko": ("[인사] 솔미시청", "◇ 과장급 전보 ▲ 기획{0}과장 이가상 ▲ 총무{1}과장 박가상"),
    "weather zh": (
        "天气预报：今日多云 最高气温{0}度",
        "气象台预计，今天白天多云，最高气温{0}度，夜间最低气温{1}度，偏北风二到三级。",
    ),
    "market en": (
        "Stocks close higher; index up {0} points",
        "The Marlow index closed up {0} points at 4,1{1}. Banks rose and miners fell. "
        "Volume was {1} million shares, against an average of {0} million.",
    ),
    "unknown kind": (
        "Reservoir level at {0} percent",
        "The Pell reservoir stood at {0} percent of its capacity this morning, the water board said. "
        "The board measures the level at the north wall every day at dawn. Inflow was {1} cubic metres a second.",
    ),
}


@pytest.mark.parametrize("together", [False, True], ids=["day by day", "at once"])
@pytest.mark.parametrize("kind", TEMPLATES)
def test_the_days_of_a_template_stay_different_events(news, kind, together):
    title, body = TEMPLATES[kind]
    editions = [
        {
            "id": day,
            "title": title.format(21 + day, 11 + day),
            "body": body.format(21 + day, 11 + day),
            "published": at(day),
        }
        for day in range(5)
    ]
    for part in [editions] if together else [[edition] for edition in editions]:
        news.add(part)
    assert len(groups(news, "event")) == 5
