"""The `issuetree` command. Each module of this package that has an `app` adds its commands."""

import gc
import importlib
import io
import os
import pkgutil
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from issuetree import __version__
from issuetree.cli.common import echo, warn
from issuetree.errors import IssueTreeError

_PIPE_CLOSED = 141  # the exit status that a shell gives for SIGPIPE

SECTIONS = {
    "Build a tree": ("demo", "add", "feeds", "serve"),
    "Read it": ("hot", "tree", "show", "search", "why", "export", "watch", "comments"),
    "Correct it": ("merge", "split", "move", "rename", "undo", "corrections"),
    "Look after the store": ("check", "backup", "remove"),
    "Without a store": ("keywords", "summarize", "topics", "evaluate", "train"),
}


class _Commands(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        _keep_first_sentences_whole(self)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for title, names in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), self.commands[name].short_help) for name in names])

    def invoke(self, ctx: Any) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more at exit
            raise typer.Exit(_PIPE_CLOSED) from None


def _keep_first_sentences_whole(group: Any) -> None:
    for command in getattr(group, "commands", {}).values():
        command.short_help = command.get_short_help_str(limit=sys.maxsize)
        _keep_first_sentences_whole(command)


def _print_version(asked: bool) -> None:
    if asked:
        echo(f"issuetree {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Follow the news by issue: a live tree of issues, stories and events.

    Start with `issuetree demo`. Every command has its own --help.
    """


def build() -> typer.Typer:
    app = typer.Typer(
        cls=_Commands,
        callback=_options,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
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
    gc.set_threshold(50_000, 20, 100)  # importing Numba would otherwise set off many full collections
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        build()(prog_name="issuetree")
    except (IssueTreeError, OSError) as error:
        warn(f"issuetree: {error}")
        sys.exit(1)
    finally:
        gc.freeze()  # spares the collections at exit
