"""The model that the program gets. It has only positions: parameters `p0`, `p1`, … from 0 up."""

import inspect
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ._values import Value

Predicate = Callable[..., object]
Parameters = Mapping[str, list[Value]]

MOST_CALLS = 2**20


def column_of(name: str, parameters: Parameters) -> str:
    if name not in parameters:
        raise ValueError(f"'{name}' is not a parameter; choose from {', '.join(parameters)}")
    return f"p{list(parameters).index(name)}"


def seed_row(seed: Mapping[str, Any], parameters: Parameters) -> dict[str, int]:
    return {
        column_of(name, parameters): position_of(wanted, name, parameters[name])
        for name, wanted in seed.items()
    }


def position_of(wanted: Any, name: str, values: list[Value]) -> int:
    """The closest match comes first, since 1, 1.0 and True are equal."""
    matches: list[Callable[[Any], object]] = [
        lambda given: given is wanted,
        lambda given: type(given) is type(wanted) and given == wanted,
        lambda given: given == wanted,
    ]
    for is_match in matches:
        for position, value in enumerate(values):
            if is_match(value.given):
                return position
    raise ValueError(f"a seed has {wanted!r}, which is not a value of {name}")


def names_taken_by(predicate: Predicate, parameters: Parameters) -> list[str]:
    arguments = inspect.signature(predicate).parameters.values()
    if any(argument.kind is argument.VAR_KEYWORD for argument in arguments):
        return list(parameters)
    return [a.name for a in arguments if a.name in parameters or a.default is a.empty]


def allowed_by(table: bytes, columns: list[tuple[str, int]]) -> str:
    """A formula for a table with a 1 for each disallowed combination, and some of both kinds.

    It splits the table by its first column. Values under which the rest is the same share a case.
    """
    (column, size), *others = columns
    length = len(table) // size
    values_by_rest = defaultdict(list)
    for value in range(size):
        values_by_rest[table[value * length : (value + 1) * length]].append(value)
    if len(values_by_rest) == 1:
        return allowed_by(table[:length], others)
    cases = []
    for rest, values in values_by_rest.items():
        if 1 in rest:
            is_other = " && ".join(f"{column} != {value}" for value in values)
            cases.append(f"({is_other} || {allowed_by(rest, others)})" if 0 in rest else is_other)
    return " && ".join(cases)


def formula_of(predicate: Predicate, parameters: Parameters) -> str | None:
    names = names_taken_by(predicate, parameters)
    columns = [(column_of(name, parameters), len(parameters[name])) for name in names]
    if (calls := math.prod(size for _, size in columns)) > MOST_CALLS:
        raise ValueError(
            f"a predicate over {len(names)} parameters takes {calls:,} calls, past the limit of "
            f"{MOST_CALLS:,}; give each rule a predicate that takes only its own parameters"
        )
    combinations = itertools.product(*([v.given for v in parameters[name]] for name in names))
    table = bytes(bool(predicate(**dict(zip(names, c, strict=True)))) for c in combinations)
    if 0 not in table:
        raise ValueError("a predicate disallows every test")
    return allowed_by(table, columns) if 1 in table else None


def model_text(parameters: Parameters, predicates: Iterable[Predicate]) -> str:
    lines = ["Parameters:"]
    lines += [f"p{i}: [0 .. {len(values) - 1}]" for i, values in enumerate(parameters.values())]
    lines.append("Constraints:")
    for number, predicate in enumerate(predicates, start=1):
        if formula := formula_of(predicate, parameters):
            lines.append(f"disallow_{number}: # {formula} #")
    return "\n".join(lines) + "\n"


def constraints_against_skips(parameters: Parameters) -> str:
    """To follow the model's text. Empty if no value hides others."""
    return "".join(
        f"# p{column} != {position} #\n"
        for column, values in enumerate(parameters.values())
        for position, value in enumerate(values)
        if value.hides_others
    )
