"""`suite generate --budget` on small constrained models. It takes up to ten minutes."""

import argparse
import math

from tests.bench.bench_suite import generate, public_model
from tests.bench.measure import report

# FastCA's smallest of ten runs at strengths 2 and 3, as its authors publish them.
FASTCA = {
    "Banking1": (13, 45),
    "Banking2": (10, 30),
    "bugzilla": (16, 48),
    "CommProtocol": (16, 41),
    "Concurrency": (5, 8),
    "Healthcare1": (30, 96),
    "Healthcare2": (14, 50),
    "gcc": (16, 75),
}


def run(options: argparse.Namespace) -> None:
    for name, (pairs, triples) in FASTCA.items():
        if not (model := public_model(options, name)):
            continue
        targets = (18, 90) if name == "gcc" else (pairs, math.floor(1.05 * triples))
        for strength, seconds, best, target in zip(
            (2, 3), (10, 60), (pairs, triples), targets, strict=True
        ):
            rows, _ = generate([model, "--strength", strength], "--budget", f"{seconds}s")
            what = f"{name} t={strength} in {seconds} s, rows"
            report(what, rows, at_most=target, note=f"FastCA {best}")
