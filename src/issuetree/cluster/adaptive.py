"""Adaptive online clustering (Hu, Zhang, Hou and Li, 2017): time slicing, single pass, merging, and splitting noise."""

from typing import NamedTuple

import numpy as np

from issuetree.cluster.centres import summarise
from issuetree.cluster.groups import Groups, Indices
from issuetree.cluster.noise import noise
from issuetree.cluster.scoring import Rule
from issuetree.cluster.single_pass import exact_single_pass
from issuetree.levels import DAY

_RAISE = 0.1  # a noisy cluster's thresholds go this share of the way to 1
_MOST_RAISES = 5


class Adaptive(NamedTuple):
    threshold: float
    merge_threshold: float
    most_noise: float
    window_days: float  # infinite for no slicing, and so no merging
    span_days: float

    def raised(self) -> "Adaptive":
        return self._replace(
            threshold=self.threshold + _RAISE * (1 - self.threshold),
            merge_threshold=self.merge_threshold + _RAISE * (1 - self.merge_threshold),
        )


def adaptive(groups: Groups, steps: Adaptive, settled: int = 0) -> Indices:
    """For each group, in time order, the position of the first group of its cluster.

    The first `settled` groups were clustered before: they may be joined, but aren't compared with each other again.
    """
    roots = _pass_and_merge(groups, steps, settled)
    suspects = np.arange(len(groups))
    for _ in range(_MOST_RAISES):
        steps = steps.raised()
        founders, labels = np.unique(roots[suspects], return_inverse=True)
        noisy = (noise(groups[suspects], labels, len(founders)) > steps.most_noise)[labels]
        suspects = suspects[noisy]
        for members in parts(roots[suspects]):
            own = suspects[members]
            roots[own] = own[_pass_and_merge(groups[own], steps, 0)]
    return roots


def parts(labels: Indices) -> list[Indices]:
    """The positions of each label, in order."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(labels) else []


def _pass_and_merge(groups: Groups, steps: Adaptive, settled: int) -> Indices:
    roots = np.arange(len(groups))
    times = groups["time"][settled:]
    since_first = times - np.fmin.reduce(times, initial=np.inf)
    windows = parts(np.nan_to_num(since_first / (steps.window_days * DAY), nan=-1).astype(np.int64))
    for window in windows:
        own = settled + window
        roots[own] = own[exact_single_pass(groups[own], Rule(steps.threshold, steps.span_days)).roots]
    if steps.window_days == np.inf:
        return roots
    founders, labels = np.unique(roots, return_inverse=True)
    clusters = summarise(groups, labels, len(founders))
    merged = exact_single_pass(clusters, Rule(steps.merge_threshold, steps.span_days), seeds=settled).roots
    return np.asarray(founders[merged[labels]])
