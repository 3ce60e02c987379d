"""What each part of Sleuth earns on the tuning half's recorded programs."""

import argparse
from statistics import fmean

from tests.bench.bench_recorded import mean_tests, models_of
from tests.bench.bench_sleuth import column, study
from tests.bench.measure import report

PARTS = ("defaults", "kinds", "relatives", "rescue", "erratic", "wariness", "bisection")


def run(_: argparse.Namespace) -> None:
    models = models_of("recorded")
    for option in ("", *(f"--without {part}" for part in PARTS)):
        sleuth = f'Sleuth = "caffeine-fca sleuth {option}"'
        what = option or "all parts"
        runs = study(models, sleuth, "iterations = 4")
        exact = fmean(score == 1 for score in column(runs, "ValidClassFScore"))
        report(f"{what}: exact with no budget", exact, note=f"{mean_tests(runs):.0f} tests")
        runs = study(models, sleuth, "iterations = 3\nbudgets = [2, 4, 8]")
        report(f"{what}: ValidFScore under the budgets", fmean(column(runs, "ValidFScore")))
