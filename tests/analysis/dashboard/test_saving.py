"""What leaves the page: CSV files, pictures and the print."""

import struct

from tests.analysis.dashboard.browser import PageTest
from tests.cli.comparing import PERFECT, PRINTER, READ_BRIEFING

LIKE = ["Sleuth_confirm_1_valid_only", "Sleuth_confirm_3_valid_only"]
LONG = [f"Sleuth_with_a_budget_of_{n}_and_restarts_on_valid_tests_only" for n in (100, 200)]
NAMES = [*LIKE, *LONG]
CRASHY = 'read -r t; [ "$t" = 2 ] || exit 1\n' + PERFECT

# Chromium calls this listener while the page has the layout of the print.
WATCH_THE_PRINT = """
const boxes = selector => [...document.querySelectorAll(selector)]
  .filter(element => element.checkVisibility()).map(element => element.getBoundingClientRect());
matchMedia("print").addEventListener("change", ({matches}) => {
  if (matches) window.printed = {
    page: boxes("body")[0], tables: boxes("table"), charts: boxes("canvas"),
    others: boxes("h2, .note, .caption, .key"), text: document.body.innerText,
    ink: getComputedStyle(document.body).color,
  };
});
"""


def overlap(a, b):
    return all(min(a[end], b[end]) - max(a[start], b[start]) > 1
               for start, end in (("left", "right"), ("top", "bottom")))  # fmt: skip


class Saving(PageTest):
    def compare_four(self):
        scripts = [PERFECT, CRASHY, READ_BRIEFING, PERFECT + 'echo "! 0 2 -1 -1"']
        self.compare(
            dict(zip(NAMES, scripts, strict=True)), PRINTER, constraints="both", max_tests=50
        )

    def test_like_names_are_told_apart_in_every_chart_and_picture(self):
        self.compare_four()
        self.open_report("mode=on", 390)
        shown = self.browser.texts(".chips .tag")
        self.assertEqual((shown[:2], len(set(shown))), (LIKE, 4))
        self.assertRegex(shown[2], "^Sleuth_wi….*100.*…")
        for chart in ("tradeoff", "ranks-on", "curves-on", "distribution", "bars-Recall"):
            with self.subTest(chart):
                texts = self.browser.painted(chart)["texts"]
                on_page = " ".join(text["text"] for text in texts if text["left"] >= 0)
                on_page += " ".join(self.browser.texts(f"[data-key={chart}] .key"))
                picture, words = self.browser.picture(chart)
                for name in shown:
                    self.assertIn(name, on_page)
                    self.assertIn(name, words)
                self.assertIn("Budget: 50 tests a run.", words)
                self.assertGreaterEqual(struct.unpack_from(">I", picture, 16)[0], 2 * 640)

    def test_a_csv_file_and_the_print_say_what_they_rest_on(self):
        self.compare_four()
        settings = f"Strength=2..3&FailingShare=0.01..&A1=1&hide={LONG[0]}&baseline={LIKE[1]}"
        self.open_report(settings + "&tests=1&theme=dark")
        facts = {
            "Filters": "Strength is from 2 to 3; FailingShare is at least 1%; "
            f"Results are stable (A1); without {LONG[0]}",
            "Budget": "50 tests a run",
            "Baseline": LIKE[1],
            "Unfinished runs": "each scores 0",
            "Missing runs": "none",
        }
        for name in ("ranking", "best-on", "assumptions", "states"):
            self.assertLessEqual(facts.items(), self.browser.table(name)[0].items())
        (crashy,) = (row for row in self.browser.table("ranking") if row["FCA"] == LIKE[1])
        counts = {
            "Runs": "4",
            "Completed runs": "2",
            "Ranked over": "2 scenarios",
            "Scenarios of Recall on": "2",
            "Scenarios of NumberOfTestCasesOverhead on": "1",
        }
        self.assertLessEqual(counts.items(), crashy.items())

        for width in (1366, 390):
            self.open_report(settings + "&tests=1&theme=dark", width)
            self.browser.run(WATCH_THE_PRINT)
            self.assertTrue(self.browser.print().startswith(b"%PDF"))
            printed = self.browser.run("return printed")
            for name, fact in facts.items():
                self.assertIn(f"{name}: {fact}.", printed["text"])
            self.assertEqual(printed["ink"], "rgb(28, 32, 38)")
            self.assertEqual(len(printed["charts"]), len(self.browser.texts("canvas")))
            self.assertEqual(len(printed["tables"]), len(self.browser.texts("table")))
            figures = printed["tables"] + printed["charts"]
            for i, box in enumerate(figures):
                self.assertLessEqual(box["right"], printed["page"]["right"] + 1)
                rest = figures[i + 1 :] + printed["others"]
                self.assertEqual([other for other in rest if overlap(box, other)], [])
