#!/usr/bin/env python3
"""Usage: record.py [NAME...]. Records the programs of programs.toml as models with tables.

`caffeine locate`, which must be on PATH, runs every test, and names each failure's kind.
"""

import csv
import hashlib
import json
import math
import os
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

TOOLS = Path(__file__).resolve().parent
MODELS = TOOLS.parent / "models"

# Sleuth was developed on the options of these.
KNOWN_PROJECTS = {"coreutils", "diffutils", "gcc", "git", "python", "rsync", "xz"}

Row = tuple[str, ...]
Results = dict[Row, Row]  # From a test to its result and kind.


def half_of(name: str) -> str:
    project = name.split("-")[0]
    is_even = hashlib.sha256(project.encode()).digest()[0] % 2 == 0
    return "tuning" if is_even or project in KNOWN_PROJECTS else "reporting"


def run_tests(program: dict[str, str], inputs: str, *choice: str) -> Results:
    script = f'cd "$CAFFEINE_JOB_DIR"; IFS=" ~"; F="$*"; {program["command"]}'
    with tempfile.TemporaryDirectory() as folder:
        locate = ["caffeine", "locate", *choice, "--save", "all.csv", "--timeout", "10s"]
        locate += ["--jobs", str(os.cpu_count()), "--log-level", "error"]
        subprocess.run(
            [*locate, f"--flags={program['flags']}", "--", "sh", "-c", script, "sh", "{flags}"],
            cwd=folder,
            env={"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8", "HOME": folder, "I": inputs},
            stdout=subprocess.DEVNULL,
            check=False,
        )
        with Path(folder, "all.csv").open(newline="") as file:
            # An apostrophe keeps a spreadsheet from running a cell.
            rows = [tuple(cell.removeprefix("'") for cell in row) for row in csv.reader(file)]
    return {row[:-2]: row[-2:] if row[-2] == "fail" else (row[-2], "") for row in rows[1:]}


def merged_rows(results: Results, chosen: Row) -> Iterator[Row]:
    """The leaves of a decision tree, with `*` for the flags that a leaf does not ask about."""
    if len(set(results.values())) == 1:
        yield chosen + next(iter(results.values()))
        return

    def disorder(column: int) -> float:
        pairs = Counter((test[column], result) for test, result in results.items())
        values = Counter(test[column] for test in results)
        return sum(count * math.log(values[value] / count) for (value, _), count in pairs.items())

    column = min((i for i, cell in enumerate(chosen) if cell == "*"), key=disorder)
    for value in sorted({test[column] for test in results}):
        part = {test: result for test, result in results.items() if test[column] == value}
        yield from merged_rows(part, (*chosen[:column], value, *chosen[column + 1 :]))


def model_text(name: str, program: dict[str, str], results: Results) -> str:
    package = program["package"]
    version = subprocess.check_output(["dpkg-query", "-Wf${Version}", package], text=True)
    lines = [f"// Recorded with Debian's {package} {version}:", f"// {program['command'].strip()}"]
    lines += [f'Model "{name}"', "", "Parameters:"]
    flags = program["flags"].split()
    for flag in flags:
        values = ", ".join(map(json.dumps, flag.split("|"))) if "|" in flag else "on"
        lines.append(f"{json.dumps(flag)}: {{off, {values}}}")
    family = "constrained" if ("skip", "") in results.values() else "recorded"
    defaults = "" if results[("off",) * len(flags)][0] == "skip" else " defaults"
    options = f'table("{name}.csv"){defaults} family({family}) half({half_of(name)})'
    return "\n".join([*lines, "", "Evaluation Scenarios:", f"T2: # 2 () {options} #", ""])


def record(name: str, program: dict[str, str]) -> str:
    """Returns a line on how it went."""
    with tempfile.TemporaryDirectory() as inputs:
        subprocess.check_output(["sh", TOOLS / "inputs.sh"], cwd=inputs, stderr=subprocess.STDOUT)
        results = run_tests(program, inputs, "--exhaustive")
        repeated = run_tests(program, inputs, "--algorithm=random", "--max-tests=60")
    counts = Counter(outcome for outcome, _ in results.values())
    if not counts["pass"] or not counts["fail"]:
        return f"left out, as it needs both passes and failures: {dict(counts)}"
    if not repeated.items() <= results.items():
        return "left out, as its results do not repeat"
    flags = program["flags"].split()
    path = MODELS / half_of(name) / f"{name}.ctw"
    path.write_text(model_text(name, program, results))
    with path.with_suffix(".csv").open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow([*flags, "result", "kind"])
        table.writerows(
            row for row in merged_rows(results, ("*",) * len(flags)) if row[-2] != "skip"
        )
    return str(dict(counts))


def main(names: list[str]) -> None:
    programs = tomllib.loads((TOOLS / "programs.toml").read_text())
    for name in names or programs:
        print(f"{name}: {record(name, programs[name])}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
