"""Covering arrays of Python objects, for pytest. The program `caffeine` generates them."""

from collections.abc import Iterable, Mapping
from typing import Any

import pytest

from ._model import Predicate, column_of, model_text, seed_row
from ._program import CaffeineError, generate
from ._values import Value, values_of

__all__ = ["CaffeineError", "covering"]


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
) -> pytest.MarkDecorator:
    """Parametrizes a test so that every valid combination of `strength` values occurs.

    A case is ruled out if a predicate in `disallow` is true for it. A predicate's arguments name
    the parameters that it needs, and it is called once for each combination of those. `groups` are
    covered at their own strength. `seeds` come first, and may leave parameters out.
    """
    if not parameters:
        raise ValueError("there are no parameters")
    declared = {name: values_of(name, values) for name, values in parameters.items()}
    options = {"strength": strength, "engine": engine, "max-tests": max_tests, "seed": random_seed}
    words = [f"--{name}={value}" for name, value in options.items() if value is not None]
    for names, own_strength in (groups or {}).items():
        words.append(f"--group={','.join(column_of(n, declared) for n in names)}:{own_strength}")
    rows = generate(
        model_text(declared, [disallow] if callable(disallow) else disallow),
        [seed_row(seed, declared) for seed in seeds],
        words,
    )
    cases = [[values[i] for values, i in zip(declared.values(), row, strict=True)] for row in rows]
    return pytest.mark.parametrize(list(declared), [_param(case) for case in cases])


def _param(case: list[Value]) -> Any:
    return pytest.param(
        *(value.given for value in case),
        id="-".join(value.id for value in case),
        marks=[mark for value in case for mark in value.marks],
    )
