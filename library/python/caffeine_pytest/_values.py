"""The caller's objects, each with its label in a test's id."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from enum import Enum
from numbers import Number
from typing import Any

import pytest

PARAM = type(pytest.param())
LONGEST_LABEL = 40

Labeller = Callable[[Any], object]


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


def _is_plain(given: Any, depth: int = 0) -> bool:
    """The text of another object, such as a time or a temporary path, may differ among workers."""
    if type(given) in (tuple, list):
        return (
            depth < LONGEST_LABEL
            and len(given) < LONGEST_LABEL
            and all(_is_plain(item, depth + 1) for item in given)
        )
    return given is None or isinstance(given, str | bytes | Number | range | re.Pattern)


def label_of(given: Any) -> str | None:
    """None unless it is short and the same in every run, as pytest-xdist and --lf need."""
    if isinstance(given, Enum):
        return given.name
    if isinstance(name := getattr(given, "__name__", None), str):
        return name if name.isidentifier() else None
    if isinstance(given, str):
        return (given or "''") if len(given) <= LONGEST_LABEL else None
    text = repr(given) if _is_plain(given) else ""
    return text if 0 < len(text) <= LONGEST_LABEL and " at 0x" not in text else None


def value_of(name: str, position: int, given: Any, ids: Labeller | None) -> Value:
    label: str | None = None
    marks: Collection[pytest.MarkDecorator | pytest.Mark] = ()
    if isinstance(given, PARAM):
        if len(given.values) != 1:
            raise ValueError(f"a pytest.param of {name} must hold one value")
        given, label, marks = given.values[0], given.id, given.marks
    if label is None and ids and (chosen := ids(given)) is not None:
        label = str(chosen)
    return Value(given, label or label_of(given) or f"{name}{position}", marks)


def values_of(name: str, values: Iterable[Any], ids: Labeller | None) -> list[Value]:
    if isinstance(values, str | bytes):
        raise TypeError(f"the values of {name} are one string: put them in a list")
    if isinstance(values, set | frozenset):
        raise TypeError(f"the values of {name} are a set, whose order changes from run to run")
    return [value_of(name, position, given, ids) for position, given in enumerate(values)]
