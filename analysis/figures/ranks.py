"""Critical differences (Demšar, JMLR 7, 2006), with bars from Wilcoxon-Holm tests.

Each algorithm has a row, and the bars run across rows. Along the axis of ranks a bar could not pass
between two algorithms that differ but have nearly the same mean rank.
"""

from functools import partial

from data import Data, Mode, Refusal, caption, count_of, counted, label, require_values
from matplotlib.figure import SubFigure
from matplotlib.ticker import MaxNLocator
from page import Panel, Sheet
from style import ACCENT, name_rows

ROW = 9.5


def paint(data: Data, mode: Mode, area: SubFigure) -> None:
    if not (ranking := mode["ranking"]):
        return
    ranks, cliques = list(ranking["mean_ranks"].values()), ranking["cliques"]
    axes, bars = area.subplots(1, 2, width_ratios=[22, 1 + min(len(cliques), 10)])
    axes.plot(ranks, range(len(ranks)), "o", color=ACCENT, clip_on=False)
    name_rows(axes, [label(data, name) for name in ranking["mean_ranks"]])
    name_rows(bars, [f"{rank:.2f}" for rank in ranks])
    margin = (len(ranks) - 1) / 30
    axes.set(xlim=(1 - margin, len(ranks) + margin), xlabel="Mean rank (1 is best)")
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.grid()
    for i, (first, last) in enumerate(cliques):
        rows = range(first, last + 1)
        gid = f"bar-{mode['constrained']:d}-{i}"
        bars.plot([i] * len(rows), rows, "o-k", markersize=2.2, gid=gid)
    bars.set(xlim=(-0.7, len(cliques)), xticks=[], frame_on=False)


def caption_of(mode: Mode) -> str:
    if not (ranking := mode["ranking"]):
        return str(caption(mode, 0))
    text: str = caption(mode, count_of(mode["spreads"][0]))
    unit, p, needed = ranking["unit"], ranking["p"], ranking["units_needed"]
    if unit == "model":
        text += f" of {counted(ranking['units'], unit)}"
    text += "; Friedman p " + ("< 0.001" if p < 0.001 else f"= {p:.3f}")
    if ranking["units"] < needed:
        text += f". Too few {unit}s to tell any two apart: that takes {needed}."
    return text


def sheet_of(data: Data) -> Sheet:
    require_values(data)
    rankings = [mode["ranking"] for mode in data["modes"] if mode["ranking"]]
    if not rankings:
        raise Refusal("a ranking needs at least two algorithms", "see --algorithms and --failed")
    units = " or ".join(sorted({ranking["unit"] + "s" for ranking in rankings}))
    note = (
        f"A bar joins algorithms of which no two differ significantly (Wilcoxon tests over "
        f"{units}, Holm's correction, level {rankings[0]['alpha']}). "
        "A missing bar does not prove a difference."
    )
    return Sheet(
        f"Mean ranks by {data['metrics'][0]['name']}",
        [Panel(caption_of(mode), partial(paint, data, mode)) for mode in data["modes"]],
        ROW * max(len(ranking["mean_ranks"]) for ranking in rankings) + 28,
        [note, *data["caveats"]],
    )
