"""Follow-up tests to explain one failure, on the C files that fail to compile under some macros."""

import argparse
import json
import random
from collections.abc import Iterator
from statistics import fmean

from tests.bench.measure import report
from tests.bench.playing import Fault, Subject, Test, holds, play
from tests.harness import SHARED

SUBJECTS = SHARED / "real" / "faults.jsonl"
ALGORITHMS = (
    "ddmin",
    "probdd",
    "cdd",
    "go-bisect",
    "nopend",
    "idd",
    "fic",
    "fic-bs",
    "ofot",
    "sleuth",
)
DRAWS_PER_FAULT = 10


def faults_in(test: Test, faults: list[Fault]) -> list[Fault]:
    return [fault for fault in faults if holds(test, fault)]


def opposite(test: Test) -> Test:
    return tuple(1 - value for value in test)


def failures() -> Iterator[tuple[Test, list[Fault]]]:
    """Random failing tests whose opposite passes, each with its subject's faults."""
    for subject in map(json.loads, SUBJECTS.read_text().splitlines()):
        if subject["set"] != "ifdef":
            continue
        chance = random.Random(subject["name"])
        faults = [
            {int(name[1:]): value for name, value in fault["values"].items()}
            for fault in subject["faults"]
        ]
        for fault in faults * DRAWS_PER_FAULT:
            test = tuple(fault.get(p, chance.getrandbits(1)) for p in range(len(subject["sizes"])))
            if not faults_in(opposite(test), faults):
                yield test, faults


def run(_: argparse.Namespace) -> None:
    if not SUBJECTS.is_file():
        print(f"Skipped: {SUBJECTS} is not there")
        return
    for name in ALGORITHMS:
        costs, right = [], []
        for test, faults in failures():
            asked, found = play(name, Subject([2] * len(test), faults), [test, opposite(test)])
            costs.append(len(asked))
            right.append(bool(faults_in(test, found)) and all(fic in faults for fic in found))
        note = f"{sum(right)} of {len(right)} explained, by real faults alone"
        report(f"{name}: follow-up tests", fmean(costs), note=note)
