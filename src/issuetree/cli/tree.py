"""The `tree` command."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from issuetree.cli.common import DEFAULT_DB, DbOption, JsonOption, echo, echo_json, warn
from issuetree.cli.showing import AtOption, named, nothing_yet, viewing
from issuetree.describe.wording import count, period
from issuetree.levels import SMALLEST_SHOWN_ISSUE

if TYPE_CHECKING:
    from issuetree.node import Node
    from issuetree.view import Tree

app = typer.Typer()

TOP, BRANCHES = 10, 4


@app.command()
def tree(
    top: Annotated[int | None, typer.Option(min=1, help=f"Issues to show.  [default: {TOP}; all with --json]")] = None,
    branches: Annotated[
        int | None, typer.Option(min=1, help=f"Children to show of each node.  [default: {BRANCHES}; all with --json]")
    ] = None,
    depth: Annotated[int, typer.Option(min=1, max=3, help="1 for issues, 2 with stories, 3 with events.")] = 3,
    others: Annotated[
        bool, typer.Option("--others", help=f"List the issues of under {SMALLEST_SHOWN_ISSUE} articles instead.")
    ] = False,
    everything: Annotated[bool, typer.Option("--all", help="Show every issue and every child.")] = False,
    at: AtOption = None,
    db: DbOption = DEFAULT_DB,
    json: JsonOption = False,
) -> None:
    """Show the largest issues with their stories and events."""
    from issuetree.node import labelled, subtrees

    if not (everything or json):
        top, branches = top or TOP, branches or BRANCHES
    with viewing(db, at) as view:
        whole = view.tree(0 if others else top)
        issues = view.others(top).items if others else whole.issues
        if json:
            labelled(subtrees(issues, depth - 1, branches))
            nested = [issue.to_json(depth=depth - 1, branches=branches) for issue in issues]
            echo_json(whole.to_json() | {"issues": nested})
        elif not whole.articles:
            warn(nothing_yet(view))
        elif others:
            for issue in labelled(issues):
                echo(_line(issue))
        else:
            span = period(view.first, view.now)
            echo(f"{count(whole.articles, 'article')} · {count(whole.issue_count, 'issue')} · {span}\n")
            print_tree(whole, depth=depth, branches=branches)


def print_tree(tree: Tree, *, depth: int = 3, branches: int | None = BRANCHES) -> None:
    from issuetree.node import labelled, subtrees

    labelled(subtrees(tree, depth - 1, branches))
    for issue in tree:
        echo("\n".join([_line(issue), *_branches(issue, depth - 1, branches)]) + "\n" * (depth > 1))
    if unshown := tree.issue_count - len(tree):
        echo(f"… and {count(unshown, 'smaller issue')} (--top N shows more)")
    if tree.others:
        echo(f"others  {count(tree.others, 'article')} in issues of under {SMALLEST_SHOWN_ISSUE} (--others lists them)")


def _branches(node: Node, depth: int, branches: int | None) -> Iterator[str]:
    if not depth or not _forks(node):
        return
    shown = node.children[:branches]
    rest = node.children[len(shown) :]
    for child in shown:
        is_last = child is node.children[-1]
        yield ("└─ " if is_last else "├─ ") + _line(child)
        yield from (("   " if is_last else "│  ") + line for line in _branches(child, depth - 1, branches))
    if rest:
        yield f"└─ … {count(len(rest), f'more {rest[0].level}')} ({sum(child.size for child in rest):,})"


def _forks(node: Node) -> bool:
    """A line of only children would say the same thing again."""
    return len(node.children) > 1 or any(map(_forks, node.children))


def _line(node: Node) -> str:
    return f"{named(node)} · {count(node.size, 'article')}"
