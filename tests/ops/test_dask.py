"""A real scheduler and two worker processes, on loopback."""

import logging
import os
import signal
import socket
from itertools import pairwise

import pytest
from ops.helpers import paths, query, stream, write

import issuetree
from issuetree.engine.remote import ClusterError, DaskWorkers

distributed = pytest.importorskip("distributed")

ROWS = stream(4500, 20)
ON_LOOPBACK = {
    "host": "127.0.0.1",
    "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},  # it still serves /health there
    "silence_logs": logging.CRITICAL,
}

pytestmark = pytest.mark.usefixtures("small_batches")


@pytest.fixture(scope="module")
def cluster():
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **ON_LOOPBACK) as started:
        yield started


def contents(news):
    return paths(news), query(news, "SELECT * FROM nodes"), query(news, "SELECT * FROM centres")


@pytest.fixture
def local(tmp_path):
    with issuetree.open(tmp_path / "local.db") as news:
        news.add(ROWS)
        return contents(news)


def test_the_tree_equals_the_local_one(cluster, local, news, command, tmp_path):
    before = cluster.scheduler.n_tasks
    result = command("add", write(tmp_path / "a.jsonl", ROWS), "--scheduler", cluster.scheduler_address)
    assert result.stdout == "4,500 added\n"
    assert cluster.scheduler.n_tasks - before >= 10
    assert contents(news) == local


def test_the_workers_read_the_files_of_a_folder(cluster, local, news, tmp_path):
    folder = tmp_path / "archive"
    folder.mkdir()
    for number, (start, end) in enumerate(pairwise([0, 3, 1500, 3000, 4500])):
        write(folder / f"{number}.jsonl", [*ROWS[start:end], {"title": "Bad", "published": "soon"}])
    (folder / "2.pq").write_bytes(b"not Parquet" * 5000)
    problems, names = [], []
    list(issuetree.read(folder, on_problem=problems.append))

    class Watched(DaskWorkers):
        def submit(self, function, *arguments):
            names.append(arguments[-1])
            return super().submit(function, *arguments)

    with Watched(cluster.scheduler_address) as readers:
        assert news.add(folder, readers=readers).problems == problems
    assert (len(problems), len(names)) == (5, 4)
    assert contents(news) == local


def test_the_tree_is_the_same_when_a_worker_dies_with_a_slice_in_hand(cluster, local, news, tmp_path):
    mark = tmp_path / "died"

    def fatal_once(function, *arguments):
        if not mark.exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return function(*arguments)

    class Unlucky(DaskWorkers):
        submitted = 0

        def submit(self, function, *arguments):
            self.submitted += 1
            return super().submit(*[fatal_once] * (self.submitted == 6), function, *arguments)

    with Unlucky(cluster.scheduler_address) as workers:
        news.add(ROWS, workers=workers)
    assert mark.exists()
    assert contents(news) == local


def test_a_worker_of_another_release_is_refused(cluster, news):
    with DaskWorkers(cluster.scheduler_address) as workers, pytest.raises(ClusterError, match="must be the same"):
        workers._version = "0.0.0"
        news.add(ROWS[:5], workers=workers)


def test_a_cluster_without_workers_or_scheduler_is_given_up_on(news):
    empty = distributed.LocalCluster(n_workers=0, **ON_LOOPBACK)
    with empty, DaskWorkers(empty.scheduler_address) as patient:
        with DaskWorkers(empty.scheduler_address, 0.2) as workers, pytest.raises(ClusterError, match="no worker"):
            news.add(ROWS[:5], workers=workers)
        task = patient.submit(len, "text")
        empty.close()
        assert isinstance(task.exception(30), ClusterError)
    assert paths(news) == {}


def test_an_address_with_no_scheduler(monkeypatch):
    monkeypatch.setattr("issuetree.engine.remote.CONNECT_S", 0.2)
    with socket.socket() as unanswered, pytest.raises(ClusterError, match="no Dask scheduler"):
        unanswered.bind(("127.0.0.1", 0))
        DaskWorkers(f"tcp://127.0.0.1:{unanswered.getsockname()[1]}")
