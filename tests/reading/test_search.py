import sqlite3
import unicodedata
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading.planted import article, march, plant, remove

import issuetree
from issuetree.errors import InputError, LimitError
from issuetree.search import index, segments
from issuetree.search.marks import mark
from issuetree.search.query import Query
from issuetree.search.tokens import tokenize

TEXTS = {
    "ko": "정부가 금리를 인상했다",
    "apart": "지금 리더가 필요하다",
    "zh": "央行宣布降息",
    "tw": "臺灣央行宣佈升息",
    "en": "Interest RATES and trade policies, said Müller.",
    "soil": "The soil is in the air.",
    "mixed": "SK하이닉스의 AI반도체, ＨＢＭ４ 양산 🚀",
    "ru": "Банк России снизил ставку",
}


def found(news, text, **filters):
    return [hit.article.id for hit in news.search(text, limit=None, **filters).articles]


def stored_blocks(news):
    with news.database.reading() as connection:
        return connection.execute("SELECT after, upto FROM search_segments ORDER BY 1").fetchall()


@pytest.fixture
def tiny_blocks(monkeypatch):
    monkeypatch.setattr(index, "SMALL_BLOCK", 2)
    monkeypatch.setattr(index, "LARGE_BLOCK", 8)


@pytest.fixture(scope="module")
def languages(tmp_path_factory):
    with issuetree.open(tmp_path_factory.mktemp("search") / "news.db") as news:
        yield plant(news, [article(id, title="", body=text) for id, text in TEXTS.items()])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("금리", ["ko"]),
        (unicodedata.normalize("NFD", "금리"), ["ko"]),
        ("금", ["apart", "ko"]),
        ('"지금 리더"', ["apart"]),
        ('"정부 금리"', []),
        ("인상 정부", ["ko"]),
        ("降息", ["zh"]),
        ("息", ["tw", "zh"]),
        ("宣佈", ["tw", "zh"]),
        ("台湾", ["tw"]),
        ("央行 -降息", ["tw"]),
        ("降息 OR 금리", ["ko", "zh"]),
        ("央行 降息 OR 금리", ["zh"]),
        ("rate", ["en"]),
        ('"rate"', []),
        ("POLICY muller", ["en"]),
        ("“interest rates”", ["en"]),
        ('"rates interest"', []),
        ("oil", []),
        ("ai", ["mixed"]),
        ("sk하이닉스 hbm4 🚀", ["mixed"]),
        ("россии", ["ru"]),
        ('soil" \0 \ud800 * (', ["soil"]),
    ],
)
def test_matching(languages, query, expected):
    assert sorted(found(languages, query)) == expected


@pytest.mark.parametrize("query", ["", " ?! ", "-금리"])
def test_a_query_needs_a_word(languages, query):
    with pytest.raises(InputError, match="nothing to search for"):
        languages.search(query)


def test_a_long_query_is_refused(languages):
    with pytest.raises(LimitError):
        languages.search("금" * 501)


def test_no_match_spans_two_fields_or_articles(news):
    plant(news, [article("a", title="기준금", body="리더 황금"), article("b", title="리본", body="")])
    assert found(news, "금리") == found(news, '"금 리"') == []


def test_the_end_of_a_long_body_and_the_keywords_are_searched(news):
    plant(news, [article("long", body="가나 " * 50_000 + "금리"), article("cut", keywords="물가,금리")])
    assert sorted(found(news, "금리")) == ["cut", "long"]


def test_filters(news):
    plant(news, [article(f"{day}{outlet}", 100 * day, march(day, 23), outlet) for day in (1, 2, 3) for outlet in "AB"])
    assert found(news, "title", since="2026-03-02", until="2026-03-02") == ["2A", "2B"]
    assert found(news, "title", outlet="b", order="newest") == ["3B", "2B", "1B"]
    assert found(news, "title", outlet=["A", "B"], node=30) == ["3A", "3B"]
    assert found(news, "title", after_key=news.view().article("3A").key) == ["3B"]
    assert news.view("2026-03-01").search("title", until="2026-03-03").matches == 2


