"""Small charts as inline SVG, with no script. They draw in the text colour and stretch to their box."""

from collections.abc import Mapping, Sequence
from datetime import date
from urllib.parse import urlsplit

from markupsafe import Markup

_MOST_BARS = 92
_MOST_NUMBERED_BARS = 16
_DATE_LABELS = 5
_TOP, _BASE, _HEIGHT = 16, 112, 132  # pixels; widths are percentages, so text keeps its size on a phone
_WIDEST_BAR = 7.0


def sparkline(values: Sequence[float], label: str = "") -> Markup:
    """A bar for each value, with the last one strongest."""
    most = max(values, default=0) or 1
    bars = Markup().join(
        Markup('<rect x="{}" y="{:.1f}" width="5" height="{:.1f}" opacity="{}"/>').format(
            6 * index, 24 - height, height, 0.2 if not value else 1 if index == len(values) - 1 else 0.55
        )
        for index, value in enumerate(values)
        for height in [1 + 23 * value / most]
    )
    return Markup(
        '<svg class="sparkline" width="{0}" height="24" viewBox="0 0 {0} 24" fill="currentColor" role="img" '
        'aria-label="{1}">{2}</svg>'
    ).format(6 * len(values), label or ", ".join(map(str, values)), bars)


def volume_bars(counts: Mapping[date, int], label: str = "Articles a day") -> Markup:
    """Consecutive days' counts. A long period is drawn with several days to a bar."""
    days = list(counts)
    if not days:
        return Markup()
    step = -(-len(days) // _MOST_BARS)
    groups = [days[start : start + step] for start in range(0, len(days), step)]
    values = [sum(counts[day] for day in group) for group in groups]
    most, slot = max(values) or 1, 100 / len(groups)
    width = min(0.8 * slot, _WIDEST_BAR)
    every = -(-len(groups) // _DATE_LABELS)
    parts = [Markup('<line x2="100%" y1="{0}" y2="{0}" stroke="currentColor" opacity=".3"/>').format(_BASE)]
    for index, (group, value) in enumerate(zip(groups, values, strict=True)):
        middle, height = slot * (index + 0.5), max(value / most * (_BASE - _TOP), min(value, 1))
        name = f"{group[0]}" if step == 1 else f"{group[0]} – {group[-1]}"
        parts.append(
            Markup(
                '<rect x="{:.2f}%" y="{:.1f}" width="{:.2f}%" height="{:.1f}"><title>{}: {:,}</title></rect>'
            ).format(middle - width / 2, _BASE - height, width, height, name, value)
        )
        if value and (len(groups) <= _MOST_NUMBERED_BARS or index == values.index(most)):
            parts.append(_text(middle, _BASE - height - 4, _short(value)))
        if (len(groups) - 1 - index) % every == 0:
            parts.append(_text(middle, _HEIGHT - 4, f"{group[0]:%Y-%m}" if len(days) > 300 else f"{group[0]:%m-%d}"))
    return Markup(
        '<svg class="volume" width="100%" height="{}" fill="currentColor" font-size="11" text-anchor="middle" '
        'overflow="visible" role="img" aria-label="{}">{}</svg>'
    ).format(_HEIGHT, label, Markup().join(parts))


def web_link(url: str | None) -> str | None:
    """The address, if it is safe to link to."""
    try:
        return url if url and urlsplit(url).scheme in ("http", "https") else None
    except ValueError:
        return None


def _text(x: float, y: float, text: str) -> Markup:
    return Markup('<text x="{:.2f}%" y="{:.1f}">{}</text>').format(x, y, text)


def _short(number: int) -> str:
    return str(number) if number < 1000 else f"{number / 1000:.{int(number < 9950)}f}k"
