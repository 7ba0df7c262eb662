import json
import sqlite3
from contextlib import closing

import pytest
from ops.helpers import query

import issuetree
from issuetree.store.check import _INVARIANTS

AN_EVENT = "(SELECT min(id) FROM nodes WHERE level = 2 AND size > 1)"
DAMAGE = {
    "settings that are not JSON": "UPDATE settings SET value = '{' WHERE name = 'method'",
    "articles without their text": "DELETE FROM texts WHERE key = 3",
    "articles without a vector": "DELETE FROM vectors WHERE key = 3",
    "texts of no article": "INSERT INTO texts VALUES (9999, '', '', NULL)",
    "vectors of no article": "UPDATE vectors SET key = 9999 WHERE key = 3",
    "malformed vectors": "UPDATE vectors SET vector = x'00' WHERE key = 3",
    "articles in no event": "UPDATE articles SET event = (SELECT parent FROM nodes WHERE id = event) WHERE key = 3",
    "articles whose time is not their date": "UPDATE articles SET time = time + 3600 WHERE key = 3",
    "copies of no report in their event": "UPDATE articles SET original = key WHERE key = 3",
    "nodes of no level": f"UPDATE nodes SET level = 7 WHERE id = {AN_EVENT}",
    "nodes with a missing or wrong parent": f"UPDATE nodes SET parent = NULL WHERE id = {AN_EVENT}",
    "events that are empty, or not the sum of their articles": f"UPDATE nodes SET last = NULL WHERE id = {AN_EVENT}",
    "issues and stories that are empty, or not the sum of their children": "UPDATE nodes SET size = 9 WHERE level = 0",
    "nodes without a centre": f"DELETE FROM centres WHERE id = {AN_EVENT}",
    "centres of no node": f"DELETE FROM nodes WHERE id = {AN_EVENT}",
    "malformed centres": f"UPDATE centres SET traits = x'' WHERE id = {AN_EVENT}",
    "ids that are both a node and a redirect": f"INSERT INTO redirects VALUES ({AN_EVENT}, NULL, 1)",
    "redirects to no node": "INSERT INTO redirects VALUES (-1, 99999, 1)",
    "ids that would be given out again": "UPDATE settings SET value = value - 1 WHERE name = 'last_node'",
    "article keys that would be given out again": "DELETE FROM settings WHERE name = 'last_key'",
    "revisions ahead of the store's": "UPDATE nodes SET revision = 99",
    "events that have missed a change of their articles": f"UPDATE nodes SET revision = 0 WHERE id = {AN_EVENT}",
    "pins on no node": "INSERT INTO pins VALUES (99999)",
    "corrected nodes without a pin": f"INSERT INTO correction_pins VALUES ({AN_EVENT}, 1)",
    "corrections that can't be read": "INSERT INTO corrections VALUES (1, 'move', 0, NULL, 1, 0, '[]', 0, NULL, '{')",
    "corrections of missing articles": "INSERT INTO correction_articles VALUES (1, 'nothing', 1)",
    "comments on missing articles": (
        "INSERT INTO comments (article, identity, text, verdict) VALUES ('nothing', 1, '', 'clean')"
    ),
    "malformed term counts": "UPDATE term_counts SET counts = x'00'",
    "nodes whose centre is of other articles": "UPDATE centres SET traits = (SELECT traits FROM vectors WHERE key = 1)",
    "missing tables, columns and indexes": "DROP INDEX articles_by_time",
}


def test_a_sound_store_passes_and_an_empty_one_too(sample, news):
    assert sample.check() == news.check() == []


def test_every_invariant_is_tried():
    assert _INVARIANTS.keys() <= DAMAGE.keys()


@pytest.mark.parametrize("fault", DAMAGE)
def test_damage_is_found(sample_db, fault):
    with closing(sqlite3.connect(sample_db)) as connection, connection:
        connection.execute(DAMAGE[fault])
    with issuetree.open(sample_db) as news:
        assert any(line.startswith(f"{fault}: ") for line in news.check())


@pytest.mark.parametrize("table", ["texts", "nodes_by_time", "sqlite_autoindex_articles_1"])
def test_a_damaged_page_is_found(sample_db, table):
    ((page, size),) = query(
        sample_db, f"SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = '{table}'"
    )
    with sample_db.open("r+b") as file:
        file.seek(page * size - 64)
        file.write(b"\xff" * 64)
    with issuetree.open(sample_db) as news:
        assert news.check()[0].startswith("the file is damaged")


def test_command(desk, command):
    assert (command("check").exit_code, command("check").stdout) == (0, "ok\n")
    with desk.database.writing() as connection:
        connection.execute(DAMAGE["articles without their text"])
    result = command("check", "--json")
    assert (result.exit_code, json.loads(result.stdout)["ok"]) == (1, False)


def test_command_on_a_file_cut_short(desk, command):
    desk.close()
    path = desk.database.path
    path.write_bytes(path.read_bytes()[:100_000])
    result = command("check")
    assert result.exit_code == 1 and "malformed" in result.stdout
