"""Covering arrays of Python objects, for pytest, and a plugin that names causes of failures."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import pytest

from ._cases import Cases
from ._model import Predicate, column_of, constraints_against_skips, model_text, seed_row
from ._plugin import pytest_addoption, pytest_cmdline_main, pytest_configure
from ._program import CaffeineError, generate
from ._values import Labeller, values_of

__all__ = [
    "CaffeineError",
    "covering",
    "pytest_addoption",
    "pytest_cmdline_main",
    "pytest_configure",
]


def covering(
    parameters: Mapping[str, Iterable[Any]],
    *,
    strength: int = 2,
    disallow: Predicate | Iterable[Predicate] = (),
    groups: Mapping[tuple[str, ...], int] | None = None,
    seeds: Iterable[Mapping[str, Any]] = (),
    engine: str = "auto",
    max_tests: int | None = None,
    random_seed: int = 1,
    indirect: bool | Sequence[str] = False,
    ids: Labeller | None = None,
    scope: Literal["session", "package", "module", "class", "function"] | None = None,
) -> pytest.MarkDecorator:
    """Parametrizes a test so that every valid combination of `strength` values occurs.

    A case is ruled out if a predicate in `disallow` is true for it. A predicate's arguments name
    the parameters that it needs, and it is called once for each combination of those. `groups` are
    covered at their own strength. `seeds` come first, and may leave parameters out. A case with a
    value that is marked to be skipped or to fail covers nothing for the other values. `indirect`,
    `scope` and a function for `ids` are as for `pytest.mark.parametrize`, and so is an empty list.
    """
    if not parameters:
        raise ValueError("there are no parameters")
    declared = {name: values_of(name, values, ids) for name, values in parameters.items()}
    if not all(declared.values()):
        return pytest.mark.parametrize(list(declared), [], indirect=indirect, scope=scope)
    words = [f"--strength={strength}", f"--engine={engine}", f"--seed={random_seed}"]
    for names, own_strength in (groups or {}).items():
        words.append(f"--group={','.join(column_of(n, declared) for n in names)}:{own_strength}")
    model = model_text(declared, [disallow] if callable(disallow) else disallow)
    first = [seed_row(seed, declared) for seed in seeds]
    rows = generate(model, first, words, max_tests)
    room = None if max_tests is None else max_tests - len(first)
    if (skips := constraints_against_skips(declared)) and engine != "factorial" and room != 0:
        running = _running_rows(model + skips, words, room)
        if engine != "excursion":
            first += [{f"p{i}": value for i, value in enumerate(row)} for row in running]
            rows = generate(model, first, words, max_tests)
        rows = list(dict.fromkeys(rows + running))
    cases = Cases(declared, model, strength, rows)
    return pytest.mark.parametrize(list(declared), cases, indirect=indirect, scope=scope)


def _running_rows(model: str, words: list[str], max_tests: int | None) -> list[tuple[int, ...]]:
    try:
        return generate(model, [], words, max_tests)
    except CaffeineError:  # The request was sound without the skips, so every case has one.
        return []
