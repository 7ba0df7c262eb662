import pytest

from issuetree import InputError, NotFoundError
from issuetree.comments.results import Attached
from issuetree.store import comments as store

ARTICLES = [
    {
        "id": "fire",
        "title": "강릉 산불 이틀째 확산 주민 대피",
        "published": "2026-03-02",
        "url": "https://example.com/1",
    },
    {"id": 7, "title": "한국은행 기준금리 동결 결정", "published": "2026-03-02"},
]
GOOD, BAD = "좋은 기사 감사합니다", "이 병1신아"


@pytest.fixture
def comments(news):
    news.add(ARTICLES)
    return news.comments


def on(article, *texts, **fields):
    return [{"article_id": article, "text": text, **fields} for text in texts]


def test_every_level_counts_its_comments(news, comments):
    assert comments.add(on("fire", GOOD, GOOD, BAD, "Thanks for this")) == Attached(added=4)
    for level in ("issue", "story", "event"):
        (top,) = comments.hostile(level=level)
        counts = news.node(top.id).comments
        assert (counts.total, counts.scored, counts.abusive) == (top.total, top.scored, top.abusive) == (4, 3, 1)
        assert top.abusive_share == pytest.approx(1 / 3)
        assert comments.of_node(top.id)[0].text == BAD


def test_adding_again_changes_nothing(comments):
    rows = on("fire", GOOD, GOOD, BAD)
    comments.add(rows)
    assert comments.add(rows) == Attached(repeated=3)
    assert len(comments.of_article("fire")) == 3


def test_a_known_id_with_new_text_updates(comments):
    comments.add(on("fire", BAD, comment_id="c1"))
    assert comments.add(on("fire", GOOD, comment_id="c1")) == Attached(updated=1)
    assert [comment.verdict for comment in comments.of_article("fire")] == ["clean"]


def test_row_numbers_in_an_id_column_lose_no_comment(comments):
    comments.add(on("fire", BAD, id=1))
    assert comments.add(on("fire", GOOD, id=1)) == Attached(added=1)


def test_articles_are_found_by_url_or_numeric_id(comments):
    comments.add(on("https://example.com/1", GOOD) + on(7, BAD))
    assert [len(comments.of_article(id)) for id in ("fire", 7)] == [1, 1]


def test_a_bad_row_stops_everything_unless_problems_are_handled(comments):
    rows = on("fire", GOOD) + on("lost", GOOD) + on("fire", " ") + on("fire", BAD, published="soon")
    with pytest.raises(InputError, match="input:2: the store has no article 'lost'"):
        comments.add(rows)
    assert comments.of_article("fire") == []
    problems = []
    assert comments.add(rows, on_problem=problems.append) == Attached(added=1, rejected=3)
    assert [problem.row for problem in problems] == [2, 3, 4]


def test_dates_are_settled_by_other_rows_or_refused(comments):
    with pytest.raises(InputError, match=r"'date'.*--date-order"):
        comments.add(on("fire", GOOD, date="03/04/2026"))
    comments.add(on("fire", GOOD, date="03/04/2026") + on("fire", BAD, date="03/25/2026"))
    assert comments.of_article("fire", order="time")[0].published.isoformat() == "2026-03-04T00:00:00+09:00"
    assert comments.hostile(at="2026-03-10") == []
    assert [comment.text for comment in comments.of_article("fire", at="2026-03-10")] == [GOOD]


def test_a_high_share_of_few_ranks_below_a_sure_one(comments):
    comments.add(on("fire", BAD) + on(7, *[BAD] * 40, *[GOOD] * 60))
    assert [node.abusive_share for node in comments.hostile()] == [0.4, 1]


def test_word_lists_are_remembered_and_applied_to_stored_comments(comments):
    comments.add(on("fire", "저 뿡뿡이 봐"))
    assert comments.add([], words=["뿡뿡이"]) == Attached(rechecked=1)
    comments.add(on("fire", "뿡뿡이 왔네"))
    found = comments.of_article("fire", verdicts=["abusive"], order="time", explain=True)
    assert [comment.masked() for comment in found] == ["저 *** 봐", "*** 왔네"]


def test_comments_outlive_an_update_but_not_a_removal(news, comments):
    comments.add(on("fire", BAD) + on(7, BAD))
    news.add([{**ARTICLES[0], "body": "불은 밤새 번졌다."}])
    assert len(comments.of_article("fire")) == 1
    with news.database.writing() as connection:
        store.forget(connection, ["fire"])
    assert [len(comments.of_article(id)) for id in ("fire", 7)] == [0, 1]


def test_unknown_subjects_and_options_are_named(comments):
    with pytest.raises(NotFoundError):
        comments.of_article("lost")
    with pytest.raises(InputError, match="'rude' is not a verdict"):
        comments.of_article("fire", verdicts=["rude"])
