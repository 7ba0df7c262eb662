import gzip
import io
import json
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from issuetree.errors import LimitError
from issuetree.sources import limits, read

GOOD = '{"title": "Rain"}\n'


def test_a_long_article_is_refused_alone(read_all):
    articles, (problem,) = read_all([{"body": "x" * (limits.ARTICLE_CHARACTERS + 1)}, {"body": "Rain"}])
    assert len(articles) == 1 and "1,000,000 characters" in problem.cause


@pytest.mark.parametrize("depth", [limits.NESTING + 5, 50_000])
@pytest.mark.parametrize("key", ["title", "other"])
def test_deep_nesting_is_refused_alone(saved, read_all, depth, key):
    deep = f'{{"body": "x", "{key}": {"[" * depth}{"]" * depth}}}\n'
    articles, (problem,) = read_all(saved("news.jsonl", deep + GOOD))
    assert len(articles) == 1 and "nested over 100 deep" in problem.cause


def test_a_deep_document_is_refused(saved):
    with pytest.raises(LimitError, match="nested"):
        list(read(saved("news.json", "[" * 50_000)))


@pytest.mark.parametrize(("name", "first"), [("news.jsonl", GOOD), ("news.csv", "title\n")])
def test_a_long_line_is_refused_alone(saved, read_all, monkeypatch, name, first):
    monkeypatch.setattr(limits, "ROW_BYTES", 1000)
    articles, (problem,) = read_all(saved(name, first + "x" * 3500 + "\n" + GOOD))
    assert articles[-1].title.count("Rain") == 1
    assert problem.row == 2 and "the line is over" in problem.cause


def test_a_large_document_is_refused(saved, monkeypatch):
    monkeypatch.setattr(limits, "JSON_BYTES", 100)
    with pytest.raises(LimitError, match="the limit for a file of its format"):
        list(read(saved("news.json", json.dumps([{"title": "Rain"}] * 20))))


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def parquet(text):
    file = io.BytesIO()
    pq.write_table(pa.table({"body": [text[:50_000].decode()] * 100}), file)
    return file.getvalue()


def one_text_in_many_cells(text):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        book.add_worksheet().write_column(0, 0, [text[:30_000].decode()] * 200)
    return file.getvalue()


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        parquet,
        one_text_in_many_cells,
        lambda text: zipped("a.csv", text),
        lambda text: zipped("xl/a.xml", text),
    ],
)
def test_what_unpacks_too_far_is_refused(read_all, monkeypatch, pack):
    monkeypatch.setattr(limits, "EXPANSION_GRACE_BYTES", 100_000)
    with pytest.raises(LimitError, match="unpacks to"):
        read_all(pack((b"a" * 99_999 + b"\n") * 30))


def test_an_archive_in_an_archive_is_not_unpacked(read_all):
    articles, (problem,) = read_all(zipped("inner.csv", zipped("a.csv", "title\nRain")))
    assert not articles and "inside an archive" in problem.cause


def test_a_sheet_with_a_far_corner_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1000000"] = "title", "x"
    book.save(tmp_path / "news.xlsx")
    with pytest.raises(LimitError, match="spans over"):
        list(read(tmp_path / "news.xlsx"))
