"""`caffeine locate` on real programs and real faults, with its default options.

Nearly all figures count tests or right answers, and do not depend on the machine's speed.
"""

import argparse
import csv
import itertools
import json
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean, median
from typing import Any

from tests.bench.measure import cost_of, report
from tests.harness import CAFFEINE, SHARED, csv_rows

Answer = dict[str, Any]
Values = dict[str, str]

REAL = SHARED / "real"
MACROS = ["SSL", "NO_THREADS", "LEGACY", "JSON", "STATIC", "ZLIB", "CACHE", "MMAP", "IPV6", "PROXY"]
MACRO_FAULTS = {
    "-DSSL -DNO_THREADS": "needs threads",
    "-DLEGACY -DJSON": "json_t_size",
    "-DSTATIC -DZLIB": "zinit",
    "-DCACHE -DMMAP": "test_cache",
    "-DSSL -DIPV6 -DPROXY": "Segmentation",
}
ICT_PAPER = {
    "tomcat": (1, 61),
    "hsqldb": (0.83, 49),
    "gcc": (0.34, 41),
    "jflex": (1, 32),
    "tcas": (0, 109),
}


def locate(
    seeds: int, words: Callable[[int], Sequence[object]], files: Values | None = None
) -> list[Answer]:
    """One search for each seed, each in a folder of its own that has these files."""

    def search(seed: int) -> Answer:
        with tempfile.TemporaryDirectory() as folder:
            for name, text in (files or {}).items():
                Path(folder, name).write_text(text)
            command = [CAFFEINE, "locate", "--json", "--seed", str(seed), *map(str, words(seed))]
            environment = {**os.environ, "LC_ALL": "C"}
            result = subprocess.run(
                command, cwd=folder, env=environment, capture_output=True, text=True, check=False
            )
            if "did not fail: it" in result.stderr:  # A flaky fault stayed away.
                return {"fics": [], "evidence": [], "tests": 0}
            if result.returncode not in (0, 1, 3):
                raise RuntimeError(result.stderr)
            return dict(json.loads(result.stdout))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(search, range(1, seeds + 1)))


def is_exact(answer: Answer, faults: Iterable[str]) -> bool:
    """Whether the causes are these sets of flags, each verified."""
    wanted = [dict.fromkeys(fault.split(), "on") for fault in faults]
    verified = all(evidence["verified"] for evidence in answer["evidence"])
    return (
        verified
        and len(answer["fics"]) == len(wanted)
        and all(fic in wanted for fic in answer["fics"])
    )


def holds(test: Values, values: Values) -> bool:
    return all(test[name] == value for name, value in values.items())


def report_share(what: str, right: Sequence[bool], answers: list[Answer], at_least: float) -> None:
    tests = fmean(answer["tests"] for answer in answers)
    report(
        what,
        fmean(right),
        at_least=at_least,
        note=f"{sum(right)} of {len(right)}, {tests:.0f} runs",
    )


def report_runs(what: str, answers: list[Answer], at_most: float | None = None) -> None:
    tests = [answer["tests"] for answer in answers]
    report(f"{what}: runs", fmean(tests), at_most=at_most, note=f"{min(tests)} to {max(tests)}")


def clashing_flags(program: str, flags: str, pairs: list[str]) -> None:
    answers = locate(
        20, lambda _: ["--flags", flags, "--", program, "{flags}", "in"], {"in": "b\na\n"}
    )
    report_share(f"{program}: exact", [is_exact(a, pairs) for a in answers], answers, 0.9)
    report_runs(program, answers)


def fault_script(fault: str, fires: float = 1, noise: float = 0) -> list[str]:
    """A command that fails by these flags. Its chances are drawn from the seed and a count."""
    program = f"""BEGIN {{
        getline runs < "runs"; close("runs"); print runs + 1 > "runs"
        srand(ARGV[1] * 100003 + runs); rand()
        for (i = 2; i < ARGC; i++) held += index(" {fault} ", " " ARGV[i] " ") > 0
        exit rand() < {noise} || (held == {len(fault.split())} && rand() < {fires})
    }}"""
    return ["--", "awk", program]


def runs_of_plain_bisection(count: int, fault: Iterable[int]) -> int:
    """It halves toward the last needed flag, tries those found so far alone, and so on."""
    runs, high = 2, count
    for position in sorted(fault, reverse=True):
        low = 0
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if position < middle else (middle, high)
            runs += 1
        high = position
        runs += 2  # The flags found so far, and the control without this one.
    return runs - 1  # The last control is among the tests before it.


