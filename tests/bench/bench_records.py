"""Unconstrained suites against the smallest known. It takes a quarter of an hour.

--large names a folder with Colbourn's tables as colbourn.csv.
"""

import argparse
import tempfile
from pathlib import Path
from statistics import geometric_mean

from tests.bench.measure import cost_of, report
from tests.harness import BIN, CAFFEINE, csv_rows

Shape = tuple[int, int, int]  # Strength, values and parameters.

# For each strength, the most values and the numbers of parameters.
GRID = {
    2: (10, (6, 12, 20, 40, 60, 100)),
    3: (10, (6, 12, 20, 40, 60, 100)),
    4: (8, (12, 20, 40, 60)),
    5: (5, (12, 20, 40)),
    6: (4, (12, 20)),
}
# These show whether the sizes hold between the shapes above.
OTHER_GRID = {
    2: (10, (9, 27, 75)),
    3: (10, (9, 27, 75)),
    4: (8, (9, 16, 33)),
    5: (5, (9, 16, 27)),
    6: (4, (9, 16)),
}


def shapes_of(grid: dict[int, tuple[int, tuple[int, ...]]]) -> list[Shape]:
    return [
        (strength, values, count)
        for strength, (most_values, counts) in grid.items()
        for values in range(2, most_values + 1)
        for count in counts
    ]


def best_known(records: list[dict[str, str]], shape: Shape) -> int:
    strength, values, count = shape
    return min(
        int(record["rows"])
        for record in records
        if (int(record["t"]), int(record["v"])) == (strength, values)
        and int(record["most_parameters"]) >= count
    )


def checked_rows(shape: Shape, *words: object) -> tuple[int, float]:
    """The rows of a suite that the plain checker confirms, and the seconds that it took."""
    strength, values, count = shape
    command = [CAFFEINE, "suite", "generate", "--shape", f"{values}^{count}"]
    with tempfile.TemporaryDirectory() as folder:
        suite = Path(folder) / "suite.tsv"
        cost = cost_of([*command, "--strength", strength, *words], output=suite)
        cost_of([BIN / "plain-array-check", suite, strength, values])
        return suite.read_text().count("\n") - 1, cost.seconds


def name_of(shape: Shape) -> str:
    strength, values, count = shape
    return f"{values}^{count} t={strength}"


def measure(what: str, shapes: list[Shape], records: list[dict[str, str]]) -> dict[Shape, float]:
    ratios, seconds = {}, {}
    for shape in shapes:
        rows, seconds[shape] = checked_rows(shape)
        best = best_known(records, shape)
        ratios[shape] = rows / best
        if not 1 <= ratios[shape] <= 1.15:
            report(f"{what}: {name_of(shape)}, rows", rows, note=f"best known {best}")
    for strength in sorted({shape[0] for shape in shapes}):
        own = [ratio for shape, ratio in ratios.items() if shape[0] == strength]
        report(f"{what}: t={strength} over the best known", geometric_mean(own))
    mean = geometric_mean(ratios.values())
    report(f"{what}: all {len(shapes)} over the best known", mean, at_most=1.04)
    slowest = max(shapes, key=lambda shape: seconds[shape])
    report(f"{what}: the longest, seconds", seconds[slowest], at_most=1, note=name_of(slowest))
    return ratios


def run(options: argparse.Namespace) -> None:
    if not options.large:
        print("skipped: --large is not given")
        return
    records = csv_rows((options.large / "colbourn.csv").read_text())
    ratios = measure("no options", shapes_of(GRID), records)
    measure("no options, other shapes", shapes_of(OTHER_GRID), records)
    # To save time, those that have reached the record keep their size from above.
    far = [shape for shape, ratio in ratios.items() if ratio > 1]
    for shape in far:
        ratios[shape] = checked_rows(shape, "--budget", "10s")[0] / best_known(records, shape)
    mean, note = geometric_mean(ratios.values()), f"{len(far)} were given the budget"
    report(f"in 10 s: all {len(ratios)} over the best known", mean, at_most=1.02, note=note)
