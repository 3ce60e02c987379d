"""A box plot over the scenarios, with the scenarios as dots."""

from statistics import quantiles

from matplotlib.axes import Axes
from scores import Export, count_of
from sheet import ACCENT, COLUMN, Page, Sheet, make_logarithmic, name_rows, room_for

ROW = 11
MOST_DOTS = 250
GOLDEN_RATIO = 0.618034


def evenly_by_rank(values: list[float]) -> list[float]:
    ordered, count = sorted(values), min(len(values), MOST_DOTS)
    return [ordered[round(i * (len(ordered) - 1) / max(1, count - 1))] for i in range(count)]


def draw_row(axes: Axes, row: int, values: list[float]) -> None:
    xs = evenly_by_rank(values)
    ys = [row + 0.5 * (i * GOLDEN_RATIO % 1 - 0.5) for i in range(len(xs))]
    axes.plot(xs, ys, "o", color=ACCENT, alpha=0.5, markersize=1.8, markeredgewidth=0)
    low, median, high = quantiles(values, method="inclusive") if len(values) > 1 else values * 3
    axes.hlines([row, row], [xs[0], high], [low, xs[-1]], color="black", linewidth=0.5)
    axes.barh(row, high - low, 0.7, low, fill=False, linewidth=0.5)
    axes.vlines(median, row - 0.35, row + 0.35, color="black", linewidth=1.4)


def draw(page: Page, name: str) -> None:
    export = Export()
    metric = export.metric(name)
    by_mode = export.values(metric)
    captions = [m.caption(count_of(own)) for m, own in zip(export.modes, by_mode, strict=True)]
    sampled = f", {MOST_DOTS} of them evenly by rank" * (max(map(count_of, by_mode)) > MOST_DOTS)
    note = f"Boxes show the quartiles and whiskers the range. Dots are scenarios{sampled}."
    height = ROW * max(map(len, by_mode)) + 25
    notes = [note, "The best mean is first.", *export.caveats(metric)]
    sheet = Sheet(page, f"Distribution of {name}", captions, height, notes)

    everything = [value for values in by_mode for own in values.values() for value in own]
    least, most = min(everything), max(everything)
    for panel, values in enumerate(by_mode):
        if not values:
            continue
        names = metric.best_first(values)
        left = room_for(names)
        axes = sheet.axes(panel, left, 0, COLUMN - left - 10, ROW * len(names))
        for row, algorithm in enumerate(names):
            draw_row(axes, row, values[algorithm])
        name_rows(axes, names)
        axes.set_xlabel(metric.heading)
        axes.grid(axis="x")
        if metric.unit != "share" and 0 < 8 * least < most:
            make_logarithmic(axes, "x", least / 1.2, most * 1.2, ticks=6)
            axes.set_xlabel(f"{metric.heading} (log scale)")
        else:
            end = 100 if metric.unit == "share" else most or 1
            axes.set_xlim(min(0, least) - 0.03 * end, 1.03 * end)
