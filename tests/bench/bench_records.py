"""Unconstrained suites against the smallest known. It takes ten minutes.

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
# These played no part in choosing methods or constants.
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


def measure(
    what: str, shapes: list[Shape], records: list[dict[str, str]], *words: object
) -> dict[Shape, float]:
    ratios, longest = {}, 0.0
    for shape in shapes:
        rows, seconds = checked_rows(shape, *words)
        best = best_known(records, shape)
        ratios[shape], longest = rows / best, max(longest, seconds)
        if not 1 <= ratios[shape] <= 1.15:
            name = "{1}^{2} t={0}".format(*shape)
            report(f"{what}: {name}, rows", rows, note=f"best known {best}")
    for strength in sorted({shape[0] for shape in shapes}):
        own = [ratio for shape, ratio in ratios.items() if shape[0] == strength]
        report(f"{what}: t={strength} over the best known", geometric_mean(own))
    mean, target = geometric_mean(ratios.values()), 1.02 if words else 1.04
    report(f"{what}: all {len(shapes)} over the best known", mean, at_most=target)
    if not words:
        report(f"{what}: the longest, seconds", longest, at_most=1)
    return ratios


def run(options: argparse.Namespace) -> None:
    if not options.large:
        print("skipped: --large is not given")
        return
    records = csv_rows((options.large / "colbourn.csv").read_text())
    ratios = measure("no options", shapes_of(GRID), records)
    measure("no options, other shapes", shapes_of(OTHER_GRID), records)
    sample = shapes_of(GRID)[::7]
    report("no options: each seventh shape", geometric_mean(ratios[shape] for shape in sample))
    measure("in 10 s, each seventh shape", sample, records, "--budget", "10s")
