"""One test of a search: a new pytest with the user's options, which runs just what it is told to.

So fixtures and marks work as usual, and nothing is left over from the run before.
"""

import json
import os
from collections import defaultdict
from collections.abc import Generator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pytest

from ._cases import cases_of
from ._hooks import hook

PASSED, FAILED, UNTESTABLE = 0, 1, 125
MIXTURE = "CAFFEINE_VALUE_file"

# A probe says how it failed in a line like `caffeine: [at cart.py:12] ValueError: no price`.
KIND = r"^caffeine: \[(.*?)\] "

# What would stop a probe early, make it wait, or have it write over the user's reports.
QUIET_OPTIONS = {
    "maxfail": 0,
    "stepwise": False,
    "stepwise_skip": False,
    "lf": False,
    "continue_on_collection_errors": True,
    "collectonly": False,
    "usepdb": False,
    "trace": False,
    "basetemp": None,
    "xmlpath": None,
    "htmlpath": None,
    "tbstyle": "no",
}


@dataclass
class Request:
    target: str  # The id of the test whose result counts.
    paths: list[str] | None = None  # What to collect, if not all that the user named.
    case: list[int] | None = None  # The target's row, which the search's values then replace.
    earlier: list[str] = field(default_factory=list)  # A mixture has the numbers of some of these.
    are_files: bool = False  # Whether those are files to collect, and not tests to run.
    is_inverted: bool = False  # Whether a pass is what is to be explained.


class Probe:
    def __init__(self, path: Path):
        self.request = Request(**json.loads(path.read_text()))
        mixture = Path(os.environ[MIXTURE]).read_text() if self.request.earlier else ""
        self.chosen = [self.request.earlier[int(line.split("=")[0])] for line in mixture.split()]
        self.status = UNTESTABLE
        self.failure = "[the test passed] "

    def take_over(self, config: pytest.Config) -> None:
        vars(config.option).update(QUIET_OPTIONS)
        if self.request.paths is not None:
            config.args = (self.chosen if self.request.are_files else []) + self.request.paths

    @hook(hookwrapper=True)
    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> Generator[None, None, None]:
        """The case keeps the target's id, whatever its values are."""
        cases, row = cases_of(metafunc.definition), self.request.case
        if (
            cases is None
            or not row
            or not self.request.target.startswith(metafunc.definition.nodeid + "[")
        ):
            yield
            return
        values = tuple(int(os.environ[f"CAFFEINE_VALUE_p{i}"]) for i in range(len(row)))
        usual, cases[:] = cases[:], [cases.param(values, cases.id_of(tuple(row)))]
        yield
        cases[:] = usual

    @hook(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(
        self, items: list[pytest.Item]
    ) -> Generator[None, None, None]:
        """Whatever other plugins select or shuffle."""
        by_id = {item.nodeid: item for item in items}
        yield
        ids = [*([] if self.request.are_files else self.chosen), self.request.target]
        known = {*self.request.earlier, self.request.target}
        renamed = defaultdict(list)  # An id may have a time or a random number in it.
        for each, item in by_id.items():
            if each not in known:
                renamed[each.split("[")[0]].append(item)
        items.clear()
        for each in ids:
            if each in by_id:
                items.append(by_id[each])
            elif others := renamed[each.split("[")[0]]:
                items.append(others.pop(0))
            else:
                self.request.target = ""  # Without that test, a verdict would mislead.

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.nodeid != self.request.target or self.status == FAILED:
            return
        if report.failed:
            self.status, self.failure = FAILED, failure_in(report)
        elif report.when == "call" and report.passed:
            self.status = PASSED

    @hook(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self.request.is_inverted and self.status != UNTESTABLE:
            self.status = FAILED if self.status == PASSED else PASSED
        session.exitstatus = self.status
        if self.status == FAILED:
            print(f"\ncaffeine: {self.failure}", flush=True)


def failure_in(report: pytest.TestReport) -> str:
    """Its kind is the place, since a message often has the values or an address in it."""
    crash: Any = getattr(report.longrepr, "reprcrash", None)
    if crash is None:
        return f"[in {report.when}] " + report.longreprtext.strip().rpartition("\n")[2]
    return f"[at {Path(crash.path).name}:{crash.lineno}] " + str(crash.message).partition("\n")[0]
