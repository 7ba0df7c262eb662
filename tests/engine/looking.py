"""Ways to look at a tree, and to run the command."""

from ops.helpers import paths
from typer.testing import CliRunner

from issuetree.cli import build
from issuetree.levels import LEVELS


def grouped(ids, key):
    groups = {}
    for id in ids:
        groups.setdefault(key(id), set()).add(id)
    return {frozenset(group) for group in groups.values()}


def groups(store, level="issue"):
    """The sets of article ids that share a node."""
    placed = paths(store)
    return grouped(placed, lambda id: placed[id][LEVELS.index(level)])


def run(*arguments):
    return CliRunner().invoke(build(), list(map(str, arguments)), catch_exceptions=False)
