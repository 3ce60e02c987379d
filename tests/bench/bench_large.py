"""Pairwise suites of product lines: sampled, then shrunk for a minute each. It takes 12 minutes.

--large names a folder of DIMACS files with an expected.csv of the published figures.
"""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import geometric_mean

from tests.bench.measure import Cost, cost_of, report
from tests.harness import BIN, CAFFEINE, csv_rows

MOST_FEATURES = 10_000
CAMPACTOR = {"ecos": 47, "freebsd": 53}  # Its smallest suites, as its authors publish them.


def generate(model: Path, suite: Path, *words: object, repeat: int = 1) -> tuple[int, Cost]:
    cost = cost_of([CAFFEINE, "suite", "generate", model, *words], repeat=repeat, output=suite)
    with suite.open("rb") as lines:
        return sum(1 for _ in lines) - 1, cost


def check(model: Path, suite: Path, strength: int, stats: Path | None = None) -> int:
    """How many tuples the suite covers, if the plain checker finds it and its bound right."""
    words: list[object] = [BIN / "plain-check", model, suite, strength]
    if stats:
        lines = [
            " ".join(("" if value == "true" else "-") + name[1:] for name, value in pair.items())
            for pair in json.loads(stats.read_text())["bound_tuples"]
        ]
        words.append(stats.with_suffix(".txt"))
        stats.with_suffix(".txt").write_text("\n".join(lines))
    return int(cost_of(words).output)


def check_pairs(row: dict[str, str], model: Path, suite: Path, stats: Path | None = None) -> None:
    if check(model, suite, 2, stats) != int(row["valid_pairs"]):
        raise RuntimeError(f"{model} has another number of valid pairs than is published")


def report_coverage(
    model: Path, suite: Path, made: Cost, strength: int = 2, repeat: int = 1
) -> None:
    words = [CAFFEINE, "suite", "coverage", model, suite, "--strength", strength]
    cost = cost_of(words, repeat=repeat)
    what = f"{model.stem} t={strength}, time of coverage over that of generating"
    report(what, cost.seconds / made.seconds, at_most=1, note=f"{cost.seconds:.3f} s")


def time_samplingca(program: Path, model: Path, folder: Path) -> float:
    bare = folder / "bare.cnf"  # It cannot read comments.
    bare.write_text("".join(line for line in model.open() if not line.startswith("c")))
    words = [program.resolve(), "-input_cnf_path", bare, "-use_formula_simplification", 0]
    cost = cost_of([*words, "-output_testcase_path", folder / "theirs.txt"], folder)
    rows = (folder / "theirs.txt").read_text().count("\n")
    report(f"SamplingCA on {model.stem}, seconds", cost.seconds, note=f"{rows} rows")
    return cost.seconds


def measure_sampling(options: argparse.Namespace, rows: list[dict[str, str]], folder: Path) -> None:
    suite, ratios, costs = folder / "suite.tsv", [], {}
    for row in rows:
        model = options.large / row["file"]
        repeat = 1 if int(row["features"]) > 2000 else 5
        size, cost = generate(model, suite, "--engine", "sample", repeat=repeat)
        note = f"{cost.seconds:.3f} s, {cost.peak_bytes / 1e6:.0f} MB"
        report(f"{model.stem} sampled, rows", size, note=note)
        report_coverage(model, suite, cost, repeat=repeat)
        check_pairs(row, model, suite)
        ratios.append(size / int(row["prototype_rows"]))
        costs[model.stem] = cost
    report("sampled rows over the prototype's, geometric mean", geometric_mean(ratios), at_most=1)
    linux = costs["linux-2.6.28"]
    report("linux-2.6.28 sampled, MB", linux.peak_bytes / 1e6, at_most=300)
    if options.samplingca:
        theirs = time_samplingca(options.samplingca, options.large / "ecos.cnf", folder)
        report("ecos, times faster than SamplingCA", theirs / costs["ecos"].seconds, at_least=100)
        report("linux-2.6.28, time over SamplingCA's for ecos", linux.seconds / theirs, at_most=1)


def measure_shrinking(large: Path, rows: list[dict[str, str]], folder: Path) -> None:
    suite, stats, sizes, bounds = folder / "suite.tsv", folder / "stats.json", [], []
    for row in rows:
        model = large / row["file"]
        size, cost = generate(model, suite, "--budget", "60s", "--stats", stats)
        check_pairs(row, model, suite, stats)
        bound = json.loads(stats.read_text())["lower_bound"]
        note = (
            f"best known {row['best_known']}, {cost.seconds:.1f} s, {cost.peak_bytes / 1e6:.0f} MB"
        )
        report(f"{model.stem} in 60 s, rows", size, at_most=CAMPACTOR.get(model.stem), note=note)
        report(f"{model.stem} in 60 s, lower bound", bound, note=f"published {row['lower_bound']}")
        sizes.append(size / int(row["best_known"]))
        bounds.append(bound / int(row["lower_bound"]))
    report("rows over the best known, geometric mean", geometric_mean(sizes), at_most=1.10)
    report("bounds over the published, geometric mean", geometric_mean(bounds), at_least=0.85)


def published(options: argparse.Namespace) -> list[dict[str, str]]:
    if not options.large:
        print("skipped: --large is not given")
        return []
    rows: list[dict[str, str]] = csv_rows((options.large / "expected.csv").read_text())
    return rows


def run(options: argparse.Namespace) -> None:
    if rows := [row for row in published(options) if int(row["features"]) < MOST_FEATURES]:
        with tempfile.TemporaryDirectory() as folder:
            measure_sampling(options, rows, Path(folder))
            measure_shrinking(options.large, rows, Path(folder))
