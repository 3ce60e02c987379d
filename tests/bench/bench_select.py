"""`suite select` against the paper's algorithms as printed, and at a size far beyond them."""

import argparse
import random
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from tests.bench.measure import cost_of, report
from tests.harness import BIN, CAFFEINE

Row = list[int]


def coin_flips(branches: int, tests: int) -> Iterator[Row]:
    """Few picks cover it all, so a rescan for each costs the plain version least."""
    chance = random.Random(1)
    for _ in range(tests):
        yield chance.choices((0, 1), k=branches)


def program_like(branches: int, tests: int) -> Iterator[Row]:
    """Outcomes are sets of two arms. Half the branches are nested, and a fifth are in loops."""
    chance = random.Random(1)
    shapes = [
        (
            chance.randrange(max(0, branch - 4), branch) if branch % 2 else None,
            chance.uniform(0.1, 0.9),
            chance.random() < 0.2,
        )
        for branch in range(branches)
    ]
    for _ in range(tests):
        row: Row = []
        for parent, bias, in_loop in shapes:
            if parent is not None and not row[parent] & 1:
                row.append(0)
            elif in_loop and chance.random() < 0.5:
                row.append(3)
            else:
                row.append(1 if chance.random() < bias else 2)
        yield row


def write_matrix(path: Path, branches: int, rows: Iterable[Row]) -> None:
    with path.open("w") as file:
        print("test", *(f"b{branch}" for branch in range(branches)), sep=",", file=file)
        for test, row in enumerate(rows):
            file.write(f"t{test},{','.join(map(str, row))}\n")


def write_contexts(folder: Path, tests: int) -> None:
    """One program's coverage as coverage.py's data and as LCOV, and the tests' times.

    A test calls 5 of 40 functions with 5 branches each, and one of its own without any.
    """
    chance = random.Random(1)
    (folder / ".coverage").unlink(missing_ok=True)
    with (
        closing(sqlite3.connect(folder / ".coverage")) as data,
        (folder / "all.info").open("w") as lcov,
        (folder / "junit.xml").open("w") as junit,
    ):
        data.executescript(
            "CREATE TABLE coverage_schema (version); INSERT INTO coverage_schema VALUES (7);"
            "CREATE TABLE file (id, path); INSERT INTO file VALUES (1, 'a.py');"
            "CREATE TABLE context (id, context);"
            "CREATE TABLE arc (file_id, context_id, fromno, tono);"
        )
        junit.write("<testsuite>")
        for test in range(tests):
            name = f"tests/test_{test // 50}.py::test_{test}"
            called = chance.sample(range(40), 5)
            lines = [20 * function + 3 * branch + 1 for function in called for branch in range(5)]
            arcs = [(line, line + chance.randint(1, 2)) for line in lines]
            data.execute("INSERT INTO context VALUES (?, ?)", (test, f"{name}|run"))
            rows = [(test, *arc) for arc in [*arcs, (1000 + test, -1)]]
            data.executemany("INSERT INTO arc VALUES (1, ?, ?, ?)", rows)
            records = "".join(f"DA:{to},1\nBRDA:{line},0,{to},1\n" for line, to in arcs)
            lcov.write(f"TN:{name}\nSF:a.py\n{records}DA:{1000 + test},1\nend_of_record\n")
            junit.write(
                f'<testcase classname="tests.test_{test // 50}" name="test_{test}" '
                f'time="{chance.expovariate(10):.3f}"/>'
            )
        junit.write("</testsuite>")
        data.commit()


def measure_growth(folder: Path) -> None:
    jobs = {
        "coverage.py's data": [".coverage"],
        "LCOV": ["all.info"],
        "lines and costs": [".coverage", "--costs", "junit.xml"],
    }
    seconds: dict[str, list[float]] = {name: [] for name in jobs}
    for tests in (10_000, 100_000):
        write_contexts(folder, tests)
        for name, words in jobs.items():
            command = [CAFFEINE, "suite", "select", *words]
            seconds[name].append(cost_of(command, folder, repeat=2).seconds)
    for name, (small, large) in seconds.items():
        report(
            f"{name}: 100,000 tests, times as long as 10,000",
            large / small,
            at_most=15,
            note=f"{large:.1f} s against {small:.2f} s",
        )


def run(options: argparse.Namespace) -> None:
    build = ["cmake", "--build", str(BIN.parent), "--target", "plain-select"]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    with tempfile.TemporaryDirectory() as folder:
        measure_growth(Path(folder))
        matrix = Path(folder, "matrix.csv")
        select = [CAFFEINE, "suite", "select", matrix, "--strength"]
        for rows in (coin_flips, program_like):
            name = rows.__name__.replace("_", " ")
            write_matrix(matrix, 40, rows(40, 1500))
            ours = cost_of([*select, 4], repeat=3)
            plain = cost_of([BIN / "plain-select", matrix, 4])
            if ours.output != plain.output:
                raise RuntimeError(f"{name}: the plain version picks other tests")
            report(
                f"{name}, 40 x 1,500, k=4: times faster than plain",
                plain.seconds / ours.seconds,
                at_least=100,
                note=f"{ours.seconds:.3f} s against {plain.seconds:.1f} s, "
                f"the same {len(ours.output.split())} picks",
            )
            write_matrix(matrix, 2000, rows(2000, 5000))
            large = cost_of([*select, 2])
            report(
                f"{name}, 2,000 x 5,000, k=2: peak memory in MB",
                large.peak_bytes / 1e6,
                at_most=1000,
                note=f"{large.seconds:.1f} s, {len(large.output.split())} picks",
            )
