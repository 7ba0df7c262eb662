"""Fill run.md.in with the sections' results, and draw the plot."""

from collections import defaultdict
from pathlib import Path
from string import Template

from measuring import multiple, table

BUSY = 0.25


def targets(found: list[dict]) -> str:
    rows = []
    for target in found:
        value, limit, unit = target["value"], target["limit"], target["unit"]
        met = value >= limit if target["at_least"] else value <= limit
        measured = f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}{unit}"
        bound = f"at {'least' if target['at_least'] else 'most'} {limit:,g}{unit}"
        rows.append([target["name"], bound, measured, "met" if met else "**missed**"])
    return table(["What", "Target", "Measured", ""], rows)


def circumstances(results: dict[str, dict]) -> str:
    def distinct(key: str) -> str:
        return " and ".join(sorted({section[key] for section in results.values()}))

    minutes = sum(section["seconds"] for section in results.values()) / 60
    busy = ", ".join(f"`{name}`" for name, section in results.items() if section["busy"] > BUSY)
    text = f"Measured on {distinct('date')}, on {distinct('machine')}, in {minutes:.0f} minutes."
    return text + f" Other programs were running at the start of {busy}." * bool(busy)


def plot(ratios: dict[str, float], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((8.5, 1 + 0.24 * len(ratios)), layout="constrained")
    axes, values = figure.add_subplot(), list(ratios.values())
    colours = ["#2b6cb0" if value >= 2 else "#a0aec0" if value >= 1 else "#c05621" for value in values]
    axes.barh(list(ratios), [value - 1 for value in values], left=1, color=colours)
    for place, value in enumerate(values):
        axes.annotate(multiple(value), (max(value, 1), place), (4, 0), textcoords="offset points", va="center")
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(xscale="log", xlabel="the peer's time over issuetree's", ylim=(len(values) - 0.4, -0.6))
    axes.set_xlim(0.8 * min(1, *values), 2 * max(1, *values))
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.tick_params(axis="x", which="minor", labelbottom=False)
    axes.spines[["top", "right"]].set_visible(False)
    path.parent.mkdir(exist_ok=True)
    figure.savefig(path, dpi=110)


def write(results: dict[str, dict], folder: Path) -> Path:
    fields = defaultdict(lambda: "(not measured)", circumstances=circumstances(results))
    fields["targets"] = targets([target for section in results.values() for target in section["targets"]])
    ratios = {}
    for section in results.values():
        fields |= section["fields"]
        ratios |= section["ratios"]
    if ratios:
        plot(ratios, folder / "images" / "benchmarks.png")
    template, path = Template(Path(__file__).with_name("run.md.in").read_text("utf-8")), folder / "benchmarks.md"
    path.write_text(template.substitute(fields), "utf-8")
    return path
