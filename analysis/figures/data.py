"""What `sheet_data.cpp` works out for a sheet. Values are in the units of their headings."""

from typing import TypedDict


class Metric(TypedDict):
    name: str
    heading: str
    is_share: bool


class Spread(TypedDict):
    """One algorithm's values, one for each scenario in which all have one."""

    algorithm: str
    mean: float
    quartiles: list[float]
    values: list[float]  # Ascending.


class Case(TypedDict):
    """Where an assumption is satisfied, or where it is violated."""

    text: str
    spreads: list[Spread]


class Ranking(TypedDict):
    unit: str
    units: int
    units_needed: int
    alpha: float
    p: float
    mean_ranks: dict[str, float]  # Best first.
    cliques: list[list[int]]  # Each by its first and last place.


class Curve(TypedDict):
    algorithm: str
    scenarios: int
    reports_only_at_end: bool
    meets_budget: bool
    tests: list[int]
    scores: list[float]


class Mode(TypedDict):
    constrained: bool
    scenarios: int  # Also those that are left out.
    spreads: list[list[Spread]]  # For each metric, the best mean first.
    front: list[str]  # The Pareto front of a tradeoff, cheapest first.
    cases: list[Case]
    ranking: Ranking | None
    curves: list[Curve]


class Data(TypedDict):
    group: str
    algorithms: list[str]
    short_names: dict[str, str]
    metrics: list[Metric]
    caveats: list[str]
    modes: list[Mode]


class Refusal(Exception):
    """Holds a message and a hint, of one line each."""


def lack_of(metric: Metric) -> Refusal:
    return Refusal(
        f"no scenario has a value of {metric['name']} for every algorithm",
        "see the export's MissingReason and --algorithms, or try --metric ValidMcc",
    )


def require_values(data: Data) -> None:
    for position, metric in enumerate(data["metrics"]):
        if not any(mode["spreads"][position] for mode in data["modes"]):
            raise lack_of(metric)


def label(data: Data, algorithm: str) -> str:
    name = data["short_names"].get(algorithm, algorithm)
    return "".join(letter if letter.isprintable() else " " for letter in name)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def count_of(spreads: list[Spread]) -> int:
    return len(spreads[0]["values"]) if spreads else 0


def caption(mode: Mode, count: int) -> str:
    part = "" if count == mode["scenarios"] else f"{count:,} of "
    state = "on" if mode["constrained"] else "off"
    return f"Constraints {state}, {part}{counted(mode['scenarios'], 'scenario')}"
