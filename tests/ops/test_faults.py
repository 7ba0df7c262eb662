"""Real processes, stopped the hard way. benchmarks/faults.py does this at many random moments."""

import re
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import httpx
import pytest
from ops.helpers import paths, query, start, stream, write

import issuetree
from issuetree import StoreError
from issuetree.engine import arrivals

pytest.importorskip("resource")

BATCH = 200
ROWS = stream(3000, 20)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return write(tmp_path_factory.mktemp("faults") / "articles.jsonl", ROWS)


@pytest.fixture(scope="module")
def undisturbed(file):
    with pytest.MonkeyPatch.context() as patch, issuetree.open(file.with_name("undisturbed.db")) as news:
        patch.setattr(arrivals, "BATCH_ARTICLES", BATCH)
        news.add(file)
    return paths(news)


@pytest.fixture
def completes(news, file, undisturbed, monkeypatch):
    """Asserts that the store is sound and unfinished, and that a second run ends as if nothing had happened."""

    def check():
        monkeypatch.setattr(arrivals, "BATCH_ARTICLES", BATCH)
        before = stored(news)
        assert news.check() == []
        assert 0 < before < len(ROWS)
        report = news.add(file)
        assert (report.added, report.updated, report.repeated) == (len(ROWS) - before, 0, before)
        assert paths(news) == undisturbed

    return check


def stored(news):
    return query(news, "SELECT count(*) FROM articles")[0][0]


def adding(news, file):
    """An add in progress. Its input stays open, so that it can't finish first."""
    prelude = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"  # a background job ignores it
    process = start("add", "-", "--db", news.database.path, batch=BATCH, prelude=prelude, stdin=subprocess.PIPE)
    process.stdin.writelines(file.read_text().splitlines(keepends=True)[:-1])
    process.stdin.flush()
    while not stored(news):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.002)
    return process


def test_kill_during_add(news, file, completes):
    with adding(news, file) as process:
        process.kill()
    completes()


def test_kill_in_the_middle_of_a_transaction(news, file, completes):
    prelude = (
        "import os; from issuetree.engine.edit import TreeEdit as E; settle = E.settle\n"
        "E.settle = lambda edit, level: os.kill(os.getpid(), 9) if edit.revision == 4 else settle(edit, level)"
    )
    with start("add", file, "--db", news.database.path, batch=BATCH, prelude=prelude) as process:
        assert process.wait() == -signal.SIGKILL
    assert stored(news) == 3 * BATCH
    completes()


def test_ctrl_c(news, file, completes):
    with adding(news, file) as process:
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=60)[1]  # closes the pipe, as Ctrl-C does to a pipeline
    assert process.returncode == 130
    assert "the same command resumes" in errors and "Traceback" not in errors
    completes()


def test_a_full_disk(news, file, completes):
    prelude = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (3_000_000, 3_000_000))"
    process = start("add", file, "--db", news.database.path, batch=BATCH, prelude=prelude)
    output, errors = process.communicate()
    assert (process.returncode, output) == (1, "")
    assert "disk" in errors and "Traceback" not in errors
    completes()


def test_one_process_carries_on_once_there_is_room_again(news, file, completes, monkeypatch):
    monkeypatch.setattr(arrivals, "BATCH_ARTICLES", BATCH)

    def allow(pages):
        with news.database.writing() as connection:
            connection.execute(f"PRAGMA max_page_count = {pages}")

    news.add(ROWS[:BATCH])
    allow(1)
    with pytest.raises(StoreError, match="full"):
        news.add(ROWS[BATCH : 2 * BATCH - 1])
    allow(10**6)
    completes()


def test_two_writers_make_one_store(tmp_path):
    store = tmp_path / "new.db"
    files = write(tmp_path / "a.jsonl", ROWS[:1000]), write(tmp_path / "b.jsonl", ROWS[500:1500][::-1])
    processes = [start("add", file, "--db", store, batch=100) for file in files]
    outputs = [process.communicate()[0] for process in processes]
    assert sum(int(output.split()[0].replace(",", "")) for output in outputs) == 1500
    with issuetree.open(store) as news:
        assert news.check() == []
        assert len(paths(news)) == 1500


def test_kill_while_serving_and_a_backup_before_it(news, tmp_path):
    acknowledged = set()

    def post(address):
        for at in count(0, 10):
            rows = [ROWS[n % len(ROWS)] | {"id": f"a{n}"} for n in range(at, at + 10)]
            httpx.post(f"{address}/api/articles", json=rows, timeout=300, trust_env=False).raise_for_status()
            acknowledged.update(row["id"] for row in rows)

    with start("serve", "--port", 0, "--db", news.database.path) as server, ThreadPoolExecutor(1) as pool:
        try:
            posting = pool.submit(post, re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0])
            while len(acknowledged) < 50:
                assert not posting.done(), posting.exception()
                time.sleep(0.01)
            news.backup(tmp_path / "copy.db")
        finally:
            server.kill()
        assert isinstance(posting.exception(), httpx.TransportError)
    assert acknowledged <= paths(news).keys()
    with issuetree.open(tmp_path / "copy.db") as copy:
        assert news.check() == copy.check() == []
        assert len(paths(copy)) >= 50
