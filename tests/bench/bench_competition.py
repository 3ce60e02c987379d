"""`suite generate` with no options, beside the entrants of the 2023 CT competition at strength 2.

--competition names a folder with its evaluation models, as NAME.ctw, and its output_best.csv.
"""

import argparse
from statistics import geometric_mean, median

from tests.bench.bench_suite import generate
from tests.bench.measure import report
from tests.harness import csv_rows


def run(options: argparse.Namespace) -> None:
    if not options.competition:
        print("skipped: --competition is not given")
        return
    best: dict[str, float] = {}
    for row in csv_rows((options.competition / "output_best.csv").read_text()):
        if (
            row["Strength"] == "2"
            and not row["ErrorType"]
            and (size := float(row["Size"] or 0)) > 0
        ):
            best[row["ModelName"]] = min(size, best.get(row["ModelName"], size))
    ratios, seconds = [], []
    for name, size in sorted(best.items()):
        try:
            rows, cost = generate([options.competition / f"{name}.ctw"])
        except RuntimeError as error:
            if "exited with 2" not in str(error):
                raise
            print(f"not read: {str(error).splitlines()[1]}")
            continue
        ratios.append(rows / size)
        seconds.append(cost.seconds)
    smaller, larger = sum(r < 1 for r in ratios), sum(r > 1 for r in ratios)
    note = f"{len(ratios)} models: {smaller} smaller, {larger} larger"
    report("rows over the best entrant's, geometric mean", geometric_mean(ratios), 1, note=note)
    report("median seconds", median(seconds), at_most=0.1, note=f"longest {max(seconds):.2f} s")
