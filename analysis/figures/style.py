"""What all figures share. Lengths are in points, so that a figure is printed as it is drawn."""

from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

COLUMN = 3.3 * 72
GUTTER = 0.3 * 72
FONT_SIZE = 7
LINE = 9
ACCENT = "#14568c"
FAINT = "#d4d4d4"

matplotlib.rcdefaults()  # A matplotlibrc would make the figure differ between machines.
matplotlib.rcParams.update(
    {
        "font.size": FONT_SIZE,
        "axes.titlesize": FONT_SIZE,
        "figure.titlesize": FONT_SIZE,
        "figure.labelsize": FONT_SIZE,
        "figure.facecolor": "none",  # Or a sheet's parts would cover its title.
        "savefig.facecolor": "white",
        **{f"figure.constrained_layout.{side}_pad": 2 / 72 for side in "wh"},
        **{f"figure.constrained_layout.{side}space": 0 for side in "wh"},
        "axes.linewidth": 0.5,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": "#e6e6e6",
        "grid.linewidth": 0.5,
        "lines.linewidth": 1,
        "lines.markersize": 4,
        "lines.markeredgewidth": 0.7,
        "boxplot.boxprops.linewidth": 0.5,
        "boxplot.whiskerprops.linewidth": 0.5,
        "boxplot.medianprops.linewidth": 1.4,
        "boxplot.medianprops.color": "black",
        "legend.frameon": False,
        "legend.borderpad": 0,
        "legend.labelspacing": 0.3,
        "legend.columnspacing": 1,
        "legend.handletextpad": 0.1,
        "legend.handlelength": 3,
        **{f"{axis}tick.major.size": 2 for axis in "xy"},
        **{f"{axis}tick.major.width": 0.5 for axis in "xy"},
        **{f"{axis}tick.major.pad": 2 for axis in "xy"},
        "text.parse_math": False,  # A name may hold dollar signs.
        "text.hinting": "none",
        "pdf.fonttype": 42,  # Publishers refuse the default, Type 3.
        "svg.fonttype": "none",
        "svg.hashsalt": "caffeine",
        "savefig.dpi": 300,
    }
)

# Okabe and Ito's darker colours. Shape, filling and dashes alone tell the series apart.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#000000", "#cc79a7", "#e69f00", "#555555"]
SHAPES = "o^sDvPX<>*ph"
DASHES = [(), (4, 1.5), (1, 1.2), (5, 1.2, 1, 1.2), (2.2, 2.2), (8, 2), (4, 1, 1, 1, 1, 1)]


def mark(position: int) -> dict[str, Any]:
    colour = COLOURS[position % len(COLOURS)]
    lap, shape = divmod(position, len(SHAPES))
    filling = "none" if lap % 2 else colour
    return {"color": colour, "marker": SHAPES[shape], "markerfacecolor": filling}


def line(position: int) -> dict[str, Any]:
    return {**mark(position), "dashes": DASHES[position % len(DASHES)]}


def width_of(text: str, weight: str = "normal") -> float:
    font = FontProperties(size=FONT_SIZE, weight=weight)
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])


def plain(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def brief(value: float) -> str:
    """For ticks, such as 20k."""
    for size, letter in ((1e6, "M"), (1e3, "k")):
        if value >= size:
            return plain(value / size) + letter
    return plain(value)


def spans_decades(least: float, most: float) -> bool:
    return 0 < 8 * least < most


def make_logarithmic(axes: Axes, which: str, least: float, most: float, ticks: int = 7) -> None:
    axes.set(**{f"{which}scale": "log", f"{which}lim": (least, most)})
    axis = getattr(axes, f"{which}axis")
    is_short = most / least < 10 ** (ticks / 3)
    axis.set_major_locator(LogLocator(subs=(1, 2, 5)) if is_short else LogLocator(numticks=ticks))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _: brief(value)))


def name_rows(axes: Axes, names: list[str]) -> None:
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(max(1, len(names)) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
