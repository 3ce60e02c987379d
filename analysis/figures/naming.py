"""Places names in a scatter plot, each nearer to its own mark than to any other.

Matplotlib has nothing for that.
"""

import math
from dataclasses import dataclass
from itertools import product

from matplotlib.transforms import Bbox
from style import width_of

Point = tuple[float, float]
Heap = tuple[str, ...]  # The names of marks that hide one another, and so share a label.

HEIGHT = 7.5
HIDING_DISTANCE = 2.5
REACHES = (4, 6, 9, 13, 18)
# To the right first, then to the left, then ever more steeply.
DIRECTIONS = sorted((i * math.pi / 8 for i in range(16)), key=lambda a: round(abs(math.sin(a)), 3))


@dataclass(frozen=True)
class Box:
    """Around its centre."""

    x: float
    y: float
    width: float

    def nearest(self, point: Point) -> Point:
        return (
            min(max(point[0], self.x - self.width / 2), self.x + self.width / 2),
            min(max(point[1], self.y - HEIGHT / 2), self.y + HEIGHT / 2),
        )

    def distance(self, point: Point) -> float:
        return math.dist(point, self.nearest(point))

    def touches(self, other: "Box") -> bool:
        is_level = abs(self.y - other.y) < HEIGHT
        return is_level and abs(self.x - other.x) < (self.width + other.width) / 2 + 3


def places_for(own: Point, others: list[Point], width: float, area: Bbox) -> list[Box]:
    """Those that cannot be taken for another mark's, the clearest first."""
    costs = {}
    for reach, angle in product(REACHES, DIRECTIONS):
        dx, dy = round(math.cos(angle), 3), round(math.sin(angle), 3)
        # Straight above or below its mark, a name may also slide to either side.
        for side in [math.copysign(1, dx)] if dx else [0, 0.5, -0.5, 0.9, -0.9]:
            x = own[0] + reach * dx + side * width / 2
            y = own[1] + reach * dy + HEIGHT / 2 * ((dy > 0) - (dy < 0))
            box = Box(x, y, width)
            lead = min(map(box.distance, others), default=math.inf) - reach
            is_inside = area.x0 < x - width / 2 and x + width / 2 < area.x1
            if lead > 1 and is_inside and area.y0 + HEIGHT / 2 < y < area.y1:
                costs[box] = reach - 2 * min(lead, 5)
    return sorted(costs, key=costs.__getitem__)


def heaps_of(marks: dict[str, Point]) -> list[Heap]:
    heaps: dict[Point, Heap] = {}
    for name, point in marks.items():
        first = next((other for other in heaps if math.dist(other, point) < HIDING_DISTANCE), point)
        heaps[first] = (*heaps.get(first, ()), name)
    return list(heaps.values())


def place_names(marks: dict[str, Point], area: Bbox) -> dict[Heap, Box]:
    """The marks with the fewest places choose first, and leave the others one if they can.

    One in a crowd may get none.
    """
    options = {}
    for heap in heaps_of(marks):
        others = [point for name, point in marks.items() if name not in heap]
        options[heap] = places_for(marks[heap[0]], others, width_of(", ".join(heap)), area)
    placed = {}
    while options := {heap: boxes for heap, boxes in options.items() if boxes}:
        heap = min(options, key=lambda other: len(options[other]))
        own = options.pop(heap)
        sparing = (b for b in own if not any(all(map(b.touches, r)) for r in options.values()))
        chosen = placed[heap] = next(sparing, own[0])
        options = {h: [b for b in boxes if not b.touches(chosen)] for h, boxes in options.items()}
    return placed
