"""The hardware that a figure was measured on."""

import os
import platform
import re
from pathlib import Path

import psutil


def describe() -> str:
    listing = Path("/proc/cpuinfo")
    model = listing.exists() and re.search(r"model name\s*: (.+)", listing.read_text())
    return (
        f"{os.cpu_count()} cores ({model[1] if model else platform.machine()}), "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB, {platform.system()}, Python {platform.python_version()}"
    )


def busy_share() -> float:
    """How much of the processors other programs take just now."""
    return psutil.cpu_percent(0.5) / 100
