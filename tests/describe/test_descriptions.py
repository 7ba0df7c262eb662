import subprocess
import sys
from datetime import UTC, datetime

import pytest

from issuetree.describe.descriptions import Descriptions
from issuetree.store import descriptions as stored

PLACES = [f"{start}{end}" for start in ("Port", "East", "Nor", "Ash") for end in ("sea", "wick", "vale")]
FACTS = [
    "Acme Foods recalled its frozen peas on Monday after glass was found in several bags.",
    "Glass found in bags of frozen peas led Acme Foods to recall them on Monday.",
    "Inspectors traced the glass in the Acme peas to a broken lamp above a packing line.",
    "Shoppers who return the Acme peas will get a refund and a voucher, supermarkets promised.",
]


class Store:
    """A tree laid out by hand, so that these tests don't depend on how articles cluster."""

    def __init__(self, database):
        self.database = database

    def add(self, title, body="", *, path=(1, 2, 3), day=2, original=None, language="en"):
        published = datetime(2026, 3, day, tzinfo=UTC)
        with self.database.writing() as connection:
            key = connection.execute(
                "INSERT INTO articles (id, numeric_id, title, published, time, source, url, language, digest, event,"
                " original, revision)"
                " VALUES (hex(randomblob(8)), 0, ?, ?, ?, 'Wire', 'https://example.com/', ?, 0, ?, ?, 1)",
                (title, published.isoformat(), published.timestamp(), language, path[2], original),
            ).lastrowid
            connection.execute("INSERT INTO texts (key, body, keywords) VALUES (?, ?, '')", (key, body))
            for level, id in enumerate(path):
                connection.execute(
                    "INSERT INTO nodes (id, level, parent, size, newest, revision) VALUES (?, ?, ?, 1, ?, 1)"
                    " ON CONFLICT DO UPDATE SET size = size + 1, revision = revision + 1",
                    (id, level, path[level - 1] if level else None, key),
                )
        return key

    def add_recall(self):
        for at, place in enumerate(PLACES[:9]):
            self.add(f"{place} joins in Acme pea recall" if at % 2 else f"Acme pea recall at {place}", FACTS[at % 4])

    def run(self, statement):
        with self.database.writing() as connection:
            return connection.execute(statement).fetchall()

    def label(self, id=1, until=None):
        return Descriptions(self.database, until).labels([id]).get(id)

    def digest(self, id=1, until=None):
        return Descriptions(self.database, until).digests([id])[id]


@pytest.fixture
def store(news):
    return Store(news.database)


def test_a_summary_draws_on_several_articles_and_says_each_fact_once(store):
    store.add_recall()
    digest = store.digest()
    texts = [sentence.text for sentence in digest.summary]
    assert texts[0] in FACTS[:2]
    assert sorted(texts[1:]) == FACTS[2:]
    bodies = dict(store.run("SELECT id, body FROM articles JOIN texts USING (key)"))
    assert all(sentence.text in bodies[sentence.article_id] and sentence.url for sentence in digest.summary)
    assert {"Acme Foods", "glass"} <= set(digest.keywords)
    assert "Acme pea recall" in digest.keyphrases


def test_a_summary_opens_with_what_the_label_names_and_goes_on_in_time_order(store):
    sued = "Lawyers for injured shoppers sued Acme Foods over the peas, seeking heavy damages."
    said = 'Acme Foods called the pea recall "a painful lesson that we will never forget" in a letter.'
    for at, place in enumerate(PLACES[:4]):
        store.add(f"Acme sued in {place}", sued, path=(1, 2, 5), day=9)
        store.add(f"{place} reads Acme pea recall letter", said if at % 2 else FACTS[2], path=(1, 2, 4), day=5)
        store.add(f"Acme pea recall at {place}", FACTS[0])
    assert store.label() == "Acme pea recall"
    assert [sentence.text for sentence in store.digest().summary] == [FACTS[0], FACTS[2], sued]


def test_the_summary_of_a_long_issue_ends_with_its_latest_development(store):
    closed = "The food agency shut the Acme factory for good, and four hundred workers will lose their jobs."
    for at in range(400):
        place = PLACES[at % len(PLACES)]
        store.add(f"Acme pea recall at {place}, shop {at}", FACTS[at % 4], path=(1, 2, 3 + at % 4), day=2 + at % 4)
    for place in PLACES[:2]:
        store.add(f"Acme factory near {place} shut", closed, path=(1, 8, 9), day=28)
    first, *_, last = store.digest().summary
    assert first.text in FACTS[:2]
    assert (last.text, last.published.day) == (closed, 28)


def test_a_child_repeats_its_parent_only_if_it_is_the_only_one(store):
    store.add_recall()
    assert store.label(2) == store.label(1) == "Acme pea recall"
    store.add("Acme closes a packing line", path=(1, 4, 5))
    assert store.label(1) == "Acme pea recall"
    assert store.label(2) in [title for (title,) in store.run("SELECT title FROM articles WHERE event = 3")]