def test_titles_rank_first_and_copies_fold(news):
    plant(
        news,
        [
            *(article(f"aside{n}", 200, body="물가와 금리") for n in range(3)),
            article("wire", title="금리 동결"),
            article("pickup", title="금리 동결", source="Other", copy_of="wire"),
        ],
    )
    results = news.search("금리", limit=3)
    assert (results.matches, results.articles.total, results.articles.next_offset) == (5, 4, 3)
    assert [(hit.node.id, hit.matches) for hit in results.nodes] == [(1, 2), (2, 3)]
    best = results.articles[0]
    assert (best.article.id, [copy.id for copy in best.article.copies]) == ("wire", ["pickup"])
    assert best.title.pieces() == [("금리", True), (" 동결", False)]
    assert [hit.article.id for hit in news.search("금리", offset=3).articles] == ["aside2"]
    assert found(news, "금리", outlet="Other") == ["pickup"]


def test_a_snippet_shows_the_match(news):
    plant(news, [article("a", body="앞 문장이다.\n" * 99 + "央行宣佈 " + "뒤 문장이다. " * 99)])
    snippet = news.search("宣布").articles[0].snippet
    assert [piece for piece, is_match in snippet.pieces() if is_match] == ["宣佈"]
    assert snippet.text[0] == snippet.text[-1] == "…" and len(snippet.text) < 120


def test_the_index_follows_the_store(news, tiny_blocks):
    for number in range(1, 22):
        plant(news, [article(number, body="금리")])
        assert sorted(found(news, "금리")) == list(range(1, number + 1))
    assert stored_blocks(news) == [(0, 8), (8, 16), (16, 18), (18, 20)]
    plant(news, [article(3, body="물가")])
    assert (news.search("금리").matches, found(news, "물가")) == (20, [3])


def test_removal_drops_the_blocks_with_removed_or_replaced_text(news, tiny_blocks):
    plant(news, [article(number, body="금리") for number in range(1, 25)])
    news.search("금리")
    plant(news, [article(3, body="물가")])
    remove(news, 24)
    assert stored_blocks(news) == [(8, 16)]
    assert sorted(found(news, "금리")) == [number for number in range(1, 24) if number != 3]
    assert len(stored_blocks(news)) == 3


def test_search_does_not_wait_for_a_writer(news, tiny_blocks):
    plant(news, [article(number, body="금리") for number in range(11)])
    with closing(sqlite3.connect(news.database.path, isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert news.search("금리").matches == 11
    assert stored_blocks(news) == []


def test_a_writer_does_not_wait_for_indexing_and_what_it_removes_stays_out(news, tiny_blocks, monkeypatch):
    def build_during_a_removal(batch):
        if batch[0][0] == 1:
            remove(news, 3)
        return build(batch)

    plant(news, [article(number, body="금리") for number in range(1, 17)])
    build = segments.build
    monkeypatch.setattr(index, "_THREADS", 2)
    monkeypatch.setattr(segments, "build", build_during_a_removal)
    news.view().update_index()
    assert stored_blocks(news) == [(8, 16)]


def test_long_articles_split_a_block(news, tiny_blocks, monkeypatch):
    monkeypatch.setattr(index, "SEGMENT_CHARACTERS", 500)
    plant(news, [article(number) for number in range(8)])
    assert news.search("title").matches == 8
    assert stored_blocks(news) == [(0, 8)] * 4


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text("가나다 ", max_size=30), min_size=1, max_size=5), st.text("가나다", min_size=1, max_size=4))
def test_marks_agree_with_substring_search(texts, word):
    for marked in mark(Query.parse(word), texts):
        expected = {
            start + step
            for start in range(len(marked.text))
            if marked.text.startswith(word, start)
            for step in range(len(word))
        }
        assert {place for start, end in marked.marks for place in range(start, end)} == expected


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.text(max_size=40), st.sampled_from([0, 32_764, 32_765, 32_766, 70_000]))
def test_packed_positions_come_back(text, filler):
    segment = segments.build([(1, text, "가" * filler + text)])
    buckets = {number: packed for number, *packed in segment.buckets()}
    for term in tokenize(text + " 가").terms.tolist():
        unpacked = segments.unpack(term, *buckets.get(segments.bucket_of(term), (b"", b"")))
        assert unpacked.tolist() == segment.positions(term).tolist()
