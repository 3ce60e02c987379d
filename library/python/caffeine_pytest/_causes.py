"""`pytest --locate`: the values that make a `@covering` test fail."""

import shlex
from collections import defaultdict
from collections.abc import Generator, Iterator
from typing import Any

import pytest

from ._cases import Cases, Row, cases_of
from ._hooks import hook
from ._probe import Request
from ._program import CaffeineError
from ._search import counted, failure_of, searching, verdict_of

Results = dict[pytest.Function, str]


class CauseFinder:
    def __init__(self) -> None:
        self.results: Results = {}

    @hook(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, None]:
        report = (yield).get_result()
        if not isinstance(item, pytest.Function) or cases_of(item) is None:
            return
        report.is_covering = True  # Unlike the item, this gets from pytest-xdist's workers to us.
        if report.failed:
            self.results[item] = "fail"
        elif report.when == "call" and report.passed:
            self.results[item] = "pass"

    def pytest_terminal_summary(self, terminalreporter: Any, config: pytest.Config) -> None:
        reports = terminalreporter.getreports("failed") + terminalreporter.getreports("error")
        if not any(getattr(report, "is_covering", False) for report in reports):
            return
        terminalreporter.section("caffeine")
        if not config.option.locate:
            command = shlex.join(["pytest", "--locate", *config.invocation_params.args])
            terminalreporter.line(f"To find the values that cause this: {command}")
        for name, results in self.by_test().items():
            if config.option.locate and "fail" in results.values():
                terminalreporter.line(name, bold=True)
                terminalreporter.flush()
                for line in causes_of(results, config):
                    terminalreporter.line(f"  {line}")

    def by_test(self) -> dict[str, Results]:
        """A test's other parameters, as of a fixture, make it another test."""
        tests: dict[str, Results] = defaultdict(dict)
        for item, result in self.results.items():
            name = item.nodeid.split("[")[0]
            cases, _ = case_of(item)
            others = [
                f"{key}={value!r}"
                for key, value in item.callspec.params.items()
                if key not in cases.parameters
            ]
            tests[f"{name} with {', '.join(others)}" if others else name][item] = result
        return tests


def case_of(item: pytest.Function) -> tuple[Cases, Row]:
    cases = cases_of(item)
    assert cases is not None
    return cases, cases.row_of(item.callspec.params)


def causes_of(results: Results, config: pytest.Config) -> Iterator[str]:
    item = next(iter(results))
    cases, row = case_of(item)
    table = [[*(f"p{i}" for i in range(len(row))), "result"]]
    table += [[*map(str, case_of(each)[1]), result] for each, result in results.items()]
    with searching(config) as search:
        options = [
            search.file("parameters.ctw", cases.model),
            f"--strength={max(1, cases.strength)}",
        ]
        options += [
            "--known",
            search.file("known.csv", "".join(",".join(cells) + "\n" for cells in table)),
        ]
        try:
            answer = search.locate(Request(item.nodeid, [str(item.path)], list(row)), options)
        except CaffeineError as error:
            yield str(error)
            return
    parameters = list(cases.parameters.items())
    for fic, evidence in zip(answer["fics"], answer["evidence"], strict=True):
        settings = [(*parameters[int(column[1:])], int(value)) for column, value in fic.items()]
        cause = ", ".join(f"{name}={values[i].label}" for name, values, i in settings)
        yield f"{cause or 'any values'} ({verdict_of(evidence)})"
        if evidence["line"] or not evidence["ending"].startswith("is recorded"):
            yield f"    {failure_of(evidence)}"
    if not answer["fics"] or answer["unexplained"]:
        yield "Some failures have no cause among the values. Try --locate-order on one of them."
    yield f"That took {counted(search.runs, 'more run')} of pytest."
