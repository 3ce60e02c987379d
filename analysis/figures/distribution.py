"""A box plot over the scenarios, with the scenarios as dots."""

from functools import partial

from data import Data, Spread, caption, count_of, label, require_values
from matplotlib.figure import SubFigure
from page import Panel, Sheet
from style import ACCENT, make_logarithmic, name_rows, spans_decades

ROW = 11
MOST_DOTS = 250
GOLDEN_RATIO = 0.618034


def evenly_by_rank(values: list[float]) -> list[float]:
    count = min(len(values), MOST_DOTS)
    return [values[round(i * (len(values) - 1) / max(1, count - 1))] for i in range(count)]


def box_of(spread: Spread) -> dict[str, float]:
    numbers = spread["values"][0], *spread["quartiles"], spread["values"][-1]
    return dict(zip(("whislo", "q1", "med", "q3", "whishi"), numbers, strict=True))


def paint(data: Data, spreads: list[Spread], ends: list[float], area: SubFigure) -> None:
    if not spreads:
        return
    axes = area.subplots()
    for row, spread in enumerate(spreads):
        xs = evenly_by_rank(spread["values"])
        ys = [row + 0.5 * (i * GOLDEN_RATIO % 1 - 0.5) for i in range(len(xs))]
        axes.plot(xs, ys, "o", color=ACCENT, alpha=0.5, markersize=1.8, markeredgewidth=0)
    boxes = list(map(box_of, spreads))
    axes.bxp(boxes, range(len(boxes)), widths=0.7, vert=False, showcaps=False, showfliers=False)
    name_rows(axes, [label(data, spread["algorithm"]) for spread in spreads])
    (metric,) = data["metrics"]
    axes.set_xlabel(metric["heading"])
    axes.grid(axis="x")
    least, most = min(ends), max(ends)
    if not metric["is_share"] and spans_decades(least, most):
        make_logarithmic(axes, "x", least / 1.2, most * 1.2, ticks=6)
        axes.set_xlabel(f"{metric['heading']} (log scale)")
    else:
        end = 100 if metric["is_share"] else most or 1
        axes.set_xlim(min(0, least) - 0.03 * end, 1.03 * end)


def sheet_of(data: Data) -> Sheet:
    require_values(data)
    by_mode = [mode["spreads"][0] for mode in data["modes"]]
    ends = [spread["values"][end] for own in by_mode for spread in own for end in (0, -1)]
    sampled = f", {MOST_DOTS} of them evenly by rank" * (max(map(count_of, by_mode)) > MOST_DOTS)
    note = f"Boxes show the quartiles and whiskers the range. Dots are scenarios{sampled}."
    return Sheet(
        f"Distribution of {data['metrics'][0]['name']}",
        [
            Panel(caption(mode, count_of(own)), partial(paint, data, own, ends))
            for mode, own in zip(data["modes"], by_mode, strict=True)
        ],
        ROW * max(map(len, by_mode)) + 28,
        [note, "The best mean is first.", *data["caveats"]],
    )
