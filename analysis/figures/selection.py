"""Mutation score and suite size by strength, for each technique of `suite evaluate`."""

import json
import math
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from scores import counted
from sheet import COLUMN, LINE, Page, Sheet, line, make_logarithmic

LEFT, HEIGHT = 36, 130
KEY_COLUMNS = 4


def draw(page: Page) -> None:
    evaluation = json.loads(Path("evaluation.json").read_text())
    results = evaluation["results"]
    series = {name: list(own) for name, own in groupby(results, itemgetter("technique"))}
    title = (
        f"Selecting from {counted(evaluation['tests'], 'test')}, against "
        f"{counted(evaluation['killable'], 'killable mutant')}: means of "
        f"{counted(evaluation['repeats'], 'repeat')}"
    )
    height = HEIGHT + 30 + LINE * math.ceil(len(series) / KEY_COLUMNS)
    sheet = Sheet(page, title, ["", ""], height, [])
    strongest = max((result["strength"] or 1 for result in results), default=1)
    panels = [("score", 100, "Mutation score in %"), ("tests", 1, "Tests selected (log scale)")]
    for panel, (key, scale, heading) in enumerate(panels):
        axes = sheet.axes(panel, LEFT, 4, COLUMN - LEFT - 4, HEIGHT)
        for position, own in enumerate(series.values()):
            values = [scale * result[key] for result in own]
            style = {**line(position), "gid": f"{key}-{position}"}
            if own[0]["strength"] is None:
                axes.axhline(values[0], **{**style, "marker": ""})
            else:
                axes.plot([result["strength"] for result in own], values, **style)
        axes.set(xlim=(0.7, strongest + 0.3), xlabel="Strength k", ylabel=heading)
        axes.set_xticks(range(1, strongest + 1, math.ceil(strongest / 12)))
        axes.grid(axis="y")
    sizes = [max(1, result["tests"]) for result in results] or [1]
    make_logarithmic(axes, "y", min(sizes) / 1.5, max(sizes) * 1.5, ticks=10)
    sheet.legend(axes.get_lines(), list(series), HEIGHT + 30, KEY_COLUMNS)
