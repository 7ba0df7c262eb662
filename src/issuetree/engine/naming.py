"""Ids and names as a user gives them: one or several, as numbers or text."""

from collections.abc import Iterable

from issuetree.sources.cleaning import well_formed

Given = Iterable[str | int] | str | int


def as_names(given: Given) -> list[str]:
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return [well_formed(str(each)) for each in several]
