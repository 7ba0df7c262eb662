from concurrent.futures import ThreadPoolExecutor

import pytest
from ops.helpers import paths, query, stream

import issuetree
from issuetree import InputError, StoreError
from issuetree.store import backup


def test_a_backup_beside_a_writer_is_of_one_moment(news, tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "_PAGES_A_STEP", 1)
    rows, sizes = stream(1000, 5), []
    with ThreadPoolExecutor(1) as pool:
        adding = pool.submit(lambda: [news.add(rows[at : at + 50]) for at in range(0, len(rows), 50)])
        while not sizes or sizes[-1] < len(rows):
            assert not (adding.done() and adding.exception())
            news.backup(tmp_path / "copy.db", overwrite=True)
            with issuetree.open(tmp_path / "copy.db") as copy:
                assert copy.check() == []
            sizes.append(len(paths(copy)))
    assert all(size % 50 == 0 for size in sizes)
    assert paths(copy) == paths(news)
    assert query(copy, "PRAGMA journal_mode") == [("wal",)]


def test_nothing_is_overwritten_by_mistake(desk, tmp_path):
    (tmp_path / "notes.txt").write_text("notes")
    (tmp_path / "link.db").symlink_to(desk.database.path)
    with pytest.raises(InputError, match="exists"):
        desk.backup(tmp_path / "notes.txt")
    for itself in (desk.database.path, f"{desk.database.path}-wal", tmp_path / "link.db"):
        with pytest.raises(InputError, match="the store itself"):
            desk.backup(itself, overwrite=True)
    with issuetree.open(tmp_path / "open.db") as other, pytest.raises(InputError, match="in use"):
        other.add(stream(1, 1))
        desk.backup(tmp_path / "open.db", overwrite=True)
    with pytest.raises(StoreError, match="No such file"):
        desk.backup(tmp_path / "nowhere" / "copy.db")


def test_the_copy_is_as_private_as_the_store(desk, command, tmp_path):
    desk.database.path.chmod(0o600)
    assert command("backup", tmp_path / "copy.db").exit_code == 0
    assert (tmp_path / "copy.db").stat().st_mode & 0o777 == 0o600
    assert not list(tmp_path.glob(".*"))
