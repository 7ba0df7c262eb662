"""`add` on whole streams against baseline.py, as whole processes."""

from pathlib import Path

from measuring import command, duration, process

from sections.trial import LEAD, STREAMS, Trial, count

KOREAN_LEAD = 6


def measure(trial: Trial) -> None:
    findings, rows = trial.findings, []
    for name in STREAMS:
        stream, store = trial.data(f"streams/{name}", trial.size(None, 300)), trial.folder / f"{name}.db"
        articles = count(stream)
        ours = command("add", stream, "--db", store)
        theirs = process(trial.peers, "-B", trial.shared / "baseline.py", stream)
        rows.append(
            [
                name,
                f"{articles:,}",
                duration(ours.wall),
                f"{articles / ours.wall:,.0f}",
                f"{ours.megabytes:,.0f} MB",
                f"{store.stat().st_size / 2**20:,.0f} MB",
                duration(theirs.wall),
                findings.ratio(f"add, {name}: baseline.py", ours.wall, theirs.wall),
            ]
        )
        lead = KOREAN_LEAD if name == "ko_portal" else LEAD
        findings.at_least(f"`add` on {name}, speed against the baseline", theirs.wall / ours.wall, lead, "×")
        if name == "ko_portal":
            findings.at_most("`add` on ko_portal, peak memory", ours.megabytes, 1500, " MB")
            first_look(trial, store, ours.wall, theirs.wall)
    header = ["Stream", "Articles", "`add`", "Articles a second", "Peak memory", "Store", "Baseline", "Ratio"]
    findings.table("streams", header, rows)


def first_look(trial: Trial, store: Path, add: float, baseline: float) -> None:
    """`add` puts off the labels and the search index, so their cost is counted here."""
    total = add + command("hot", "--db", store).wall + command("search", "금리", "--db", store).wall
    name = "`add`, the first `hot` and the first `search` on ko_portal, speed against the baseline"
    trial.findings.at_least(name, baseline / total, LEAD, "×")
    trial.findings.ratio("add, hot and search, ko_portal: baseline.py", total, baseline)
