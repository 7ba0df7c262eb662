"""How well two groups belong together: shared terms, times closeness in time, times each one's pull."""

from typing import NamedTuple

import numpy as np

from issuetree.cluster.copies import figures_differ, shared_wording
from issuetree.cluster.groups import NEW, Floats, Group, Groups
from issuetree.compiled import inner, kernel
from issuetree.levels import DAY

_UNDATED_DAYS = 0.25  # what a missing date counts as, so that undated groups meet the same bar
_TEMPLATE_WORDING = 0.35
_TEMPLATE_DAYS = 0.7


class Rule(NamedTuple):
    """When groups join. Give every field as a float. The defaults are the plain cosine of the centres."""

    threshold: float
    span_days: float = np.inf  # groups further apart than this never join
    decay_days: float = 1.0
    time_floor: float = 1.0  # what is left of the score after many `decay_days`; 1 ignores time
    norm_power: float = 1.0  # 1 gives the cosine of the centres, 0 the average link
    size_power: float = 0.0  # raises the bar as a group grows
    crowding_power: float = 0.0  # raises the bar where many articles are alike
    most_crowding: float = np.inf
    language_pulls: tuple[float, float, float, float] = (1.0, 1.0, 1.0, 1.0)  # by the top two bits of a term
    daily_routines: float = 0.0  # 1 keeps the editions of a template apart


@inner
def pull(group: Group, rule: Rule) -> float:
    if group["norm"] == 0:
        return 0.0
    return float(
        rule.language_pulls[np.int64(group["row"][0]) >> 30]
        * np.exp(
            -rule.norm_power * np.log(group["norm"])
            - rule.size_power * np.log(group["size"])
            - rule.crowding_power * min(group["crowding"], rule.most_crowding)
        )
    )


def pulls(groups: Groups, rule: Rule) -> Floats:
    found = np.empty(len(groups), np.float32)
    _fill_pulls(groups, rule, found)
    return found


@kernel
def _fill_pulls(groups: Groups, rule: Rule, found: Floats) -> None:
    for index in range(len(groups)):
        found[index] = pull(groups[index], rule) if groups[index]["size"] else 0.0


@inner
def closeness(one: Group, other: Group, rule: Rule) -> float:
    """What time and fences leave of the score, from 0 to 1."""
    if one["fence"] != NEW and other["fence"] != NEW and one["fence"] != other["fence"]:
        return 0.0
    days = _UNDATED_DAYS
    shift = one["time"] - other["time"]
    if not np.isnan(shift):
        if max(one["first"] - other["last"], other["first"] - one["last"]) > rule.span_days * DAY:
            return 0.0
        days = np.sqrt(shift * shift + one["spread"] * one["spread"] + other["spread"] * other["spread"]) / DAY
    return float(rule.time_floor + (1 - rule.time_floor) * np.exp(-days / rule.decay_days))


@inner
def affinity(one: Group, other: Group, product: float, rule: Rule) -> float:
    """The score without the pulls, given the dot product of the two rows."""
    if rule.daily_routines and _are_editions(one, other):
        return 0.0
    return product * closeness(one, other, rule)


@inner
def _are_editions(one: Group, other: Group) -> bool:
    if one["routine_day"] and other["routine_day"]:
        return bool(one["routine_day"] != other["routine_day"])
    return (
        abs(one["time"] - other["time"]) > _TEMPLATE_DAYS * DAY
        and shared_wording(one["sketch"], other["sketch"]) >= _TEMPLATE_WORDING
        and figures_differ(one["sketch"], other["sketch"])
    )
