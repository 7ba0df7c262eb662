"""Whether an update costs more as the store grows: ko_daily, a month at a time."""

from collections import defaultdict

import orjson
from measuring import command, duration

from issuetree.evaluation import time_updates
from sections.trial import Trial, lines


def measure(trial: Trial) -> None:
    rows = lines(trial.data("streams/ko_daily"))[: trial.size(None, 6000) : trial.size(1, 20)]
    months = defaultdict(list)
    for row in rows:
        months[orjson.loads(row)["published"][:7]].append(row)
    store = trial.folder / "news.db"
    whole = [command("add", trial.write(month, part), "--db", store).wall for month, part in months.items()]
    inside = [update.seconds for update in time_updates(map(orjson.loads, rows)) if update.closing]

    sizes = [len(part) for part in months.values()]
    figures = zip(months, sizes, whole, inside, strict=True)
    trial.findings.table(
        "months",
        ["Month", "Articles", "Command", "Per article", "Python", "Per article"],
        [
            [month, f"{size:,}", *(cell for s in seconds for cell in (duration(s), f"{1e6 * s / size:,.0f} µs"))]
            for month, size, *seconds in figures
        ],
    )
    for month, at in ("last month", -1), ("last full month", -2):
        for way, seconds in ("command", whole), ("Python", inside):
            growth = (seconds[at] / sizes[at]) / (seconds[2] / sizes[2])
            name = f"ko_daily, the {month}'s cost per article over the third's, {way}"
            trial.findings.at_most(name, growth, 1.3, "×")
