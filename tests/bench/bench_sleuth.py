"""Sleuth's scores and test counts beside IPOG's, on small, fresh, flaky and large scenarios."""

import argparse
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean, median

from tests.bench.measure import cost_of, report
from tests.harness import CAFFEINE, EXAMPLES, SHARED, csv_rows

Run = dict[str, str]

MODES = {"off": "0", "on": "1"}
FRESH_SEEDS = (101, 102, 103)
LARGE_MODELS = ("gcc", "bugzilla", "apache")
SMALL_MODELS = sorted((EXAMPLES / "models").glob("DES*.ctw"))
WITH_BASELINE = 'Sleuth = "caffeine-fca sleuth"\nIpog = "caffeine-fca ipog"'


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        yield Path(scratch)


def study(models: Iterable[Path], algorithms: str, trace: str) -> list[Run]:
    with scratch_folder() as folder:
        (folder / "fca.toml").write_text(f"[trace]\n{trace}\n[algorithms]\n{algorithms}\n")
        for words in (
            ["model", "import", *models],
            ["trace", "run", "--config", "fca.toml"],
            ["analysis", "run", "--count-budget", "1s"],
            ["analysis", "export", "--path", "runs.csv"],
        ):
            cost_of([CAFFEINE, *words], folder)
        runs = csv_rows((folder / "runs.csv").read_text())
    if unfinished := [run for run in runs if run["State"] != "COMPLETED"]:
        raise RuntimeError(f"a run did not finish: {unfinished[0]}")
    return runs


def compare(
    models: Iterable[Path], algorithms: str, trace: str = 'constraints = "both"'
) -> list[Run]:
    """Sleuth's runs. Each has IPOG's test count as `Baseline`, if IPOG is among the algorithms."""
    runs = study(models, algorithms, trace)
    counts = {slot(run): run["NumberOfTestCases"] for run in runs if run["Algorithm"] == "Ipog"}
    return [
        {**run, "Baseline": counts.get(slot(run), "")}
        for run in runs
        if run["Algorithm"] == "Sleuth"
    ]


def slot(run: Run) -> tuple[str, ...]:
    return run["Model"], run["Scenario"], run["Constrained"]


def column(runs: list[Run], name: str) -> list[float]:
    return [float(run[name]) for run in runs]


def having(runs: list[Run], name: str, value: str) -> list[Run]:
    return [run for run in runs if run[name] == value]


def overhead(runs: list[Run]) -> float:
    return fmean(int(run["NumberOfTestCases"]) / int(run["Baseline"]) for run in runs)


def report_soundness(what: str, runs: list[Run], at_least: float) -> None:
    exact = fmean(score == 1 for score in column(runs, "ValidClassFScore"))
    report(f"{what}: exact on valid inputs", exact, at_least=at_least, note=f"{len(runs)} runs")
    report(f"{what}: forbidden tests", sum(column(runs, "NumInvalidTests")), at_most=0)


def report_small(name: str, runs: list[Run], constrained_score: float | None) -> None:
    for mode, flag in MODES.items():
        what, some = f"{name}, constraints {mode}", having(runs, "Constrained", flag)
        target = 0.98 if mode == "off" else constrained_score
        report(f"{what}: FScore", fmean(column(some, "FScore")), at_least=target)
        if mode == "on":
            scores = column(having(some, "Identifiable", "1"), "FScore")
            report(f"{what}: FScore where identifiable", fmean(scores), at_least=0.97)
        report_soundness(what, some, at_least=0.995)
        report(f"{what}: tests, over IPOG's", overhead(some), at_most=1.08)
    report(f"{name}: median CPU milliseconds", median(column(runs, "CpuTime")))


def rewritten(folder: Path, pattern: str, replacement: str) -> list[Path]:
    """Copies of the small models, with a substitution made."""
    folder.mkdir()
    for model in SMALL_MODELS:
        (folder / model.name).write_text(re.sub(pattern, replacement, model.read_text()))
    return sorted(folder.iterdir())


