"""Plays the tracer for a bundled FCA, where a benchmark chooses the results that it starts from."""

import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

from tests.harness import CAFFEINE_FCA

Test = tuple[int, ...]
Fault = dict[int, int]


def holds(test: Test, fault: Fault) -> bool:
    return all(test[p] == value for p, value in fault.items())


@dataclass
class Subject:
    sizes: Sequence[int]
    faults: Sequence[Fault]
    kinds: Sequence[str] = ()
    """One for each fault, if they differ. The first fault that a test holds masks the others."""
    forbidden: Sequence[Fault] = ()

    def reply(self, test: Test) -> str:
        for number, fault in enumerate(self.faults):
            if holds(test, fault):
                return f"FAIL {self.kinds[number]}" if self.kinds else "FAIL"
        return "SUCCESS"

    def briefing(self) -> str:
        clauses = (
            "CLAUSE " + " ".join(f"{p}!={value}" for p, value in sorted(combination.items()))
            for combination in self.forbidden
        )
        return "\n".join(["2", " ".join(map(str, self.sizes)), *clauses, "START"])


def play(
    command: str, subject: Subject, given: Sequence[Test] = (), seed: int = 0
) -> tuple[list[Test], list[Fault]]:
    """Returns the FCA's tests and FICs at strength 2. If tests are given, it explains those."""
    asked, found = [], []
    environment = {
        "PATH": os.defpath,
        "CAFFEINE_PROTOCOL": "2",
        "CAFFEINE_FEATURES": "KINDS",
        "CAFFEINE_SEED": str(seed),
        "CAFFEINE_START": "failure" if given else "",
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([CAFFEINE_FCA, *command.split()], env=environment, **pipes) as fca:
        print(subject.briefing(), file=fca.stdin)
        for kind, *words in map(str.split, fca.stdout):
            if kind.startswith("?"):
                asked.append(tuple(map(int, words)))
                print(subject.reply(asked[-1]), file=fca.stdin)
            elif kind == "!":
                found.append({p: int(value) for p, value in enumerate(words) if value != "-1"})
            elif words[:1] == ["KNOWN"]:
                for test in given:
                    print(*test, subject.reply(test), file=fca.stdin)
                print("END", file=fca.stdin)
    if fca.returncode != 0:
        raise RuntimeError(f"{command} exited with {fca.returncode}")
    return asked, found