def test_a_sentence_with_a_heading_glued_on_gives_way_to_another_outlets(store):
    clean = "가온시가 다음 달부터 시립도서관을 밤 10시까지 연다고 2일 밝혔다."
    store.add("가온시 도서관 야간 개방", "직장인이 반색, 이용자 30% 증가주민 요청에 " + clean, language="ko")
    store.add("가온시 도서관 밤에도 연다", clean, language="ko", day=3)
    assert [sentence.text for sentence in store.digest().summary] == [clean]


def test_a_label_holds_until_the_node_has_grown_by_half(store):
    store.add_recall()
    seen = [store.label()]
    for at in range(33):
        store.add(f"Acme lamp lawsuit, {PLACES[at % 12]} {at}", "Acme faces a lawsuit over the lamp.")
        seen.append(store.label())
    assert seen[:4] == ["Acme pea recall"] * 4
    assert seen[-1] == "Acme lamp lawsuit"


def test_descriptions_do_not_depend_on_who_looked_when(store):
    for at, place in enumerate(PLACES):
        store.add(f"Acme pea recall at {place}" if at < 4 else f"Acme lamp lawsuit at {place}", FACTS[at % 4])
        watched = store.label(), store.digest()
    with store.database.writing() as connection:
        stored.forget(connection)
    assert store.run("SELECT node FROM captions UNION SELECT node FROM digests") == []
    assert (store.label(), store.digest()) == watched


def test_copies_count_once(store):
    store.add_recall()
    first = store.add("Acme lamp lawsuit filed")
    for place in PLACES * 2:
        store.add(f"Acme lamp lawsuit filed in {place}", original=first)
    assert store.label() == "Acme pea recall"


def test_a_past_date_sees_only_its_articles_and_leaves_the_cache_alone(store):
    for place in PLACES:
        store.add(f"Acme lamp lawsuit at {place}", "Lawyers sued Acme over the lamp, seeking heavy damages.", day=9)
    store.add("Acme recalls peas", FACTS[0])
    then = datetime(2026, 3, 3, tzinfo=UTC).timestamp()
    for _ in range(2):
        assert store.label(until=then) == "Acme recalls peas"
        assert [sentence.text for sentence in store.digest(until=then).summary] == FACTS[:1]
        assert store.label() == "Acme lamp lawsuit"
    assert store.label(until=0) is None
    assert store.label(99) is None


def test_siblings_differ_however_they_are_asked_for(store):
    for day in (2, 3, 4):
        store.add("Markets close higher", path=(1, 2, 10 + day), day=day)
    together = Descriptions(store.database).labels([12, 13, 14])
    assert len(set(together.values())) == 3
    assert together[13] == "Markets close higher (2026-03-03)"
    assert {id: store.label(id) for id in together} == together


def test_a_given_name_is_the_label(store):
    store.add("[속보] 가온시 도서관 개관", language="ko")
    assert store.label() == "가온시 도서관 개관"
    store.run("UPDATE nodes SET name = '새 도서관' WHERE id = 1")
    assert store.label() == "새 도서관"


@pytest.mark.parametrize(
    ("title", "body", "label", "summary"),
    [
        ("", "PORTSEA (Wire) - The ferry strike ended.", "The ferry strike ended.", ["The ferry strike ended."]),
        ("Ferry strike ends", "", "Ferry strike ends", ["Ferry strike ends"]),
        ("", "ann@example.com", "(no text)", []),
    ],
)
def test_missing_title_or_body(store, title, body, label, summary):
    store.add(title, body)
    assert store.label() == label
    assert [sentence.text for sentence in store.digest().summary] == summary


def test_a_reader_neither_waits_for_the_writer_nor_caches_past_it(store):
    store.add_recall()
    with store.database.writing():
        assert store.label() == "Acme pea recall"
    with store.database.reading() as snapshot:
        snapshot.execute("SELECT * FROM nodes").fetchall()
        with store.database.writing_if_free() as writer:
            writer.execute("INSERT OR REPLACE INTO settings VALUES ('revision', '77')")
        assert store.label() == "Acme pea recall"
    assert store.run("SELECT * FROM captions") == []


def test_labels_that_a_busy_store_could_not_cache_are_not_made_twice(store, monkeypatch):
    store.add_recall()
    with store.database.writing():
        assert store.label() == "Acme pea recall"
        monkeypatch.delattr("issuetree.describe.node_captions.draft_captions")
        assert store.label() == "Acme pea recall"
    monkeypatch.undo()
    for at in range(33):
        store.add(f"Acme lamp lawsuit, {PLACES[at % 12]} {at}", "Acme faces a lawsuit over the lamp.")
    assert store.label() == "Acme lamp lawsuit"


def test_cached_descriptions_need_no_heavy_library(store):
    store.add_recall()
    expected = f"{store.label()} {len(store.digest().summary)} set()"
    script = (
        "import sys, issuetree; from issuetree.describe.descriptions import Descriptions;"
        "d = Descriptions(issuetree.open(sys.argv[1]).database);"
        "print(d.labels([1])[1], len(d.digests([1])[1].summary), {'numpy', 'mecab_ko', 'Stemmer'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script, store.database.path], text=True).strip() == expected
