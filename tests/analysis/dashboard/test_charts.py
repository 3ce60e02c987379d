"""What the page paints for 17 FCAs, on a desk and on a phone."""

import json
from statistics import fmean

from tests.analysis.dashboard.browser import RIGHT, TAB, PageTest
from tests.analysis.dashboard.firefox import Firefox, needs_firefox
from tests.analysis.field import FCAS, MODELS, FieldTest
from tests.harness import wait_until

WIDTHS = (1366, 390)


class Charts(FieldTest, PageTest):
    constraints = "both"

    def test_no_bar_crosses_a_supported_pair(self):
        for width, metric, mode in [(1366, "FScore", "on"), (390, "ValidFScore", "off")]:
            self.open_report(f"metric={metric}", width)
            painted = self.browser.painted(f"ranks-{mode}")
            rows = {text["text"]: text["y"] for text in painted["texts"] if text["text"] in FCAS}
            bars = [[y for _, y in dots] for dots in painted["guides"]]
            ranking = self.ranking("--metric", metric, "--constraints", mode)
            self.assert_bars_are_right(ranking, rows, bars)
            for bar in bars:
                levels = [y for _, y in painted["marks"].values() if bar[0] <= y <= bar[-1]]
                self.assertEqual(bar, sorted(levels))
            self.assertGreater(min(dots[0][0] for dots in painted["guides"]), painted["xEnd"] + 2)
            self.assertGreater(painted["xEnd"] - painted["area"]["left"], 190)
        self.assertIn("A missing bar does not prove", self.text("#critical .note"))

    def test_each_name_is_nearest_its_own_mark_and_none_squeezes_the_rest(self):
        for width in WIDTHS:
            for settings in ("", "mode=off&metric=FScore", "mode=on&metric=ValidMcc"):
                with self.subTest(width=width, settings=settings):
                    self.open_report(settings, width)
                    painted = self.browser.painted("tradeoff")
                    boxes = {
                        t["text"]: (t["left"], t["y"] - 6, t["right"], t["y"] + 6)
                        for t in painted["texts"]
                        if t["text"].split(", ")[0] in FCAS
                    }
                    least = 16 if width > 390 else 12
                    self.assert_names_are_by_their_marks(painted["marks"], boxes, least)
                    xs, area = sorted(x for x, _ in painted["marks"].values()), painted["area"]
                    self.assertGreater(xs[-2] - xs[0], (area["right"] - area["left"]) / 2)

    def test_the_unit_of_significance_may_be_the_model(self):
        self.open_report("mode=on")
        self.assertIn("significantly better", self.text("#support"))
        self.browser.choose("unit", "model")
        ranking = self.ranking("--metric", "ValidFScore", "--constraints", "on", "--unit", "model")
        for (mark,), place in zip(
            self.browser.marks("ranks-on"), ranking["algorithms"], strict=True
        ):
            self.assertAlmostEqual(mark["x"], place["mean_rank"])
        self.assertRegex(self.text("#support"), rf"too few models \({len(MODELS)}\).* need 13")

    def test_a_new_metric_ranks_best_first_whatever_was_sorted(self):
        self.open_report("mode=on")
        for column, metric in [(4, "NumberOfTestCases"), (2, "Recall")]:
            self.browser.click(f"#ranking thead tr:last-child th:nth-child({column}) button")
            self.browser.choose("metric", metric)
            places = self.ranking("--metric", metric, "--constraints", "on")["algorithms"]
            self.assertEqual(self.browser.texts("#ranking .tag"), [p["algorithm"] for p in places])

    def test_who_is_best_after_any_number_of_tests(self):
        browser = self.browser
        self.open_report("mode=on")
        browser.type("input[name=tests]", "37" + TAB)
        browser.open(browser.address())
        listed = browser.table("best-on")
        self.assertEqual(browser.texts("#best-on-table .tag"), [row["FCA"] for row in listed])
        self.assertEqual({row["Tests"] for row in listed}, {"37"})
        self.assertIn("37", [text["text"] for text in browser.painted("curves-on")["texts"]])

        x, y = browser.run(
            """const {canvas, scales} = Chart.getChart("curves-on-chart");
            canvas.scrollIntoView({block: "center"});
            const {left, top} = canvas.getBoundingClientRect();
            return [left + scales.x.getPixelForValue(50), top + 20].map(Math.round);"""
        )
        browser.point(x, y)
        tooltip = "return Chart.getChart('curves-on-chart').tooltip.dataPoints?.map(p => p.raw.y)"
        wait_until(lambda: browser.run(tooltip), "the tooltip shows")
        told = browser.run(tooltip)
        browser.point(x, y, "pointerDown", "pointerUp")
        browser.wait_for("#best-on-table", "after 50 tests")
        listed = [float(row["ValidFScore"]) for row in browser.table("best-on")]
        self.assertEqual(len(told), len(FCAS))
        self.assertEqual([round(v, 9) for v in told], [round(v, 9) for v in listed])

    def test_points_say_how_many_scenarios_they_rest_on(self):
        rows = json.loads(self.caffeine("analysis", "export", "--format", "json").stdout)["rows"]
        self.open_report("y=FScore&relative=1&baseline=ipog&completed=0")
        base = [row for row in rows if row["Algorithm"] == "ipog"]
        usable = [row["NumberOfFaults"] for row in base if row["FScore"] > 0]
        self.assertIn(
            f"only {len(usable)} of {len(base)} scenarios", self.text("#relation .warning")
        )
        painted = self.browser.painted("relation")
        above = [
            text["text"] for text in painted["texts"] if text["y"] < painted["area"]["top"] - 8
        ]
        self.assertEqual(above, ["Scenarios", *(str(usable.count(n)) for n in sorted(set(usable)))])

    def test_a_share_is_filtered_in_percent(self):
        rows = json.loads(self.caffeine("analysis", "export", "--format", "json").stdout)["rows"]
        self.open_report("completed=0&mode=on")
        self.browser.click("#controls summary")
        self.browser.type("input[name=FailingShare-least]", "7" + TAB)
        self.assertIn("FailingShare=0.07..", self.browser.address())
        kept = [r for r in rows if r["Algorithm"] == "idd" and r["FailingShare"] >= 0.07]
        kept = [r for r in kept if r["Constrained"]]
        (idd,) = (row for row in self.browser.table("ranking") if row["FCA"] == "idd")
        self.assertAlmostEqual(
            float(idd["Mean ValidFScore"]), fmean(r["ValidFScore"] for r in kept)
        )
        self.browser.open(self.browser.address())
        typed = "return document.querySelector('[name=FailingShare-least]').value"
        self.assertEqual(self.browser.run(typed), "7")

    def test_one_line_can_be_picked_out_and_no_two_marks_are_alike(self):
        self.open_report()
        shapes = self.browser.run(
            """return [...document.querySelectorAll("#relation .key path")].map(
                 path => path.getAttribute("d") + (path.getAttribute("fill") === "none"))"""
        )
        self.assertEqual(len(set(shapes)), len(FCAS))
        self.browser.click("#relation .key button[data-key=idd]")
        opaque = self.browser.run(
            """return Chart.getChart("relation-chart").data.datasets
                 .filter(set => set.borderColor.length === 7).map(set => set.algorithm)"""
        )
        self.assertEqual(opaque, ["idd"])

    def test_a_saved_chart_has_its_title_and_no_tooltip(self):
        self.open_report("mode=on&metric=Recall")
        clean = self.browser.download("#tradeoff .save", "tradeoff.png")
        self.browser.type("#tradeoff-chart", RIGHT + RIGHT)
        self.assertTrue(self.browser.run("return Chart.getChart('tradeoff-chart').tooltip.opacity"))
        picture, words = self.browser.picture("tradeoff")
        self.assertTrue(picture == clean)
        self.assertRegex(
            words,
            r"Mean Recall against mean NumberOfTestCases Constraints on, (\d+ of )?\d+ scenarios",
        )

    def test_on_a_phone_names_stay_and_figures_keep_apart(self):
        self.open_report("baseline=tree", 390)
        self.assertLessEqual(self.browser.run("return document.documentElement.scrollWidth"), 390)
        self.browser.click("#ranking .lead")
        for table in ("runs", "ranking", "assumptions", "states"):
            moved, left, right = self.browser.run(
                """const box = document.getElementById(arguments[0]).parentElement;
                box.scrollLeft = 5000;
                const {left, right} = box.querySelector("tbody .name").getBoundingClientRect();
                return [box.scrollLeft, left, right];""",
                f"{table}-table",
            )
            self.assertTrue(moved > 0 and 0 <= left < right < 200, (table, moved, left, right))
        gaps = self.browser.run(
            """return [...document.querySelectorAll("#ranking tbody .modes")].map(pair => {
                 const [off, on] = [...pair.children].map(figure => {
                   const range = new Range();
                   range.selectNodeContents(figure);
                   return range.getBoundingClientRect();
                 });
                 return on.left - off.right;
               })"""
        )
        self.assertGreater(min(gaps), 6)

    @needs_firefox
    def test_firefox_draws_the_same_page(self):
        self.open_report()
        shown = """[[...document.querySelectorAll("#answer, #support, td, .caption")]
            .map(element => element.textContent), Object.keys(Chart.instances).length]"""
        with Firefox() as firefox:
            firefox.open((self.folder / "report.html").as_uri())
            self.assertEqual(firefox.run(f"return {shown}"), self.browser.run(f"return {shown}"))
            firefox.click("#ranking .lead")
            firefox.click("#runs-table .link")
            firefox.wait_for("dialog[open] #fics")
