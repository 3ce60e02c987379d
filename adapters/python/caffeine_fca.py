"""Write a fault characterization algorithm (FCA) for caffeine in Python.

Keep this file beside your script. It needs only the standard library.

    import caffeine_fca

    def characterize(session):
        for test in session.covering_suite():
            if session.fails(test):
                session.report(dict(enumerate(test)))

    caffeine_fca.run(characterize)

Parameters and values are numbered from 0. A test is a sequence with a value for each parameter.
A combination is a dict from some parameters to their values, such as {0: 1, 3: 2}.
"""

from __future__ import annotations

import os
import random
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations, product
from typing import NamedTuple

__all__ = ["Combination", "Result", "Session", "Test", "run"]

Test = tuple[int, ...]
Combination = Mapping[int, int]

_Row = dict[int, int]
_Parts = set[tuple[tuple[int, int], ...]]

_MEMORY_OUT = 27
_MOST_UNANSWERED = 1000


class Result(NamedTuple):
    """What a test showed."""

    failed: bool
    kind: str
    """Tells failures apart. It is empty for a pass, and for a failure that has no name."""


def run(algorithm: Callable[[Session], object]) -> None:
    """Reads the briefing and calls the algorithm. Running out of memory ends it as MEMORY_OUT."""
    try:
        algorithm(Session())
    except MemoryError:
        sys.exit(_MEMORY_OUT)


class Session:
    """One run of an FCA. It remembers no results: each test that is asked is counted."""

    strength: int
    """How many parameters at a time the FCA is expected to cover."""
    sizes: tuple[int, ...]
    """The number of values of each parameter."""
    forbidden: list[Combination]
    """A test with any of these is invalid, and fails."""
    random: random.Random
    """Seeded by caffeine. Draw from it alone and every run can be repeated."""
    max_tests: int | None
    """The budget, if any. The test after the last ends the run, which is scored on what stands."""
    defaults: tuple[int, ...] | None
    """The test that users start from, if the scenario names one."""

    def __init__(self) -> None:
        self.strength = int(_read_line())
        self.sizes = tuple(map(int, _read_line().split()))
        self.forbidden = []
        while (line := _read_line()) != "START":
            keyword, *words = line.split()
            settings = (
                (map(int, word.split("!=")) for word in words)
                if keyword == "CLAUSE"
                else enumerate(map(int, words))
            )
            self.forbidden.append({p: value for p, value in settings if value >= 0})
        self.random = random.Random(int(os.environ.get("CAFFEINE_SEED", "0")))
        budget = os.environ.get("CAFFEINE_MAX_TESTS")
        self.max_tests = int(budget) if budget else None
        self.defaults = tuple(map(int, os.environ.get("CAFFEINE_DEFAULTS", "").split())) or None
        self._solver = _Solver(self.sizes, self.forbidden)

    def fails(self, test: Sequence[int]) -> bool:
        """Runs one test."""
        return self.fails_each([test])[0]

    def fails_each(self, tests: Iterable[Sequence[int]]) -> list[bool]:
        """Runs several tests. That is quicker than one by one, as they can run side by side."""
        return [result.failed for result in self.results(tests)]

    def results(self, tests: Iterable[Sequence[int]]) -> list[Result]:
        """Like `fails_each`, with the kind of each failure."""
        lines = [f"? {' '.join(map(str, test))}\n" for test in tests]
        results: list[Result] = []
        for start in range(0, len(lines), _MOST_UNANSWERED):
            batch = lines[start : start + _MOST_UNANSWERED]
            print(*batch, sep="", end="", flush=True)
            results += (_parse_result(_read_line().split()) for _ in batch)
        return results

    def known_results(self) -> dict[Test, Result]:
        """The results that are there before any test is run. They cost nothing."""
        if "KINDS" not in os.environ.get("CAFFEINE_FEATURES", "").split():
            return {}
        print("@ KNOWN KINDS", flush=True)
        width = len(self.sizes)
        known = {}
        while (words := _read_line().split()) != ["END"]:
            known[tuple(map(int, words[:width]))] = _parse_result(words[width:])
        return known

    def report(self, fic: Combination) -> None:
        """Names a failure-inducing combination. It counts from now on, so do not hold it back."""
        self._check(fic)
        print("!", self._spelled(fic))

    def retract(self) -> None:
        """Withdraws all that was reported, so that a better answer can take its place."""
        print("@ RETRACT")

    def announce(self, assumption: str, satisfied: bool) -> None:
        """Says whether an assumption holds. Its name is one word, such as "A5"."""
        print("#", assumption, "SATISFIED" if satisfied else "VIOLATED")

    def is_valid(self, combination: Combination) -> bool:
        """Whether some valid test has these values. It sees what `forbidden` only implies."""
        self._check(combination)
        return self._solver.allows(combination)

    def complete(
        self, combination: Combination, avoiding: Iterable[Combination] = ()
    ) -> Test | None:
        """A random valid test with these values and none of `avoiding`; None if there is none."""
        avoided = list(avoiding)
        for values in combination, *avoided:
            self._check(values)
        solver = _Solver(self.sizes, [*self.forbidden, *avoided]) if avoided else self._solver
        return solver.complete(combination, self.random)

    def covering_suite(self, strength: int | None = None) -> list[Test]:
        """Valid tests that together have every valid combination of `strength` values."""
        size = min(self.strength if strength is None else strength, len(self.sizes))
        rows: list[_Row] = []
        # IPOG: the rows grow by one parameter at a time.
        for last in range(size - 1, len(self.sizes)):
            settings = [[(p, value) for value in range(self.sizes[p])] for p in range(last)]
            parts = [part for some in combinations(settings, size - 1) for part in product(*some)]
            uncovered = [set(parts) for _ in range(self.sizes[last])]
            for row in rows:
                self._widen(row, last, set(combinations(sorted(row.items()), size - 1)), uncovered)
            unfinished = [row for row in rows if len(row) <= last]
            for value, left in enumerate(uncovered):
                for part in sorted(left):
                    self._place({**dict(part), last: value}, rows, unfinished)
        return [test for row in rows if (test := self.complete(row)) is not None]

    def ipog_suite(self, strength: int | None = None) -> list[Test]:
        """The very suite that the bundled FCAs start from, in their order."""
        briefing = [
            str(self.strength if strength is None else strength),
            " ".join(map(str, self.sizes)),
            *(
                " ".join(["CLAUSE", *(f"{p}!={value}" for p, value in sorted(combination.items()))])
                for combination in self.forbidden
            ),
            "START\n",
        ]
        # The bundled baseline asks for its suite and no more. It is told that every test passed.
        questions = subprocess.check_output(
            ["/bin/sh", "-c", '{ cat; yes SUCCESS; } | "$0" ipog', os.environ["CAFFEINE_FCA"]],
            input="\n".join(briefing),
            env={"PATH": os.defpath},
            text=True,
        )
        lines = (line.split() for line in questions.splitlines())
        return [tuple(map(int, words[1:])) for words in lines if words[0] == "?"]

    def _spelled(self, combination: Combination) -> str:
        return " ".join(str(combination.get(p, -1)) for p in range(len(self.sizes)))

    def _widen(self, row: _Row, parameter: int, parts: _Parts, uncovered: list[_Parts]) -> None:
        """Gives the row the valid value that is still missing beside most of its parts."""
        gains = [len(parts & left) for left in uncovered]
        for value in sorted(range(len(gains)), key=lambda value: -gains[value]):
            if gains[value] > 0 and self._solver.allows({**row, parameter: value}):
                row[parameter] = value
                uncovered[value] -= parts
                return

    def _place(self, wanted: _Row, rows: list[_Row], unfinished: list[_Row]) -> None:
        """Puts a combination, if it is valid, into the first row with room for it."""
        fitting = [row for row in unfinished if _agree(row, wanted)]
        if any(wanted.keys() <= row.keys() for row in fitting) or not self._solver.allows(wanted):
            return
        for row in fitting:
            if self._solver.allows({**row, **wanted}):
                row.update(wanted)
                return
        rows.append(wanted)
        if len(wanted) <= max(wanted):
            unfinished.append(wanted)

    def _check(self, combination: Combination) -> None:
        for p, value in combination.items():
            if not (0 <= p < len(self.sizes) and 0 <= value < self.sizes[p]):
                raise ValueError(f"the model has no parameter {p} with a value {value}")


