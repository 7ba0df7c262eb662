"""Find the footer that an outlet puts under all its articles, whatever its wording."""

from collections import defaultdict
from collections.abc import Sequence
from os.path import commonprefix

_SHORTEST = 24
_LONGEST = 600
_FEWEST_REPORTS = 4
_LARGEST_SHARE = 0.6  # of the articles' text; with more in common they are versions of one report


def without_footers(bodies: Sequence[str], outlets: Sequence[str | None]) -> list[str]:
    """Cut off an ending that several different reports of one outlet share."""
    endings = defaultdict(list)
    for at, (body, outlet) in enumerate(zip(bodies, outlets, strict=True)):
        if len(body) > _SHORTEST:
            endings[outlet, body[-_SHORTEST:]].append(at)
    cut = list(bodies)
    for alike in endings.values():
        if len(alike) >= _FEWEST_REPORTS and len({bodies[at][:_SHORTEST] for at in alike}) >= _FEWEST_REPORTS:
            footer = len(commonprefix([bodies[at][:-_LONGEST:-1] for at in alike]))
            if footer < _LONGEST - 1 and footer * len(alike) <= _LARGEST_SHARE * sum(len(bodies[at]) for at in alike):
                for at in alike:
                    cut[at] = bodies[at][:-footer]
    return cut
