"""Product lines at strength 3, shrunk for five minutes each."""

import argparse
import tempfile
from pathlib import Path

from tests.bench.bench_large import check, generate, published
from tests.bench.measure import report

# Our target, and the rows that ScalableCA's authors publish.
MODELS = {"ecos": (570, 517), "freebsd": (650, 589)}


def run(options: argparse.Namespace) -> None:
    if not published(options):
        return
    with tempfile.TemporaryDirectory() as folder:
        suite = Path(folder) / "suite.tsv"
        for name, (target, theirs) in MODELS.items():
            model = options.large / f"{name}.cnf"
            rows, cost = generate(model, suite, "--strength", 3, "--budget", "5m")
            note = f"ScalableCA {theirs}; {check(model, suite, 3)} triples by the plain checker"
            report(f"{name} t=3 in 5 min, rows", rows, at_most=target, note=note)
            report(f"{name} t=3 in 5 min, GiB", cost.peak_bytes / 2**30, at_most=4)