def injected(models: Iterable[Path], folder: Path, *options: object) -> list[Path]:
    cost_of([CAFFEINE, "model", "inject", *models, "--path", folder, *options])
    return sorted(folder.iterdir())


def report_fresh(folder: Path) -> None:
    bare = rewritten(folder / "bare", r"(?m)^(F\d+:|S\d+:|Evaluation Scenarios:).*\n?", "")
    runs = []
    for seed in FRESH_SEEDS:
        runs += compare(injected(bare, folder / str(seed), "--seed", seed), WITH_BASELINE)
    report_small("fresh faults", runs, constrained_score=None)


def report_flaky(folder: Path) -> None:
    models = rewritten(folder / "flaky", r"(?m)^(S\d+: .*) #$", r"\1 flaky(0.8) #")
    for confirm in (1, 2):
        algorithms = WITH_BASELINE.replace("fca sleuth", f"fca sleuth --confirm {confirm}")
        runs = compare(models, algorithms, trace='constraints = "off"\niterations = 2')
        what = f"faults fire 80% of the time, --confirm {confirm}"
        report(f"{what}: FScore", fmean(column(runs, "FScore")), at_least=0.9)
        report(f"{what}: tests, over IPOG's", overhead(runs))


def report_large(model: Path, folder: Path) -> None:
    models = injected([model], folder / model.stem, "--sizes", "2,2,3,3", "--scenarios", 12)
    runs = compare(models, WITH_BASELINE)
    for mode, flag in MODES.items():
        what, some = f"{model.stem}, constraints {mode}", having(runs, "Constrained", flag)
        report_soundness(what, some, at_least=1)
        note = ", ".join(
            f"t={strength}: {overhead(having(some, 'Strength', strength)):.2f}"
            for strength in sorted({run["Strength"] for run in some})
        )
        report(f"{what}: tests, over IPOG's", overhead(some), at_most=1, note=note)


def report_strength_four(gcc: Path, folder: Path) -> None:
    options = ["--sizes", "2,3,4", "--scenarios", 1, "--minScenarioFaults", 3]
    runs = compare(injected([gcc], folder / "four", *options), 'Sleuth = "caffeine-fca sleuth"')
    report_soundness("gcc at t=4", runs, at_least=1)
    tests = " and ".join(run["NumberOfTestCases"] for run in runs)
    seconds = max(column(runs, "ExecutionTime")) / 1000
    report("gcc at t=4: seconds", seconds, at_most=900, note=f"{tests} tests")
    report("gcc at t=4: megabytes", max(column(runs, "PeakMemory")) / 1e6, at_most=8000)


def report_cases() -> None:
    """Faults that share a value, and so many that most tests fail."""

    def runs_of(name: str, confirm: int) -> list[Run]:
        sleuth = f'Sleuth = "caffeine-fca sleuth --confirm {confirm}"'
        trace = 'constraints = "on"\niterations = 100'
        return compare([SHARED / "cases" / f"{name}.ctw"], sleuth, trace)

    exact = fmean(score == 1 for score in column(runs_of("overlapping-faults", 0), "FScore"))
    report("overlapping-faults: exact", exact, at_least=0.98)
    plain, careful = runs_of("many-faults", 0), runs_of("many-faults", 2)
    for confirm, runs in (0, plain), (2, careful):
        report_soundness(f"many-faults, --confirm {confirm}", runs, at_least=0.98)
        report(f"many-faults, --confirm {confirm}: ValidFScore", fmean(column(runs, "ValidFScore")))


def run(options: argparse.Namespace) -> None:
    report_small("examples", compare(SMALL_MODELS, WITH_BASELINE), constrained_score=0.86)
    with scratch_folder() as folder:
        report_fresh(folder)
        report_flaky(folder)
        if SHARED.is_dir():
            report_cases()
        for name in LARGE_MODELS:
            model = options.models and next(options.models.resolve().rglob(f"{name}.ctw"), None)
            if not model:
                print(f"Skipped {name}: --models names no folder with {name}.ctw")
                continue
            report_large(model, folder)
            if name == "gcc":
                report_strength_four(model, folder)
