"""Our FCAs beside the original CAFFEINE's results and their authors' tables, and on gcc."""

import argparse
import random
import re
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean, median

from tests.bench.measure import cost_of, report
from tests.bench.playing import Fault, Subject, holds, play
from tests.harness import CAFFEINE, EXAMPLES, ROOT, SHARED, csv_rows

Run = dict[str, str]

ORIGINAL_RESULTS = SHARED / "scenarios" / "original-results.csv"

# The original's names for them.
ALGORITHMS = {
    "Ipog": "ipog",
    "Aifl": "aifl",
    "IterAifl": "iter-aifl",
    "Ben": "ben",
    "Csp": "csp",
    "IDD": "idd",
    "FIC": "fic",
    "FIC_BS": "fic-bs",
    "Ict": "ict",
}
MAY_SCORE_HIGHER = {"Csp", "Ict"}
EXPONENTIAL = {"Aifl", "IterAifl"}

# Those that the original lacks, and that run on gcc too.
FURTHER = ("tree", "ofot", "ela", "sofot", "fic-mask", "fda-cit", "cdd", "go-bisect", "inciident")

# As the code of ICT's authors has them. The standard benchmark's copies differ in some values.
ICT_SUBJECTS = {
    "tomcat": Subject([2, 2, 2, 4, *[2] * 5, 3], [{0: 1, 3: 3}, {0: 1, 3: 1}, {8: 0}]),
    "hsqldb": Subject([3, *[2] * 7, 4, 3, 2, 2], [{5: 1, 8: 2, 9: 2}, {5: 1, 8: 2, 9: 1}, {2: 0}]),
    "gcc": Subject([6, *[2] * 9], [{0: level, p: 1, 9: 0} for level in (2, 3) for p in (3, 5)]),
    "jflex": Subject([3, *[2] * 11, 4, 3], [{1: 0, 2: 1}]),
}

# F and tests at t = 2, in the text of ICT's authors. They are means of 30 runs.
ICT_TABLES = {
    "ict": {"tomcat": (1, 60.7), "hsqldb": (0.83, 49.4), "gcc": (0.34, 41.4), "jflex": (1, 31.6)},
    "fda-cit": {
        "tomcat": (0.22, 28.4),
        "hsqldb": (0.32, 29.9),
        "gcc": (0.07, 21.7),
        "jflex": (1, 19.8),
    },
}

# In the text on multiple faults: the kinds, of which the earlier mask the later, and the mean exact
# FICs and tests for one failure, itself included. The Joda and Lang rows of its results are not in
# the order of its models, so we took the row whose share of inputs with two faults fits the model.
MASKING_TABLE = {
    "hsqldb-2.2.5": ("F1 F2", 0.83, 11.29),
    "hsqldb-2.2.9": ("F1 F2+F3 F4", 0.67, 13.13),
    "jflex-1.4.1": ("F1 F2", 1, 9.68),
    "jflex-1.4.2": ("F2 F1", 0.83, 13.12),
    "joda-2.9": ("F2 F1", 1, 5.38),
    "joda-2.3": ("F2 F1", 0.91, 9.61),
    "commons-lang-3.3": ("F2 F1", 0.86, 9.14),
    "jsoup-1.9": ("F2 F3 F1", 0.67, 11.67),
}
MASKED_FAILURES = 500

# Inciident's median tests for a pair, the given failure included: on eCos, and over 48 models.
INCIIDENT_TABLE = {"ecos": 23.5, "axtls": 15, "e-shop": 15}
INCIIDENT_PAIRS = 30

CONFIGURATION = """
[trace]
timeout = "15m"
memory = "8GB"
constraints = "both"

[algorithms]
{name} = "caffeine-fca {fca}"
"""

GCC_FAULTS_AND_SCENARIOS = """
F1: # !p101 #
F2: # !(p61 and !p151) #
F3: # !(p10 and !p71 and p181) #
F4: # !(!p51 and !p91 and p121) #

Evaluation Scenarios:
Pair: # 2 (F2) (*) #
Small: # 2 (F1 F2) (*) #
Triple: # 3 (F3) (*) #
Mixed: # 3 (F1 F2 F3) (*) #
Large: # 3 (F2 F3 F4) (*) #
"""


