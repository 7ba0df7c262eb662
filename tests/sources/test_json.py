import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from issuetree.errors import InputError
from issuetree.sources import read

RECORDS = [
    {"id": 1, "title": "강원 산간에 폭설", "body": "눈이 왔다.", "published": "2026-03-02T09:00:00+09:00"},
    {"id": "b", "title": "Bank cuts rates", "body": "It did.", "published": "2026-03-03T10:00:00+00:00"},
]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


def fields(articles):
    return [{"id": a.id, "title": a.title, "body": a.body, "published": a.published.isoformat()} for a in articles]


SHAPES = {
    "array": json.dumps(RECORDS),
    "indented": json.dumps(RECORDS, indent=2),
    "lines": LINES,
    "Windows lines": "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
    "one after another": "\n".join(json.dumps(record, indent=1) for record in RECORDS),
    "reply": json.dumps({"title": "Results", "errors": [], "facets": [{"n": 1}], "articles": RECORDS}),
    "deep reply": json.dumps({"response": {"meta": {"hits": 2}, "docs": RECORDS}}),
    "a reply a line": "".join(json.dumps({"items": [record]}) + "\n" for record in RECORDS),
    "search hits": json.dumps({"hits": {"hits": [{"_score": 1, "_source": record} for record in RECORDS]}}),
    "by column": json.dumps({key: {str(n): row[key] for n, row in enumerate(RECORDS)} for key in RECORDS[0]}),
    "by id": json.dumps({str(record["id"]): record for record in RECORDS}),
    "split": json.dumps({"columns": list(RECORDS[0]), "data": [list(record.values()) for record in RECORDS]}),
}


@pytest.mark.parametrize("name", ["news.json", "news.jsonl", "download"])
@pytest.mark.parametrize("shape", SHAPES)
def test_shapes(saved, shape, name):
    assert fields(read(saved(name, SHAPES[shape]))) == RECORDS


@pytest.mark.parametrize("encoding", ["utf-16", "cp949"])
def test_lines_in_other_encodings(saved, encoding):
    assert fields(read(saved("news.jsonl", LINES, encoding))) == RECORDS


def test_gzip_is_streamed_with_progress(saved):
    lines = "".join(json.dumps({"id": n, "title": f"{n**9:x}" * 9}) + "\n" for n in range(3000))
    fractions = []
    articles = read(saved("news.jsonl.gz", gzip.compress(lines.encode())), on_progress=fractions.append)
    assert [article.id for article in articles] == list(range(3000))
    assert len(fractions) > 5 and fractions == sorted(fractions) and fractions[-1] == 1


def test_a_cut_gzip_is_an_error(saved):
    with pytest.raises(InputError, match="cut short or damaged"):
        list(read(saved("news.jsonl.gz", gzip.compress(LINES.encode())[:-20])))


def test_bad_lines_are_named_and_the_rest_go_in(saved, read_all):
    bad = [
        b"{broken",
        b"[1]",
        b'{"id": 7}',
        b'{"title": "\xff"}',
        b'{"title": "x", "date": "soon"}',
        b'{"title": {"a": 1}}',
    ]
    path = saved("news.jsonl", b"\n".join([*bad, LINES.encode()]))
    articles, problems = read_all(path)
    assert fields(articles) == RECORDS
    assert sorted(problem.row for problem in problems) == [1, 2, 3, 4, 5, 6]
    with pytest.raises(InputError, match=r"news.jsonl:1: not valid JSON"):
        list(read(path))


@pytest.mark.parametrize("first", ["{broken", "[1, 2]", "log started"])
@pytest.mark.parametrize("name", ["news.jsonl", "download"])
def test_a_bad_first_line_costs_only_itself(saved, read_all, name, first):
    articles, (problem,) = read_all(saved(name, f"{first}\n{LINES}"))
    assert fields(articles) == RECORDS and problem.row == 1


def test_a_title_alone_does_not_tell_a_reply_from_an_article(saved):
    links = [{"id": 9, "title": "Other", "url": "https://a.example/9"}]
    assert [a.title for a in read(json.dumps({"title": "Rain", "related": links}).encode())] == ["Rain"]
    reply = {"id": 1, "title": "Results", "link": "x", "description": "y", "items": [{"title": "Rain"}]}
    assert [a.title for a in read(json.dumps(reply).encode())] == ["Rain"]


def test_rows_that_differ_only_in_other_columns_are_all_kept():
    first, second, again = (article.id for article in read([{"title": "Rain", "rank": rank} for rank in (1, 2, 1)]))
    assert first == again != second


def test_reading_can_go_on_in_another_thread(saved):
    lines = "".join(json.dumps({"id": n, "body": "x" * 10_000}) + "\n" for n in range(900))
    articles = read(saved("news.jsonl.gz", gzip.compress(lines.encode(), 1)))
    with ThreadPoolExecutor(1) as thread:
        thread.submit(next, articles).result()
    assert sum(1 for _ in articles) == 899


def test_odd_characters_and_values(saved):
    line = r'{"id": 12345678901234567890123, "title": "a\ud83d b\u0000 \u1100\u1161 👩‍🔬", "n": NaN, "g": ["\udc00"]}'
    (article,) = read(saved("news.jsonl", line))
    assert (article.id, article.title) == ("12345678901234567890123", "a\ufffd b 가 👩‍🔬")
    assert article.extra == {"g": ["\ufffd"]}


def test_long_integer_ids_stay_distinct(saved):
    lines = "".join(f'{{"id": {10**25 + n}, "title": "Rain"}}\n' for n in range(2))
    assert [article.id for article in read(saved("news.jsonl", lines))] == [str(10**25), str(10**25 + 1)]


def test_a_record_with_a_list_of_comments_is_one_article(saved):
    record = RECORDS[0] | {"comments": [{"id": 9, "text": "와", "date": "2026-03-02", "url": "x", "title": ""}]}
    (article,) = read(saved("news.json", json.dumps(record)))
    assert article.id == 1 and list(article.extra) == ["comments"]


def test_wrapped_values_and_fallbacks():
    record = {"source": {"id": None, "name": "Daily Example"}, "title": {"rendered": "Rain &amp; wind"}}
    (article,) = read([record | {"content": None, "description": ["One.", "Two."]}])
    assert (article.source, article.title, article.body) == ("Daily Example", "Rain & wind", "One.\nTwo.")


def test_search_results_lose_their_markup_and_get_an_outlet():
    link = "https://www.hanbit.example/1?a=1&copy=2"
    item = {"title": "<b>폭설</b> 다룬 &lt;겨울&gt;", "originallink": link, "link": "https://portal.example/9"}
    (article,) = read([item | {"description": "&quot;<b>눈</b>&quot; <기상청> <ID:n1>"}])
    assert (article.title, article.body) == ("폭설 다룬 <겨울>", '"눈" <기상청> <ID:n1>')
    assert (article.url, article.source) == (link, "hanbit.example")


@pytest.mark.parametrize(
    "title", ["<script>alert(1)</script>", "<img src=x onerror=y>", "AT&T says 1 < 2", '=SUM("x")']
)
def test_a_title_that_looks_like_code_is_kept_as_text(title):
    assert [article.title for article in read([{"title": title}])] == [title]


def test_derived_ids_are_stable_and_keep_distinct_items():
    items = [{"title": "Update", "body": body, "url": "https://a.example/", "date": "2026-03-02"} for body in "xy"]
    ids = [article.id for article in read(items)]
    assert len(set(ids)) == 2
    assert [article.id for article in read([item | {"rank": 5} for item in items[::-1]], tz="KST")] == ids[::-1]