def one_failure(count: int, size: int) -> None:
    flags = [f"f{i}" for i in range(count)]
    faults = {seed: " ".join(random.Random(seed).sample(flags, size)) for seed in range(1, 41)}
    answers = locate(
        40,
        lambda seed: ["--failing", " ".join(flags), *fault_script(faults[seed]), seed, "{flags}"],
    )
    what = f"one failure, {size} of {count} flags"
    right = [
        is_exact(answer, [fault]) for answer, fault in zip(answers, faults.values(), strict=True)
    ]
    report_share(f"{what}: exact", right, answers, 1)
    plain = [runs_of_plain_bisection(count, map(flags.index, f.split())) for f in faults.values()]
    ours = fmean(answer["tests"] for answer in answers)
    note = f"{ours:.1f} and {fmean(plain):.1f}"
    report(f"{what}: runs / those of plain bisection", ours / fmean(plain), at_most=1.4, note=note)


def one_unsteady_failure(what: str, fires: float, noise: float, most_wrong: float) -> None:
    flags = " ".join(f"f{i}" for i in range(40))
    script = fault_script("f7 f23", fires, noise)
    answers = locate(200, lambda seed: ["--failing", flags, *script, seed, "{flags}"])
    right = [answer["fics"] == [{"f7": "on", "f23": "on"}] for answer in answers]
    report_share(f"one failure, {what}: exact", right, answers, 0.9)
    wrong = [
        not is_right and any(evidence["verified"] for evidence in answer["evidence"])
        for answer, is_right in zip(answers, right, strict=True)
    ]
    report(f"one failure, {what}: wrong and verified", fmean(wrong), at_most=most_wrong)


def one_failure_side_by_side() -> None:
    """The tests are slow, so the time shows the rounds."""
    flags = " ".join(f"f{i}" for i in range(134))
    script = 'sleep 0.3; case " $* " in *" f17 "*) case " $* " in *" f90 "*) exit 1; esac; esac'

    def seconds(jobs: int) -> float:
        started = time.perf_counter()
        words = ["--failing", flags, "-j", jobs, "--", "sh", "-c", script, "-", "{flags}"]
        locate(4, lambda _: words)
        return time.perf_counter() - started

    report("one failure: time with 1 job / that with 8", seconds(1) / seconds(8), at_least=2.3)


def unsteady(what: str, fires: float, noise: float, confirm: int) -> None:
    flags = " ".join(f"f{i}" for i in range(20))
    script = fault_script("f3 f11", fires, noise)
    answers = locate(
        40, lambda seed: ["--flags", flags, "--confirm", confirm, *script, seed, "{flags}"]
    )
    right = [answer["fics"] == [{"f3": "on", "f11": "on"}] for answer in answers]
    report_share(f"{what}: exact", right, answers, 0.9)


def unequal_values() -> None:
    model = "a: 0, 1, 2, 3\nb: 0, 1, 2, 3\nc: 0, 1\nd: 0, 1, 2\n"
    answers = locate(100, lambda _: ["m.pict", "--", "test", "{a}", "=", "{b}"], {"m.pict": model})
    pairs = [{"a": a, "b": b} for a, b in itertools.permutations("0123", 2)]
    right = [sorted(a["fics"], key=str) == sorted(pairs, key=str) for a in answers]
    report_share("a != b on four values: exact", right, answers, 0.98)


def macros() -> None:
    flags = " ".join(f"-D{name}" for name in [*MACROS, *(f"UNUSED{i}" for i in range(10))])
    command = ["--", "sh", "-c", f"cc {{flags}} {REAL}/macros.c -o m && ./m"]

    def is_right(answer: Answer, faults: Values) -> bool:
        named = zip(answer["fics"], answer["evidence"], strict=True)
        return is_exact(answer, faults) and all(
            faults[" ".join(fic)] in e["line"] for fic, e in named
        )

    answers = locate(10, lambda _: ["--flags", flags, *command])
    report_share(
        "macros.c: exact, with its messages",
        [is_right(a, MACRO_FAULTS) for a in answers],
        answers,
        1,
    )
    wanted = list(MACRO_FAULTS.items())
    answers = locate(
        10, lambda seed: ["--flags", flags, "--fail-on", wanted[seed % 5][1], *command]
    )
    right = [is_right(a, dict([wanted[seed % 5]])) for seed, a in enumerate(answers, 1)]
    report_share("macros.c with --fail-on: exact", right, answers, 1)