def compare(name: str, models: Iterable[Path], count_budget: str = "1m") -> list[Run]:
    """Runs one FCA under the paper's limits, a run at a time, and returns the export."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "fca.toml").write_text(
            CONFIGURATION.format(name=name, fca=ALGORITHMS.get(name, name))
        )
        cost_of([CAFFEINE, "model", "import", *models], folder)
        cost_of([CAFFEINE, "trace", "run", "--config", "fca.toml", "--jobs", 1], folder)
        cost_of([CAFFEINE, "analysis", "run", "--count-budget", count_budget], folder)
        cost_of([CAFFEINE, "analysis", "export", "--path", "runs.csv"], folder)
        return csv_rows((folder / "runs.csv").read_text())


def slot(run: Run) -> tuple[str, ...]:
    return tuple(run[column] for column in ("Model", "Scenario", "Algorithm", "Constrained"))


def mean(runs: list[Run], column: str) -> float:
    return fmean(float(run[column]) for run in runs)


def report_mode(name: str, mode: str, ours: list[Run], theirs: list[Run]) -> None:
    for column in ("FScore", "ClassFScore"):
        our_mean, their_mean = mean(ours, column), mean(theirs, column)
        gap = their_mean - our_mean
        what, figure = ("shortfall", gap) if name in MAY_SCORE_HIGHER else ("distance", abs(gap))
        note = f"{our_mean:.3f} against {their_mean:.3f}"
        report(f"{name}, constraints {mode}: {column} {what}", figure, at_most=0.1, note=note)
    our_tests, their_tests = mean(ours, "NumberOfTestCases"), mean(theirs, "NumberOfTestCases")
    note = f"{our_tests:.0f} against {their_tests:.0f}, over {len(ours)} runs"
    report(
        f"{name}, constraints {mode}: tests, over the original's",
        our_tests / their_tests,
        note=note,
    )


def report_fidelity(name: str, original: list[Run]) -> None:
    """Only the runs that the original finished count."""
    due = [run for run in original if run["Algorithm"] == name and run["State"] == "COMPLETED"]
    runs = compare(name, sorted({EXAMPLES / "models" / f"{run['Model']}.ctw" for run in due}))
    finished = {slot(run): run for run in runs if run["State"] == "COMPLETED"}
    theirs = [run for run in due if slot(run) in finished]
    ours = [finished[slot(run)] for run in theirs]
    report(f"{name}: runs that only the original finished", len(due) - len(ours), at_most=0)
    for mode, flag in (("off", "0"), ("on", "1")):
        sides = ([run for run in side if run["Constrained"] == flag] for side in (ours, theirs))
        report_mode(name, mode, *sides)
    our_time, their_time = mean(ours, "ExecutionTime"), mean(theirs, "ExecutionTime")
    note = f"{our_time:.1f} ms a run, against {their_time:.0f} as recorded"
    report(f"{name}: time, over the original's", our_time / their_time, at_most=0.05, note=note)


def report_gcc(name: str, model: Path) -> None:
    # No class score is read here, and those of BEN's huge reports would take minutes.
    runs = compare(name, [model], count_budget="1ms")
    done = [run for run in runs if run["State"] == "COMPLETED"]
    seconds = max((float(run["ExecutionTime"]) / 1000 for run in done), default=0)
    megabytes = max((int(run["PeakMemory"]) / 1e6 for run in done), default=0)
    note = f"of {len(runs)}; at most {seconds:.2f} s and {megabytes:.0f} MB"
    report(f"{name}: unfinished runs on gcc", len(runs) - len(done), at_most=0, note=note)


def benchmark_subject(name: str, kinds: str) -> Subject:
    """One of the standard benchmark's models from papers, which have no constraints."""
    text = next((ROOT / "benchmarks" / "models").rglob(f"{name}.ctw")).read_text()
    sizes = [int(last) + 1 for last in re.findall(r"\[0 \.\. (\d+)\]", text)]
    faults = {
        fault: {int(p): int(value) for p, value in re.findall(r"p(\d+)=(\d+)", formula)}
        for fault, formula in re.findall(r"^(F\d+): (.*)", text, re.MULTILINE)
    }
    kind_of = {fault: kind for kind in kinds.split() for fault in kind.split("+")}
    return Subject(sizes, [faults[fault] for fault in kind_of], list(kind_of.values()))


