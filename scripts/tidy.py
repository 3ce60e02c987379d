#!/usr/bin/env python3
"""Runs clang-tidy on all our sources, but for those that passed before exactly as they are now.

Most of its time goes to library headers, so files are checked together as one text: those that are
compiled so, and further folders whose private names do not clash. A file with findings there is
checked again by itself, and only that counts.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from bisect import bisect_left
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "caffeine-tidy"
TIDY = ["clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
# Clang knows not all of GCC's warnings, and finds a deprecation in its library's stable_sort.
LENIENCE = ["-Wno-unknown-warning-option", "-Wno-deprecated-declarations"]

MOST_LINES = 6000  # Of a text. Larger ones would leave a core idle in the end.

Flags = tuple[str, ...]


@dataclass
class Batch:
    flags: Flags
    sources: list[Path]
    parts: list["Batch"] = field(default_factory=list)  # The folders, if there are several.

    def lines(self) -> int:
        return sum(source.read_text().count("\n") for source in self.sources)

    def private_names(self) -> set[str]:
        text = "".join(source.read_text() for source in self.sources)
        private = "".join(re.findall(r"(?ms)^namespace \{$.*?^\}  // namespace$", text))
        declared = r"(?m)^(?!namespace|template)\w[^(={;\n]*?(\w+)(?: : .*)? ?[(={;]"
        return set(re.findall(declared, private) + re.findall(r"(?m)^\w+ (main|fuzz)\(", text))


@cache
def headers_of(source: Path) -> frozenset[Path]:
    """All of ours that it includes, also through others."""
    named = [ROOT / name for name in re.findall(r'#include "(.+)"', source.read_text())]
    own = [header for header in named if header.exists()]
    return frozenset(own).union(*map(headers_of, own))


def digest(source: Path) -> str:
    texts = (path.read_text() for path in [source, *sorted(headers_of(source))])
    return hashlib.sha256("".join(texts).encode()).hexdigest()


@cache
def setting() -> str:
    rules = [ROOT / ".clang-tidy", ROOT / "cmake/targets.cmake", *sorted(ROOT.glob("grammar/*.g4"))]
    version = subprocess.check_output([TIDY[0], "--version"], text=True)
    return version + "".join(path.read_text() for path in rules)


def mark(source: Path) -> Path:
    return PASSED / hashlib.sha256((setting() + digest(source)).encode()).hexdigest()


def batch_of(entry: dict[str, str]) -> Batch:
    """Without the precompiled header, so that a file which leans on it is found."""
    command = re.sub(r" -Winvalid-pch -include (\"[^\"]+\"|\S+)", "", entry["command"])
    words = shlex.split(command)
    file = Path(entry["file"])
    is_unity = file.parent.name == "Unity"
    names = re.findall(r'#include "(.+)"', file.read_text()) if is_unity else [file]
    flags = [word for word in words[1 : words.index("-o")] if not word.startswith("-O")]
    return Batch(tuple(flags), [Path(name).resolve() for name in names])


def due_batches(build: Path) -> list[Batch]:
    batches = list(map(batch_of, json.loads((build / "compile_commands.json").read_text())))
    cli = next(batch for batch in batches if ROOT / "cli/commands.cpp" in batch.sources)
    # Only `./dev fuzz` builds these.
    batches += [Batch(cli.flags, [source]) for source in (ROOT / "tests/fuzz").glob("*.cpp")]
    for batch in batches:
        batch.sources = [
            s for s in batch.sources if build not in s.parents and not mark(s).exists()
        ]
    return [batch for batch in batches if batch.sources]


def joined(folders: list[Batch]) -> list[Batch]:
    """The longest come first."""
    batches: list[Batch] = []
    for folder in sorted(folders, key=Batch.lines, reverse=True):
        fitting = (
            batch
            for batch in batches
            if batch.flags == folder.flags
            and batch.lines() + folder.lines() <= MOST_LINES
            and batch.private_names().isdisjoint(folder.private_names())
        )
        if (batch := next(fitting, None)) is None:
            batches.append(batch := Batch(folder.flags, []))
        batch.sources += folder.sources
        batch.parts.append(folder)
    return sorted(batches, key=Batch.lines, reverse=True)


def findings(source: Path, flags: Flags) -> str:
    command = [*TIDY, str(source), "--", *flags, *LENIENCE]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return (result.stdout or result.stderr or "failed") if result.returncode != 0 else ""


def suspects(batch: Batch) -> list[Path]:
    """The files that did not pass as part of the batch. One stands for a header's findings."""
    texts = [source.read_text() for source in batch.sources]
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as whole:
        whole.write("".join(texts))
        whole.flush()
        found = findings(Path(whole.name), (*batch.flags, "-Wno-shadow"))
    places = re.findall(r"^(.+):(\d+):\d+: error: (.+)", found, re.MULTILINE)
    if found and ("clang-diagnostic-error" in found or not places):
        print(f"clang-tidy: checking in smaller parts, after {places[:1]}", flush=True)
        if len(batch.parts) > 1:
            return [source for part in batch.parts for source in suspects(part)]
        return batch.sources
    last_lines = list(accumulate(text.count("\n") for text in texts))
    return [
        batch.sources[bisect_left(last_lines, int(line))]
        if file == whole.name
        else next((s for s in batch.sources if Path(file) in headers_of(s)), batch.sources[0])
        for file, line, _ in places
    ]


def count_failures(batch: Batch) -> int:
    doubtful = suspects(batch) if len(batch.sources) > 1 else batch.sources
    failures = 0
    for source in batch.sources:
        if text := findings(source, batch.flags) if source in doubtful else "":
            print(text, flush=True)
            failures += 1
        else:
            mark(source).touch()
    return failures


def main(build: Path) -> int:
    PASSED.mkdir(parents=True, exist_ok=True)
    batches = joined(due_batches(build.resolve()))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failures = sum(pool.map(count_failures, batches))
    checked = sum(len(batch.sources) for batch in batches)
    print(f"clang-tidy: {checked} files checked, {failures} with findings")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
