"""Quality against cost, with the Pareto front."""

import math
from statistics import fmean

from cost_axis import CostAxis
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from naming import Point, place_names, text_of
from scores import Export, Metric, Values, count_of
from sheet import COLUMN, LINE, Page, Sheet, label, mark, plain

LEFT = 32
WIDTH, HEIGHT = COLUMN - LEFT - 4, 190


def pareto_front(points: list[Point]) -> list[Point]:
    """Those that no other matches in both and beats in one, cheapest first."""
    return sorted(
        b for b in points if not any(a != b and a[0] <= b[0] and a[1] >= b[1] for a in points)
    )


class Scatter:
    """One mode's marks and names, in points from the lower left corner of its axes."""

    def __init__(self, qualities: Values, costs: Values) -> None:
        means = {a: (fmean(costs[a]), fmean(qualities[a])) for a in qualities if a in costs}
        self.axis = CostAxis([cost for cost, _ in means.values()])
        self.floor = min(0, *(20 * math.floor(quality / 20) for _, quality in means.values()))
        self.marks = {
            name: (WIDTH * self.axis.position(cost), self.height_of(quality))
            for name, (cost, quality) in means.items()
        }
        self.boxes = place_names(self.marks, (WIDTH, HEIGHT))
        self.unnamed = self.marks.keys() - {name for heap in self.boxes for name in heap}

    def height_of(self, quality: float) -> float:
        return HEIGHT * (quality - self.floor) / (103 - self.floor)

    def draw_axes(self, axes: Axes, quality: Metric, cost: Metric) -> None:
        ticks, levels = self.axis.ticks(), range(self.floor, 101, 20)
        axes.set_xticks([WIDTH * self.axis.position(x) for x in ticks], map(plain, ticks))
        axes.set_yticks([self.height_of(y) for y in levels], map(str, levels))
        kinds = ["log scale"] * self.axis.is_logarithmic + ["cut at //"] * bool(self.axis.gaps)
        axes.set_xlabel(f"Mean {cost.heading}" + (f" ({', '.join(kinds)})" if kinds else ""))
        axes.set(xlim=(0, WIDTH), ylim=(0, HEIGHT), ylabel=f"Mean {quality.heading}")
        axes.grid()
        for cut in self.axis.cuts():
            axes.axvspan(WIDTH * cut - 2, WIDTH * cut + 2, color="#ececec", linewidth=0, zorder=0)
            blank = {"color": "white", "pad": 0}
            axes.text(WIDTH * cut, 0, "//", ha="center", va="center", bbox=blank)

    def draw_marks(self, axes: Axes, algorithms: list[str], panel: int) -> None:
        xs, ys = zip(*pareto_front(list(self.marks.values())), strict=True)
        axes.step(
            (*xs, WIDTH), (*ys, ys[-1]), "--", where="post", color="#888888", lw=0.6, zorder=1.9
        )
        for name, point in self.marks.items():
            position = algorithms.index(name)
            axes.plot(*point, **mark(position), clip_on=False, gid=f"mark-{panel}-{position}")
        for i, (heap, box) in enumerate(self.boxes.items()):
            text = axes.text(box.x, box.y, text_of(heap), ha="center", va="center_baseline")
            text.set(gid=f"name-{panel}-{i}", bbox={"color": "#ffffffc0", "pad": 0}, zorder=1.95)
            point = self.marks[heap[0]]
            if box.distance(point) > 5:
                leader = zip(point, box.nearest(point), strict=True)
                axes.plot(*leader, color="#888888", linewidth=0.4, zorder=1.9, clip_on=False)


def draw(page: Page, quality_name: str, cost_name: str) -> None:
    export = Export()
    quality, cost = export.metric(quality_name), export.metric(cost_name)
    scatters, captions = {}, []
    by_mode = zip(export.modes, export.values(quality), export.values(cost), strict=True)
    for panel, (mode, qualities, costs) in enumerate(by_mode):
        captions.append(mode.caption(count_of(qualities)))
        if count_of(costs) != count_of(qualities):
            captions[-1] += f"; costs over {count_of(costs):,}"
        if qualities.keys() & costs.keys():
            scatters[panel] = Scatter(qualities, costs)

    crowded = sorted({name for scatter in scatters.values() for name in scatter.unnamed})
    columns = 2 * len(captions)
    height = HEIGHT + 34 + LINE * math.ceil(len(crowded) / columns)
    notes = ["None on the dashed Pareto front is beaten in both.", *export.caveats(cost)]
    if crowded:
        notes.insert(0, "The key names the marks that stand too close to others.")
    sheet = Sheet(page, f"{quality.name} against {cost.name}", captions, height, notes)
    for panel, scatter in scatters.items():
        axes = sheet.axes(panel, LEFT, 7, WIDTH, HEIGHT)
        scatter.draw_axes(axes, quality, cost)
        scatter.draw_marks(axes, export.algorithms, panel)
    if crowded:
        keys = [Line2D([], [], linestyle="", **mark(export.algorithms.index(a))) for a in crowded]
        sheet.legend(keys, [label(name) for name in crowded], HEIGHT + 33, columns)
