import doctest
import importlib
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import SAMPLE
from engine.looking import run
from release.manual import PAGES, blocks

import issuetree

PACKAGE = Path(issuetree.__file__).parent


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_the_python_examples_run(page, sample_db, monkeypatch):
    monkeypatch.chdir(sample_db.parent)
    shutil.copy(SAMPLE, "articles.jsonl")
    names = {}
    for line, code in blocks(page, "python"):
        exec(compile("\n" * (line - 1) + code, page, "exec"), names)


@pytest.mark.parametrize(
    "module",
    sorted(
        ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
        for file in PACKAGE.rglob("*.py")
        if ">>> " in file.read_text(encoding="utf-8")
    ),
)
def test_the_examples_in_docstrings_are_right(module):
    result = doctest.testmod(importlib.import_module(module))
    assert result.attempted and not result.failed


def test_the_tutorial_can_be_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    printed = {}
    for line in (line for _, code in blocks("docs/tutorial.md", "sh") for line in code.splitlines()):
        program, *words = shlex.split(line)
        if program != "issuetree":
            subprocess.run(line, shell=True, check=True)
            continue
        shown_ids = re.findall(r"^\w.*#(\d+)", printed.get("tree", ""), re.M)
        ids = dict(zip(("ID", "OTHER_ID"), shown_ids, strict=False))
        result = run(*(ids.get(word, word) for word in words))
        assert result.exit_code == 0, f"{line}\n{result.output}"
        printed[words[0]] = result.stdout

    with issuetree.open("copy.db", create=False) as news:
        largest = news.tree()[0]
        assert (largest.label, news.tree().articles) == ("The data leak", 301)
        assert news.corrections.log()[0].undone
        assert [issue.abusive for issue in news.comments.hostile()] == [1]
    assert "The data leak" in Path("report.html").read_text(encoding="utf-8")
