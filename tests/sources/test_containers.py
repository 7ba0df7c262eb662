"""Workbooks, Parquet, databases, frames, folders and archives."""

import io
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from datetime import date, datetime

import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from issuetree.article import Article
from issuetree.errors import InputError
from issuetree.sources import read

COLUMNS = {
    "id": [1, 2],
    "title": ["강원 산간에 폭설", "Bank cuts rates"],
    "published": [datetime(2026, 3, 2, 9), None],
    "views": [None, 2.5],
}
EXPECTED = [(1, "강원 산간에 폭설", "2026-03-02T09:00:00+09:00", None), (2, "Bank cuts rates", None, {"views": 2.5})]
GRID = [list(COLUMNS), *map(list, zip(*COLUMNS.values(), strict=True))]


def brief(articles):
    return [(a.id, a.title, a.published and a.published.isoformat(), a.extra) for a in articles]


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_a_workbook_with_a_cover_and_title_rows(saved, read_all):
    rows = [[], ["March"], [], *([None, *row] for row in GRID), [None, 3, "Late", "someday"]]
    articles, problems = read_all(saved("news.xlsx", workbook(cover=[["Monthly digest"]], data=rows)))
    assert brief(articles) == EXPECTED
    assert [(problem.row, problem.rejected) for problem in problems] == [(None, False), (7, True)]


def test_every_sheet_of_articles_is_read_unless_one_is_named():
    content = workbook(first=GRID[:2], second=[GRID[0], GRID[2]])
    assert brief(read(io.BytesIO(content))) == EXPECTED
    assert brief(read(io.BytesIO(content), table="Second")) == EXPECTED[1:]
    with pytest.raises(InputError, match="no sheet 'third'"):
        list(read(io.BytesIO(content), table="third"))


def test_a_merged_date_holds_for_each_of_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in (["date", "title"], [date(2026, 3, 2), "Rain"], [None, "Wind"], [None, "Sun"]):
        book.active.append([None, *row])
    book.active.merge_cells("B2:B3")
    book.save(tmp_path / "news.xlsx")
    assert [article.published and article.published.day for article in read(tmp_path / "news.xlsx")] == [2, 2, None]


def test_a_big_kinds_export_keeps_its_id_and_gives_its_keywords():
    header = [
        "뉴스 식별자",
        "일자",
        "언론사",
        "기고자",
        "제목",
        "키워드",
        "특성추출(가중치순 상위 50개)",
        "본문",
        "URL",
    ]
    row = ["01234567.20260302090000001", "20260302", "한빛일보", "가나다", "폭설", "폭설,강원", "폭설", "눈이..", ""]
    (article,) = read(workbook(sheet=[header, row]))
    assert (article.id, article.keywords, article.published.date()) == (row[0], "폭설,강원", date(2026, 3, 2))
    assert article.extra == {"기고자": "가나다", "특성추출(가중치순 상위 50개)": "폭설"}


def test_other_keyword_columns_are_only_kept():
    (article,) = read([{"제목": "폭설", "키워드": "검색어"}])
    assert (article.keywords, article.extra) == ("", {"키워드": "검색어"})


def test_an_html_table_named_xls(saved):
    html = "<table><tr><th>제목<th>일자<tr><td>폭설 &amp; 한파<td>2026-03-02</table>"
    assert [article.title for article in read(saved("news.xls", html))] == ["폭설 & 한파"]


@pytest.mark.parametrize(
    "content", [b"PK\x03\x04junk", b"\xd0\xcf\x11\xe0junk", b"PAR1junk", b"%PDF-1.7", b"SQLite format 3\0junk"]
)
def test_damaged_and_foreign_files_are_named(saved, content):
    with pytest.raises(InputError, match=r"news\.xlsx: "):
        list(read(saved("news.xlsx", content)))


def test_parquet(tmp_path):
    pq.write_table(pa.table(COLUMNS), tmp_path / "news.parquet")
    assert brief(read(tmp_path / "news.parquet")) == EXPECTED


@pytest.mark.parametrize(
    "frame", [pd.DataFrame, lambda columns: pd.DataFrame(columns).set_index("id"), pl.DataFrame, pl.LazyFrame]
)
def test_frames(frame):
    assert brief(read(frame(COLUMNS))) == EXPECTED


def test_texts_and_articles():
    own = Article("a", "<b>x</b> \ud800", published=datetime(2026, 3, 2), extra={"day": date(2026, 3, 2)})
    text, article = read(["Rates were cut.", own])
    assert (text.title, text.body) == ("", "Rates were cut.")
    assert brief([article]) == [("a", "<b>x</b> \ufffd", "2026-03-02T00:00:00+00:00", {"day": "2026-03-02"})]
    with pytest.raises(InputError, match="can't read articles from int"):
        read(5)


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "crawl.db"
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute('CREATE TABLE "my ""news""" (id, title, published, views)')
        connection.execute("CREATE TABLE log (event)")
        rows = [(id, title, day and str(day), views) for id, title, day, views in GRID[1:]]
        connection.executemany('INSERT INTO "my ""news""" VALUES (?, ?, ?, ?)', rows)
    return path


def test_a_database_by_its_only_fitting_table_or_a_query(database):
    assert brief(read(database)) == brief(read(database.read_bytes(), table='my "news"')) == EXPECTED
    assert brief(read(database, query='SELECT * FROM "my ""news""" WHERE id = 2')) == EXPECTED[1:]
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("CREATE TABLE drafts (title)")
    with pytest.raises(InputError, match=r"--table.*drafts"):
        list(read(database))


@pytest.mark.parametrize("query", ["DROP TABLE log", "VACUUM INTO '{}/copy.db'", "ATTACH '{}/copy.db' AS other"])
def test_a_query_can_only_read(database, query):
    before = database.read_bytes()
    with pytest.raises(InputError):
        list(read(database, query=query.format(database.parent)))
    assert database.read_bytes() == before and list(database.parent.iterdir()) == [database]


FILES = {
    "a.txt": "[속보] 강원 폭설\r\n\r\n눈이 많이 왔다.\r\n".encode("cp949"),
    "b/c.TXT": b"Rates were cut.\nMarkets rose.",
    "b/d.csv": b"title\nRain\n",
    "broken.json": b"{",
    "photo.jpg": b"\xff\xd8\xff",
    ".hidden.txt": b"no",
}


@pytest.mark.parametrize("zipped", [False, True])
def test_a_folder_or_archive_goes_on_past_a_bad_file(saved, read_all, tmp_path, zipped):
    with zipfile.ZipFile(tmp_path / "news.zip", "w") as archive:
        for name, content in FILES.items():
            archive.write(saved(f"news/{name}", content), name)
    articles, (skipped, broken) = read_all(tmp_path / ("news.zip" if zipped else "news"))
    assert [(article.title, article.body) for article in articles] == [
        ("[속보] 강원 폭설", "눈이 많이 왔다."),
        ("", "Rates were cut.\nMarkets rose."),
        ("Rain", ""),
    ]
    assert "photo.jpg" in skipped.cause and not skipped.rejected
    assert "broken.json:1: not valid JSON" in str(broken) and broken.rejected


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv: No such file"):
        list(read(tmp_path / "gone.csv"))


def test_stdin_is_read_without_heavy_imports():
    program = (
        "import sys; from issuetree.sources import read; print([a.title for a in read('-')]);"
        "print({'numpy', 'httpx', 'pyarrow', 'lxml', 'charset_normalizer'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", program], input='{"title": "Rain"}\n', capture_output=True, text=True)
    assert done.stdout.splitlines() == ["['Rain']", "set()"]
