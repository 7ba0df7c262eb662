"""What a section is given, and where it notes what it finds."""

import gzip
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from measuring import multiple, table

STREAMS = ("ko_portal", "en_wire", "zh_wire", "zh_broadcast")
LEAD = 2  # times as fast as a peer, where no other target is set


@dataclass
class Findings:
    fields: dict[str, str] = field(default_factory=dict)  # for run.md.in
    ratios: dict[str, float] = field(default_factory=dict)  # for the plot
    targets: list[dict] = field(default_factory=list)

    def table(self, name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        self.fields[name] = table(header, rows)

    def ratio(self, name: str, ours: float, theirs: float) -> str:
        self.ratios[name] = theirs / ours
        return multiple(theirs / ours)

    def at_most(self, name: str, value: float, limit: float, unit: str) -> None:
        self.targets.append({"name": name, "value": value, "limit": limit, "unit": unit, "at_least": False})

    def at_least(self, name: str, value: float, limit: float, unit: str) -> None:
        self.targets.append({"name": name, "value": value, "limit": limit, "unit": unit, "at_least": True})


@dataclass
class Trial:
    shared: Path
    folder: Path  # for scratch files
    peers: Path  # the Python that has them
    quick: bool
    findings: Findings = field(default_factory=Findings)

    def size(self, full: int | None, quick: int) -> int | None:
        return quick if self.quick else full

    def data(self, name: str, last: int | None = None) -> Path:
        """A shared JSON Lines file, such as "streams/en_wire", or a copy of its last rows."""
        path = self.shared / "data" / f"{name}.jsonl.gz"
        return path if last is None else self.write(f"{Path(name).name}-{last}", lines(path, last))

    def write(self, name: str, rows: Iterable[bytes]) -> Path:
        path = self.folder / f"{name}.jsonl.gz"
        path.write_bytes(gzip.compress(b"".join(rows), compresslevel=1))
        return path


def lines(path: Path, last: int | None = None) -> list[bytes]:
    with gzip.open(path) as file:
        return list(deque(file, last))


def count(path: Path) -> int:
    with gzip.open(path) as file:
        return sum(1 for _ in file)
