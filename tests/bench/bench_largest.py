"""Automotive02 pairwise, and eCos at strength 3. It needs 3 GB of disk, and some minutes."""

import argparse
import tempfile
from pathlib import Path

from tests.bench.bench_large import check, check_pairs, generate, published, report_coverage
from tests.bench.measure import report


def run(options: argparse.Namespace) -> None:
    if not (rows := {row["file"]: row for row in published(options)}):
        return
    with tempfile.TemporaryDirectory() as folder:
        suite = Path(folder) / "suite.tsv"
        model = options.large / "automotive02.cnf"
        size, cost = generate(model, suite)
        report("automotive02, rows", size, note=f"best known {rows[model.name]['best_known']}")
        report("automotive02, seconds", cost.seconds, at_most=600)
        report("automotive02, MB", cost.peak_bytes / 1e6, at_most=2000)
        report_coverage(model, suite, cost)
        check_pairs(rows[model.name], model, suite)

        model = options.large / "ecos.cnf"
        size, cost = generate(model, suite, "--strength", 3)
        report("ecos t=3, rows", size)
        report(
            "ecos t=3, seconds", cost.seconds, at_most=600, note=f"{cost.peak_bytes / 1e6:.0f} MB"
        )
        report_coverage(model, suite, cost, strength=3)
        report("ecos t=3, valid triples by the plain checker", check(model, suite, 3))
