"""The server's latency while articles come in."""

from statistics import median

import server
from measuring import duration, p95

from sections.trial import Trial

READERS = 20
LIMITS_MS = {"posts": 150, "reads": 100}


def measure(trial: Trial) -> None:
    stream, rows = trial.data("streams/ko_portal", trial.size(None, 1000)), []
    for phase, times in server.latencies(stream, trial.size(20, 2), READERS).items():
        ages, posts = times.pop(server.AGE), times.pop("post")
        reads = [each for taken in times.values() for each in taken]
        for kind, taken in ("posts", posts), ("reads", reads):
            if taken:
                figures = (duration(ms / 1000) for ms in (median(taken), p95(taken), max(taken)))
                rows.append([phase, kind, f"{len(taken):,}", *figures, f"{max(ages)} s" * (kind == "reads")])
                trial.findings.at_most(f"Server, {phase}: {kind} at p95", p95(taken), LIMITS_MS[kind], " ms")
    trial.findings.table("serve", ["Load", "Requests", "Count", "Median", "p95", "Slowest", "Oldest reply"], rows)
