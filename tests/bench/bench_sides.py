"""`locate` between a good and a bad side, and `pytest --locate-order`."""

import argparse
import json
import os
import random
import re
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import fmean

from tests.bench.bench_locate import Answer, locate, report_runs, report_share
from tests.bench.measure import cost_of, report
from tests.harness import CAFFEINE, ROOT
from tests.library.installation import python_with_pytest

SEEDS = 10
BOOM = 'fail("error: boom")'
PARTNERS = "{b} != {c} || {d} != {e} || {f} != {g}"

# The differences, a program in awk whose letters stand for random ones, and the causes.
SUBJECTS = {
    "one of 1,000": (1000, f"if ({{a}}) {BOOM}", ["a"]),
    "a pair of 1,000": (1000, f"if ({{a}} && {{b}}) {BOOM}", ["ab"]),
    "three causes in 100": (100, f"if ({{a}} || {{b}} || {{c}} && {{d}}) {BOOM}", ["a", "b", "cd"]),
    "three with messages of their own": (
        100,
        'if ({a}) fail("error: ash"); if ({b} && {c}) fail("error: elm"); if ({d}) fail("oak")',
        ["a", "bc", "d"],
    ),
    "one of 40, three couples skipped apart": (
        40,
        f"if ({PARTNERS}) exit 125; if ({{a}}) {BOOM}",
        ["a"],
    ),
    "one of 40, three couples fail apart": (
        40,
        f'if ({PARTNERS}) fail("cannot install"); if ({{a}}) {BOOM}',
        ["a"],
    ),
    "a couple of those that are skipped": (
        40,
        f"if ({PARTNERS}) exit 125; if ({{b}}) {BOOM}",
        ["bc"],
    ),
    "a couple of those that fail": (
        40,
        f'if ({PARTNERS}) fail("cannot install"); if ({{b}}) {BOOM}',
        ["bc"],
    ),
    "two causes, one of which another needs": (
        40,
        f"if ({{b}} && !{{a}}) exit 125; if ({{a}} || {{c}}) {BOOM}",
        ["a", "c"],
    ),
    "a pair of 40 that fires 60% of the time": (
        40,
        f"if ({{a}} && {{b}} && rand() < 0.6) {BOOM}",
        ["ab"],
    ),
    "one of 40, with 10% failures of another kind": (
        40,
        f'if ({{a}}) {BOOM}; if (rand() < 0.1) fail("error: net")',
        ["a"],
    ),
    "a pair of 40, with 10% unrelated failures": (
        40,
        f"if ({{a}} && {{b}} || rand() < 0.1) {BOOM}",
        ["ab"],
    ),
}


def search(what: str, count: int, body: str, causes: list[str]) -> list[Answer]:
    def keys(seed: int) -> dict[str, int]:
        return dict(zip("abcdefg", random.Random(seed).sample(range(count), 7), strict=True))

    def words(seed: int) -> list[object]:
        program = f"""
            function fail(message) {{ print message; exit 1 }}
            {{ on[$1] = $2 }}
            END {{
                getline runs < "runs"; close("runs"); print runs + 1 > "runs"
                srand({seed} * 100003 + runs); rand()
                {body.format(**{letter: f'on["K{i}"]' for letter, i in keys(seed).items()})}
            }}"""
        return ["--good", "good", "--bad", "bad", "--", "awk", "-F=", program, "{file}"]

    sides = {
        side: "".join(f"K{i}={value}\n" for i in range(count))
        for value, side in enumerate(["good", "bad"])
    }
    answers = locate(SEEDS, words, sides)
    right = [
        sorted(map(sorted, answer["fics"]))
        == sorted(sorted(f"K{keys(seed)[letter]}" for letter in cause) for cause in causes)
        for seed, answer in enumerate(answers, 1)
    ]
    report_share(f"{what}: exact", right, answers, 0.9)
    return answers


def own_time(differences: int, at_most: float | None) -> None:
    """All but the test's own time, which is measured beside it."""
    good = {f"part{i}": {f"key{j}": f"value {i} {j}" for j in range(100)} for i in range(370)}
    bad = json.loads(json.dumps(good))
    for number, n in enumerate(random.Random(1).sample(range(37_000), differences)):
        bad[f"part{n // 100}"][f"key{n % 100}"] = "boom" if number < 2 else "changed"
    test = ["sh", "-c", '[ "$(grep -c boom "$0")" != 2 ]']
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, side in ("good.json", good), ("bad.json", bad):
            (folder / name).write_text(json.dumps(side, indent=2))
        words = ["locate", "--json", "--good", "good.json", "--bad", "bad.json", "--", *test]
        cost = cost_of([CAFFEINE, *words, "{file}"], folder, repeat=3, status=1)
        started = time.perf_counter()
        for _ in range(20):
            subprocess.run([*test, "good.json"], cwd=folder, check=True)
        of_test = (time.perf_counter() - started) / 20
    own = cost.seconds / json.loads(cost.output)["tests"] - of_test
    report(f"1 MB, {differences:,} differences: own milliseconds a run", 1000 * own, at_most)


def runs_of_pytest(seed: int) -> int:
    polluter = random.Random(seed).randrange(1000)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "conftest.py").write_text('print("run", file=open("runs", "a"))\n')
        (folder / "test_all.py").write_text(
            "state = []\n"
            + "".join(f"def test_{i}(): state.extend([1] * {i == polluter})\n" for i in range(1000))
            + "def test_victim(): assert not state\n"
        )
        words = ["-p", "caffeine_pytest", "--locate-order", "test_all.py::test_victim"]
        output = subprocess.run(
            [python_with_pytest(), "-m", "pytest", *words],
            cwd=folder,
            env={**os.environ, "CAFFEINE_PROGRAM": CAFFEINE, "PYTHONPATH": ROOT / "library/python"},
            capture_output=True,
            text=True,
            check=False,
        ).stdout
        if set(re.findall(r"::test_(\d+)", output)) != {str(polluter)}:
            raise RuntimeError(output)
        return len((folder / "runs").read_text().splitlines())


def run(_: argparse.Namespace) -> None:
    for what, subject in SUBJECTS.items():
        answers = search(what, *subject)
        if what == "a pair of 1,000":
            report_runs(what, answers, at_most=36)
    own_time(100, at_most=20)
    own_time(1000, at_most=20)
    own_time(10_000, at_most=None)
    runs = [runs_of_pytest(seed) for seed in range(5)]
    note = f"{min(runs)} to {max(runs)}"
    report("one polluter of 1,000 tests: runs of pytest", fmean(runs), at_most=20, note=note)
