"""Sleuth beside the best other FCA in each family of the standard benchmark, at equal budgets."""

import argparse
import tempfile
from pathlib import Path

from tests.bench import measure
from tests.bench.bench_standard import FAMILIES, caffeine, means, print_table
from tests.harness import csv_rows

BUDGETS = (50, 100, 200)


def scores_at(budget: int) -> dict[str, dict[str, float]]:
    with tempfile.TemporaryDirectory() as folder:
        caffeine(folder, "init", "--benchmark")
        for model in Path(folder, "models").rglob("*.ctw"):
            if "half(reporting)" not in model.read_text():
                model.unlink()
        caffeine(folder, "run", "--max-tests", str(budget), "--iterations", "3")
        return means(csv_rows(caffeine(folder, "analysis", "export")), "ValidFScore", "Family")


def run(_: argparse.Namespace) -> None:
    columns = []
    for budget in BUDGETS:
        scores = scores_at(budget)
        others = [name for name in scores if not name.startswith("Sleuth")]
        cells = []
        for family in FAMILIES:
            ours = scores["Sleuth"][family]
            best, name = max((scores[name][family], name) for name in others)
            cells.append([f"{100 * ours:.0f}", f"{100 * best:.0f}, {name}"])
            measure.report(f"{family} at {budget} tests: lead over {name}", ours - best, at_least=0)
        columns.append(cells)
    header = [text for budget in BUDGETS for text in (f"Sleuth at {budget}", "Best other")]
    lines = [[f, *(text for cells in columns for text in cells[i])] for i, f in enumerate(FAMILIES)]
    print_table(["Family", *header], lines)
