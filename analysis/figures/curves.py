"""The mean score of the answer so far, against the number of tests."""

import math
from functools import partial

from data import Curve, Data, caption, label, lack_of
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.lines import Line2D
from page import Panel, Sheet
from style import ACCENT, COLUMN, FAINT, line, make_logarithmic, width_of

MOST_OVERLAID = 5  # More lines cannot be told apart in grey, so each gets axes of its own.
OVERLAY_HEIGHT, CELL_HEIGHT = 135, 50
MOST_ACROSS = 3
ACROSS_TEXT = "Tests (log scale)"


def frame(axes: Axes, curves: list[Curve], ticks: int) -> None:
    longest = max(curve["tests"][-1] for curve in curves)
    make_logarithmic(axes, "x", 1, max(2, 1.1 * longest), ticks)
    axes.set_ylim(min(0, *(min(curve["scores"]) for curve in curves)) - 3, 103)


def plot(axes: Axes, curve: Curve, **style: object) -> None:
    axes.step(curve["tests"], curve["scores"], where="post", **style)


def paint_overlaid(data: Data, curves: list[Curve], area: SubFigure) -> None:
    if not curves:
        return
    axes = area.subplots()
    for curve in curves:
        plot(axes, curve, **line(data["algorithms"].index(curve["algorithm"])), markevery=[-1])
    frame(axes, curves, 7)
    axes.set(xlabel=ACROSS_TEXT, ylabel=f"Mean {data['metrics'][0]['heading']}")
    axes.grid()


def cells_across(data: Data) -> int:
    """As many as have room for their names."""
    widest = max(width_of(label(data, name)) for name in data["algorithms"])
    return int(max(1, min(MOST_ACROSS, (COLUMN - 30) // (widest + 2))))


def paint_apart(data: Data, curves: list[Curve], area: SubFigure) -> None:
    if not curves:
        return
    across = cells_across(data)
    area = area.subfigures()  # Its labels would else take the caption's place.
    grid = area.add_gridspec(math.ceil(len(data["algorithms"]) / across), across)
    for i, curve in enumerate(sorted(curves, key=lambda curve: -curve["scores"][-1])):
        axes = area.add_subplot(grid[i])
        for other in curves:
            plot(axes, other, color=FAINT, linewidth=0.4)
        plot(axes, curve, color=ACCENT, linewidth=1.2)
        frame(axes, curves, 3)
        axes.set_title(label(data, curve["algorithm"]), loc="left", pad=2, y=1)
        axes.set_yticks([0, 50, 100])
        axes.tick_params(labelleft=i % across == 0, labelbottom=i + across >= len(curves))
    area.supxlabel(ACROSS_TEXT)
    area.supylabel(f"Mean {data['metrics'][0]['heading']}")


def sheet_of(data: Data) -> Sheet:
    (metric,), algorithms = data["metrics"], data["algorithms"]
    by_mode = [[curve for curve in mode["curves"] if curve["tests"]] for mode in data["modes"]]
    every = [curve for curves in by_mode for curve in curves]
    if not every:
        raise lack_of(metric)
    notes = ["A run that has ended keeps its last answer."]
    if late := sorted({label(data, c["algorithm"]) for c in every if c["reports_only_at_end"]}):
        notes.append(f"Reporting only at the end, with no answer before: {', '.join(late)}.")
    if any(curve["meets_budget"] for curve in every):
        notes.append("A curve stops at a budget that ended one of its runs.")
    if len(algorithms) <= MOST_OVERLAID:
        paint, height = paint_overlaid, OVERLAY_HEIGHT
        key = [(label(data, name), Line2D([], [], **line(i))) for i, name in enumerate(algorithms)]
    else:
        paint, key = paint_apart, []
        height = CELL_HEIGHT * math.ceil(len(algorithms) / cells_across(data))
        notes.insert(0, "The pale lines are the other algorithms.")
    panels = [
        Panel(caption(mode, own[0]["scenarios"] if own else 0), partial(paint, data, own))
        for mode, own in zip(data["modes"], by_mode, strict=True)
    ]
    title = f"{metric['name']} of the answer so far"
    return Sheet(title, panels, height + 25, notes + data["caveats"], key)