def aliasing() -> None:
    listing = subprocess.check_output(["gcc", "-O2", "-Q", "--help=optimizers"], text=True)
    flags = [line.split()[0] for line in listing.splitlines() if "[enabled]" in line]
    all_off = " ".join(f"-fno-{flag[2:]}" for flag in flags)
    script = f'gcc -O2 {all_off} "$@" {REAL}/aliasing.c -o a || exit 125; ./a'
    [answer] = locate(
        1, lambda _: ["--failing", " ".join(flags), "--", "sh", "-c", script, "-", "{flags}"]
    )
    report(
        "aliasing.c: verified causes",
        sum(e["verified"] for e in answer["evidence"]),
        at_least=1,
        note=" ".join(answer["fics"][0]),
    )
    report_runs("aliasing.c", [answer])


def published(
    subject: Answer, seeds: int, *options: object
) -> tuple[list[Answer], list[tuple[Values, str]]]:
    """Searches a script that has the subject's faults, and returns those too."""
    faults = [({p: str(v) for p, v in f["values"].items()}, f["kind"]) for f in subject["faults"]]
    model = "".join(
        f"p{p}: {', '.join(map(str, range(size)))}\n" for p, size in enumerate(subject["sizes"])
    )
    script = ""
    for values, kind in faults:
        condition = " && ".join(f"[ $CAFFEINE_VALUE_{p} = {v} ]" for p, v in values.items())
        script += f"if {condition}; then exit {kind[1:]}; fi\n"
    return locate(
        seeds, lambda _: ["m.pict", *options, "--", "sh", "t.sh"], {"m.pict": model, "t.sh": script}
    ), faults


def masking(subject: Answer) -> None:
    answers, faults = published(subject, 20, "--strength", 3)
    inputs = itertools.product(*(map(str, range(size)) for size in subject["sizes"]))
    tests = [{f"p{p}": value for p, value in enumerate(values)} for values in inputs]
    fails = [any(holds(test, values) for values, _ in faults) for test in tests]

    def is_right(answer: Answer) -> bool:
        return [any(holds(test, fic) for fic in answer["fics"]) for test in tests] == fails

    report_share(
        f"masking, {subject['name']}: right on every input",
        list(map(is_right, answers)),
        answers,
        0.95,
    )


def interleaving(subject: Answer) -> None:
    score, tests = ICT_PAPER[subject["name"]]
    answers, faults = published(subject, 20, "--max-tests", tests)
    scores = [
        2 * sum(values in a["fics"] for values, _ in faults) / (len(faults) + len(a["fics"]))
        for a in answers
    ]
    report(f"interleaving, {subject['name']}: F in {tests} tests", fmean(scores), at_least=score)


def jhipster(strength: int, seeds: int) -> list[Answer]:
    rows = csv_rows((REAL / "jhipster.csv").read_text())
    names = [name for name in rows[0] if name != "Test"]
    failing = "".join(
        ",".join(row[name] for name in names) + "\n" for row in rows if row["Test"] == "KO"
    )
    line = ",".join(f"{{{name}}}" for name in names)
    words = [
        REAL / "jhipster.ctw",
        "--strength",
        strength,
        "--",
        "sh",
        "-c",
        f"! grep -qxF {line} ko",
    ]
    answers = locate(seeds, lambda _: words, {"ko": failing})
    what = f"JHipster, t = {strength}"
    report_runs(what, answers, 120 if strength == 2 else 300)
    blamed = [
        [row["Test"] == "KO" for row in rows if any(holds(row, fic) for fic in a["fics"])]
        for a in answers
    ]
    report(f"{what}: precision", fmean(map(fmean, blamed)), at_least=0.97)
    report(f"{what}: recall", fmean(map(sum, blamed)) / failing.count("\n"), at_least=0.88)
    return answers


