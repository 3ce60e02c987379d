"""A heat map of each algorithm's mean where each assumption is satisfied, and where violated."""

from dataclasses import dataclass
from statistics import fmean

from matplotlib import colormaps
from scores import Export, Metric, Mode, Refusal, Values, count_of
from sheet import EDGE, FONT_SIZE, LINE, Page, Sheet, label, plain, width_of

ROW = 9.5
BETWEEN_PAIRS = 0.3
COLUMNS_IN_ONE_PANEL = 5
FEW_SCENARIOS = 5


@dataclass
class Case:
    text: str
    values: Values


def cases_of(export: Export, mode: Mode, metric: Metric) -> list[Case]:
    """Two for each assumption that is satisfied in some runs and violated in others."""
    runs = [run for scenario in mode.scenarios for own in scenario.values() for run in own]
    flags = [
        name
        for name, column in export.columns.items()
        if "cases" in column
        and not name.startswith("Reported.")
        and {0, 1} <= {run[name] for run in runs}
    ]

    def case(name: str, flag: int) -> Case:
        values = mode.values(metric, lambda run: bool(run[name] == flag))
        prefix = f"{name}: " if name[1:].isdigit() else ""
        return Case(prefix + export.columns[name]["cases"][flag], values)

    flags.sort(key=lambda name: (len(name), name))
    return [case(name, flag) for name in flags for flag in (1, 0)]


def height_of(cases: list[Case]) -> float:
    return ROW * len(cases) * (1 + BETWEEN_PAIRS / 2)


def draw_map(sheet: Sheet, top: float, cases: list[Case], names: list[str], full: float) -> None:
    left = 8 + max(width_of(case.text) for case in cases)
    axes = sheet.axes(0, left, top, sheet.width - left - EDGE, height_of(cases))
    pitch = (sheet.width - left - EDGE) / (len(names) + 1.2)
    rows = [i + BETWEEN_PAIRS * (i // 2) for i in range(len(cases))]
    for y, case in zip(rows, cases, strict=True):
        axes.text(-1.1, y, f"{count_of(case.values):,}", ha="center", va="center_baseline")
        for x, name in enumerate(names):
            if name not in case.values:
                continue
            mean = fmean(case.values[name])
            depth = 0.9 * max(0, mean / full) if count_of(case.values) >= FEW_SCENARIOS else 0
            axes.barh(y, 0.96, 0.92, x - 0.48, color=colormaps["Blues"](depth) if depth else "none")
            text = f"{mean:.0f}" if full >= 100 else plain(mean)
            ink = "white" if depth > 0.6 else "black"
            size = FONT_SIZE * min(1, 0.9 * pitch / width_of(text))
            axes.text(x, y, text, ha="center", va="center_baseline", color=ink, size=size)
    axes.set_yticks(rows, [case.text for case in cases])
    headings = ["Scenarios", *(label(name) for name in names)]
    axes.set_xticks([-1.1, *range(len(names))], headings)
    axes.set(xlim=(-1.7, len(names) - 0.5), ylim=(rows[-1] + 0.5, -0.5), frame_on=False)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.tick_params(axis="x", labelrotation=90)


def draw(page: Page, name: str) -> None:
    export = Export()
    metric = export.metric(name)
    maps = [
        (mode.caption(count_of(values)), cases, metric.best_first(values))
        for mode, values in zip(export.modes, export.values(metric), strict=True)
        if values and (cases := cases_of(export, mode, metric))
    ]
    if not maps:
        raise Refusal(
            "the scenarios all satisfy the same assumptions",
            "add some that differ, as those of 'caffeine init --benchmark' do",
        )
    means = (fmean(own) for _, cases, _ in maps for case in cases for own in case.values.values())
    full = 100.0 if metric.unit == "share" else max([0.0, *means]) or 1.0
    head = LINE + 4 + max(width_of(label(text)) for text in ["Scenarios", *export.algorithms])
    height = sum(head + height_of(cases) + 4 for _, cases, _ in maps)
    panels = 1 if len(export.algorithms) <= COLUMNS_IN_ONE_PANEL else 2
    notes = [
        "The cells of a row rest on the same scenarios, so a row that depends on the run, as A5 "
        f"does, may have few. Rows of fewer than {FEW_SCENARIOS} are not shaded.",
        *export.caveats(metric),
    ]
    sheet = Sheet(page, f"Mean {metric.heading} by assumption", [""] * panels, height, notes)
    top = 0.0
    for caption, cases, names in maps:
        sheet.write([caption], EDGE, sheet.top + top - EDGE)
        draw_map(sheet, top + head, cases, names, full)
        top += head + height_of(cases) + 4
