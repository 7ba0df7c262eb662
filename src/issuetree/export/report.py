"""One HTML file to send to someone: no script, and nothing to fetch."""

from __future__ import annotations

from itertools import islice
from pathlib import Path
from typing import IO, TYPE_CHECKING

import jinja2

from issuetree.describe import wording
from issuetree.export import charts
from issuetree.node import Node, labelled
from issuetree.text.language import language_of

if TYPE_CHECKING:
    from issuetree.view import View

HOT, LARGEST = 10, 15  # nodes described in full; one in both lists is described once

_LONGEST_CHART_DAYS = 3650


def write_report(view: View, file: IO[bytes], node: Node | int | str | None = None) -> int:
    """Report on the whole store, or on one node and its children. Returns how many nodes are described."""
    if node is None:
        subject, tree = None, view.tree(3 * LARGEST)
        news = (issue for issue in tree.issues or view.others(LARGEST) if not issue.heat.routine)
        hot, largest = view.hot(HOT), list(islice(news, LARGEST))
    else:
        subject, tree = node if isinstance(node, Node) else view.node(node), None
        hot, largest = [], subject.children[:LARGEST] if len(subject.children) > 1 else []
    labelled([*hot, *largest, *(each.latest for each in hot)])
    described = list(dict.fromkeys([*([subject] if subject else []), *hot, *largest]))

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("report.html").render(
        view=view,
        tree=tree,
        subject=subject,
        hot=hot,
        largest=largest,
        described=described,
        volume=view.volume(_LONGEST_CHART_DAYS) if tree is not None else {},
        charts=charts,
        wording=wording,
        labelled=labelled,
        daily=lambda node: {day.date: day.articles for day in node.volume},
        language=lambda node: language_of(node.headline).replace("other", ""),
    )
    file.write(page.encode())
    return len(described)