def _read_line() -> str:
    for line in sys.stdin:
        if line.strip():
            return line.strip()
    sys.exit("The input ended too soon. Try this FCA with: caffeine trace check -- COMMAND")


def _parse_result(words: list[str]) -> Result:
    return Result(words[0] != "SUCCESS", " ".join(words[1:]))


def _agree(values: Combination, others: Combination) -> bool:
    return all(values.get(p, value) == value for p, value in others.items())


class _Solver:
    """Avoids the forbidden combinations by backtracking, in one independent cluster at a time."""

    def __init__(self, sizes: Sequence[int], forbidden: Iterable[Combination]) -> None:
        self._sizes = sizes
        self._clusters: list[tuple[set[int], list[Combination]]] = []
        self._allowed: dict[tuple[int, tuple[int | None, ...]], bool] = {}
        for combination in forbidden:
            parameters, members = set(combination), [combination]
            for cluster in [c for c in self._clusters if not c[0].isdisjoint(combination)]:
                self._clusters.remove(cluster)
                parameters |= cluster[0]
                members += cluster[1]
            self._clusters.append((parameters, members))

    def allows(self, values: Combination) -> bool:
        for number, (parameters, members) in enumerate(self._clusters):
            key = (number, tuple(map(values.get, parameters)))
            if key not in self._allowed:
                self._allowed[key] = self._avoid(members, values, None) is not None
            if not self._allowed[key]:
                return False
        return True

    def complete(self, values: Combination, chance: random.Random) -> Test | None:
        chosen = dict(values)
        for _, members in self._clusters:
            further = self._avoid(members, values, chance)
            if further is None:
                return None
            chosen.update(further)
        return tuple(
            chosen[p] if p in chosen else chance.randrange(size)
            for p, size in enumerate(self._sizes)
        )

    def _avoid(
        self, forbidden: list[Combination], values: Combination, chance: random.Random | None
    ) -> Combination | None:
        """Further values after which none of the forbidden combinations can come about."""
        pending: list[tuple[list[Combination], Combination, Combination]] = [
            (forbidden, values, {})
        ]
        while pending:
            threats, latest, chosen = pending.pop()
            threats = [
                {p: value for p, value in threat.items() if p not in latest}
                for threat in threats
                if _agree(latest, threat)
            ]
            if not threats:
                return chosen
            nearest = min(threats, key=len)
            if not nearest:
                continue
            parameter = min(nearest)
            options = list(range(self._sizes[parameter]))
            if chance:
                chance.shuffle(options)
            pending += ((threats, {parameter: v}, {**chosen, parameter: v}) for v in options)
        return None
