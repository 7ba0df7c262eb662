"""The levels, their ids, and the same result twice."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import SAMPLE
from engine.looking import grouped, groups
from engine.texts import articles
from hypothesis import given, settings
from hypothesis import strategies as st
from ops.helpers import home, paths, report, stream, words

import issuetree
from issuetree.engine import arrivals, ingest
from issuetree.evaluation.metrics import score
from issuetree.levels import LEVELS


@pytest.fixture(scope="module")
def sample_articles():
    return list(issuetree.read(SAMPLE))


def test_the_sample_is_grouped_as_it_was_written(sample, sample_articles):
    placed = paths(sample)
    for level, least in enumerate((0.85, 0.7, 0.7)):
        gold = [article.extra["gold"][level] for article in sample_articles]
        assert score(gold, [placed[article.id][level] for article in sample_articles]).bcubed > least


def test_the_largest_issues_of_the_sample_branch(sample):
    assert sum(len(issue.children) > 1 for issue in sample.tree(6)) >= 3
    assert all(len(issue.events()) > len(issue.children) for issue in sample.tree(6))


def test_a_live_tree_is_close_to_one_built_at_once(sample, news, sample_articles):
    for start in range(0, len(sample_articles), 20):
        news.add(sample_articles[start : start + 20])
    at_once, live = paths(sample), paths(news)
    assert score([at_once[id][0] for id in live], [live[id][0] for id in live]).bcubed > 0.9


def test_an_issue_under_others_grows_into_the_tree_with_its_id(news):
    rows = articles("en")
    news.add(rows[:9])
    small = {issue.id for issue in news.view().others()}
    assert (len(news.tree()), len(small)) == (0, 3)
    news.add(rows[9:])
    assert {issue.id for issue in news.tree()} == small


def test_a_merged_id_leads_to_the_survivor_and_is_never_given_out_again(news):
    left, right = words("left", 20), words("right", 20)
    news.add([{"id": f"left{n}", "body": " ".join(left + words(n, 3))} for n in range(3)])
    news.add([{"id": "right", "body": " ".join(right)}])
    issues = {home(news, "left0", "issue"), home(news, "right", "issue")}
    assert len(issues) == 2
    used = {id for path in paths(news).values() for id in path}

    news.add([{"id": f"both{n}", "body": " ".join(left + right + words(("both", n), 3))} for n in range(6)])
    [survivor] = news.tree()
    assert survivor.id in issues and survivor.size == 10
    assert [news.node(id) for id in issues] == [survivor, survivor]
    news.add([report("new", "another subject", day=None)])
    assert min(paths(news)["new"]) > max(used)


def test_an_issue_that_falls_apart_leaves_its_id_to_the_larger_part(news):
    left, right = words("left", 20), words("right", 20)
    bridges = [{"id": f"both{n}", "body": " ".join(left + right + words(("both", n), 3))} for n in range(4)]
    news.add(report(f"background{n}", n % 20, day=None) for n in range(200))
    news.add(bridges)
    news.add([{"id": f"left{n}", "body": " ".join(left + words(n, 3))} for n in range(5)])
    news.add([{"id": f"right{n}", "body": " ".join(right + words(-n - 1, 3))} for n in range(2)])
    issue = home(news, "left0", "issue")
    assert home(news, "right0", "issue") == issue

    news.add([bridge | {"body": " ".join(left + words(bridge["id"], 3))} for bridge in bridges])
    assert home(news, "left0", "issue") == issue != home(news, "right0", "issue")
    assert news.check() == []


_ROWS = st.builds(
    report,
    id=st.sampled_from("abcdefghijklmnop"),
    issue=st.integers(0, 2),
    story=st.integers(0, 1),
    event=st.integers(0, 1),
    day=st.sampled_from([None, 0, 0.5, 3, 20, 40, -400]),
)


@settings(derandomize=True, deadline=None, max_examples=10)
@given(st.lists(st.lists(_ROWS, min_size=1, max_size=8), min_size=2, max_size=5))
def test_every_id_keeps_its_level_for_good(tmp_path_factory, adds):
    levels = {}
    with issuetree.open(tmp_path_factory.mktemp("ids") / "news.db") as news:
        for rows in adds:
            news.add(rows)
            now = {id: level for path in paths(news).values() for id, level in zip(path, LEVELS, strict=True)}
            assert all(id > max(levels, default=0) for id in now.keys() - levels.keys())
            levels = now | levels
            assert {id: news.node(id).level for id in levels} == levels
        assert news.check() == []


def test_the_tree_is_the_same_whether_or_not_the_store_is_reopened(news, tmp_path, sample_articles):
    late = [report(f"late{n}", n % 2, day=n) for n in range(6)]
    for part in [*(sample_articles[start : start + 60] for start in range(0, 301, 60)), late, articles("ko", None)]:
        news.add(part)
        news.hot(2)  # looking changes nothing either
        with issuetree.open(tmp_path / "reopened.db") as reopened:
            reopened.add(part)
    assert paths(news) == paths(tmp_path / "reopened.db")


def test_the_tree_is_the_same_whatever_the_workers(tmp_path, monkeypatch):
    monkeypatch.setattr(arrivals, "BATCH_ARTICLES", 256)
    monkeypatch.setattr(ingest, "SLICE_ARTICLES", 32)
    for count in (1, 5):
        with ThreadPoolExecutor(count) as workers, issuetree.open(tmp_path / f"{count}.db") as news:
            news.add(stream(600, 20), workers=workers)
    assert paths(tmp_path / "1.db") == paths(tmp_path / "5.db")


def test_an_event_is_not_cut_by_the_edges_of_slices_or_batches(news, monkeypatch):
    monkeypatch.setattr(arrivals, "BATCH_ARTICLES", 16)
    monkeypatch.setattr(ingest, "SLICE_ARTICLES", 4)
    news.add(report(f"{n % 3}-{n}", n % 3, day=n / 100) for n in range(60))
    assert groups(news, "event") == grouped(paths(news), lambda id: id[0])


def test_a_failing_source_keeps_the_articles_before_the_failure(news):
    def failing():
        yield from stream(100, 1)
        raise ConnectionError

    with pytest.raises(ConnectionError):
        news.add(failing())
    assert (news.tree().articles, news.check()) == (100, [])
