"""A heat map of each algorithm's mean where each assumption is satisfied, and where violated."""

from functools import partial

from data import Data, Mode, Refusal, caption, count_of, label, require_values
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from page import Finish, Panel, Sheet
from style import FONT_SIZE, LINE, plain, width_of

ROW = 9.5
BETWEEN_PAIRS = 0.3
COUNT_PLACE = -1.1
COLUMNS_IN_ONE_PANEL = 5
FEW_SCENARIOS = 5


def paint_map(data: Data, mode: Mode, full: float, axes: Axes) -> None:
    cases, names = mode["cases"], [spread["algorithm"] for spread in mode["spreads"][0]]
    rows = [i + BETWEEN_PAIRS * (i // 2) for i in range(len(cases))]
    centred = {"ha": "center", "va": "center_baseline", "in_layout": False}
    for y, case in zip(rows, cases, strict=True):
        count = count_of(case["spreads"])
        axes.text(COUNT_PLACE, y, f"{count:,}", **centred)
        for spread in case["spreads"]:
            x, mean = names.index(spread["algorithm"]), spread["mean"]
            depth = 0.9 * max(0, mean / full) if count >= FEW_SCENARIOS else 0
            axes.barh(y, 0.96, 0.92, x - 0.48, color=colormaps["Blues"](depth) if depth else "none")
            text = f"{mean:.0f}" if full >= 100 else plain(mean)
            axes.text(x, y, text, color="white" if depth > 0.6 else "black", **centred)
    axes.set_yticks(rows, [case["text"] for case in cases])
    headings = ["Scenarios", *(label(data, name) for name in names)]
    axes.set_xticks([COUNT_PLACE, *range(len(names))], headings)
    axes.set(xlim=(-1.7, len(names) - 0.5), ylim=(rows[-1] + 0.5, -0.5), frame_on=False)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.tick_params(axis="x", labelrotation=90)


def shrink_figures(maps: list[Axes]) -> None:
    """To the width of their cells."""
    for axes in maps:
        left, right = axes.get_xlim()
        pitch = axes.bbox.width * 72 / axes.figure.dpi / (right - left)
        for text in axes.texts:
            text.set_size(FONT_SIZE * min(1, 0.9 * pitch / width_of(text.get_text())))


def paint(data: Data, modes: list[Mode], heights: list[float], area: SubFigure) -> Finish:
    means = [own["mean"] for mode in modes for case in mode["cases"] for own in case["spreads"]]
    full = 100.0 if data["metrics"][0]["is_share"] else max([0.0, *means]) or 1.0
    parts = area.subfigures(len(modes), squeeze=False, height_ratios=heights)
    for mode, part in zip(modes, parts.flat, strict=True):
        part.suptitle(caption(mode, count_of(mode["spreads"][0])), x=0.005, ha="left")
        paint_map(data, mode, full, part.subplots())
    return partial(shrink_figures, [part.axes[0] for part in parts.flat])


def sheet_of(data: Data) -> Sheet:
    require_values(data)
    modes = [mode for mode in data["modes"] if mode["spreads"][0] and mode["cases"]]
    if not modes:
        raise Refusal(
            "the scenarios all satisfy the same assumptions",
            "add some that differ, as those of 'caffeine init --benchmark' do",
        )
    headings = ["Scenarios", *(label(data, name) for name in data["algorithms"])]
    head = 2 * LINE + max(map(width_of, headings))
    heights = [head + ROW * len(mode["cases"]) * (1 + BETWEEN_PAIRS / 2) for mode in modes]
    note = (
        "The cells of a row rest on the same scenarios, so a row that depends on the run, as A5 "
        f"does, may have few. Rows of fewer than {FEW_SCENARIOS} are not shaded."
    )
    return Sheet(
        f"Mean {data['metrics'][0]['heading']} by assumption",
        [Panel("", partial(paint, data, modes, heights))],
        sum(heights),
        [note, *data["caveats"]],
        is_wide=len(data["algorithms"]) > COLUMNS_IN_ONE_PANEL,
    )
