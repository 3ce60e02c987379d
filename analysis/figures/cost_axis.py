"""An axis on which a few costly algorithms do not squeeze the rest together."""

import math
from itertools import pairwise

from matplotlib.ticker import MaxNLocator

WIDEST_GAP = 0.3  # Of what is left of the axis. A wider one is cut out.
MOST_CUTS = 2
LEAST_COSTS = 9  # Fewer have room enough.
CUT = 0.16
MARGIN = 0.05


class CostAxis:
    """Positions run from 0 to 1. The costs lie in stretches, with a cut between each two."""

    def __init__(self, costs: list[float]) -> None:
        ordered = sorted(costs)
        self.is_logarithmic = ordered[0] > 0 and ordered[-1] > 3 * ordered[0]
        self.start = self.scaled(ordered[0])
        self.length = self.scaled(ordered[-1]) - self.start
        self.gaps: list[tuple[float, float]] = []
        if len(costs) >= LEAST_COSTS:
            for gap in sorted(pairwise(ordered), key=self.span, reverse=True)[:MOST_CUTS]:
                if self.span(gap) > WIDEST_GAP * self.length:
                    self.gaps.append(gap)
                    self.length -= self.span(gap)
        ends = sorted([ordered[0], *(end for gap in self.gaps for end in gap), ordered[-1]])
        self.stretches = list(zip(ends[::2], ends[1::2], strict=True))
        self.room = 1 - 2 * MARGIN - CUT * len(self.gaps)

    def scaled(self, cost: float) -> float:
        return math.log(cost) if self.is_logarithmic else cost

    def span(self, ends: tuple[float, float]) -> float:
        return self.scaled(ends[1]) - self.scaled(ends[0])

    def position(self, cost: float) -> float:
        if self.length == 0:
            return 0.5
        passed = [gap for gap in self.gaps if cost >= gap[1]]
        distance = self.scaled(cost) - self.start - sum(map(self.span, passed))
        return MARGIN + CUT * len(passed) + self.room * distance / self.length

    def cuts(self) -> list[float]:
        return [self.position(low) + CUT / 2 for low, _ in self.gaps]

    def ticks(self) -> list[float]:
        """Round costs with room for their labels, and at least one in each stretch."""
        ticks: list[float] = []
        for low, high in self.stretches:
            candidates = list(MaxNLocator(6, steps=[1, 2, 2.5, 5, 10]).tick_values(low, high))
            if self.is_logarithmic and high > 4 * low:
                decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)))
                candidates = [
                    step * 10.0**decade for step in (1, 2, 5, 3, 7, 4) for decade in decades
                ]
            own: list[float] = []
            for cost in candidates:
                if (
                    low < high
                    and low <= cost <= high
                    and all(abs(self.position(cost) - self.position(other)) > 0.12 for other in own)
                ):
                    own.append(cost)
            ticks += own or [low]
        return ticks
