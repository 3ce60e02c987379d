"""The options, and which part of the plugin each of them starts."""

from collections.abc import Generator
from pathlib import Path

import pytest

from ._causes import CauseFinder
from ._hooks import hook
from ._order import OrderFinder
from ._probe import Probe


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("caffeine")
    group.addoption(
        "--locate", action="store_true", help="name the values that make a @covering test fail"
    )
    group.addoption(
        "--locate-order",
        metavar="ID",
        help="name the earlier tests that make this one fail, or that it needs",
    )
    group.addoption("--locate-probe", type=Path, help="(for the plugin's own runs of pytest)")


@hook(hookwrapper=True)
def pytest_cmdline_main(config: pytest.Config) -> Generator[None, None, None]:
    option = config.option
    if (option.locate or option.locate_order) and hasattr(option, "numprocesses"):
        option.numprocesses = 0  # Under pytest-xdist this process would not see the tests.
    if option.locate_probe:
        probe = Probe(option.locate_probe)
        probe.take_over(config)
        config.pluginmanager.register(probe)
    yield


def pytest_configure(config: pytest.Config) -> None:
    if not config.option.locate_probe:
        wanted = config.option.locate_order
        config.pluginmanager.register(OrderFinder(wanted) if wanted else CauseFinder())
