"""For docs/evidence.md: the standings by family, and ICT on its own subjects."""

import argparse
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from tests.harness import CAFFEINE, csv_rows

Row = dict[str, str]

FAMILIES = (
    *("masking", "interleaving", "ifdef", "recorded", "des", "large"),
    *("many", "overlapping", "flaky", "noisy", "cancelling"),
)
SUBJECTS = ("tomcat", "hsqldb", "gcc", "jflex", "tcas")


def caffeine(folder: str, *words: str) -> str:
    return subprocess.check_output([CAFFEINE, *words], cwd=folder, text=True)


def print_table(header: list[str], lines: list[list[str]]) -> None:
    print(f"\n| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
    for line in lines:
        print(f"| {' | '.join(line)} |")


def means(rows: list[Row], metric: str, column: str) -> dict[str, dict[str, float]]:
    """By algorithm and by the column's value. An unfinished run scores 0, and has no cost."""
    values = defaultdict(lambda: defaultdict(list))
    for row in rows:
        if row[metric] or (row["State"] != "COMPLETED" and metric != "NumberOfTestCases"):
            values[row["Algorithm"]][row[column]].append(float(row[metric] or 0))
    return {name: {key: fmean(v) for key, v in by.items()} for name, by in values.items()}


def standings(folder: str) -> None:
    caffeine(folder, "run", "--iterations", "3")
    rows = csv_rows(caffeine(folder, "analysis", "export"))
    rows = [row for row in rows if row["Half"] == "reporting"]
    quality = means(rows, "ValidFScore", "Family")
    order = sorted(quality, key=lambda name: -fmean(quality[name].values()))
    for metric, scale in ("ValidFScore", 100), ("ValidMcc", 100), ("NumberOfTestCases", 1):
        table = means(rows, metric, "Family")
        lines = [[name, *(table[name][f] for f in FAMILIES)] for name in order]
        print_table(
            [metric, *FAMILIES, "Mean"],
            [[name, *(f"{scale * v:.0f}" for v in [*line, fmean(line)])] for name, *line in lines],
        )
    for row in rows:
        if row["State"] != "COMPLETED" or "budget" in row["MissingReason"]:
            print(*(row[c] for c in ("Algorithm", "Model", "Scenario", "State", "MissingReason")))


def interleaving_subjects(folder: str) -> None:
    names = "".join(f'{name} = "caffeine-fca {name}"\n' for name in ("ict", "sleuth", "random"))
    Path(folder, "caffeine.toml").write_text(
        f'models = ["models/interleaving"]\n[algorithms]\n{names}'
    )
    caffeine(folder, "run", "--iterations", "20")
    rows = csv_rows(caffeine(folder, "analysis", "export"))
    for row in rows:
        row["Algorithm"] += f" at t = {row['Strength']}"
    for metric, digits in ("FScore", 2), ("NumberOfTestCases", 0):
        table = sorted(means(rows, metric, "Model").items())
        lines = [[name, *(f"{by[s]:.{digits}f}" for s in SUBJECTS)] for name, by in table]
        print_table([metric, *SUBJECTS], lines)


def run(_: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        caffeine(folder, "init", "--benchmark")
        standings(folder)
        interleaving_subjects(folder)
