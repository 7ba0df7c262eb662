"""Cut groups in two: across their principal direction (Boley, 1998), then refined by 2-means. Size counts."""

import numpy as np
from numpy.typing import NDArray

from issuetree.cluster.groups import Groups
from issuetree.cluster.rows import TOP_CODE, WEIGHT_BITS, WEIGHTS

Vector = NDArray[np.float64]

_POWER_STEPS = 40
_REFINEMENTS = 8
_ALIKE = 1e-6  # less variation than this is rounding error


def smaller_half(groups: Groups) -> NDArray[np.bool_]:
    """Mark the side with fewer articles. Of two or more groups, each side gets at least one."""
    weights = WEIGHTS[groups["row"] & TOP_CODE].astype(np.float64)
    terms = np.unique(groups["row"] >> WEIGHT_BITS, return_inverse=True)[1].reshape(weights.shape)
    shares = groups["size"] / groups["size"].sum()

    def total(amounts: Vector) -> Vector:
        return np.asarray(np.bincount(terms.ravel(), (weights * amounts[:, None]).ravel()), np.float64)

    def along(direction: Vector) -> Vector:
        return np.asarray((direction[terms] * weights).sum(axis=1))

    def closeness(side: NDArray[np.bool_]) -> Vector:
        centre = total(shares * side)
        return along(centre / max(float(np.linalg.norm(centre)), _ALIKE))

    scores = np.random.default_rng(0).standard_normal(len(groups))
    for _ in range(_POWER_STEPS):
        scores = along(total(shares * (scores - shares @ scores)))
        scores -= shares @ scores
        if (spread := np.abs(scores).max()) < _ALIKE:
            scores = np.linspace(-1, 1, len(groups))  # only their order tells them apart
            break
        scores /= spread

    side = scores > 0
    for _ in range(_REFINEMENTS):
        better = closeness(side) > closeness(~side) + _ALIKE
        if better.all() or not better.any():
            break
        side = better
    return side if shares @ side <= 0.5 else ~side
