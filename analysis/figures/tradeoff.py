"""Quality against cost, with the Pareto front."""

import math
from functools import partial
from itertools import pairwise

from data import Data, Mode, caption, count_of, label, require_values
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, MaxNLocator
from matplotlib.transforms import Affine2D, Bbox
from naming import HEIGHT, Point, place_names
from page import Finish, Panel, Sheet
from style import brief, make_logarithmic, mark, spans_decades

PANEL_HEIGHT = 225
FEWEST_TO_CUT = 9  # Fewer have room enough.
WIDEST_GAP = 0.3  # Of a logarithmic axis. A wider one is cut out.
GREY = "#888888"


def stretches_of(costs: list[float]) -> list[list[float]]:
    """Two, where a few algorithms far from the rest would squeeze those together."""
    costs = sorted(costs)
    if len(costs) < FEWEST_TO_CUT or costs[0] <= 0:
        return [costs]
    gaps = [math.log(high / low) for low, high in pairwise(costs)]
    cut = gaps.index(max(gaps)) + 1
    return [costs[:cut], costs[cut:]] if max(gaps) > WIDEST_GAP * sum(gaps) else [costs]


def frame(axes: Axes, costs: list[float], share: float) -> None:
    """`share` is its part of the panel's width."""
    least, most = costs[0], costs[-1]
    if spans_decades(least, most):
        make_logarithmic(axes, "x", least / 1.2, most * 1.2, max(2, round(7 * share)))
    else:
        margin = max((most - least) * 0.06 / share, most / 30) or 1
        axes.set_xlim(least - margin, most + margin)
        axes.xaxis.set_major_locator(MaxNLocator(round(6 * share) + 1, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: brief(value)))
        if share < 0.3 or least == most:
            axes.set_xticks(sorted({least, most}))
    axes.grid()


def name_marks(data: Data, marks: dict[str, Line2D], parts: list[Axes], panel: int) -> None:
    """In points from the corner of the page. Those in a crowd go into a key."""
    points = Affine2D().scale(1 / 72) + parts[0].figure.dpi_scale_trans
    spots: dict[str, Point] = {}
    for name, own in marks.items():
        ((x, y),) = (own.get_transform() - points).transform(own.get_xydata())
        spots[label(data, name)] = x, y
    whole = Bbox.union([axes.bbox for axes in parts]).transformed(points.inverted())
    boxes = place_names(spots, whole)
    widest = max(parts, key=lambda axes: float(axes.bbox.width))
    widest.set_zorder(1)
    loose = {"transform": points, "clip_on": False}
    for i, (heap, box) in enumerate(boxes.items()):
        corner = box.x - box.width / 2, box.y - HEIGHT / 2
        ground = Rectangle(corner, box.width, HEIGHT, color="#ffffffc0", linewidth=0, **loose)
        widest.add_artist(ground).set(gid=f"ground-{panel}-{i}", zorder=1.95)
        text = widest.text(box.x, box.y, ", ".join(heap), ha="center", va="center_baseline")
        text.set(gid=f"name-{panel}-{i}", zorder=1.96, **loose)
        if box.distance(spot := spots[heap[0]]) > 5:
            leader = zip(spot, box.nearest(spot), strict=True)
            widest.add_artist(Line2D(*leader, color=GREY, linewidth=0.4, zorder=1.9, **loose))
    named = {text for heap in boxes for text in heap}
    if crowded := [name for name in marks if label(data, name) not in named]:
        names = [f" {label(data, name)}" for name in crowded]
        widest.legend([marks[name] for name in crowded], names, frameon=True, borderpad=0.4)


def paint(data: Data, mode: Mode, area: SubFigure) -> Finish | None:
    qualities, costs = ({s["algorithm"]: s["mean"] for s in own} for own in mode["spreads"])
    if not (front := mode["front"]):
        return None
    names = [name for name in qualities if name in costs]
    stretches = stretches_of([costs[name] for name in names])
    widths = [3 + len(stretch) for stretch in stretches]
    area = area.subfigures()  # Its label would else take the caption's place.
    (parts,) = area.subplots(1, len(widths), squeeze=False, sharey=True, width_ratios=widths)
    panel, marks = int(mode["constrained"]), {}
    for axes, stretch, width in zip(parts, stretches, widths, strict=True):
        frame(axes, stretch, width / sum(widths))
        xs, ys = [costs[name] for name in front], [qualities[name] for name in front]
        end = max(xs[-1], axes.get_xlim()[1])
        axes.step([*xs, end], [*ys, ys[-1]], "--", where="post", color=GREY, lw=0.6, zorder=1.9)
        for name in (name for name in names if costs[name] in stretch):
            position = data["algorithms"].index(name)
            style = {**mark(position), "linestyle": "", "gid": f"mark-{panel}-{position}"}
            (marks[name],) = axes.plot(costs[name], qualities[name], clip_on=False, **style)
    quality, cost = (f"Mean {metric['heading']}" for metric in data["metrics"])
    floor = min(0, 20 * math.floor(min(qualities.values()) / 20))
    parts[0].set(ylim=(floor, 103), ylabel=quality)
    kinds = ["log scale"] * any(axes.get_xscale() == "log" for axes in parts)
    kinds += ["with a gap cut out"] * (len(parts) > 1)
    area.supxlabel(cost + (f" ({', '.join(kinds)})" if kinds else ""))
    return partial(name_marks, data, marks, list(parts), panel)


def sheet_of(data: Data) -> Sheet:
    require_values(data)
    panels = []
    for mode in data["modes"]:
        scored, priced = map(count_of, mode["spreads"])
        text = caption(mode, scored) + (f"; costs over {priced:,}" if priced != scored else "")
        panels.append(Panel(text, partial(paint, data, mode)))
    title = " against ".join(metric["name"] for metric in data["metrics"])
    notes = ["None on the dashed Pareto front is beaten in both.", *data["caveats"]]
    return Sheet(title, panels, PANEL_HEIGHT, notes)
