"""Time every feature and its peers, and write docs/benchmarks.md with its plot.

    python benchmarks/run.py SHARED [--only SECTION,...] [--quick] [--peers PYTHON] [--work FOLDER]

Each section's results are kept in the work folder, so sections can be run apart. The page goes to docs/ once every
section has results. Until then, and with --quick, it goes to the work folder.
"""

import argparse
import compileall
import importlib
import json
import multiprocessing
import os
import sys
import tempfile
import traceback
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from datetime import date
from pathlib import Path

import machine
import page
from measuring import say, timed
from sections import NAMES, start
from sections.trial import Trial

ROOT = Path(__file__).resolve().parent.parent


def measure(name: str, trial: Trial) -> dict:
    importlib.import_module(f"sections.{name}").measure(trial)
    return asdict(trial.findings)


def run_section(name: str, options: argparse.Namespace) -> dict:
    """In a process of its own, so that no section inherits another's caches or memory."""
    circumstances = {"date": str(date.today()), "machine": machine.describe(), "busy": machine.busy_share()}
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
    ):
        trial = Trial(options.shared, Path(folder), options.peers, options.quick)
        cost = timed(pool.submit(measure, name, trial).result)
    return cost.result | circumstances | {"seconds": cost.wall}


def parse() -> argparse.Namespace:
    def absolute(text: str) -> Path:
        return Path(text).absolute()  # resolving a link would lead out of a virtual environment

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=absolute, help="the folder with data/ and baseline.py")
    parser.add_argument("--only", default=",".join(NAMES), help=f"{', '.join(NAMES)}; or '' just to write the page")
    parser.add_argument("--quick", action="store_true", help="tiny inputs, to try the benchmark itself")
    parser.add_argument("--peers", type=absolute, default=sys.executable, help="a Python with the `peers` extra")
    parser.add_argument("--work", type=absolute, default=ROOT / "build" / "benchmarks")
    options = parser.parse_args()
    options.only = set(options.only.replace(",", " ").split())
    if unknown := options.only - set(NAMES):
        parser.error(f"no section {', '.join(sorted(unknown))}; there are {', '.join(NAMES)}")
    if not (options.shared / "baseline.py").exists():
        parser.error(f"{options.shared} has no baseline.py")
    return options


def main() -> None:
    options = parse()
    work = options.work / "quick" if options.quick else options.work
    work.mkdir(parents=True, exist_ok=True)
    kept = work / "results.json"
    results = json.loads(kept.read_text()) if kept.exists() else {}

    compileall.compile_dir(ROOT / "src", quiet=2)  # as pip does for an install that is not editable
    os.environ["NUMBA_CACHE_DIR"] = str(options.work / start.CACHE)
    if options.only and "start" not in options.only:
        with tempfile.TemporaryDirectory() as folder:
            start.first_steps(Trial(options.shared, Path(folder), options.peers, options.quick), "warm-up")

    failed = []
    for name in filter(options.only.__contains__, NAMES):
        say(f"{name}...")
        try:
            results[name] = run_section(name, options)
        except Exception:
            traceback.print_exc()
            failed.append(name)
            results.pop(name, None)
        else:
            say(f"{name} took {results[name]['seconds']:.0f} s\n{page.targets(results[name]['targets'])}\n")
        kept.write_text(json.dumps(results, indent=1))

    missing = [name for name in NAMES if name not in results]
    written = page.write(
        {n: results[n] for n in NAMES if n in results}, work if missing or options.quick else ROOT / "docs"
    )
    say(f"Wrote {written}" + f", without {', '.join(missing)}" * bool(missing))
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
