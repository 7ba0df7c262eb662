"""The manual's pages and their code blocks."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
PAGES = sorted(page.relative_to(ROOT).as_posix() for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])

BLOCK = re.compile(r"^```(.*)\n((?s:.*?))^```$", re.M)


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, kind):
    """Each block's first line number and code."""
    found = BLOCK.finditer(text(page))
    return [(block.string.count("\n", 0, block.start(2)) + 1, block[2]) for block in found if block[1] == kind]
