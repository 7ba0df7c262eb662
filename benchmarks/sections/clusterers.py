"""BERTopic and River's TextClust, on as much of each stream as they get through in a benchmark's time."""

import sys

import peers
from measuring import duration

from sections.trial import LEAD, STREAMS, Trial

# The package, and how many articles it is given in a full run and in a quick one.
PEERS = {"BERTopic": ("bertopic", 200, 20), "TextClust": ("river", 500, 50)}


def measure(trial: Trial) -> None:
    findings, rows = trial.findings, []
    for peer, (package, *sizes) in PEERS.items():
        size = trial.size(*sizes)
        files = [trial.data(f"streams/{name}", size) for name in STREAMS]
        _, our_times = peers.seconds(sys.executable, trial.shared, "issuetree", files)
        findings.fields[package], their_times = peers.seconds(trial.peers, trial.shared, package, files)
        for name, ours, theirs in zip(STREAMS, our_times, their_times, strict=True):
            ratio = findings.ratio(f"add, {size:,} of {name}: {peer}", ours, theirs)
            rows.append([peer, name, f"{size:,}", duration(ours), duration(theirs), ratio])
        least = min(theirs / ours for ours, theirs in zip(our_times, their_times, strict=True))
        findings.at_least(f"`add`, speed against {peer}, on the closest stream", least, LEAD, "×")
    findings.table("clusterers", ["Peer", "Stream", "Articles", "issuetree", "Peer's time", "Ratio"], rows)
