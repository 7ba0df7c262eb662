import csv
import io
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from issuetree.errors import InputError
from issuetree.sources import read, tables

HEADER = ["id", "title", "body", "published", "source"]
ROWS = [
    [
        "a1",
        "똠얌꿍 가게, 역 앞에 개업",
        '주인은 "맛으로 승부한다"고 말했다.\n손님이 몰렸다.',
        "2026-03-02 09:00",
        "한빛일보",
    ],
    [
        "a2",
        "강원 산간에 폭설",
        "밤새 눈이 많이 내려 도로가 통제됐다; 제설 작업이 이어졌다.",
        "2026-03-14 21:05",
        "누리뉴스",
    ],
]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def cells(articles):
    return [[a.id, a.title, a.body, f"{a.published:%Y-%m-%d %H:%M}", a.source] for a in articles]


CLEAN = as_csv([HEADER, *ROWS])
SAVED_AS = {
    "semicolons": as_csv([HEADER, *ROWS], delimiter=";"),
    "tabs": as_csv([HEADER, *ROWS], delimiter="\t"),
    "bars": as_csv([HEADER, *ROWS], delimiter="|"),
    "stated separator": "sep=;\r\n" + as_csv([HEADER, *ROWS], delimiter=";"),
    "all quoted": as_csv([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "old Mac line ends": CLEAN.replace("\r\n", "\r"),
    "byte-order mark": "\ufeff" + CLEAN,
    "capitals and spaces": as_csv([[f" {name.upper()} " for name in HEADER], *ROWS]),
    "Korean names": as_csv([["기사 ID", "제목", "본문", "작성일시(KST)", "언론사"], *ROWS]),
    "Chinese names": as_csv([["新闻ID", "标题", "正文", "发布时间", "来源"], *ROWS]),
    "title rows": "3월 기사 모음\r\n\r\nDate,2026-03-20\r\nSource,검색\r\n" + CLEAN,
    "empty rows": as_csv([HEADER, [], ROWS[0], [""] * 5, ["  "], ROWS[1], [""] * 5]),
    "repeated header": as_csv([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "trailing separator": as_csv([[*row, ""] for row in (HEADER, *ROWS)]),
    "no header": as_csv(ROWS),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, way):
    assert cells(read(saved("news.csv", SAVED_AS[way]))) == ROWS


@pytest.mark.parametrize("encoding", ["cp949", "utf-16", "utf-16-le", "utf-16-be", "utf-8-sig"])
@pytest.mark.parametrize("name", ["news.csv", "news.txt"])
def test_korean_encodings(saved, encoding, name):
    assert cells(read(saved(name, SAVED_AS["tabs"], encoding))) == ROWS


@pytest.mark.parametrize(
    ("encoding", "header", "title"),
    [
        ("gbk", "标题,日期", "央行宣布降息，市场反应平稳"),
        ("big5", "標題,日期", "央行宣布降息，市場反應平穩"),
        ("gbk", "title,date", "央行宣布降息"),
        ("big5", "title,date", "央行宣布降息"),
        ("cp949", "title,date", "똠방각하"),
        ("cp1252", "title,date", "Café owner says “it’s over”"),
    ],
)
def test_short_files_in_legacy_encodings(saved, encoding, header, title):
    assert [a.title for a in read(saved("news.csv", f"{header}\n{title},2026-03-02\n", encoding))] == [title]


def test_euc_kr_is_read_as_its_superset(saved):
    assert cells(read(saved("news.csv", CLEAN, "cp949"), encoding="euc-kr")) == ROWS


def test_a_damaged_byte_costs_one_row(saved, read_all):
    articles, (problem,) = read_all(saved("news.csv", CLEAN.encode().replace("폭".encode(), b"\xed\x8f")))
    assert cells(articles) == ROWS[:1]
    assert problem.row == 4 and "--encoding" in problem.cause


def test_columns_without_a_header_are_known_by_content(saved):
    rows = [
        [
            "20260302",
            "경제",
            "한빛일보",
            f"금리 인상 소식 {n}번째",
            f"은행이 금리를 {n}번 올렸다. " * 9,
            f"https://a.example/{n}",
            n,
        ]
        for n in range(1, 6)
    ]
    mappings = []
    articles = list(read(saved("crawl.csv", as_csv(rows)), on_mapping=mappings.append))
    assert mappings[0].columns == {"published": "1", "source": "3", "title": "4", "body": "5", "url": "6"}
    assert len(articles) == 5 and articles[0].extra == {"2": "경제", "7": "1"}


def test_unknown_names_ask_for_a_map(saved):
    path = saved("news.csv", as_csv([["k", "hl", "tx", "dt", "org"], *ROWS]))
    with pytest.raises(InputError, match=r"'hl'.*--map title=COLUMN"):
        list(read(path))
    assert cells(read(path, map={"id": "k", "headline": "HL", "body": "3", "outlet": "org"})) == ROWS
    with pytest.raises(InputError, match="'nope', but there are only"):
        list(read(path, map={"title": "nope"}))


def test_a_map_overrides_and_empties_fields(saved):
    first, _ = read(saved("news.csv", CLEAN), map={"title": "source", "published": ""})
    assert (first.title, first.source, first.published) == ("한빛일보", None, None)
    assert first.extra == {"title": ROWS[0][1], "published": ROWS[0][3]}


def test_bad_rows_are_reported_by_line_and_the_rest_go_in(saved, read_all):
    lines = ["id,title,date", '1,"Never closed,2026-03-02', "2,Fine,2026-03-02", "3,Rain, wind,2026-03-02"]
    lines += ["4,Late,someday", "5,,2026-03-02", '6,"Fine, too",2026-03-02', "end of file"]
    articles, problems = read_all(saved("news.csv", "\n".join(lines)))
    assert [article.id for article in articles] == ["2", "6"]
    assert sorted((problem.row, problem.rejected) for problem in problems) == [(row, True) for row in (2, 4, 5, 6, 8)]


def test_quotes_in_an_unquoted_file_are_text(saved):
    titles = ['"곧 끝난다" 발언 파문', '"열린 따옴표', '그는 "아니다"']
    text = "title\tdate\n" + "".join(f"{title}\t2026-03-02\n" for title in titles)
    assert [article.title for article in read(saved("news.tsv", text))] == titles


def test_nameless_input_may_be_a_table_or_prose():
    assert cells(read(as_csv(ROWS).encode())) == ROWS
    prose = "Rain fell, and roads closed.\nLater, the sun came out."
    assert [article.body for article in read(prose.encode())] == [prose]


def test_one_column_keeps_its_commas(saved):
    titles = ["Rain, then sun", "Bank, insurer merge", "Calm day"]
    assert [a.title for a in read(saved("news.csv", "\n".join(["title", *titles])))] == titles


def test_ids_that_a_spreadsheet_rounded_are_not_trusted(saved):
    first, second, third = read(saved("news.csv", "id,title\n1.2E+17,Rain\n1.2E+17,Sun\n7.0,Wind\n"))
    assert first.id != second.id and third.id == "7"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("list.txt", "one, two\n\nthree\n", [(1, {"1": "one, two"}), (3, {"1": "three"})]),
        ("list.txt", "text\nhello\n", [(2, {"text": "hello"})]),
        ("pairs.txt", "big\tlarge\nsmall\ttiny\n", [(1, {"1": "big", "2": "large"}), (2, {"1": "small", "2": "tiny"})]),
        ("list.csv", "Export\n\nText;Label\nhi, you;0\n", [(4, {"Text": "hi, you", "Label": "0"})]),
        ("list.jsonl", '{"text": "hi"}\n"there"\n', [(1, {"text": "hi"}), (2, {"1": "there"})]),
    ],
)
def test_rows_of_other_tables(saved, name, text, expected):
    assert list(tables.rows(saved(name, text), known=["text", "label"])) == expected


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text('가a,;"\t\n| ', max_size=12), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_any_quoted_text_reads_back(texts, separator):
    rows = [[str(number), f"<{text}>"] for number, text in enumerate(texts)]
    file = io.BytesIO(as_csv([["id", "body"], *rows], delimiter=separator).encode())
    assert [[article.id, article.body] for article in read(file)] == rows
