"""Critical differences (Demšar, JMLR 7, 2006), with bars from Wilcoxon-Holm tests.

Each algorithm has a row, and the bars run across rows. Along the axis of ranks a bar could not pass
between two algorithms that differ but have nearly the same mean rank.
"""

import json
import math
from pathlib import Path
from typing import Any

from matplotlib.ticker import MaxNLocator
from scores import Export, Refusal, count_of, counted
from sheet import ACCENT, COLUMN, Page, Sheet, name_rows, room_for

ROW = 9.5
FIGURES = 26  # The width of a mean rank in print.


def cliques_of(ranking: dict[str, Any]) -> list[range]:
    """The longest stretches of rows with no supported difference inside."""
    names = [place["algorithm"] for place in ranking["algorithms"]]
    differ = {frozenset((p["algorithm"], p["against"])) for p in ranking["pairs"] if p["supported"]}
    cliques: list[range] = []
    for first in range(len(names)):
        end = first + 1
        while end < len(names) and not any({a, names[end]} in differ for a in names[first:end]):
            end += 1
        if end > first + 1 and (not cliques or end > cliques[-1].stop):
            cliques.append(range(first, end))
    return cliques


def draw_panel(sheet: Sheet, panel: int, ranking: dict[str, Any]) -> None:
    names = [place["algorithm"] for place in ranking["algorithms"]]
    ranks = [place["mean_rank"] for place in ranking["algorithms"]]
    cliques = cliques_of(ranking)
    left, height = room_for(names), ROW * len(names)
    bars_width = min(6 * len(cliques), 60) + 2
    width = COLUMN - left - FIGURES - bars_width

    axes = sheet.axes(panel, left, 0, width, height)
    axes.plot(ranks, range(len(names)), "o", color=ACCENT, clip_on=False)
    name_rows(axes, names)
    margin = (len(names) - 1) / 30
    axes.set(xlim=(1 - margin, len(names) + margin), xlabel="Mean rank (1 is best)")
    steps = MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]).tick_values(1, len(names))
    axes.set_xticks([1, *(tick for tick in steps if 1 + 2 * margin < tick <= len(names))])
    axes.grid()
    for row, rank in enumerate(ranks):
        at = (1 + (FIGURES - 2) / width, row)
        axes.text(*at, f"{rank:.2f}", transform=axes.get_yaxis_transform(), ha="right", va="center")

    bars = sheet.axes(panel, COLUMN - bars_width, 0, bars_width, height)
    for i, rows in enumerate(cliques):
        bars.plot([i] * len(rows), rows, "o-k", markersize=2.2, gid=f"bar-{panel}-{i}")
    bars.set(xlim=(-0.7, len(cliques)), ylim=axes.get_ylim())
    bars.set_axis_off()


def draw(page: Page, name: str) -> None:
    export = Export()
    metric = export.metric(name)
    values = export.values(metric)
    report = json.loads(Path("ranking.json").read_text())
    alpha, rankings = report["alpha"], report["rankings"]
    rows = max(len(ranking["algorithms"]) for ranking in rankings)
    if rows == 0:
        raise Refusal("a ranking needs at least two algorithms", "see --algorithms and --failed")

    captions = []
    for mode, own, ranking in zip(export.modes, values, rankings, strict=True):
        unit = ranking["unit"]
        caption = mode.caption(count_of(own) if ranking["units"] else 0)
        if unit == "model":
            caption += f" of {counted(ranking['units'], unit)}"
        if ranking["algorithms"]:
            # Even a pair in which one wins every time has p = 2 / 2^n, which Holm multiplies.
            needed = math.floor(math.log2(2 * len(ranking["pairs"]) / alpha)) + 1
            p = ranking["friedman"]["p"]
            caption += "; Friedman p " + ("< 0.001" if p < 0.001 else f"= {p:.3f}")
            if ranking["units"] < needed:
                caption += f". Too few {unit}s to tell any two apart: that takes {needed}."
        captions.append(caption)
    units = " or ".join(sorted({ranking["unit"] + "s" for ranking in rankings}))
    note = (
        f"A bar joins algorithms of which no two differ significantly (Wilcoxon tests over "
        f"{units}, Holm's correction, level {alpha}). A missing bar does not prove a difference."
    )
    notes = [note, *export.caveats(metric)]
    sheet = Sheet(page, f"Mean ranks by {name}", captions, ROW * rows + 25, notes)
    for panel, ranking in enumerate(rankings):
        if ranking["algorithms"]:
            draw_panel(sheet, panel, ranking)
