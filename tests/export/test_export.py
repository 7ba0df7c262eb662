import csv
import gzip
import io
import json
from datetime import date

import openpyxl
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import issuetree
from issuetree.article import Article
from issuetree.cli import build
from issuetree.errors import InputError
from issuetree.export import to_jsonl, to_xlsx
from issuetree.sources.exported import defused, rearmed

TABLES = ["jsonl", "csv", "xlsx", "parquet"]
AWKWARD = [
    {"id": 7, "title": '=HYPERLINK("x")', "body": "-1, 그리고\n둘째 줄", "date": "2026-03-02T09:00:00.5-05:00", "n": 3},
    {"id": "007", "title": "'+1 <script>x</script>", "url": "javascript:x", "gold": ["a", None], "n": 2.5},
    {"id": "08100401.20260302090000001", "title": "&lt;b&gt;겨울&lt;/b&gt; &amp;amp;", "event": "mine", "ok": True},
    {"id": 2**62, "title": "<r>=1</r>", "body": "눈 😀 " * 15_000, "=sum": "@x", "extra.a": 1, "big": 2**60 + 1},
    {"id": "-5", "title": "a\x1b[0m _x0041_ b", "body": "", "description": "요약", "story": {"a": 1}, "ok": False},
    {
        "뉴스 식별자": "k",
        "제목": "폭설",
        "본문": "눈이..",
        "키워드": "폭설,강원",
        "일자": "20260302",
        "keywords": "own",
    },
    Article("x", "Total", extra={"title": "other", "description": "not a body", "data": {"text": "inner"}}),
]


def exported(news, format="jsonl", **options):
    file = io.BytesIO()
    news.export(file, format, **options)
    return file.getvalue()


def rows(news, **options):
    return list(map(json.loads, exported(news, **options).splitlines()))


@pytest.fixture
def awkward(news):
    assert news.add(AWKWARD).added == len(AWKWARD)
    return news


def test_a_line_per_article_with_its_nodes(sample):
    lines = rows(sample, labels=True)
    assert len(lines) == sample.tree().articles
    for line in lines[::25]:
        event = sample.node(line["event"])
        assert [line["issue"], line["story"]] == [node.id for node in event.path]
        assert line["event_label"] == event.label != ""
    assert {line["copy_of"] for line in lines} - {None} <= {line["id"] for line in lines}


def test_ids_are_as_given_and_users_columns_are_kept(awkward):
    by_id = {row["id"]: row for row in rows(awkward)}
    assert by_id[7]["published"] == "2026-03-02T09:00:00.500000-05:00"
    assert (by_id["007"]["published"], by_id["007"]["gold"]) == (None, ["a", None])
    assert by_id["08100401.20260302090000001"]["extra.event"] == "mine"


@pytest.mark.parametrize("format", TABLES)
def test_an_export_can_be_added_again(awkward, tmp_path, format):
    path = tmp_path / f"all.{format}"
    assert awkward.export(path) == len(AWKWARD)
    report = awkward.add(path)
    assert (report.repeated, report.problems) == (len(AWKWARD), [])
    with issuetree.open(tmp_path / "other.db") as other:
        other.add(path)
        texts = [{str(row["id"]): (row["title"], row["body"]) for row in rows(each)} for each in (awkward, other)]
    assert texts[0] == texts[1]


def test_csv_suits_excel(awkward):
    content = exported(awkward, "csv")
    assert content.startswith(b"\xef\xbb\xbfid,title,")
    csv.field_size_limit(10**7)
    cells = [cell for row in csv.reader(io.StringIO(content.decode(), newline="")) for cell in row]
    assert '\'=HYPERLINK("x")' in cells and not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_xlsx_has_text_and_real_days_but_no_formula_or_link(awkward):
    sheet = openpyxl.load_workbook(io.BytesIO(exported(awkward, "xlsx"))).active
    cells = [cell for row in sheet.iter_rows() for cell in row]
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)
    assert {'=HYPERLINK("x")', "<r>=1</r>", "007", str(2**62), "issue_label"} <= {cell.value for cell in cells}
    assert {cell.value.date() for cell in cells if cell.value and cell.is_date} == {date(2026, 3, 2)}


def test_xlsx_goes_on_in_further_sheets(awkward, monkeypatch):
    monkeypatch.setattr(to_xlsx, "ROWS_PER_SHEET", 3)
    content = exported(awkward, "xlsx")
    assert openpyxl.load_workbook(io.BytesIO(content)).sheetnames == ["articles", "articles 2", "articles 3"]
    assert awkward.add(content).repeated == len(AWKWARD)


def test_parquet_columns_have_types(awkward):
    schema = pq.read_schema(io.BytesIO(exported(awkward, "parquet")))
    names = ("id", "issue", "n", "ok", "published_day")
    assert [str(schema.field(name).type) for name in names] == ["string", "int64", "double", "bool", "date32[day]"]


def test_by_node_parents_come_first_and_sizes_add_up(sample):
    seen = {None: 0}
    nodes = rows(sample, by="node")
    for node in nodes:
        seen[node["parent"]] -= node["articles"]
        seen[node["id"]] = node["articles"] * (node["level"] != "event")
    assert seen.pop(None) == -sample.tree().articles and set(seen.values()) == {0}
    top = sample.tree(1)[0]
    (row,) = (node for node in nodes if node["id"] == top.id)
    assert (row["label"], row["outlets"], row["first"]) == (top.label, top.outlet_count, top.first.isoformat())


def test_one_node_and_a_past_date(sample):
    story = sample.tree(1)[0].children[0]
    assert len(rows(sample, node=story.id)) == story.size
    assert {row["id"] for row in rows(sample, node=story.id, by="node")} == {story.id, *(e.id for e in story.children)}
    past = sample.view("2026-03-05")
    assert issuetree.export.export(past, io.BytesIO()) == past.tree().articles < sample.tree().articles


@pytest.mark.parametrize("by", ["article", "node"])
@pytest.mark.parametrize("format", TABLES)
def test_an_empty_store(news, tmp_path, format, by):
    assert news.export(tmp_path / f"none.{format}", by=by) == 0
    assert news.add(tmp_path / f"none.{format}").added == 0


def test_a_failed_export_leaves_the_old_file_and_the_store_is_never_overwritten(sample, tmp_path, monkeypatch):
    def fail(sheet, file):
        file.write(b"half")
        raise OSError("disk full")

    path = tmp_path / "out" / "all.jsonl"
    path.parent.mkdir()
    path.write_text("old")
    monkeypatch.setattr(to_jsonl, "write", fail)
    with pytest.raises(OSError, match="disk full"):
        sample.export(path)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]
    with pytest.raises(InputError, match="the store itself"):
        sample.export(sample.database.path, "csv")


def test_the_command(sample, sample_db, tmp_path):
    def run(*arguments):
        return CliRunner().invoke(build(), ["export", *map(str, arguments), "--db", str(sample_db)])

    assert run("--format", "jsonl").stdout_bytes == exported(sample)
    assert run("-o", tmp_path / "all.csv.gz").exit_code == 0
    assert gzip.decompress((tmp_path / "all.csv.gz").read_bytes()) == exported(sample, "csv")
    assert b"<html" in run("--format", "html").stdout_bytes
    assert "can't export as 'doc'" in str(run("-o", tmp_path / "all.doc").exception)


@settings(derandomize=True)
@given(st.text("'=+-@a\t", max_size=5))
def test_defusing_is_reversible(text):
    assert rearmed(defused(text)) == text and not defused(text).startswith(tuple("=+-@\t"))