def report_beside(what: str, score: str, ours: Sequence[float], theirs: Sequence[float]) -> None:
    """Each has a score and a number of tests."""
    report(f"{what}: {score}", ours[0], note=f"published: {theirs[0]:.2f}")
    report(f"{what}: tests", ours[1], note=f"published: {theirs[1]:.1f}")


def report_ict_table(name: str, model: str) -> None:
    subject = ICT_SUBJECTS[model]
    runs = [play(name, subject, seed=seed) for seed in range(100)]
    score = fmean(
        2 * sum(fic in subject.faults for fic in found) / (len(found) + len(subject.faults))
        for _, found in runs
    )
    tests = fmean(len(set(asked)) for asked, _ in runs)  # The authors count a repeat once.
    report_beside(f"{name} on {model}", "F", (score, tests), ICT_TABLES[name][model])


def report_masking(model: str) -> None:
    """The authors start from each failing input in turn, and we from a sample."""
    kinds, *published = MASKING_TABLE[model]
    subject = benchmark_subject(model, kinds)
    chance = random.Random(model)
    exact, tests = [], []
    while len(tests) < MASKED_FAILURES:
        failure = tuple(map(chance.randrange, subject.sizes))
        if (reply := subject.reply(failure)) == "SUCCESS":
            continue
        asked, found = play("fic-mask", subject, [failure], seed=len(tests))
        faults = zip(subject.faults, subject.kinds, strict=True)
        exact.append(sum(fault in found for fault, kind in faults if reply == f"FAIL {kind}"))
        tests.append(len(asked) + 1)
    report_beside(f"fic-mask on {model}", "exact FICs", (fmean(exact), fmean(tests)), published)


def product_line(path: Path) -> Subject:
    lines = [line.split() for line in path.read_text().splitlines() if line[:1] not in ("", "c")]
    forbidden = [{abs(int(w)) - 1: int(int(w) < 0) for w in words[:-1]} for words in lines[1:]]
    return Subject([2] * int(lines[0][2]), [], forbidden=forbidden)


def report_inciident(path: Path) -> None:
    """As the authors do, it plants a pair of a random valid test, and gives only that test."""
    subject = product_line(path)
    failures, _ = play(f"random --tests {INCIIDENT_PAIRS}", subject)
    varying = [p for p, column in enumerate(zip(*failures, strict=True)) if len(set(column)) > 1]
    tests, named = [], 0
    for seed, failure in enumerate(failures):
        pair: Fault = {p: failure[p] for p in random.Random(seed).sample(varying, 2)}
        subject.faults = [pair]
        asked, found = play("inciident", subject, [failure], seed)
        tests.append(len(asked) + 1)
        named += len(found) == 1 and all(
            holds(test, found[0]) == holds(test, pair) for test in [*failures, *asked]
        )
    note = f"published: {INCIIDENT_TABLE[path.stem]}; {named} of {len(tests)} answers fit all tests"
    report(f"inciident on {path.stem}: median tests", median(tests), note=note)


def report_published_tables(product_lines: Path | None) -> None:
    for name, table in ICT_TABLES.items():
        for model in table:
            report_ict_table(name, model)
    for model in MASKING_TABLE:
        report_masking(model)
    for model in INCIIDENT_TABLE:
        if product_lines and (path := product_lines / f"{model}.cnf").is_file():
            report_inciident(path)
        else:
            print(f"Skipped Inciident on {model}: --large names no folder with {model}.cnf")


def run(options: argparse.Namespace) -> None:
    report_published_tables(options.large)
    if ORIGINAL_RESULTS.is_file():
        for name in ALGORITHMS:
            report_fidelity(name, csv_rows(ORIGINAL_RESULTS.read_text()))
    else:
        print(f"Skipped the comparison with the original: {ORIGINAL_RESULTS} is not there")

    if gcc := options.models and next(options.models.rglob("gcc.ctw"), None):
        with tempfile.TemporaryDirectory() as scratch:
            model = Path(scratch) / "gcc.ctw"
            model.write_text(gcc.read_text() + GCC_FAULTS_AND_SCENARIOS)
            for name in *ALGORITHMS, *FURTHER:
                if name not in EXPONENTIAL:
                    report_gcc(name, model)
    else:
        print("Skipped gcc: --models names no folder with gcc.ctw")
