"""Every error that issuetree raises on purpose. The message is written for the user."""

import importlib
import shlex
import sys
from types import ModuleType


class IssueTreeError(Exception):
    """The root of the exception tree."""


class InputError(IssueTreeError, ValueError):
    """A file, row or argument can't be used."""


class LimitError(InputError):
    """Input is past a stated limit."""


class NotFoundError(IssueTreeError, LookupError):
    """No such node, article, feed or watchlist."""


class StoreError(IssueTreeError):
    """The database is foreign, newer, damaged, locked or can't be written."""


class MissingExtraError(IssueTreeError, ImportError):
    """A feature needs an optional dependency."""


def require(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        # This Python's pip keeps the installed issuetree. Another would look the name up in the index.
        command = shlex.join([sys.executable, "-m", "pip", "install", f"issuetree[{extra}]"])
        raise MissingExtraError(f"This needs {module}. Run: {command}") from error
