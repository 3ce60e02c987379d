"""`suite generate --locating` against the smallest locating arrays that we have seen reported."""

import argparse
import tempfile
from pathlib import Path

from tests.bench.bench_suite import public_model
from tests.bench.measure import cost_of, report
from tests.harness import CAFFEINE

REPORTED = {"spins": 38, "bugzilla": 32, "spinv": 82, "apache": 67, "gcc": 54}


def run(options: argparse.Namespace) -> None:
    for name, reported in REPORTED.items():
        if not (model := public_model(options, name)):
            continue
        for what, budget in ("with no budget", []), ("in 10 s", ["--budget", "10s"]):
            with tempfile.TemporaryDirectory() as folder:
                suite = Path(folder, "suite.tsv")
                words = [CAFFEINE, "suite", "generate", model, "--locating", *budget]
                seconds = cost_of(words, output=suite).seconds
                cost_of([CAFFEINE, "suite", "coverage", model, suite, "--locating"])
                rows = len(suite.read_text().splitlines()) - 1
            report(f"{name} {what}, rows", rows, at_most=reported, note=f"{seconds:.1f} s")
