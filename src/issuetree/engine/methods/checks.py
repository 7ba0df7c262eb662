"""Check the published methods' settings, which users type."""

import math

from issuetree.errors import InputError


def number(name: str, value: object, above: float, most: float = math.inf) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not above < value <= most:
        limit = f" and at most {most}" if most < math.inf else ""
        raise InputError(f"{name} must be a number above {above}{limit}, not {value!r}")
    return float(value)


def span(closing: object, span_days: object) -> float:
    """The days after which a quiet cluster closes."""
    if closing not in (True, False):
        raise InputError(f"closing must be true or false, not {closing!r}")
    days = number("span_days", span_days, 0)
    return days if closing else math.inf
