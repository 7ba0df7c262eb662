"""Stop `add`, `serve` and `remove` the hard way, and check that nothing is lost or doubled.

Usage: python benchmarks/faults.py SHARED_FOLDER [TRIAL...] [--times 50] [--seed 0]

The trials are kill-add, kill-serve, kill-remove, ctrl-c, full-disk and two-writers. The exit status is 1 if any fails.
"""

import argparse
import random
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

import archive
import httpx
import orjson
import psutil
from measuring import ISSUETREE, command

import issuetree

ARTICLES = 18_000  # three commits
POSTED = 50


def paths(store: Path) -> dict[str, list[int]]:
    query = (
        "SELECT a.id, s.parent, s.id, e.id FROM articles a JOIN nodes e ON e.id = event JOIN nodes s ON s.id = e.parent"
    )
    with closing(sqlite3.connect(store)) as connection:
        return {id: path for id, *path in connection.execute(query)}


def expect(holds: object, otherwise: object) -> None:
    if not holds:
        raise AssertionError(otherwise)


def expect_sound(store: Path) -> None:
    with issuetree.open(store) as news:
        expect(not (faults := news.check()), faults)


class Trials:
    """Each trial returns a few words on where it caught the command."""

    def __init__(self, shared: Path, folder: Path, seed: int) -> None:
        self.rows = archive.load(shared, "ko_portal")[:ARTICLES]
        self.folder, self.random = folder, random.Random(seed)
        self.store, self.whole = folder / "news.db", folder / "whole.db"
        self.file = self.written("articles.jsonl", self.rows)
        self.add_s = self.timed("add", self.file)
        self.store.rename(self.whole)
        self.expected = paths(self.whole)
        self.remove_s = 0.0

    def written(self, name: str, rows: list[dict]) -> Path:
        (self.folder / name).write_bytes(b"\n".join(map(orjson.dumps, rows)))
        return self.folder / name

    def clear(self) -> None:
        for file in self.folder.glob("news.db*"):
            file.unlink()

    def start(self, *arguments: object, largest_file: int = resource.RLIM_INFINITY) -> subprocess.Popen:
        def prepare() -> None:
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
            resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))

        words = [*ISSUETREE, *map(str, arguments), "--db", str(self.store)]
        return subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, preexec_fn=prepare)

    def timed(self, *arguments: object) -> float:
        """In CPU seconds, which other load on the machine doesn't change."""
        return command(*arguments, "--db", self.store).cpu

    def stopped(self, how: int, seconds: float, *arguments: object) -> tuple[int, str]:
        process, moment = self.start(*arguments), self.random.uniform(0.1, 1) * seconds
        watched = psutil.Process(process.pid)
        while process.poll() is None and sum(watched.cpu_times()[:2]) < moment:
            time.sleep(0.005)
        process.send_signal(how)
        errors = process.communicate(timeout=120)[1]
        return process.returncode, errors

    def completes(self, status: int) -> str:
        expect_sound(self.store)
        stored = len(paths(self.store))
        expect(status or stored == ARTICLES, "acknowledged articles are missing")
        with issuetree.open(self.store) as news:
            report = news.add(self.file)
        expect((report.added, report.updated) == (ARTICLES - stored, 0), report)
        expect(paths(self.store) == self.expected, "the tree is not that of an undisturbed run")
        return f"{stored:,} stored" if status else "had finished"

    def kill_add(self) -> str:
        return self.completes(self.stopped(signal.SIGKILL, self.add_s, "add", self.file)[0])

    def ctrl_c(self) -> str:
        status, errors = self.stopped(signal.SIGINT, self.add_s, "add", self.file)
        expect(status in (0, 130, -signal.SIGINT), errors)
        return self.completes(status) + " with a traceback" * ("Traceback" in errors)

    def full_disk(self) -> str:
        process = self.start("add", self.file, largest_file=self.random.randrange(self.whole.stat().st_size))
        errors = process.communicate()[1]
        expect(process.returncode == 0 or ("disk" in errors and "Traceback" not in errors), errors)
        return self.completes(process.returncode)

    def two_writers(self) -> str:
        files = self.written("a.jsonl", self.rows[:12_000]), self.written("b.jsonl", self.rows[6_000:])
        first = self.start("add", files[0], "--json")
        time.sleep(self.random.uniform(0, self.add_s / 4))
        outputs = [process.communicate() for process in (self.start("add", files[1], "--json"), first)]
        expect(all(output for output, _ in outputs), outputs)
        expect(sum(orjson.loads(output)["added"] for output, _ in outputs) == ARTICLES, outputs)
        expect(paths(self.store).keys() == self.expected.keys(), "articles are missing")
        expect_sound(self.store)
        return "each added once"

    def kill_remove(self) -> str:
        arguments = "remove", "--before", self.rows[ARTICLES // 2]["published"]
        if not self.remove_s:
            shutil.copy(self.whole, self.store)
            self.remove_s, self.kept = self.timed(*arguments), paths(self.store)
        shutil.copy(self.whole, self.store)
        status, _ = self.stopped(signal.SIGKILL, self.remove_s, *arguments)
        expect_sound(self.store)
        expect((found := paths(self.store)) in (self.expected, self.kept), "the removal is half done")
        self.timed(*arguments)
        expect(paths(self.store) == self.kept, "the second run did not finish the removal")
        return "had finished" if not status else "after the commit" if found == self.kept else "before the commit"

    def kill_serve(self) -> str:
        """Two clients post while a backup is taken. After the kill, everything that was sent is sent again."""
        sent, acknowledged, refusals, starts = [], set(), [], count(0, POSTED)

        def post(address: str) -> None:
            with suppress(httpx.TransportError), httpx.Client(timeout=120, trust_env=False) as client:
                while rows := self.rows[(at := next(starts)) : at + POSTED]:
                    sent.extend(rows)
                    if not (reply := client.post(f"{address}/api/articles", json=rows)).is_success:
                        refusals.append(reply.text)
                        return
                    acknowledged.update(str(row["id"]) for row in rows)

        with self.start("serve", "--port", 0) as server:
            try:
                address = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
                clients = [threading.Thread(target=post, args=[address]) for _ in range(2)]
                for client in clients:
                    client.start()
                while not acknowledged and clients[0].is_alive():
                    time.sleep(0.01)
                before_backup = set(acknowledged)
                with issuetree.open(self.store) as news:
                    news.backup(self.folder / "copy.db", overwrite=True)
                time.sleep(self.random.uniform(0, 1))
            finally:
                server.kill()
        for client in clients:
            client.join()
        expect(acknowledged and not refusals, refusals)
        for store, promised in ((self.store, acknowledged), (self.folder / "copy.db", before_backup)):
            expect_sound(store)
            expect(promised <= paths(store).keys(), f"acknowledged articles are missing from {store.name}")
        stored = len(paths(self.store))
        with issuetree.open(self.store) as news:
            expect(news.add(sent).added == len(sent) - stored, "a retry added too many or too few")
        return "a commit had no reply yet" if stored > len(acknowledged) else "a post was cut off"


def main() -> None:
    names = ["kill-add", "kill-serve", "kill-remove", "ctrl-c", "full-disk", "two-writers"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("trials", nargs="*", default=names)
    parser.add_argument("--times", type=int, default=50, help="of each kill of add and serve; the rest run a fifth")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        trials = Trials(options.shared, Path(folder), options.seed)
        for name in options.trials:
            trial: Callable[[], str] = getattr(trials, name.replace("-", "_"))
            outcomes: Counter[str] = Counter()
            for _ in range(options.times if name in names[:2] else max(options.times // 5, 1)):
                trials.clear()
                try:
                    outcomes[trial()] += 1
                except (AssertionError, RuntimeError, issuetree.IssueTreeError) as error:
                    print(f"{name} FAILED: {error}")
                    outcomes["FAILED"] += 1
            failures += outcomes["FAILED"]
            passed = outcomes.total() - outcomes["FAILED"]
            print(f"{name}: {passed} of {outcomes.total()} passed; {dict(sorted(outcomes.items()))}", flush=True)
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
