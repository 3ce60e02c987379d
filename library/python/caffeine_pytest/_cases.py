"""The cases of one `@covering`, as pytest gets them and as the plugin finds them again."""

from typing import Any

import pytest

from ._model import Parameters

Row = tuple[int, ...]


class Cases(list[Any]):
    """A `pytest.param` for each row, which holds the position of each parameter's value."""

    def __init__(self, parameters: Parameters, model: str, strength: int, rows: list[Row]):
        self.parameters = parameters
        self.model = model
        self.strength = strength
        self.rows = rows
        super().__init__(self.param(row, self.id_of(row)) for row in rows)

    def id_of(self, row: Row) -> str:
        # Unlike `=`, a colon may stand in an expression for -k.
        pairs = zip(self.parameters.items(), row, strict=True)
        return "-".join(f"{name}:{values[i].label}" for (name, values), i in pairs)

    def param(self, row: Row, case_id: str) -> Any:
        case = [values[i] for values, i in zip(self.parameters.values(), row, strict=True)]
        marks = [mark for value in case for mark in value.marks]
        return pytest.param(*(value.given for value in case), id=case_id, marks=marks)

    def row_of(self, arguments: dict[str, Any]) -> Row:
        def is_given(row: Row) -> bool:
            pairs = zip(self.parameters.items(), row, strict=True)
            return all(values[i].given is arguments[name] for (name, values), i in pairs)

        return next(filter(is_given, self.rows))


def cases_of(node: pytest.Item) -> Cases | None:
    lists = (mark.args[1] for mark in node.iter_markers("parametrize") if len(mark.args) > 1)
    return next((cases for cases in lists if isinstance(cases, Cases)), None)
