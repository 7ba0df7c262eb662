"""Made-up news, and ways to look at a store from outside."""

import json
import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

from issuetree.levels import LEVELS

START = datetime(2024, 1, 1, tzinfo=UTC)
_SYLLABLES = [a + b for a in "bdfgklmnprtvz" for b in "aiou"]


def words(seed, count):
    chance = random.Random(repr(seed))
    return ["".join(chance.choices(_SYLLABLES, k=4)) for _ in range(count)]


def report(id, issue, story=0, event=0, day=0.0, version=0, source="Herald"):
    """An article that shares some words with its issue, more with its story and most with its event."""
    text = words(issue, 10) + words((issue, story), 10) + words((issue, story, event), 14) + words((id, version), 6)
    random.Random(repr((id, version))).shuffle(text)
    published = None if day is None else (START + timedelta(days=day)).isoformat()
    return {"id": id, "title": " ".join(text[:5]), "body": " ".join(text), "published": published, "source": source}


def stream(count, days):
    """In time order."""
    return [report(f"a{n}", n // 90 * 3 + n % 3, n // 30, n // 12, days * n / count) for n in range(count)]


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def query(store, sql):
    with closing(sqlite3.connect(store.database.path if hasattr(store, "database") else store)) as connection:
        return connection.execute(sql).fetchall()


def paths(store):
    """Each article's issue, story and event."""
    sql = (
        "SELECT a.id, s.parent, s.id, e.id FROM articles a JOIN nodes e ON e.id = event JOIN nodes s ON s.id = e.parent"
    )
    return {id: tuple(path) for id, *path in query(store, sql)}


def members(store, node):
    return {id for id, path in paths(store).items() if node in path}


def home(store, article, level):
    return paths(store)[article][LEVELS.index(level)]


def start(*arguments, batch=None, prelude="", **options):
    """The command as a process, with smaller batches if `batch` is given."""
    code = f"import issuetree.engine.arrivals as a; a.BATCH_ARTICLES = {batch}\n" if batch else ""
    code += f"{prelude}\nfrom issuetree.cli import main; main()"
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)
