"""`analysis figure`, read back from the files that it writes."""

import json
import os
import re
import struct
import sys
from statistics import fmean
from xml.etree import ElementTree

from tests.analysis.field import FCAS, FieldTest
from tests.cli.comparing import PERFECT, PRINTER, READ_BRIEFING, ComparisonTest

COLUMN, PAGE = 3.3 * 72, 6.9 * 72


def texts_of(svg):
    return [text.text.strip() for text in svg.iterfind(".//{*}text")]


def groups_of(svg, prefix):
    return {g.get("id"): g for g in svg.iterfind(".//{*}g") if g.get("id", "").startswith(prefix)}


def corners_of(group):
    numbers = list(map(float, re.findall(r"-?[\d.]+", group.find(".//{*}path").get("d"))))
    return numbers[::2], numbers[1::2]


class FigureTest(ComparisonTest):
    def figure(self, kind, *flags):
        done = self.caffeine("analysis", "figure", kind, "--path", "figure.svg", *flags)
        self.assertNotIn("warning", done.stderr)
        return ElementTree.parse(self.folder / "figure.svg").getroot()


class Field(FieldTest, FigureTest):
    def test_each_kind_fits_a_column_and_says_what_it_shows_as_text(self):
        scenarios = self.ranking()["units"]
        for kind in ("curves", "distribution"):
            svg = self.figure(kind, "--metric", "recall")
            self.assertAlmostEqual(float(svg.get("width").removesuffix("pt")), COLUMN)
            texts = texts_of(svg)
            self.assertLessEqual(set(FCAS), set(texts))
            self.assertRegex(" ".join(texts), rf"Recall.* Constraints on, {scenarios} (of|scen)")

    def test_no_bar_crosses_a_supported_pair(self):
        svg = self.figure("ranks")
        rows = {
            t.text: float(t.get("y")) - 2.5 for t in svg.iterfind(".//{*}text") if t.text in FCAS
        }
        bars = [corners_of(group)[1] for group in groups_of(svg, "bar-").values()]
        ranking = self.ranking("--metric", "ValidFScore")
        self.assert_bars_are_right(ranking, rows, bars)
        self.assertLessEqual(
            {f"{p['mean_rank']:.2f}" for p in ranking["algorithms"]}, {*texts_of(svg)}
        )

    def test_each_name_is_nearest_its_own_mark_or_in_the_key(self):
        svg = self.figure("tradeoff")
        marks, boxes, shapes = {}, {}, set()
        for position, name in enumerate(sorted(FCAS)):
            group = groups_of(svg, "mark-")[f"mark-1-{position}"]
            use = group.find(".//{*}use")
            marks[name] = float(use.get("x")), float(use.get("y"))
            shapes.add(
                (group.find("{*}defs/{*}path").get("d"), "fill-opacity: 0" in use.get("style"))
            )
        for gid, label in groups_of(svg, "name-").items():
            xs, ys = corners_of(groups_of(svg, "ground-")[gid.replace("name", "ground")])
            boxes[texts_of(label)[0]] = min(xs), min(ys), max(xs), max(ys)
        self.assert_names_are_by_their_marks(marks, boxes, 14)
        self.assertLessEqual(set(FCAS), set(", ".join(texts_of(svg)).split(", ")))
        self.assertEqual(len(shapes), len(FCAS))  # So that they differ in grey too.

    def test_the_heat_map_has_the_means_of_the_export(self):
        rows = json.loads(self.caffeine("analysis", "export", "--format", "json").stdout)["rows"]
        svg = self.figure("assumptions", "--failed", "zero")
        texts = [t for t in svg.iterfind(".//{*}text") if t.get("y")]
        (level,) = (float(t.get("y")) for t in texts if t.text == "A3: Several FICs")
        count, *cells = (
            t.text for t in texts if abs(float(t.get("y")) - level) < 3 and t.text.isdigit()
        )
        several = [[r for r in rows if r["Algorithm"] == name and r["A3"] == 0] for name in FCAS]
        means = [f"{100 * fmean(r['ValidFScore'] or 0 for r in own):.0f}" for own in several]
        self.assertEqual((int(count), sorted(cells)), (len(several[0]), sorted(means)))


