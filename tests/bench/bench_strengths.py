"""Constrained suites at strengths 3 and 4 against the smallest reported. It takes four minutes."""

import argparse
import re
import subprocess
from pathlib import Path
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


def rows_of_hsca(checkout: Path, name: str, strength: int, seconds: int) -> str:
    """The smallest complete suite that it has announced when the time is up."""
    files = [f"{name}_{strength}wise.model", f"{name}.constraints"]
    words = ["timeout", str(seconds), "stdbuf", "-oL", "python3", "run.py"]
    words += [f"benchmarks/real-world/{file}" for file in files]
    log = subprocess.run(words, cwd=checkout, capture_output=True, text=True, check=False).stdout
    return str(
        min(map(int, re.findall(rf"{strength}-wise CA size: (\d+)", log)), default="no suite")
    )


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
            note = f"HSCA's record {best}"
            if options.hsca:
                note += f"; in 20 s {rows_of_hsca(options.hsca, name, strength, 20)}"
            report(f"{name} t={strength} in 20 s, rows", rows, note=note)
            ratios.append(rows / best)
        report(f"t={strength} over HSCA's, geometric mean", geometric_mean(ratios), at_most=target)
