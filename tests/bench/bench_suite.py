"""`suite generate` with no budget: its time beside PICT and LibreCA, and its sizes."""

import argparse
import tempfile
from pathlib import Path

from tests.bench.measure import Cost, cost_of, report
from tests.harness import CAFFEINE

# Shape, strength, and rows in Table 1 of the UnitTestDesign.jl paper.
PAPER_CASES = [
    ("4^5", 2, 16),
    ("8^5", 2, 96),
    ("4^10", 2, 28),
    ("8^10", 2, 113),
    ("4^40", 2, 45),
    ("8^40", 2, 166),
    ("4^5", 3, 64),
    ("8^5", 3, 768),
    ("4^10", 3, 143),
    ("8^10", 3, 1223),
    ("4^40", 3, 290),
    ("8^40", 3, 2388),
]
TIMES_FASTER_THAN_PICT = {("4^40", 3): 80, ("3^20", 4): 150}


def generate(subject: list[object], *words: object, repeat: int = 1) -> tuple[int, Cost]:
    """The rows and the cost of a suite, which `suite coverage` must find complete and valid."""
    cost = cost_of([CAFFEINE, "suite", "generate", *subject, *words], repeat=repeat)
    with tempfile.NamedTemporaryFile("w") as suite:
        suite.write(cost.output)
        suite.flush()
        cost_of([CAFFEINE, "suite", "coverage", *subject, suite.name])
    return cost.output.count("\n") - 1, cost


def peer_model(folder: Path, shape: str, line_end: str) -> Path:
    size, count = map(int, shape.split("^"))
    values = ", ".join(f"v{value}" for value in range(size))
    path = folder / "model.txt"
    path.write_text("".join(f"p{index}: {values}{line_end}\n" for index in range(count)))
    return path


def race_peers(options: argparse.Namespace, folder: Path) -> float | None:
    """Returns the seconds that PICT takes for 4^40 at strength 3, if it was given."""
    pict_seconds = {}
    for shape, strength in [("4^40", 3), ("8^40", 3), ("3^20", 4), ("2^50", 4)]:
        name = f"ipog {shape} t={strength}"
        subject: list[object] = ["--shape", shape, "--strength", strength]
        rows, ours = generate(subject, "--engine", "ipog", repeat=20)
        report(f"{name}, ms", 1000 * ours.seconds, note=f"{rows} rows")
        if options.libreca:
            words = [peer_model(folder, shape, ";"), "-n", "-s", strength]
            theirs = cost_of([options.libreca.resolve(), *words], folder, repeat=10)
            ratio, note = theirs.seconds / ours.seconds, f"{1000 * theirs.seconds:.0f} ms"
            report(f"{name}, times faster than LibreCA", ratio, at_least=1, note=note)
        if options.pict and (target := TIMES_FASTER_THAN_PICT.get((shape, strength))):
            theirs = cost_of(
                [options.pict, peer_model(folder, shape, ""), f"/o:{strength}"], repeat=2
            )
            pict_seconds[shape] = theirs.seconds
            ratio, note = theirs.seconds / ours.seconds, f"{theirs.seconds:.2f} s"
            report(f"{name}, times faster than PICT", ratio, at_least=target, note=note)
    return pict_seconds.get("4^40")


def measure_auto(pict_seconds: float | None) -> None:
    seconds = 0.0
    for shape, strength, paper in PAPER_CASES:
        rows, cost = generate(["--shape", shape, "--strength", strength])
        report(f"auto {shape} t={strength}, rows", rows, at_most=paper)
        seconds += cost.seconds
    report("auto on all twelve, seconds", seconds)
    if pict_seconds:
        report("auto on all twelve, over PICT on 4^40 t=3", seconds / pict_seconds, at_most=1)


def measure_gcc(gcc: Path) -> None:
    rows, cost = generate([gcc, "--strength", 3], "--engine", "ipog", repeat=5)
    _, free = generate(["--shape", "2^189 3^10", "--strength", 3], "--engine", "ipog", repeat=5)
    report("ipog gcc t=3, rows", rows, at_most=112, note=f"{1000 * cost.seconds:.0f} ms")
    report(
        "ipog gcc t=3, time over that with no constraints", cost.seconds / free.seconds, at_most=3
    )
    report("ipog gcc t=3, MB", cost.peak_bytes / 1e6, at_most=100)
    for engine, strength in [("ipog", 4), ("gnd", 3)]:
        rows, cost = generate([gcc, "--strength", strength], "--engine", engine)
        note = f"{rows} rows, {cost.peak_bytes / 1e6:.0f} MB"
        report(f"{engine} gcc t={strength}, seconds", cost.seconds, note=note)


def public_model(options: argparse.Namespace, name: str) -> Path | None:
    found: Path | None = next(options.models.rglob(f"{name}.ctw"), None) if options.models else None
    if not found:
        print(f"skipped: --models has no {name}.ctw")
    return found


def run(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        measure_auto(race_peers(options, Path(folder)))
    if gcc := public_model(options, "gcc"):
        measure_gcc(gcc)
