"""Runs the benchmarks: every bench_NAME.py here has a function run(options)."""

import argparse
import importlib
import sys
from pathlib import Path

from tests.bench import measure

names = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
parser = argparse.ArgumentParser(prog="./dev bench")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(names)}")
parser.add_argument("--models", type=Path, help="a folder of public models, such as gcc.ctw")
parser.add_argument("--pict", type=Path, help="the PICT program, to measure beside ours")
parser.add_argument("--libreca", type=Path, help="LibreCA's program, to measure beside ours")
parser.add_argument("--large", type=Path, help="a folder of product lines, such as ecos.cnf")
parser.add_argument("--samplingca", type=Path, help="SamplingCA's program, to measure beside ours")
parser.add_argument(
    "--hsca", type=Path, help="a checkout of HSCA that is built, to measure beside ours"
)
parser.add_argument("--competition", type=Path, help="the 2023 CT competition's models and results")
parser.add_argument("--publish", action="store_true", help="for standard: write the standings")
options = parser.parse_args()
if unknown := set(options.names) - set(names):
    parser.error(f"no benchmark is called {', '.join(unknown)}")

for name in options.names or names:
    print(f"\n== {name}", flush=True)
    importlib.import_module(f"tests.bench.bench_{name}").run(options)
print(f"\n{len(measure.missed)} targets missed")
sys.exit(1 if measure.missed else 0)
