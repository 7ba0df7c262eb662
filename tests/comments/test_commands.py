import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

import issuetree
from issuetree.cli import build

GOOD, BAD = "좋은 기사, 감사합니다", "이 병1신아"


def run(*arguments, **options):
    return CliRunner().invoke(build(), ["comments", *map(str, arguments)], catch_exceptions=False, **options)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.txt", f"{GOOD}\n\n{BAD}\n", "utf-8"),
        ("a.csv", f'작성자;댓글 내용\r\n갑;"{GOOD}"\r\n을;{BAD}\r\n', "cp949"),
        ("a.tsv", f"{GOOD}\t0\n{BAD}\t1\n", "utf-16"),
        ("a.jsonl", f'{{"Text": "{GOOD}"}}\n{{"Text": "{BAD}"}}\n', "utf-8-sig"),
    ],
)
def test_check_reads_any_table(tmp_path, name, content, encoding):
    (tmp_path / name).write_bytes(content.encode(encoding))
    found = lines(run("check", tmp_path / name, "--json"))
    assert [(line["text"], line["verdict"]) for line in found] == [(GOOD, "clean"), (BAD, "abusive")]
    assert found[0]["score"] < 0.5 < found[1]["score"]


def test_standard_input_is_a_comment_a_line():
    found = lines(run("check", "-", "--json", input=f"{GOOD}\n{GOOD}\n"))
    assert [line["text"] for line in found] == [GOOD, GOOD]


def test_explain_and_mask(tmp_path):
    file = tmp_path / "a.txt"
    file.write_text(f"{GOOD}\n\x1b[2J {BAD}\n", encoding="utf-8")
    assert run("check", file, "--explain", "--flagged").stdout.endswith("[2J 이 ⟦병1신아⟧\n")
    assert "\x1b" not in run("check", file).stdout
    assert "이 ****" in run("check", file, "--mask").stdout
    span = lines(run("check", file, "--explain", "--json"))[1]["spans"][0]
    assert (span["start"], span["end"], span["text"]) == (7, 11, "병1신아")


def test_word_list_files(tmp_path):
    for name, content in {
        "a.txt": "저 뿡뿡이 봐\n존나 좋아요",
        "w.csv": "word,verdict\n뿡뿡이,Offensive",
        "ok.txt": "# slang\n존나",
    }.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    result = run("check", tmp_path / "a.txt", "--words", tmp_path / "w.csv", "--allow", tmp_path / "ok.txt", "--json")
    assert [line["verdict"] for line in lines(result)] == ["offensive", "clean"]


def test_an_unclear_text_column_is_asked_for(tmp_path):
    file = tmp_path / "a.jsonl"
    file.write_text(f'{{"a": "{GOOD}", "b": "{BAD} 정말"}}', encoding="utf-8")
    with pytest.raises(issuetree.InputError, match="--map text=COLUMN"):
        run("check", file)
    assert lines(run("check", file, "--map", "text=b", "--json"))[0]["verdict"] == "abusive"


def test_add_then_rank_then_read(sample_db):
    file = Path(issuetree.__file__).parent / "sample" / "comments.jsonl"
    assert run("add", file, "--db", sample_db).stdout == "70 comments added\n"
    assert run("add", file, "--db", sample_db).stdout == "0 comments added, 70 repeated\n"
    worst = json.loads(run("hostile", "--db", sample_db, "--json").stdout)[0]
    assert f"#{worst['id']}" in run("hostile", "--db", sample_db).stdout
    shown = lines(run("show", worst["id"], "--flagged", "--top", 100, "--db", sample_db, "--json"))
    assert len(shown) == worst["abusive"] + worst["offensive"] > 0


def test_add_reports_rows_left_out(sample_db, tmp_path):
    file = tmp_path / "a.csv"
    file.write_text(f"article_id,text\nko-001,{BAD}\nlost,{BAD}\n", encoding="utf-8")
    result = run("add", file, "--db", sample_db)
    assert result.exit_code == 3
    assert "a.csv:3: the store has no article 'lost'" in result.stderr
