"""Sleuth with no options on recorded programs and tables, and the time that it takes to think."""

import argparse
import itertools
import json
import time
from pathlib import Path
from statistics import fmean

from tests.bench.bench_locate import REAL, Answer, fault_script, holds, locate
from tests.bench.bench_sleuth import Run, column, having, study
from tests.bench.measure import report
from tests.harness import ROOT

SEEDS = 10
TUNING_HALF = ROOT / "benchmarks/models/tuning"
RIVALS = ("csp", "ddmin", "probdd", "nopend", "ict", "ofot", "trt", "mixtgte")


def searches_of(program: Answer) -> list[tuple[Answer, bool, int]]:
    """Each with whether it is exact, and how many of its causes are verified and too wide."""
    words = program["flags"].split()
    choices = [["off", *word.split("|")] if "|" in word else ["off", "on"] for word in words]
    tests = [dict(zip(words, values, strict=True)) for values in itertools.product(*choices)]
    endings = program["endings"]
    files = {f"{i}.txt": ending["stderr"] for i, ending in enumerate(endings)}
    files["results"] = ""
    for test, i in zip(tests, program["results"], strict=True):
        flags = [word if on == "on" else on for word, on in test.items() if on != "off"]
        files["results"] += f"{i} {endings[i]['exit']} <{' '.join(flags)}>\n"
    script = 'set -- $(grep -F "<$*>" results); cat "$1.txt"; exit "$2"'
    command = ["--flags", program["flags"], "--", "sh", "-c", script, "-", "{flags}"]
    fails = [endings[i]["exit"] != 0 for i in program["results"]]
    passing = [test for test, failed in zip(tests, fails, strict=True) if not failed]
    return [
        (
            answer,
            [any(holds(test, fic) for fic in answer["fics"]) for test in tests] == fails,
            sum(
                evidence["verified"] and any(holds(test, fic) for test in passing)
                for fic, evidence in zip(answer["fics"], answer["evidence"], strict=True)
            ),
        )
        for answer in locate(SEEDS, lambda _: command, files)
    ]


def programs(paths: list[Path]) -> None:
    searches = [s for path in paths for s in searches_of(json.loads(path.read_text()))]
    answers, exact, too_wide = zip(*searches, strict=True)
    causes = sum(len(answer["fics"]) for answer in answers)
    what = f"locate on {len(paths)} recorded programs"
    report(f"{what}: exact", fmean(exact), at_least=0.9, note=f"{sum(exact)} of {len(exact)}")
    note = f"{sum(too_wide)} of {causes}"
    report(f"{what}: verified and too wide", sum(too_wide) / causes, at_most=0.01, note=note)
    report(f"{what}: runs", fmean(answer["tests"] for answer in answers))


def mean_tests(runs: list[Run]) -> float:
    return fmean(column(runs, "NumberOfTestCases"))


def models_of(*families: str) -> list[Path]:
    return [
        path
        for path in sorted(TUNING_HALF.glob("*.ctw"))
        if any(f"family({family})" in path.read_text() for family in families)
    ]


def tuning_half() -> None:
    runs = study(models_of("recorded"), 'Sleuth = "caffeine-fca sleuth"', f"iterations = {SEEDS}")
    exact = fmean(score == 1 for score in column(runs, "ValidClassFScore"))
    note = f"{len(runs)} runs of {mean_tests(runs):.0f} tests"
    report("the tuning half's programs, with no budget: exact", exact, at_least=0.9, note=note)


def flex() -> None:
    algorithms = "".join(f'{name} = "caffeine-fca {name}"\n' for name in ("sleuth", *RIVALS))
    tables = sorted((REAL / "flex").glob("*.csv"))
    runs = study(tables, algorithms, f"iterations = {SEEDS}")

    def mcc(name: str) -> float:
        return fmean(column(having(runs, "Algorithm", name), "ValidMcc"))

    rival = max(RIVALS, key=mcc)
    ours, theirs = (mean_tests(having(runs, "Algorithm", name)) for name in ("sleuth", rival))
    note = f"{mcc('sleuth'):.3f} and {mcc(rival):.3f}"
    report(f"flex: MCC above {rival}'s", mcc("sleuth") - mcc(rival), at_least=0.05, note=note)
    report(f"flex: tests / {rival}'s", ours / theirs, at_most=1, note=f"{ours:.0f}, {theirs:.0f}")
    limit = f"iterations = {SEEDS}\nmax_tests = {int(theirs)}"
    runs = study(tables, 'sleuth = "caffeine-fca sleuth"', limit)
    report(f"flex: MCC with a budget of {int(theirs)} tests", mcc("sleuth"))


def seconds_for(flags: int) -> tuple[float, int]:
    words = ["--flags", " ".join(f"f{i}" for i in range(flags)), *fault_script("f7 f1500")]
    started = time.perf_counter()
    [answer] = locate(1, lambda seed: [*words, seed, "{flags}"])
    return time.perf_counter() - started, answer["tests"]


def thought() -> None:
    (seconds, tests), (longer, _) = seconds_for(2000), seconds_for(4000)
    report(
        "2,000 flags: seconds for each test", seconds / tests, at_most=0.1, note=f"{tests} tests"
    )
    report("4,000 flags: time / that for 2,000", longer / seconds, at_most=2.5)


def run(_: argparse.Namespace) -> None:
    thought()
    tuning_half()
    if not REAL.is_dir():
        print(f"Skipped the rest: {REAL} is not there")
        return
    programs(sorted((REAL / "programs").glob("*.json")))
    flex()
