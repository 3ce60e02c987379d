"""Mutation score and suite size by strength, for each technique of `suite evaluate`."""

import math
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any

from data import counted
from matplotlib.figure import SubFigure
from matplotlib.lines import Line2D
from page import Panel, Sheet
from style import line, make_logarithmic

HEIGHT = 160

Series = dict[str, list[dict[str, Any]]]  # The results of each technique.


def style_of(position: int, results: list[dict[str, Any]]) -> dict[str, Any]:
    """A technique without a strength is a level line."""
    return {**line(position), **({"marker": ""} if results[0]["strength"] is None else {})}


def paint(series: Series, key: str, scale: int, heading: str, area: SubFigure) -> None:
    axes = area.subplots()
    for position, own in enumerate(series.values()):
        values = [scale * result[key] for result in own]
        style = {**style_of(position, own), "gid": f"{key}-{position}"}
        if own[0]["strength"] is None:
            axes.axhline(values[0], **style)
        else:
            axes.plot([result["strength"] for result in own], values, **style)
    results = [result for own in series.values() for result in own]
    strongest = max((result["strength"] or 1 for result in results), default=1)
    axes.set(xlim=(0.7, strongest + 0.3), xlabel="Strength k", ylabel=heading)
    axes.set_xticks(range(1, strongest + 1, math.ceil(strongest / 12)))
    axes.grid(axis="y")
    if key == "tests":
        sizes = [max(1, result["tests"]) for result in results] or [1]
        make_logarithmic(axes, "y", min(sizes) / 1.5, max(sizes) * 1.5, ticks=10)


def sheet_of(evaluation: dict[str, Any]) -> Sheet:
    by_technique = groupby(evaluation["results"], itemgetter("technique"))
    series = {name: list(own) for name, own in by_technique}
    title = (
        f"Selecting from {counted(evaluation['tests'], 'test')}, against "
        f"{counted(evaluation['killable'], 'killable mutant')}: means of "
        f"{counted(evaluation['repeats'], 'repeat')}"
    )
    shown = [("score", 100, "Mutation score in %"), ("tests", 1, "Tests selected (log scale)")]
    panels = [Panel("", partial(paint, series, *what)) for what in shown]
    key = [
        (name, Line2D([], [], **style_of(i, own))) for i, (name, own) in enumerate(series.items())
    ]
    return Sheet(title, panels, HEIGHT, [], key)
