"""The caller's objects, each with its label in a test's id."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any

import pytest

PARAM = type(pytest.param())
LONGEST_LABEL = 40


@dataclass(frozen=True)
class Value:
    given: Any
    label: str
    marks: Collection[pytest.MarkDecorator | pytest.Mark] = ()

    @property
    def hides_others(self) -> bool:
        """Whether a case with it may be skipped or expected to fail, and so checks nothing else."""
        return any(map(_may_apply, self.marks))


def _may_apply(mark: pytest.MarkDecorator | pytest.Mark) -> bool:
    """A condition that is a string is evaluated only later, and counts as true."""
    conditions = [mark.kwargs["condition"]] if "condition" in mark.kwargs else mark.args
    return mark.name == "skip" or (
        mark.name in ("skipif", "xfail") and (not conditions or any(conditions))
    )


def label_of(given: Any) -> str | None:
    """None unless it is short and the same in every run, as pytest-xdist and --lf need."""
    if isinstance(given, Enum):
        return given.name
    if isinstance(name := getattr(given, "__name__", None), str):
        return name if name.isidentifier() else None
    if isinstance(given, str):
        return (given or "''") if len(given) <= LONGEST_LABEL else None
    text = repr(given)
    has_address_or_set = " at 0x" in text or "{" in text or text.startswith("<")
    return None if has_address_or_set or len(text) > LONGEST_LABEL else text


def value_of(name: str, position: int, given: Any) -> Value:
    label: str | None = None
    marks: Collection[pytest.MarkDecorator | pytest.Mark] = ()
    if isinstance(given, PARAM):
        if len(given.values) != 1:
            raise ValueError(f"a pytest.param of {name} must hold one value")
        given, label, marks = given.values[0], given.id, given.marks
    return Value(given, label or label_of(given) or f"{name}{position}", marks)


def values_of(name: str, values: Iterable[Any]) -> list[Value]:
    if isinstance(values, str | bytes):
        raise TypeError(f"the values of {name} are one string: put them in a list")
    if isinstance(values, set | frozenset):
        raise TypeError(f"the values of {name} are a set, whose order changes from run to run")
    listed = [value_of(name, position, given) for position, given in enumerate(values)]
    if not listed:
        raise ValueError(f"{name} has no values")
    return listed
