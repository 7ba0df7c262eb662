"""Fail if the scorecard's mean has dropped below the figure in docs/quality.md.

python benchmarks/scorecard_gate.py SHARED
"""

import os
import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parent.parent / "docs" / "quality.md"
TOLERANCE = 0.002  # floating point differs a little between processors


def scorecard(shared: Path, *options: str) -> dict[str, float]:
    """The F1 of each gold level, and their mean."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = [sys.executable, "-B", str(shared / "scorecard.py"), *options]
    output = subprocess.run(command, env=os.environ | {"PATH": path}, check=True, capture_output=True, text=True).stdout
    return {line.split()[0]: float(line.split()[1]) for line in output.splitlines()}


if __name__ == "__main__":
    documented = float(re.findall(r"\*\*mean\*\*[ |]+\*\*([\d.]+)", PAGE.read_text(encoding="utf-8"))[0])
    measured = scorecard(Path(sys.argv[1]))["mean"]
    print(f"scorecard mean: {measured:.3f} measured, {documented:.3f} documented")
    sys.exit(measured < documented - TOLERANCE)
