"""Rebuild docs/commands.md from the texts of the commands' --help.

python scripts/build_command_reference.py
"""

import inspect
import re
from pathlib import Path

import typer.main

from issuetree.cli import SECTIONS, build

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"

_ROOT = typer.main.get_command(build())
_CONTEXT = typer.Context(_ROOT)
_OPENING = """\
# Commands

This page holds what `--help` says. `python scripts/build_command_reference.py` rebuilds it.

{contents}

Results go to stdout, and progress and warnings to stderr.

| Exit status | Means |
|---|---|
| 0 | Done |
| 1 | An error |
| 2 | Wrong usage |
| 3 | Some input was left out and reported; the rest was used |
| 130 | Stopped with Ctrl-C |
| 141 | The reader of a pipe, such as `head`, stopped reading |"""


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def is_argument(parameter):
    return not parameter.opts[0].startswith("-")


def spelling(parameter):
    if is_argument(parameter):
        return re.sub(r"[][]", "", parameter.metavar or parameter.name.upper())
    names = ", ".join(sorted(parameter.opts, key=len) + parameter.secondary_opts)
    choices = re.search(r"\w+(?:\|\w+)+", parameter.get_help_record(_CONTEXT)[0])
    value = parameter.metavar or (choices[0] if choices else "N" if parameter.default else parameter.name.upper())
    return names if parameter.is_flag else f"{names} {value}"


def meaning(parameter):
    notes = [parameter.help or ""]
    if parameter.required and not is_argument(parameter):
        notes.append("Required.")
    if parameter.default is not None and not isinstance(parameter.default, bool):
        notes.append(f"Default: `{parameter.default}`.")
    if parameter.envvar:
        notes.append(f"Or set `{parameter.envvar}`.")
    return " ".join(notes)


def describe(words, command, reading):
    yield f"#{'#' * len(words)} {' '.join(words)}"
    if hasattr(command, "commands"):
        yield command.help
        for name, inner in command.commands.items():
            yield from describe([*words, name], inner, reading)
        return
    arguments = [
        spelling(each) if each.required else f"[{spelling(each)}]" for each in command.params if is_argument(each)
    ]
    yield f"`{' '.join(['issuetree', *words, *arguments, '[OPTIONS]'])}`"
    yield inspect.cleandoc(command.help)
    rows = rows_of(command)
    if set(reading) <= set(rows) and words != ["add"]:
        rows = [row for row in rows if row not in reading] + [
            ("Reading options", "As for [add](#add), from `--map` on.")
        ]
    yield table(("Argument or option", "Meaning"), rows)


def rows_of(command):
    return [(f"`{spelling(each)}`", meaning(each)) for each in command.params if not each.hidden]


def reference():
    commands = _ROOT.commands
    adding = rows_of(commands["add"])
    reading = adding[next(at for at, (name, _) in enumerate(adding) if name.startswith("`--map")) :]
    contents = [(title, ", ".join(f"[{name}](#{name})" for name in names)) for title, names in SECTIONS.items()]
    parts = [_OPENING.format(contents=table(("Task", "Commands"), contents))]
    for names in SECTIONS.values():
        parts += (part for name in names for part in describe([name], commands[name], reading))
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
