"""`pytest --locate-order`: the earlier tests that make one fail, or that it needs."""

import os
import random
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pytest

from ._hooks import hook
from ._probe import PASSED, UNTESTABLE, Request
from ._program import CaffeineError
from ._search import Search, counted, failure_of, searching, verdict_of

MOST_POLLUTERS = 10

# A random half has a polluter and not its cleaner one time in four, so these miss it in 3 of 100.
SAMPLES = 12


class OrderFinder:
    def __init__(self, wanted: str):
        self.wanted = wanted
        self.is_sound = False

    @hook(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        position = self.position_in(session)
        reporter: Any = session.config.pluginmanager.get_plugin("terminalreporter")
        reporter.section("caffeine")
        with searching(session.config) as search:
            try:
                for line in self.findings(search, session.items, position):
                    reporter.line(line)
                    reporter.flush()
            except CaffeineError as error:
                raise pytest.UsageError(str(error)) from error
        reporter.line(f"That took {counted(search.runs, 'run')} of pytest.")
        session.testsfailed += not self.is_sound
        return True

    def position_in(self, session: pytest.Session) -> int:
        path, separator, rest = self.wanted.partition("::")
        config = session.config
        from_root = os.path.relpath(config.invocation_params.dir / path, config.rootpath)
        ids = [item.nodeid for item in session.items]
        for wanted in from_root + separator + rest, self.wanted:
            if wanted in ids:
                return ids.index(wanted)
        similar = [each for each in ids if each.startswith(f"{from_root}::{rest}")]
        hint = (
            f"name one, such as {similar[0]}" if similar else "pytest --collect-only -q lists them"
        )
        raise pytest.UsageError(
            f"--locate-order: no collected test has the id {self.wanted}; {hint}"
        )

    def findings(self, search: Search, items: list[pytest.Item], position: int) -> Iterator[str]:
        victim = items[position]
        request = Request(victim.nodeid, earlier=[item.nodeid for item in items[:position]])
        everything = list(range(position))
        yield f"Running {victim.nodeid} by itself, and after {counted(position, 'earlier test')}."
        alone = search.probe(request, [])
        after = search.probe(request, everything) if everything else alone
        if UNTESTABLE in (alone, after):
            how = "by itself" if alone == UNTESTABLE else "after the others"
            raise CaffeineError(
                f"--locate-order: {how}, the test is skipped, xfails or is not found"
            )
        if (alone == PASSED) != (after == PASSED):
            yield from culprits(search, replace(request, is_inverted=after == PASSED), everything)
            return
        # Collecting a file imports it, and that may be enough.
        files = list(dict.fromkeys(str(item.path) for item in items if item.path != victim.path))
        imports = Request(victim.nodeid, [str(victim.path)], earlier=files, are_files=True)
        if files and (search.probe(imports, []) == PASSED) != (alone == PASSED):
            yield from culprits(
                search, replace(imports, is_inverted=alone == PASSED), list(range(len(files)))
            )
        elif alone != PASSED:
            yield "It fails either way, so the order is not the cause."
        else:
            others = [item.nodeid for item in items if item is not victim]
            yield from self.hidden_polluters(search, replace(request, earlier=others), position)

    def hidden_polluters(self, search: Search, request: Request, position: int) -> Iterator[str]:
        """A test may clean up after a polluter, and in another order a later test comes first."""
        yield "It passes either way. Trying it after random halves of those, and of all tests."
        chance = random.Random(1)
        for count in sorted({position, len(request.earlier)} - {0}):
            for _ in range(min(SAMPLES, 2**count)):
                half = [number for number in range(count) if chance.random() < 0.5]
                if search.probe(request, half) not in (PASSED, UNTESTABLE):
                    yield from culprits(search, request, half)
                    return
        self.is_sound = True
        yield "It passed after each half that was tried."


def culprits(search: Search, request: Request, numbers: list[int]) -> Iterator[str]:
    """Where a test needs another, any one that serves is answer enough."""
    options = [
        "--good",
        search.mixture("none.env", []),
        "--bad",
        search.mixture("all.env", numbers),
    ]
    most = 1 if request.is_inverted else MOST_POLLUTERS
    answer = search.locate(request, [*options, f"--max-causes={most}"])
    lead = "It fails by itself, and passes after" if request.is_inverted else "It fails after"
    for fic, evidence in zip(answer["fics"], answer["evidence"], strict=True):
        what = "importing " * request.are_files + ("this" if len(fic) == 1 else "these together")
        yield f"{lead} {what} ({verdict_of(evidence)}):"
        for name in (request.earlier[int(number)] for number in fic):
            yield f"  {os.path.relpath(name) if request.are_files else name}"
        if not request.is_inverted:
            yield f"    {failure_of(evidence)}"
    if not answer["fics"]:
        yield "That did not repeat, so the test seems to be flaky."
    elif not answer["complete"]:
        yield "There are others that do the same."
