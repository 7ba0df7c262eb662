"""A store's method, settings and lexicon: chosen with its first articles, and remembered."""

from dataclasses import dataclass
from pathlib import PurePath
from sqlite3 import Connection
from typing import Any

from issuetree.errors import InputError
from issuetree.store import descriptions, settings
from issuetree.store.database import get_setting, set_setting
from issuetree.text.lexicon import Lexicon


@dataclass(frozen=True)
class Choices:
    method: str
    settings: dict[str, Any]
    lexicon: Lexicon


def choose(connection: Connection, method: str | None, given: dict[str, Any], lexicon: Lexicon) -> Choices:
    """What was given, over what the store remembers. The method is fixed, as vectors of two methods don't mix."""
    stored = get_setting(connection, "method")
    if stored and method and method != stored:
        raise InputError(f"this store uses the {stored} method, not {method}. Name a new store with --db.")
    given = {name: str(value) if isinstance(value, PurePath) else value for name, value in given.items()}
    return Choices(
        stored or method or "default",
        get_setting(connection, "method_settings", {}) | given,
        settings.lexicon(connection) | lexicon,
    )


def remember(connection: Connection, choices: Choices) -> None:
    current = choose(connection, choices.method, {}, Lexicon())
    if current != choices or not get_setting(connection, "method"):
        set_setting(connection, "method", choices.method)
        set_setting(connection, "method_settings", choices.settings)
        settings.set_lexicon(connection, current.lexicon | choices.lexicon)
        descriptions.forget(connection)
