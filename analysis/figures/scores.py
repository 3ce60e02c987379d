"""From the JSON export to each scenario's values, by the rules of analysis/statistics/."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from statistics import fmean
from typing import Any

Run = dict[str, Any]
Scenario = dict[str, list[Run]]  # By algorithm.
Values = dict[str, list[float]]  # By algorithm, one for each scenario.

UNITS = {"share": (100, " in %"), "milliseconds": (1, " in ms"), "bytes": (2**-20, " in MiB")}


class Refusal(Exception):
    """Holds a message and a hint, of one line each."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def completed(run: Run) -> bool:
    return bool(run["State"] == "COMPLETED")


def terms_differ(runs: Scenario) -> bool:
    return len({frozenset(map(itemgetter("MaxTests", "Start"), own)) for own in runs.values()}) > 1


@dataclass
class Metric:
    name: str
    unit: str
    better: str

    @property
    def scale(self) -> float:
        return UNITS.get(self.unit, (1, ""))[0]

    @property
    def heading(self) -> str:
        return self.name + UNITS.get(self.unit, (1, ""))[1]

    def mean_of(self, runs: list[Run]) -> float | None:
        """In the unit of the heading. A run that did not complete scores 0, and has no cost."""
        values = [
            run[self.name] if completed(run) or self.better != "higher" else 0 for run in runs
        ]
        known = [value for value in values if value is not None]
        return self.scale * fmean(known) if known else None

    def best_first(self, values: Values) -> list[str]:
        sign = -1 if self.better == "higher" else 1
        return sorted(values, key=lambda name: sign * fmean(values[name]))

    def refusal(self) -> Refusal:
        return Refusal(
            f"no scenario has a value of {self.name} for every algorithm",
            "see the export's MissingReason and --algorithms, or try --metric ValidMcc",
        )


@dataclass
class Mode:
    constrained: bool
    algorithms: list[str]
    total: int
    scenarios: list[Scenario]  # Those in which every algorithm has a say.

    def values(self, metric: Metric, keep: Callable[[Run], bool] = lambda _: True) -> Values:
        """Where all have one. An algorithm with none anywhere takes no part."""
        table = {
            name: [metric.mean_of(list(filter(keep, runs[name]))) for runs in self.scenarios]
            for name in self.algorithms
        }
        table = {name: own for name, own in table.items() if any(v is not None for v in own)}
        common = [row for row in zip(*table.values(), strict=True) if None not in row]
        return {name: [row[i] for row in common] for i, name in enumerate(table) if common}

    def caption(self, count: int) -> str:
        part = "" if count == self.total else f"{count:,} of "
        state = "on" if self.constrained else "off"
        return f"Constraints {state}, {part}{counted(self.total, 'scenario')}"


def count_of(values: Values) -> int:
    return max(map(len, values.values()), default=0)


class Export:
    def __init__(self) -> None:
        data = json.loads(Path("export.json").read_text())
        self.columns: dict[str, dict[str, Any]] = {c["name"]: c for c in data["columns"]}
        self.rows: list[Run] = data["rows"]
        self.study = data["study"]
        self.scores_zero = data["defaults"]["failed"] == "zero"
        self.algorithms: list[str] = sorted({run["Algorithm"] for run in self.rows})
        self.modes = [self._mode(on) for on in sorted({run["Constrained"] for run in self.rows})]

    def _mode(self, constrained: int) -> Mode:
        rows = [run for run in self.rows if run["Constrained"] == constrained]
        algorithms = sorted({run["Algorithm"] for run in rows})
        scenarios = [
            {name: list(own) for name, own in groupby(runs, itemgetter("Algorithm"))}
            for _, runs in groupby(rows, itemgetter("Model", "Scenario"))
        ]
        counting = [
            runs
            for runs in scenarios
            if len(runs) == len(algorithms)
            and (self.scores_zero or all(completed(run) for own in runs.values() for run in own))
        ]
        return Mode(bool(constrained), algorithms, len(scenarios), counting)

    def metric(self, name: str) -> Metric:
        return Metric(name, self.columns[name]["unit"], self.columns[name]["better"])

    def values(self, metric: Metric) -> list[Values]:
        """For each mode."""
        by_mode = [mode.values(metric) for mode in self.modes]
        if not any(by_mode):
            raise metric.refusal()
        return by_mode

    def caveats(self, *metrics: Metric) -> list[str]:
        notes = []
        if missing := self.study["missing"]:
            notes.append(f"The study lacks {missing:,} of its {self.study['runs']:,} runs.")
        if not all(map(completed, self.rows)):
            notes.append(
                "An unfinished run scores 0, and its scenario is left out of all costs."
                if self.scores_zero
                else "Scenarios that not all algorithms completed are left out."
            )
        if any(terms_differ(runs) for mode in self.modes for runs in mode.scenarios):
            notes.append("The runs differ in their budget or start.")
        is_timed = any(metric.unit == "milliseconds" for metric in metrics)
        if is_timed and len({run["Hardware"] for run in self.rows}) > 1:
            notes.append("Times come from different hardware.")
        return notes