class Small(FigureTest):
    def test_a_pdf_is_the_same_each_time_and_both_modes_fill_a_page(self):
        self.compare({"Perfect": PERFECT, "Silent": READ_BRIEFING}, PRINTER, constraints="both")
        for path in ("a.pdf", "b.PDF", "out/c.png"):
            self.caffeine("analysis", "figure", "curves", "--path", path)
        pdf = (self.folder / "a.pdf").read_bytes()
        self.assertTrue(pdf == (self.folder / "b.PDF").read_bytes())
        self.assertIn(b"/FontFile2", pdf)
        self.assertNotIn(b"/Type3", pdf)
        (width,) = struct.unpack_from(">I", (self.folder / "out/c.png").read_bytes(), 16)
        self.assertAlmostEqual(width, PAGE / 72 * 300, delta=1)

    def test_by_draws_a_sheet_for_each_group_two_abreast(self):
        self.compare({"A": PERFECT, "B": READ_BRIEFING, "C": "caffeine-fca csp"}, PRINTER)
        for kind in "ranks", "curves":
            svg = self.figure(kind, "--by", "Scenario")
            self.assertAlmostEqual(float(svg.get("width").removesuffix("pt")), PAGE)
            text = " ".join(texts_of(svg))
            self.assertRegex(text, "where Scenario = S1 .* 1 scenario.* where Scenario = S2")
        self.assertIn("no answer before: A, C.", text)

    def test_names_stay_text_and_gaps_are_named(self):
        names = ["=$x_1$ <b>", "_hidden"]
        self.compare({names[0]: PERFECT, names[1]: READ_BRIEFING}, PRINTER)
        self.assertLessEqual(set(names), set(texts_of(self.figure("curves"))))
        self.sql("DELETE FROM slots WHERE algorithm = '_hidden' AND scenario = 'S2'")
        self.caffeine("analysis", "figure", "ranks", "--path", "gap.svg")
        words = " ".join(texts_of(ElementTree.parse(self.folder / "gap.svg")))
        for part in ("1 of 2 scenarios", "Too few scenarios", "lacks 1 of its 4 runs"):
            self.assertIn(part, words)

    def test_like_names_are_told_apart(self):
        like = ["Sleuth_confirm_1_valid_only", "Sleuth_confirm_3_valid_only"]
        long = [f"Sleuth_with_a_budget_of_{n}_and_restarts_on_valid_tests" for n in range(4)]
        scripts = {name: f"{PERFECT}# {name}" for name in like + long}
        self.compare({**scripts, like[0]: READ_BRIEFING}, PRINTER)
        short = [f"Sleuth_wi…of_{n}_an…lid_tests" for n in range(4)]
        for kind in ("ranks", "tradeoff", "curves", "assumptions", "distribution"):
            names = ", ".join(texts_of(self.figure(kind))).split(", ")
            self.assertLessEqual({*like, *short}, set(names), kind)

    def test_refusals_name_the_cause_and_leave_the_old_file(self):
        self.compare({"Perfect": PERFECT})
        old = self.write("f.svg", "old")
        bare = self.write("bare", f'#!/bin/sh\nexec "{sys.executable}" -S "$@"\n')
        bare.chmod(0o755)
        for words, python, cause in [
            ("ranks --path f.jpg", None, ".pdf, .svg or .png"),
            ("rank --path f.svg", None, "ranks"),
            ("ranks --path f.svg", None, "at least two algorithms"),
            ("ranks --path f.svg --metric Recal", None, "Recall"),
            ("tradeoff --path f.svg --cost FScore", None, "not a quality against a cost"),
            ("curves --path f.svg --metric CpuTime", None, "no score of an answer"),
            ("curves --path f.svg", "no-such-python", "CAFFEINE_PYTHON"),
            ("curves --path f.svg", str(bare), "install python3-matplotlib"),
        ]:
            environment = {**os.environ, **({"CAFFEINE_PYTHON": python} if python else {})}
            refusal = self.caffeine("analysis", "figure", *words.split(), status=2, env=environment)
            self.assertIn(cause, refusal.stderr)
        self.assertEqual(old.read_text(), "old")
