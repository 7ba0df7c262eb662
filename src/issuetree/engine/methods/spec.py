"""Methods and settings as people type them."""

import json
import re
from typing import Any

from issuetree.errors import InputError

_NEXT_SETTING = re.compile(r",\s*(?=[\w-]+=)")


def parse_method(text: str) -> tuple[str, dict[str, Any]]:
    """
    >>> parse_method("single-pass:centre=first,threshold=0.3")
    ('single-pass', {'centre': 'first', 'threshold': 0.3})
    """
    name, _, settings = text.partition(":")
    return name.strip(), dict(map(parse_setting, _NEXT_SETTING.split(settings) if settings else ()))


def parse_setting(pair: str) -> tuple[str, Any]:
    name, equals, value = pair.partition("=")
    if not equals:
        raise InputError(f"the setting {pair!r} is not NAME=VALUE")
    name = name.strip().replace("-", "_")
    try:
        return name, json.loads(value.lower())
    except ValueError:
        return name, value.strip()
