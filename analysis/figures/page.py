"""Sheets on a page, laid out by matplotlib. Lengths are in points, as the figure is printed."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D
from style import COLUMN, GUTTER, LINE, width_of

EDGE = 2
KEY_HANDLE = 32  # The width of an entry in a key, apart from its name.
UNDATED = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}, ".png": {}}

Finish = Callable[[], None]  # What can be drawn only once the axes have their places.


@dataclass
class Panel:
    caption: str
    paint: Callable[[SubFigure], Finish | None]


def wrapped(text: str, room: float, weight: str = "normal") -> list[str]:
    """Matplotlib would wrap at the edge of the page, and not of the sheet."""
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", weight) <= room - 2 * EDGE:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def width_for(columns: int) -> float:
    return float(columns * (COLUMN + GUTTER) - GUTTER)


@dataclass
class Sheet:
    """A title, panels side by side, a key and notes."""

    title: str
    panels: list[Panel]
    height: float  # Of the panels, without their captions.
    notes: list[str]
    key: list[tuple[str, Line2D]] = field(default_factory=list)
    is_wide: bool = False  # Two columns even for one panel.

    @property
    def columns(self) -> int:
        return 2 if self.is_wide else len(self.panels)

    def texts(self, width: float) -> tuple[list[str], list[list[str]], list[str]]:
        """The lines of the title, of each caption, and of the notes."""
        captions = [wrapped(panel.caption, width / len(self.panels)) for panel in self.panels]
        most = max(map(len, captions))
        return (
            wrapped(self.title, width, "bold"),
            [lines + [" "] * (most - len(lines)) for lines in captions],
            wrapped(" ".join(self.notes), width),
        )

    def key_shape(self, width: float) -> tuple[int, int]:
        widest = max((width_of(name) for name, _ in self.key), default=0)
        across = max(1, int(width // (KEY_HANDLE + widest)))
        return math.ceil(len(self.key) / across), across

    def whole_height(self, width: float) -> float:
        title, captions, notes = self.texts(width)
        lines = len(title) + len(captions[0]) + len(notes) + self.key_shape(width)[0]
        return float(self.height + LINE * (lines + 1))

    def paint(self, area: SubFigure, width: float) -> list[Finish | None]:
        title, captions, notes = self.texts(width)
        left = {"x": EDGE / width, "ha": "left"}
        area.suptitle("\n".join(title), weight="bold", **left)
        area.supxlabel("\n".join(notes), color="#444444", **left)
        if self.key:
            rows, across = self.key_shape(width)
            heights = [self.height + LINE * len(captions[0]), LINE * rows + EDGE]
            area, below = area.subfigures(2, height_ratios=heights)
            # A name that starts with an underscore would be dropped.
            names = [f" {name}" for name, _ in self.key]
            below.legend([handle for _, handle in self.key], names, loc="center", ncols=across)
        (parts,) = area.subfigures(1, len(self.panels), squeeze=False, wspace=GUTTER / width)
        for part, lines in zip(parts, captions, strict=True):
            part.suptitle("\n".join(lines), x=EDGE * len(parts) / width, ha="left")
        return [panel.paint(part) for panel, part in zip(self.panels, parts, strict=True)]


def settle(area: Figure | SubFigure) -> None:
    """The layout's solver differs in the last digits from run to run, and so would the bytes."""
    for part in area.subfigs:
        part.bbox_relative.set_points(part.bbox_relative.get_points().round(5))
        settle(part)
    for axes in area.axes:
        axes.set_position([round(side, 5) for side in axes.get_position().bounds])


def save(sheets: list[Sheet], path: Path) -> None:
    """Sheets of one column stand two abreast."""
    columns = max(sheet.columns for sheet in sheets)
    across = 2 if columns == 1 and len(sheets) > 1 else 1
    page_width = width_for(columns * across)
    width = width_for(columns)
    heights = [
        max(sheet.whole_height(width) for sheet in sheets[first : first + across])
        for first in range(0, len(sheets), across)
    ]
    figure = Figure((page_width / 72, sum(heights) / 72), layout="constrained")
    areas = figure.subfigures(
        len(heights), across, squeeze=False, height_ratios=heights, wspace=GUTTER / page_width
    )
    finishes = [
        finish
        for sheet, area in zip(sheets, areas.flat, strict=False)
        for finish in sheet.paint(area, width)
    ]
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    settle(figure)
    for finish in filter(None, finishes):
        finish()
    figure.savefig(path, metadata=UNDATED[path.suffix])
