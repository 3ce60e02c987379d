"""A study of 17 bundled FCAs, and what any drawing of it must get right."""

import json
import math
import subprocess
import tempfile
from itertools import combinations
from pathlib import Path

from tests.cli.comparing import ComparisonTest
from tests.harness import CAFFEINE, EXAMPLES

FCAS = ["aifl", "bayesflo", "ben", "csp", "fic", "fic-bs", "frog", "idd", "ict", "ipog"]
FCAS += ["iter-aifl", "mixtgte", "ofot", "random", "sleuth", "tree", "trt"]
MODELS = ("DES2", "DES4", "DES9", "DES10")


class FieldTest(ComparisonTest):
    """Its tests share one folder, and leave the study in it as it is."""

    constraints = "on"

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        models = [str(EXAMPLES / "models" / f"{name}.ctw") for name in MODELS]
        lines = [f"models = {json.dumps(models)}", "[trace]", f'constraints = "{cls.constraints}"']
        lines += ["[algorithms]", *(f'{name} = "caffeine-fca {name}"' for name in FCAS)]
        (cls.folder / "caffeine.toml").write_text("\n".join(lines))
        subprocess.run([CAFFEINE, "run"], cwd=cls.folder, capture_output=True, check=True)

    def setUp(self):
        pass

    def ranking(self, *flags):
        ranked = self.caffeine("analysis", "rank", "--format", "json", *flags)
        return json.loads(ranked.stdout)["rankings"][0]

    def assert_bars_are_right(self, ranking, rows, bars):
        """`rows` has each name's level, and a bar is the levels of its two ends."""
        supported = [{p["algorithm"], p["against"]} for p in ranking["pairs"] if p["supported"]]
        self.assertGreater(len(supported), 10)
        groups = [
            {name for name, y in rows.items() if min(bar) - 4 < y < max(bar) + 4} for bar in bars
        ]
        self.assertEqual([pair for pair in supported if any(pair <= g for g in groups)], [])
        order = sorted(rows, key=rows.get)
        self.assertEqual(order, [place["algorithm"] for place in ranking["algorithms"]])
        for first, last in combinations(range(len(order)), 2):
            stretch = set(order[first : last + 1])
            if not any(pair <= stretch for pair in supported):
                self.assertTrue(any(stretch <= group for group in groups), stretch)

    def assert_names_are_by_their_marks(self, marks, boxes, least):
        """A box is its left, top, right and bottom. Marks that hide one another share one."""
        self.assertGreaterEqual(len(", ".join(boxes).split(", ")), least)

        def distance(box, point):
            nearest = [min(max(point[i], box[i]), box[i + 2]) for i in (0, 1)]
            return math.dist(nearest, point)

        for text, box in boxes.items():
            names = text.split(", ")
            self.assertIn(min(marks, key=lambda other: distance(box, marks[other])), names)
            for name in names:
                self.assertLess(math.dist(marks[name], marks[names[0]]), 4)
        for (a, one), (b, other) in combinations(boxes.items(), 2):
            overlaps = [min(one[i + 2], other[i + 2]) > max(one[i], other[i]) for i in (0, 1)]
            self.assertFalse(all(overlaps), (a, b))