def product_line(name: str) -> None:
    """One faulty pair of a failing test, neither of whose values the defaults have."""
    model = SHARED / "large" / f"{name}.cnf"
    answers, right, seconds = [], [], []
    with tempfile.TemporaryDirectory() as folder:
        words = ["--engine", "sample", "--all-features", "--format", "csv"]
        rows = csv_rows(cost_of([CAFFEINE, "suite", "generate", model, *words]).output)
        for seed in range(1, 6):
            chance = random.Random(seed)
            failing, passing = chance.sample(rows, 2)
            pair = chance.sample([key for key in failing if failing[key] != passing[key]], 2)
            for path, row in ("failing.csv", failing), ("passing.csv", passing):
                with Path(folder, path).open("w") as file:
                    csv.writer(file).writerows([row.keys(), row.values()])
            ends = ["--failing", f"{folder}/failing.csv", "--passing", f"{folder}/passing.csv"]
            values = " ".join(f"{{{key}}}" for key in pair), " ".join(failing[key] for key in pair)
            command = [model, *ends, "--", "test", values[0], "!=", values[1]]
            started = time.perf_counter()
            [answer] = locate(1, lambda _, command=command: command)
            seconds.append((time.perf_counter() - started) / answer["tests"])
            answers.append(answer)
            right.append([e["verified"] for e in answer["evidence"]] == [True])
    report_share(f"{name}, one failure: verified", right, answers, 1)
    report(f"{name}, one failure: median runs", median(a["tests"] for a in answers), at_most=35)
    report(f"{name}, one failure: seconds for each run", max(seconds), at_most=1)


def reading_output() -> None:
    """A failing test's log of 100 MB, searched for a pattern and for its decisive line.

    The aim is 200 MB/s, on a machine where grep reads about 1,200.
    """
    with tempfile.TemporaryDirectory() as folder:
        line = "cc -O2 -Wall -Werror -c src/module/file.c -o build/file.o\n"
        Path(folder, "log").write_text(line * (100_000_000 // len(line)))
        words = ["--flags=-a", "--max-tests=1", "--fail-on=(?i).*timed out"]
        script = "cat log; echo Timed out; exit 1"
        ours = cost_of(
            [CAFFEINE, "locate", *words, "--", "sh", "-c", script], Path(folder), 3, status=1
        )
        plain = cost_of(
            ["sh", "-c", "cat log | grep -Pic '.*timed out'"], Path(folder), 3, status=1
        )
    note = f"{100 / ours.seconds:.0f} MB/s"
    report(
        "reading output: time / that of grep -P", ours.seconds / plain.seconds, at_most=6, note=note
    )


def run(_: argparse.Namespace) -> None:
    orders = ["-n", "-g", "-h", "-M"]
    pairs = [
        f"{a} {b}" for i, a in enumerate(orders) for b in [*orders[i + 1 :], "-V", "-R", "-d", "-i"]
    ]
    clashing_flags("sort", "-n -g -h -M -V -R -d -i -f -r -u -s -b", pairs)
    pairs = ["-c -D", *(f"--group -{letter}" for letter in "cdDu")]
    clashing_flags("uniq", "-c -d -D -u -i -z --group -f1 -s1 -w2", pairs)
    for count, size in (200, 1), (134, 2), (134, 4), (1000, 3):
        one_failure(count, size)
    one_failure_side_by_side()
    one_unsteady_failure("10% unrelated failures", 1, 0.1, 0.01)
    one_unsteady_failure("fires 60% of the time", 0.6, 0, 0.03)
    for noise in 0.02, 0.05, 0.1:
        unsteady(f"{noise:.0%} unrelated failures", 1, noise, 0)
    for fires, confirm in (0.3, 10), (0.5, 5), (0.8, 2):
        unsteady(f"fires {fires:.0%} of the time, --confirm {confirm}", fires, 0, confirm)
    unequal_values()
    reading_output()
    if not REAL.is_dir():
        print(f"Skipped the rest: {REAL} is not there")
        return
    product_line("automotive01")
    product_line("linux-2.6.28")
    macros()
    aliasing()
    for subject in map(json.loads, (REAL / "faults.jsonl").read_text().splitlines()):
        if subject["set"] != "ifdef":
            {"masking": masking, "interleaving": interleaving}[subject["set"]](subject)
    largest = max(len(fic) for answer in jhipster(2, 20) for fic in answer["fics"])
    report("JHipster, t = 2: values in the largest cause", largest, at_most=4)
    counts = [len(answer["fics"]) for answer in jhipster(3, 10)]
    report("JHipster, t = 3: causes", fmean(counts), at_most=10, note=f"at most {max(counts)}")
