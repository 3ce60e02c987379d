"""The mean score of the answer so far, against the number of tests."""

import csv
import math
from collections import defaultdict
from dataclasses import dataclass, field

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from scores import Export, Metric
from sheet import ACCENT, COLUMN, FAINT, LINE, Page, Sheet, label, line, make_logarithmic

MOST_OVERLAID = 5  # More lines cannot be told apart in grey, so each gets axes of its own.
LEFT = 32
OVERLAY_HEIGHT = 130
ACROSS, CELL_HEIGHT = 3, 50


@dataclass
class Curves:
    """Of one mode."""

    scenarios: int = 0
    late: set[str] = field(default_factory=set)  # Those that report only at the end.
    tests: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    scores: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def add(self, name: str, tests: int, score: float) -> None:
        if self.scores[name][-2:] == [score, score]:  # A level stretch needs only its ends.
            self.tests[name][-1] = tests
        else:
            self.tests[name].append(tests)
            self.scores[name].append(score)

    def frame(self, axes: Axes, ticks: int) -> None:
        longest = max(tests[-1] for tests in self.tests.values())
        make_logarithmic(axes, "x", 1, max(2, 1.1 * longest), ticks)
        axes.set_ylim(min(0, *(min(own) for own in self.scores.values())) - 3, 103)

    def plot(self, axes: Axes, name: str, **style: object) -> None:
        axes.step(self.tests[name], self.scores[name], where="post", **style)


def read_curves(metric: Metric, algorithms: list[str]) -> dict[bool, Curves]:
    by_mode: dict[bool, Curves] = defaultdict(Curves)
    with open("curves.csv", newline="") as file:
        for row in csv.DictReader(file):
            name = row["Algorithm"]
            name = name if name in algorithms else name[1:]  # Guarded against spreadsheets.
            curves = by_mode[row["Constrained"] == "1"]
            curves.scenarios = int(row["Scenarios"])
            if row["ReportsOnlyAtEnd"] == "1":
                curves.late.add(name)
            curves.add(name, int(row["Tests"]), metric.scale * float(row[metric.name]))
    if not by_mode:
        raise metric.refusal()
    return by_mode


def draw_overlaid(sheet: Sheet, panel: int, curves: Curves, algorithms: list[str]) -> None:
    axes = sheet.axes(panel, LEFT, 3, COLUMN - LEFT - 8, OVERLAY_HEIGHT)
    for name in curves.tests:
        curves.plot(axes, name, **line(algorithms.index(name)), markevery=[-1])
    curves.frame(axes, 7)
    axes.grid()


def draw_apart(sheet: Sheet, panel: int, curves: Curves) -> None:
    names = sorted(curves.tests, key=lambda name: -curves.scores[name][-1])
    pitch = (COLUMN - LEFT) / ACROSS
    for i, name in enumerate(names):
        row, column = divmod(i, ACROSS)
        corner = LEFT + column * pitch, 10 + row * CELL_HEIGHT
        axes = sheet.axes(panel, *corner, pitch - 9, CELL_HEIGHT - 14)
        for other in names:
            curves.plot(axes, other, color=FAINT, linewidth=0.4)
        curves.plot(axes, name, color=ACCENT, linewidth=1.2)
        curves.frame(axes, 3)
        axes.set_title(label(name, pitch - 4), loc="left", pad=2)
        axes.set_yticks([0, 50, 100])
        axes.tick_params(labelleft=column == 0, labelbottom=i + ACROSS >= len(names))


def draw(page: Page, name: str) -> None:
    export = Export()
    metric, algorithms = export.metric(name), export.algorithms
    by_mode = read_curves(metric, algorithms)
    panels = [by_mode[mode.constrained] for mode in export.modes]
    captions = [mode.caption(own.scenarios) for mode, own in zip(export.modes, panels, strict=True)]
    notes = ["A run that has ended keeps its last answer.", *export.caveats()]
    if any(run["OutOfTests"] for run in export.rows):
        notes.insert(1, "A curve stops at a budget that ended one of its runs.")
    if late := sorted({label(name) for curves in panels for name in curves.late}):
        notes.insert(1, f"Reporting only at the end, with no answer before: {', '.join(late)}.")
    is_overlaid = len(algorithms) <= MOST_OVERLAID
    if is_overlaid:
        height, key = OVERLAY_HEIGHT + 3, LINE * math.ceil(len(algorithms) / 2 / len(panels)) + 2
    else:
        height, key = CELL_HEIGHT * math.ceil(len(algorithms) / ACROSS) - 4, 0
        notes.insert(0, "The pale lines are the other algorithms.")

    sheet = Sheet(page, f"{name} of the answer so far", captions, height + 25 + key, notes)
    for panel, curves in enumerate(panels):
        if not curves.tests:
            continue
        if is_overlaid:
            draw_overlaid(sheet, panel, curves, algorithms)
        else:
            draw_apart(sheet, panel, curves)
        sheet.name_axes(panel, LEFT, height, "Tests (log scale)", f"Mean {metric.heading}")
    if is_overlaid:
        keys = [Line2D([], [], **line(i)) for i in range(len(algorithms))]
        sheet.legend(keys, [label(name) for name in algorithms], height + 25, 2 * len(panels))
