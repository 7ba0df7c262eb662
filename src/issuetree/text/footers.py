"""Find the footer that an outlet puts under all its articles, whatever its wording."""

from collections import defaultdict
from collections.abc import Sequence
from os.path import commonprefix

_SHORTEST = 24
_LONGEST = 600
_LONGEST_NOTICE = 160
_FEWEST_REPORTS = 4
_LARGEST_SHARE = 0.6  # of the articles' text; with more in common they are versions of one report


def without_footers(titles: Sequence[str], bodies: Sequence[str], outlets: Sequence[str | None]) -> list[str]:
    """Cut off an ending that several different reports of one outlet share, or a notice in place of a body."""
    endings = defaultdict(list)
    for at, (body, outlet) in enumerate(zip(bodies, outlets, strict=True)):
        if len(body) > _SHORTEST:
            endings[outlet, body[-_SHORTEST:]].append(at)
    cut = list(bodies)
    for (outlet, _), alike in endings.items():
        if len(alike) < _FEWEST_REPORTS:
            continue
        openings = len({bodies[at][:_SHORTEST] for at in alike})
        if outlet and openings == 1 and len(bodies[alike[0]]) <= _LONGEST_NOTICE:
            if len({titles[at] for at in alike}) >= _FEWEST_REPORTS:
                for at in alike:
                    cut[at] = ""
        elif openings >= _FEWEST_REPORTS:
            footer = len(commonprefix([bodies[at][:-_LONGEST:-1] for at in alike]))  # noqa: RUF071
            if footer < _LONGEST - 1 and footer * len(alike) <= _LARGEST_SHARE * sum(len(bodies[at]) for at in alike):
                for at in alike:
                    cut[at] = bodies[at][:-footer]
    return cut
