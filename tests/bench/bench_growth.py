"""Ten times the input in about ten times the time, budgets that are kept, and prompt stops."""

import argparse
import math
import random
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.bench.measure import Cost, cost_of, report
from tests.harness import CAFFEINE

MEBIBYTE = 1 << 20
MOST_GROWTH = 13  # Room for sorting, and for caches that the input outgrows.
CONFIG = 'models = ["m.ctw"]\n[algorithms]\nFic = "caffeine-fca fic"\n'
RUN = ["run"]
LOCATE = ["locate", "m.ctw", "--", "true"]
KNOWN = ["locate", "--known", "m.csv"]
CHECK = ["model", "check", "m.ctw"]
IMPORT = ["model", "import", "m.ctw"]
GENERATE = ["suite", "generate", "m.ctw"]


def model(parameters: str, constraints: list[str], fault: str) -> str:
    lines = ["Model M", "Parameters:", parameters, "Constraints:", f"F: # {fault} #"]
    lines += [f"# {constraint} #" for constraint in constraints]
    return "\n".join([*lines, "Scenarios:", "# 2 (F) (*) #"])


def one_range(values: int) -> str:
    return model(f"a: [1 .. {values}] b: Boolean", [f"b => a > {values // 2}"], "a != 1")


def rule_for_each_value(values: int) -> str:
    rules = [f"!(a = {value} && b)" for value in range(1, values, 2)]
    return model(f"a: [1 .. {values}] b: Boolean", rules, "a != 2")


def ordered_pair(tuples: int) -> str:
    values = math.isqrt(2 * tuples)
    return model(f"a: [1 .. {values}] b: [1 .. {values}]", ["a < b"], "!(a = 1 && b = 2)")


def booleans(count: int) -> str:
    return model(" ".join(f"p{number}: Boolean" for number in range(count)), [], "p0")


def clauses(size: int) -> str:
    """About so many bytes of constraints."""
    draw = random.Random(1)
    rules = [
        "!p{} || p{} || p{}".format(*(draw.randrange(100, 1000) for _ in range(3)))
        for _ in range(size // 26 - 1000)
    ]
    return model(" ".join(f"p{number}: Boolean" for number in range(1000)), rules, "p0")


def results(rows: int) -> str:
    draw = random.Random(1)
    lines = [",".join([*(f"p{number}" for number in range(20)), "result"])]
    for _ in range(rows):
        row = draw.choices("xyz", k=20)
        fails = row[1] + row[4] == "xz" or row[7] + row[8] + row[9] == "yyy"
        lines.append(",".join([*row, "fail" if fails else "pass"]))
    return "\n".join(lines)


@contextmanager
def folder_with(text: str, words: list[str]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / ("m.csv" if words == KNOWN else "m.ctw")).write_text(text)
        (Path(name) / "caffeine.toml").write_text(CONFIG)
        yield Path(name)


def cost(text: str, words: list[str]) -> Cost:
    with folder_with(text, words) as folder:
        return cost_of([CAFFEINE, *words], folder, status=1 if words == KNOWN else 0)


def report_growth(what: str, words: list[str], make: Callable[[int], str], size: int) -> None:
    tenth, whole = (
        min((cost(text, words) for _ in range(2)), key=lambda each: each.seconds)
        for text in (make(size // 10), make(size))
    )
    report(
        f"{what}, {size:,} / a tenth of that",
        whole.seconds / tenth.seconds,
        at_most=MOST_GROWTH,
        note=f"{whole.seconds:.2f} s, {whole.peak_bytes / MEBIBYTE:.0f} MiB",
    )


def seconds_to_stop(text: str, words: list[str], after: float) -> float:
    with (
        folder_with(text, words) as folder,
        subprocess.Popen(
            [CAFFEINE, *words], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as process,
    ):
        time.sleep(after)
        started = time.perf_counter()
        process.send_signal(signal.SIGINT)
        if process.wait() not in (130, -signal.SIGINT):
            raise RuntimeError(f"{words} ended with {process.returncode}, and not by Ctrl-C")
        return time.perf_counter() - started


def run(_options: argparse.Namespace) -> None:
    report_growth("run, values of a range", RUN, one_range, 400_000)
    report_growth("run, values with a rule each", RUN, rule_for_each_value, 100_000)
    report_growth("model check, values with a rule each", CHECK, rule_for_each_value, 100_000)
    report_growth("run, tuples of a < b", RUN, ordered_pair, 990_000)
    report_growth("suite generate, tuples of a < b", GENERATE, ordered_pair, 990_000)
    report_growth("suite generate, Booleans", GENERATE, booleans, 100_000)
    report_growth("locate, values of a range", LOCATE, one_range, 10_000)
    report_growth("locate --known, rows", KNOWN, results, 30_000)
    report_growth("locate --known, rows", KNOWN, results, 300_000)

    ranges = " ".join(f"{name}: [0 .. 1000]" for name in "abc")
    a_sum = f"Model M Parameters: {ranges} Constraints: # a + b + c <= 1000 #"
    checked = cost(a_sum, [*CHECK, "--count-budget", "2s"])
    # Looking for mistakes and counting have the budget each.
    report("model check of a + b + c <= 1000: time / its budget", checked.seconds / 2, at_most=2.5)

    largest = clauses(64 * MEBIBYTE)
    for words in (IMPORT, [*CHECK, "--count-budget", "10s"]):
        spent = cost(largest, words)
        report(
            f"model {words[1]} of 64 MiB: peak MiB",
            spent.peak_bytes / MEBIBYTE,
            at_most=1024,
            note=f"{spent.seconds:.0f} s",
        )

    stops = [(largest, IMPORT), (ordered_pair(990_000), RUN), (ordered_pair(990_000), LOCATE)]
    slowest = max(seconds_to_stop(*stop, after) for stop in stops for after in (0.5, 1.5, 3))
    report("the slowest of nine stops after Ctrl-C: seconds", slowest, at_most=1)
