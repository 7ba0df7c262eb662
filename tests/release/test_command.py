"""The command as a process."""

import os
import shlex
import subprocess
import sys
from importlib.metadata import version

import pytest
from engine.looking import run

import issuetree
from issuetree.cli import SECTIONS

COMMAND = [sys.executable, "-m", "issuetree"]


def test_the_version_is_the_installed_one():
    assert run("--version").stdout == f"issuetree {version('issuetree')}\n"


@pytest.mark.parametrize("group", [[], ["train"], ["comments"], ["feeds"], ["watch"]], ids=str)
def test_no_summary_is_cut_short(group):
    lines = run(*group, "--help").stdout.splitlines()[1:]
    assert lines and not any(line.endswith("...") for line in lines)


def test_help_lists_the_commands_by_task():
    shown = run("--help").stdout
    places = [shown.index(f"\n  {name} ") for names in SECTIONS.values() for name in names]
    assert places == sorted(places)


@pytest.mark.parametrize("words", [["export"], ["export", "--format", "csv"], ["check"]], ids=" ".join)
def test_a_closed_pipe_ends_the_command_quietly(sample_db, words):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, *words, "--db", sample_db], stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, "")


def test_an_error_is_one_line_on_stderr_in_any_locale(tmp_path):
    plain = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*COMMAND, "tree", "--db", tmp_path / "뉴스.db"], capture_output=True, env=plain)
    [line] = done.stderr.decode().splitlines()
    assert (done.returncode, done.stdout) == (1, b"")
    assert line.startswith("issuetree: ") and "뉴스.db: no such store" in line


def test_a_missing_extra_gives_the_command_that_installs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(issuetree.MissingExtraError) as raised:
        issuetree.DaskWorkers("unused")
    assert shlex.split(str(raised.value))[-5:] == [sys.executable, "-m", "pip", "install", "issuetree[cluster]"]
