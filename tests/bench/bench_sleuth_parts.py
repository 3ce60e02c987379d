"""What each part of Sleuth earns, on four kinds of subject and with several jobs."""

import argparse
import time
from statistics import fmean

from tests.bench.bench_locate import REAL, locate
from tests.bench.bench_recorded import mean_tests, models_of
from tests.bench.bench_sleuth import column, study
from tests.bench.measure import report
from tests.harness import SHARED

PARTS = ("defaults", "kinds", "relatives", "rescue", "erratic", "wariness", "bisection")


def side_by_side(option: str) -> None:
    flags = " ".join(f"f{i}" for i in range(134))
    script = 'sleep 0.3; case " $* " in *" f17 "*) case " $* " in *" f90 "*) exit 1; esac; esac'
    words = [
        "--algorithm=Mine",
        "--failing",
        flags,
        "-j8",
        "--",
        "sh",
        "-c",
        script,
        "-",
        "{flags}",
    ]
    started = time.perf_counter()
    locate(
        10, lambda _: words, {"caffeine.toml": f'algorithms.Mine = "caffeine-fca sleuth {option}"'}
    )
    report(f"{option or 'all parts'}, one failure, 8 jobs: seconds", time.perf_counter() - started)


def run(_: argparse.Namespace) -> None:
    side_by_side("")
    side_by_side("--without bisection")
    subjects = [
        ("recorded programs", models_of("recorded"), "iterations = 4"),
        ("one failure of a C file", models_of("ifdef"), 'iterations = 4\nstart = "failure"'),
    ]
    if SHARED.is_dir():
        subjects.append(("many faults", [SHARED / "cases/many-faults.ctw"], "iterations = 20"))
        subjects.append(("JHipster", [REAL / "jhipster.csv"], "iterations = 10"))
    for option in ("", *(f"--without {part}" for part in PARTS)):
        for subject, models, trace in subjects:
            runs = study(models, f'Sleuth = "caffeine-fca sleuth {option}"', trace)
            scores = column(runs, "ValidClassFScore")
            note = (
                f"{fmean(score == 1 for score in scores):.0%} exact, {mean_tests(runs):.0f} tests"
            )
            report(
                f"{option or 'all parts'}, {subject}: ValidClassFScore", fmean(scores), note=note
            )
