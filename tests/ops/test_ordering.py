import random

import pytest
from ops.helpers import paths, query, stream

import issuetree
from issuetree import InputError
from issuetree.engine import ingest
from issuetree.engine.ordering import ordered_batches

ROWS = stream(4500, 400)
SHUFFLED = random.Random(0).sample(ROWS, len(ROWS))

pytestmark = pytest.mark.usefixtures("small_batches")


def ordered(rows, folder):
    return [article for batch in ordered_batches(issuetree.read(rows), folder) for article in batch]


def broken(rows):
    yield from issuetree.read(rows)
    raise InputError("cut short")


@pytest.mark.parametrize("rows", [ROWS, ROWS[::-1], SHUFFLED[:2000]], ids=["in order", "reversed", "one batch"])
def test_input_that_needs_no_sorting_streams_through(rows, tmp_path):
    assert [article.id for article in ordered(rows, tmp_path / "absent")] == [row["id"] for row in rows]


def test_a_shuffled_archive_comes_out_as_the_sorted_one(tmp_path):
    undated = ROWS[0] | {"id": "undated", "published": None, "section": ["a", 1]}
    assert ordered([undated, *SHUFFLED], tmp_path) == list(issuetree.read([*ROWS, undated]))
    assert not list(tmp_path.iterdir())


def test_one_outlet_after_another_is_sorted_from_the_second(tmp_path):
    first, rest = ROWS[::2], ROWS[1::2]
    found = ordered(first + rest + [row | {"id": f"b{row['id']}"} for row in rest], tmp_path)[2048:]
    assert found == sorted(found, key=lambda article: article.published)


def test_the_last_version_in_the_input_wins_though_it_is_dated_earlier(news):
    last = ROWS[-1] | {"title": "Corrected", "published": ROWS[0]["published"]}
    report = news.add([*SHUFFLED, last])
    assert (report.added, report.updated, report.repeated) == (len(ROWS), 0, 1)
    assert news.view().article(last["id"]).title == "Corrected"


def test_what_came_before_a_failure_still_comes_out(tmp_path):
    found = []
    with pytest.raises(InputError, match="cut short"):
        for batch in ordered_batches(broken(SHUFFLED), tmp_path):
            found += batch
    assert len(found) == len(ROWS)


def test_an_interrupted_backfill_resumes_to_the_same_tree(news, tmp_path, monkeypatch):
    analysed, analyse = [], ingest.analyse

    def failing_once(articles, *rest):
        analysed.append(len(articles))
        if articles[0].id == "a4096" and analysed.count(len(articles)) == 1:
            raise MemoryError
        return analyse(articles, *rest)

    monkeypatch.setattr(ingest, "analyse", failing_once)
    with pytest.raises(MemoryError):
        news.add(SHUFFLED)
    before = sum(analysed)
    report = news.add(SHUFFLED)
    assert (report.added, report.repeated, sum(analysed) - before) == (404, 4096, 404)
    with issuetree.open(tmp_path / "whole.db") as whole:
        whole.add(ROWS)
        assert paths(news) == paths(whole)


def test_a_file_with_two_versions_far_apart_can_be_added_again(news):
    rows = [*ROWS[:2100], ROWS[5] | {"title": "Corrected"}]
    assert news.add(rows).updated == 1
    before = query(news, "SELECT * FROM articles")
    assert news.add(rows).repeated == len(rows)
    assert query(news, "SELECT * FROM articles") == before
    report = news.add(ROWS[:2048], settings={"detail": 2})
    assert (report.updated, report.repeated) == (1, 2047)
    assert news.view().article("a5").title == ROWS[5]["title"]
