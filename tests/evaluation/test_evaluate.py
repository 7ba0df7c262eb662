import json

import pytest
from typer.testing import CliRunner

import issuetree
from issuetree.cli import build
from issuetree.evaluation import sweep, time_updates

TABLE = """\
title,date,subject,angle
Storm floods the Lisbon coast,2026-01-30,weather,storm
Lisbon coast flooded by storm,2026-01-31,weather,storm
Drought ruins the wheat harvest,2026-01-31,weather,drought
Central bank cuts mortgage rates,2026-02-01,money,rates
Mortgage rates cut by central bank,2026-02-01,money,rates
Rocket reaches orbit,2026-02-02,,
"""


@pytest.fixture
def table(tmp_path):
    (tmp_path / "a.csv").write_text(TABLE)
    return tmp_path / "a.csv"


def run(*arguments):
    result = CliRunner().invoke(build(), ["evaluate", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_methods_are_scored_side_by_side(table):
    results = issuetree.evaluate(table, ["default", "single-pass", "single-pass:threshold=1"], gold="Angle")
    assert [result.level for result in results] == ["issue", "story", "event"] * 3
    default, single, strict = (result for result in results if result.best_fit)
    assert default.scores.bcubed == single.scores.bcubed == 1
    assert (single.scores.found_clusters, single.scores.gold_clusters) == (3, 3)
    assert (default.comparisons, single.comparisons) == (None, 0 + 1 + 1 + 2 + 3 + 3)
    assert strict.scores.bcubed < 1


def test_two_gold_levels_take_two_tree_levels_in_order(table):
    results = issuetree.evaluate(table, "single-pass", gold=["subject", "angle"], batches=2)
    assert [(result.gold, result.level, result.best_fit) for result in results] == [
        ("subject", "issue", True),
        ("subject", "story", False),
        ("angle", "story", True),
        ("angle", "event", False),
    ]
    assert results[0].scores.bcubed_recall == pytest.approx(11 / 15)


@pytest.mark.parametrize("written", [list, json.dumps])
def test_a_list_holds_several_levels(written):
    rows = [{"title": title, "gold": written([0, n])} for n, title in enumerate(["Storm nears", "Bank fails"])]
    results = issuetree.evaluate([*rows, {"title": "Rocket flies", "gold": None}], "single-pass")
    assert {result.gold: result.scores.gold_clusters for result in results} == {"gold/1": 1, "gold/2": 2}


def test_missing_labels_are_explained(table):
    with pytest.raises(issuetree.InputError, match="--gold: subject, angle"):
        issuetree.evaluate(table)
    with pytest.raises(issuetree.InputError, match="no articles"):
        issuetree.evaluate([])


def test_a_higher_threshold_finds_more_clusters(table):
    results = sweep(table, "single-pass", [1, 0.3], gold="angle")
    assert [result.threshold for result in results] == [0.3, 1]
    assert results[0].scores.found_clusters < results[1].scores.found_clusters


def test_updates_are_timed_by_month(table):
    months = [(True, "2026-01", 3), (True, "2026-02", 3), (False, "2026-01", 3), (False, "2026-02", 3)]
    assert [(update.closing, update.month, update.articles) for update in time_updates(table)] == months


def test_the_command_prints_tables_and_json(table):
    printed = " ".join(run(table, "--gold", "angle", "--method", "single-pass", "--per-topic").split())
    assert "single-pass angle issue * 1.000 1.000 1.000 1.000 3 3" in printed
    assert "drought 1 1.000 1.000 1.000" in printed
    row = json.loads(run(table, "--gold", "subject", "--method", "single-pass", "--json").splitlines()[0])
    assert (row["level"], row["found_clusters"], row["gold_clusters"]) == ("issue", 3, 2)


@pytest.mark.parametrize(("options", "title"), [("--monthly", "closing off"), ("--thresholds=0.3,0.9", "B-cubed")])
def test_the_command_draws_plots(table, tmp_path, options, title):
    assert title in run(table, "--gold", "angle", "--method", "single-pass", options, "--plot", tmp_path / "p.svg")
    assert title in (tmp_path / "p.svg").read_text()
