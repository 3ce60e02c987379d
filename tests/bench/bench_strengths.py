"""Constrained suites at strengths 3 and 4 against the smallest reported. It takes four minutes."""

import argparse
from statistics import geometric_mean

from tests.bench.bench_suite import generate
from tests.bench.measure import report

# The smallest that HSCA's authors report at strengths 3 and 4, in up to about 1,000 s.
HSCA = {
    "apache": (132, 734),
    "bugzilla": (48, 166),
    "gcc": (68, 340),
    "spins": (80, 308),
    "spinv": (189, 1091),
}


def run(options: argparse.Namespace) -> None:
    models = {path.stem: path for path in options.models.rglob("*.model")} if options.models else {}
    if not models.keys() >= HSCA.keys():
        print("skipped: --models lacks some of CASA's models")
        return
    for strength, target in ((3, 1.00), (4, 1.03)):
        ratios = []
        for name, records in HSCA.items():
            rows, _ = generate([models[name], "--strength", strength], "--budget", "20s")
            best = records[strength - 3]
            report(f"{name} t={strength} in 20 s, rows", rows, note=f"HSCA {best}")
            ratios.append(rows / best)
        report(f"t={strength} over HSCA's, geometric mean", geometric_mean(ratios), at_most=target)
