"""The default engine's time beside that of `sample`, on models that are hard for IPOG."""

import argparse
import itertools
import tempfile
from pathlib import Path

from tests.bench.bench_large import MOST_FEATURES, published
from tests.bench.bench_suite import generate
from tests.bench.measure import report
from tests.cli.test_counting_rules import bounded_sum, features, pairwise_dimacs


def all_different(count: int, values: int) -> str:
    ranges = "".join(f"p{i}: [1 .. {values}]\n" for i in range(count))
    rules = "".join(f"# p{a} != p{b} #\n" for a, b in itertools.combinations(range(count), 2))
    return f"Model Different\nParameters:\n{ranges}Constraints:\n{rules}"


MADE = {
    "alternatives-22^10.uvl": features(10, 22),
    "alternatives-20^6.cnf": pairwise_dimacs(6, 20),
    "two-to-five-of-100.uvl": features(1, 100, "[2..5]"),
    "two-to-five-at-the-root.uvl": "features\n\tR\n\t\t[2..5]\n"
    + "".join(f"\t\t\tF{i}\n" for i in range(100)),
    "sum-of-20.ctw": bounded_sum(20, 9, 60),
    "sum-of-3.ctw": bounded_sum(3, 60, 90),
    "all-different.ctw": all_different(12, 14),
}

# Parameters and their highest value, which also bounds their sum. `sample` is far slower on them.
WIDE_SUMS = ((3, 300), (4, 100), (6, 40))


def share_of_allowed_time(model: Path, is_shown: bool, strength: int = 2) -> float:
    rows, auto = generate([model, "--strength", strength])
    sampled, sample = generate([model, "--strength", strength], "--engine", "sample")
    share = auto.seconds / (3 * sample.seconds + 1)
    if is_shown or share > 1:
        note = f"{rows} rows in {auto.seconds:.2f} s; sample {sampled} in {sample.seconds:.2f} s"
        report(
            f"{model.stem} t={strength}, time over 3 times sample's and 1 s",
            share,
            at_most=1,
            note=note,
        )
    return share


def report_wide_sum(model: Path, count: int, highest: int) -> None:
    model.write_text(bounded_sum(count, highest, highest))
    rows, auto = generate([model])
    _, free = generate(["--shape", f"{highest + 1}^{count}"], "--engine", "ipog", repeat=3)
    report(
        f"sum of {count} up to {highest}, time over IPOG's without the bound",
        auto.seconds / free.seconds,
        note=f"{rows} rows in {auto.seconds:.2f} s",
    )


def run(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in MADE.items():
            (Path(folder) / name).write_text(text)
            share_of_allowed_time(Path(folder) / name, is_shown=True)
        for count, highest in WIDE_SUMS:
            report_wide_sum(Path(folder) / "wide.ctw", count, highest)
    models = sorted(options.models.rglob("*.ctw")) if options.models else []
    large = [row for row in published(options) if int(row["features"]) < MOST_FEATURES]
    models += [options.large / row["file"] for row in large]
    for model in models:
        if model.name in ("busybox.cnf", "uclibc.cnf", "waterloo.cnf"):
            share_of_allowed_time(model, is_shown=True, strength=3)
    if models:
        worst = max(share_of_allowed_time(model, is_shown=False) for model in models)
        report(f"the highest such share of {len(models)} public models", worst, at_most=1)
