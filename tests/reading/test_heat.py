from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading.planted import article, march, plant, prose, reports

import issuetree
from issuetree.text.routine import routine_kind


def ranked(news, **options):
    return [node.id for node in news.hot(**options)]


def test_heat_halves_each_day(news):
    plant(news, [*reports(100, 4, march(3)), *reports(200, 12, march(1))])
    assert [(node.id, node.heat.score) for node in news.hot()] == [(1, 4), (2, 3)]
    assert ranked(news, level="event", at="2026-03-02") == [200]


def test_many_outlets_beat_a_few_that_repeat_themselves(news):
    plant(news, [*reports(100, 9, march(1), outlets=3), *reports(200, 8, march(1))])
    assert ranked(news) == [2, 1]


def test_a_wire_story_counts_its_outlets_and_does_not_win(news):
    pickups = [article(n, 100, source=f"Outlet {n}", copy_of="wire") for n in range(29)]
    plant(news, [article("wire"), *pickups, *reports(200, 3, march(1))])
    _, wire = news.hot()
    assert (wire.id, wire.reports, wire.pickups, wire.outlet_count, len(wire.articles())) == (1, 1, 29, 30, 1)


@pytest.mark.parametrize("space", [" ", ""])
def test_rewrites_of_a_press_release_do_not_win(news, space):
    bodies = [f"{prose(n, 10)} {prose('release', 50)}".replace(" ", space) for n in range(20)]
    plant(news, [article(n, source=f"Outlet {n}", body=body) for n, body in enumerate(bodies)])
    plant(news, reports(200, 3, march(1)))
    assert ranked(news) == [2, 1]


@pytest.mark.parametrize("formula", ["출시했다고 2일 밝혔다.", "Acme today announced", "公司今日宣布"])
def test_an_announcement_in_other_words_does_not_win(news, formula):
    plant(news, [article(n, source=f"Outlet {n}", body=f"{formula} {prose(n)}") for n in range(20)])
    plant(news, reports(200, 5, march(1)))
    assert ranked(news) == [2, 1]


def test_reports_that_quote_one_speech_are_independent(news):
    plant(news, [article(n, source=f"Outlet {n}", body=f"“{prose('speech', 45)}” {prose(n, 20)}") for n in range(5)])
    assert news.node(1).heat.score == 5


def test_a_heap_of_lone_notices_does_not_win(news):
    plant(news, [*(article(n, 100 + n, source=f"Outlet {n}") for n in range(10)), *reports(200, 5, march(1))])
    assert ranked(news) == [2, 1]


def test_templates_do_not_win(news):
    plant(news, [article(n, source=f"Outlet {n}", title=f"[날씨] 내일 영하 {n}도") for n in range(40)])
    plant(news, reports(200, 2, march(1)))
    assert [(node.id, node.heat.routine) for node in news.hot()] == [(2, None), (1, "weather")]


def test_a_daily_headline_is_routine_in_any_language(news):
    days = [(day, outlet) for day in range(1, 5) for outlet in "ABC"]
    plant(news, [article(f"{d}{o}", 100 + d, march(d), o, f"Wasserstand am {d}. März") for d, o in days])
    plant(news, reports(200, 1, march(4)))
    assert [(node.id, node.heat.routine) for node in news.hot()] == [(2, None), (1, "recurring")]


@pytest.mark.parametrize(
    ("title", "opening", "kind"),
    [
        ("[부고] 홍길동씨 부친상", "", "obituary"),
        ("원로 배우 홍길동 별세", "", None),
        ("[인사]구름은행", "", "appointments"),
        ("인사청문회 파행", "", None),
        ("[오늘의 운세] 3월 2일", "", "listing"),
        ("봄 맞은 공원", "2일 구름공원에서 시민들이 걷고 있다. 2026.3.2", "photo"),
        ("구름은행 논란", "2일 국회에서 나온 발언에 논란이 커지고 있다.", None),
        ("[기업pick] 구름은행 매각", "", None),
        ("꽃샘추위 온다", "아침 기온은 영하로 떨어지겠다. 낮 기온은 5도에 그친다.", "weather"),
        ("폭설로 3명 사망", "아침 기온은 영하로 떨어지겠다. 낮 기온은 5도에 그친다.", None),
        ("코스피, 3100선 약보합 마감", "", "markets"),
        ("沪指收盘涨0.3%", "", "markets"),
        ("Wall Street closes higher", "", "markets"),
        ("Stocks plunge, close at a record low", "", None),
        ("Acme shares fall after recall", "", None),
    ],
)
def test_routine_kinds(title, opening, kind):
    assert routine_kind(title, opening) == kind


def test_trends_are_judged_against_the_days_total(news):
    before = {100: 10, 200: 100, 300: 90}
    today = {100: 7, 200: 10, 300: 1, 400: 2}
    for day, sizes in ((1, before), (2, today)):
        plant(news, [each for event, size in sizes.items() for each in reports(event, size, march(day))])
    assert {node.id: node.heat.trend for node in news.hot()} == {1: "rising", 2: "steady", 3: "fading", 4: "new"}
    heat = news.node(1).heat
    assert (heat.today, heat.share, heat.usual_share) == (7, 0.35, 0.05)


def test_a_date_in_the_future_changes_no_ranking(news):
    plant(news, [*reports(100, 2, march(2)), *reports(200, 3, march(1))])
    before = [(node.id, node.heat) for node in news.hot()]
    plant(news, [article(event, event, march(1).replace(year=2099)) for event in (200, 300)])
    assert [(node.id, node.heat) for node in news.hot()] == before


def test_undated_articles_are_ranked(news):
    plant(news, [*reports(100, 2, None), *reports(200, 3, None)])
    assert ranked(news) == [2, 1]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.lists(st.tuples(st.sampled_from(range(100, 900, 55)), st.integers(0, 200), st.integers(0, 3)), max_size=50),
    st.sampled_from([None, "2026-03-04"]),
)
def test_pruning_loses_no_hot_node(tmp_path_factory, rows, at):
    with issuetree.open(tmp_path_factory.mktemp("heat") / "news.db") as news:
        start = march(1)
        plant(news, [article(n, e, start + timedelta(hours=h), f"Outlet {o}") for n, (e, h, o) in enumerate(rows)])
        view = news.view(at)
        every = sorted((node.heat.score for node in view.nodes()), reverse=True)
        assert [node.heat.score for node in view.hot(3)] == every[:3]
