"""What all figures share. Lengths are in points, so that a figure is printed as it is drawn."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator
from matplotlib.transforms import Affine2D, ScaledTranslation

COLUMN = 3.3 * 72
GUTTER = 0.3 * 72
FONT_SIZE = 7
LINE = 9
EDGE = 2
ACCENT = "#14568c"
FAINT = "#d4d4d4"

matplotlib.rcdefaults()  # A matplotlibrc would make the figure differ between machines.
matplotlib.rcParams.update(
    {
        "font.size": FONT_SIZE,
        "axes.titlesize": FONT_SIZE,
        "axes.linewidth": 0.5,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": "#e6e6e6",
        "grid.linewidth": 0.5,
        "lines.linewidth": 1,
        "lines.markersize": 4,
        "lines.markeredgewidth": 0.7,
        "legend.frameon": False,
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

UNDATED = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}, ".png": {}}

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


def label(name: str, room: float = 85) -> str:
    """A long name loses its middle, since variants tend to differ at the end."""
    name = "".join(letter if letter.isprintable() else " " for letter in name)
    text, kept = name, min(len(name), 60) // 2
    while width_of(text) > room and kept > 1:
        kept -= 1
        text = f"{name[:kept]}…{name[-kept:]}"
    return text


def room_for(names: Iterable[str]) -> float:
    """For labels left of an axis."""
    return 6 + max((width_of(label(name)) for name in names), default=0)


def wrapped(text: str, room: float, weight: str = "normal") -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", weight) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def plain(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def brief(value: float) -> str:
    """For ticks, such as 20k."""
    for size, letter in ((1e6, "M"), (1e3, "k")):
        if value >= size:
            return plain(value / size) + letter
    return plain(value)


def make_logarithmic(axes: Axes, which: str, least: float, most: float, ticks: int = 7) -> None:
    axes.set(**{f"{which}scale": "log", f"{which}lim": (least, most)})
    axis = getattr(axes, f"{which}axis")
    is_short = most / least < 10 ** (ticks / 3)
    axis.set_major_locator(LogLocator(subs=(1, 2, 5)) if is_short else LogLocator(numticks=ticks))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _: brief(value)))


def name_rows(axes: Axes, names: list[str]) -> None:
    axes.set_yticks(range(len(names)), [label(name) for name in names])
    axes.set_ylim(max(1, len(names)) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)


class Page:
    """Sheets in rows of up to two columns' width. It grows with them."""

    def __init__(self) -> None:
        self.figure = Figure()
        self.group = ""  # Of the runs on the next sheet.
        self.width = self.height = self.left = self.top = 0.0
        self.boxes: dict[Axes, tuple[float, float, float, float]] = {}
        corner = ScaledTranslation(0, 1, self.figure.transFigure)
        self.points = Affine2D().scale(1 / 72, -1 / 72) + self.figure.dpi_scale_trans + corner

    def place(self, width: float, height: float) -> tuple[float, float]:
        """The upper left corner of the next sheet."""
        if self.left + width > 2 * COLUMN + GUTTER + 1:
            self.left, self.top = 0, self.height + LINE
        left = self.left
        self.left += width + GUTTER
        self.width, self.height = max(self.width, left + width), max(self.height, self.top + height)
        return left, self.top

    def save(self, path: Path) -> None:
        """The same data gives the same bytes."""
        self.figure.set_size_inches(self.width / 72, self.height / 72)
        for axes, (x, y, width, height) in self.boxes.items():
            bottom = 1 - (y + height) / self.height
            axes.set_position((x / self.width, bottom, width / self.width, height / self.height))
        self.figure.savefig(path, metadata=UNDATED[path.suffix])


class Sheet:
    """A title, a panel of a column's width for each caption, and notes. `y` runs downwards."""

    def __init__(
        self, page: Page, title: str, captions: list[str], height: float, notes: list[str]
    ) -> None:
        self.page = page
        self.width = len(captions) * (COLUMN + GUTTER) - GUTTER
        room = self.width - 2 * EDGE
        title += f", where {page.group}" if page.group else ""
        head, foot = wrapped(title, room, "bold"), wrapped(" ".join(notes), room)
        below_head = [wrapped(caption, COLUMN - 2 * EDGE) for caption in captions]
        self.top = 2 * EDGE + LINE * (len(head) + max(map(len, below_head)))
        self.x, self.y = page.place(self.width, self.top + height + LINE * len(foot) + 2 * EDGE)
        self.write(head, EDGE, EDGE, weight="bold")
        for panel, lines in enumerate(below_head):
            self.write(lines, panel * (COLUMN + GUTTER) + EDGE, EDGE + LINE * len(head))
        self.write(foot, EDGE, self.top + height + EDGE, color="#444444")

    def write(self, lines: list[str], x: float, y: float, **style: str) -> None:
        for row, text in enumerate(lines):
            baseline = self.y + y + FONT_SIZE + row * LINE
            self.page.figure.text(self.x + x, baseline, text, transform=self.page.points, **style)

    def axes(self, panel: int, x: float, y: float, width: float, height: float) -> Axes:
        """`x` and `y` count from the panel's upper left corner."""
        axes = self.page.figure.add_axes((0, 0, 1, 1))
        left = self.x + panel * (COLUMN + GUTTER) + x
        self.page.boxes[axes] = left, self.y + self.top + y, width, height
        return axes

    def name_axes(self, panel: int, left: float, height: float, across: str, up: str) -> None:
        """For all the axes of a panel together."""
        frame = self.axes(panel, left, 0, COLUMN - left, height)
        frame.set(xticks=[], yticks=[], frame_on=False)
        frame.set_xlabel(across, labelpad=14)
        frame.set_ylabel(up, labelpad=20)

    def legend(self, handles: list[Any], names: list[str], y: float, columns: int) -> None:
        self.page.figure.legend(
            handles,
            [f" {name}" for name in names],  # One that starts with an underscore would be dropped.
            loc="upper center",
            bbox_to_anchor=(self.x + self.width / 2, self.y + self.top + y),
            bbox_transform=self.page.points,
            ncols=columns,
            borderpad=0,
            borderaxespad=0,
            labelspacing=0.3,
            columnspacing=1,
            handletextpad=0.1,
            handlelength=3,
        )
