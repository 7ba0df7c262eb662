"""`--help`, and the first commands after an install, which fill the compile cache for the other sections."""

import os
import shutil
from pathlib import Path

from measuring import command, duration, fastest

from sections.trial import Trial, lines

CACHE = "numba"


def first_steps(trial: Trial, name: str) -> dict[str, float]:
    """The seconds of a new user's first commands, in order."""
    rows, store = lines(trial.data("stories/ko_naver")), ("--db", trial.folder / f"{name}.db")
    first, second = trial.write("first", rows[:-100]), trial.write("second", rows[-100:])
    steps = {
        "`add`": ("add", first, *store),
        "`add` to that store": ("add", second, *store),
        "`hot`": ("hot", *store),
        "`search`": ("search", "정부", *store),
        "`topics`": ("topics", first, "-k", 10),
        "`comments check`": ("comments", "check", trial.data("comments/dev/curse")),
    }
    return {step: command(*arguments).wall for step, arguments in steps.items()}


def measure(trial: Trial) -> None:
    cache = Path(os.environ["NUMBA_CACHE_DIR"])
    shutil.rmtree(cache, ignore_errors=True)
    cold, warm = first_steps(trial, "cold"), first_steps(trial, "warm")
    rows = [[step, duration(cold[step]), duration(warm[step])] for step in cold]
    trial.findings.table("start", ["Command", "Empty cache", "Warm cache"], rows)
    trial.findings.at_most("`--help`", fastest(5, command, "--help").wall, 0.3, " s")
    trial.findings.at_most("The one-time compile", sum(cold.values()) - sum(warm.values()), 30, " s")
