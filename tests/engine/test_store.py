"""Opening a store: foreign, newer, older and read-only ones."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from engine.texts import articles
from ops.helpers import paths, query

import issuetree
from issuetree.engine.edit import TreeEdit
from issuetree.store import files, migrations


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if not file.name.endswith("-shm")}


def assert_refused_untouched(path, message):
    before = contents(path.parent)
    with pytest.raises(issuetree.StoreError, match=message) as refusal:
        issuetree.open(path)
    assert str(path) in str(refusal.value)
    assert contents(path.parent) == before


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE articles (id, title)",
        "PRAGMA journal_mode = WAL; CREATE TABLE notes (text); PRAGMA user_version = 1",
        "PRAGMA application_id = 7",
    ],
)
def test_a_foreign_database_is_refused_untouched(tmp_path, script):
    execute(tmp_path / "other.db", script)
    assert_refused_untouched(tmp_path / "other.db", "not an issuetree store")


def test_the_log_that_another_program_left_is_not_written_back(tmp_path):
    with closing(sqlite3.connect(tmp_path / "live.db")) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
        for ending in ("", "-wal"):
            shutil.copy(tmp_path / f"live.db{ending}", tmp_path / f"crashed.db{ending}")
    assert_refused_untouched(tmp_path / "crashed.db", "not an issuetree store")


@pytest.mark.parametrize("content", ['{"title": "Named as --db by mistake"}\n' * 9, "x"], ids=["lines", "one byte"])
def test_a_file_that_is_no_database_is_refused_untouched(tmp_path, content):
    (tmp_path / "articles.jsonl").write_text(content)
    assert_refused_untouched(tmp_path / "articles.jsonl", "not a")


def test_a_newer_store_is_refused_untouched(sample_db):
    execute(sample_db, f"PRAGMA user_version = {len(migrations.MIGRATIONS) + 1}")
    assert_refused_untouched(sample_db, "Upgrade issuetree")


def test_a_missing_store_is_made_only_when_asked(tmp_path):
    path = tmp_path / "뉴스 #1?%20.db"
    with pytest.raises(issuetree.StoreError, match="no such store"):
        issuetree.open(path, create=False)
    assert not contents(tmp_path)
    issuetree.open(path).close()
    issuetree.open(path, create=False).close()
    assert list(contents(tmp_path)) == [path.name]
    assert query(path, "PRAGMA journal_mode") == [("wal",)]


def test_an_older_store_is_migrated_once(sample_db, monkeypatch):
    before = paths(sample_db)
    steps = [*migrations.MIGRATIONS, lambda connection: connection.execute("CREATE TABLE later (value)")]
    monkeypatch.setattr(migrations, "MIGRATIONS", steps)
    for _ in range(2):
        issuetree.open(sample_db).close()
    assert query(sample_db, "PRAGMA user_version") == [(len(steps),)]
    assert (query(sample_db, "SELECT * FROM later"), paths(sample_db)) == ([], before)


def test_a_failed_migration_leaves_the_store_as_it_was(sample_db, monkeypatch):
    def failing(connection):
        connection.execute("DROP TABLE articles")
        connection.execute("SELECT * FROM missing")

    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, failing])
    assert_refused_untouched(sample_db, "missing")


def test_articles_and_tree_commit_together(news, tmp_path, monkeypatch):
    first, second = articles("en")[:6], articles("en")[6:]
    news.add(first)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(TreeEdit, "finish", lambda _: 1 / 0)
        news.add(second)
    assert (news.tree().articles, news.check()) == (6, [])
    news.add(second)
    with issuetree.open(tmp_path / "undisturbed.db") as undisturbed:
        undisturbed.add(first)
        undisturbed.add(second)
        assert paths(news) == paths(undisturbed)


def test_a_read_does_not_wait_for_the_writer(sample):
    with ThreadPoolExecutor(1) as reader, sample.database.writing() as connection:
        connection.execute("DELETE FROM nodes")
        assert reader.submit(lambda: sample.hot(1)[0].label).result(timeout=60)


def test_a_closed_store_says_so(news):
    news.close()
    with pytest.raises(issuetree.StoreError, match="closed"):
        news.tree()


# Root may write anywhere, so the process first loads what it needs and then becomes another user.
_READER = """
import os, sys, issuetree

def look(path):
    with issuetree.open(path, create=False) as news:
        print(news.tree().articles, news.search("ferry").matches, news.hot(1)[0].label)
        try:
            news.add([{"title": "One more"}])
        except issuetree.StoreError:
            print("refused")

look(sys.argv[1])
if os.getuid() == 0:
    os.setuid(65534)
look(sys.argv[2])
"""


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o666, 0o555), (0o444, 0o777)], ids=["folder", "file"])
def test_a_read_only_store_can_be_read_and_nothing_is_left_beside_it(news, file_mode, folder_mode):
    news.add(articles("en"))
    news.close()
    with tempfile.TemporaryDirectory() as folder:
        locked = Path(shutil.copy(news.database.path, folder))
        locked.chmod(file_mode)
        locked.parent.chmod(folder_mode)
        before = contents(locked.parent)
        done = subprocess.run(
            [sys.executable, "-c", _READER, news.database.path, locked], capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        writable, read_only, refusal = done.stdout.splitlines()
        assert (read_only, refusal, contents(locked.parent)) == (writable, "refused", before)


def test_a_reader_who_cannot_lock_sees_later_changes_and_is_told_of_one_midway(sample_db, monkeypatch):
    monkeypatch.setattr(files, "is_sealed", lambda _: True)
    with issuetree.open(sample_db) as news:
        issue = news.tree()[0].id
        with pytest.raises(issuetree.StoreError, match="Try again"), news.database.reading():
            os.utime(sample_db, ns=(0, 0))
        execute(sample_db, f"UPDATE nodes SET name = 'Renamed' WHERE id = {issue}")
        assert news.node(issue).name == "Renamed"
