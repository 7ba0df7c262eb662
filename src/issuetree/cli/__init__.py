"""The `issuetree` command. Each module of this package that has an `app` adds its commands."""

import importlib
import io
import pkgutil
import sys

import typer

from issuetree.cli.common import warn
from issuetree.errors import IssueTreeError


def build() -> typer.Typer:
    app = typer.Typer(
        help="Follow the news by issue: a live tree of issues, stories and events.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for found in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{found.name}")
        if hasattr(module, "app"):
            app.add_typer(module.app)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        build()(prog_name="issuetree")
    except (IssueTreeError, OSError) as error:
        warn(f"issuetree: {error}")
        sys.exit(1)
