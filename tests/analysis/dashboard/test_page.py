"""The report and the live page, in a real browser, against the export and `analysis rank`."""

import json
from collections import defaultdict
from statistics import fmean

from tests.analysis.dashboard.browser import ENTER, ESCAPE, RIGHT, TAB, PageTest
from tests.cli.comparing import PERFECT, PRINTER, READ_BRIEFING
from tests.harness import EXAMPLES, ROOT, csv_rows, wait_until

# It completes only at strength 2.
PICKY = 'read -r t; [ "$t" = 2 ] || exit 3\n' + READ_BRIEFING
BUNDLED = {name: f"caffeine-fca {name.lower()}" for name in ("Ipog", "FIC", "IDD")}
MARKUP = "</script><img src=x onerror=alert(1)>"


def scenario_means(rows, metric, keep=lambda row: True):
    """By algorithm, then scenario. A run that did not complete scores 0."""
    values = defaultdict(lambda: defaultdict(list))
    for row in filter(keep, rows):
        scenario = row["Model"], row["Scenario"], row["Constrained"]
        values[row["Algorithm"]][scenario].append(row[metric] or 0)
    return {name: {key: fmean(v) for key, v in own.items()} for name, own in values.items()}


def means(rows, metric, keep=lambda row: True):
    return {name: fmean(own.values()) for name, own in scenario_means(rows, metric, keep).items()}


class Page(PageTest):
    def compare_examples(self, algorithms):
        self.configure(algorithms, iterations=2, constraints="both")
        models = [EXAMPLES / "models" / f"{name}.ctw" for name in ("DES1", "DES2", "web-shop")]
        self.caffeine("run", "--models", *models)
        return json.loads(self.caffeine("analysis", "export", "--format", "json").stdout)["rows"]

    def assert_column(self, column, expected):
        saved = self.browser.table("ranking")
        self.assertEqual({row["FCA"] for row in saved}, set(expected))
        for row in saved:
            self.assertAlmostEqual(float(row[column]), expected[row["FCA"]], msg=row["FCA"])

    def test_figures_equal_the_export_under_every_switch_and_filter(self):
        rows = self.compare_examples({**BUNDLED, "Picky": PICKY})
        browser = self.browser
        self.open_report()
        on = [row for row in rows if row["Constrained"]]
        self.assert_column("Mean ValidFScore on", means(on, "ValidFScore"))
        browser.click("input[name=completed]")
        easy = means(on, "ValidFScore", lambda row: row["Strength"] == 2)
        self.assert_column("Mean ValidFScore on", easy)
        failures = sum(row["State"] == "INVALID" for row in rows)
        self.assertEqual(browser.texts("#states tbody tr:last-child td")[-1], str(failures))

        browser.click("input[name=completed]")
        browser.choose("metric", "Recall")
        browser.choose("mode", "on")
        self.assert_column("Mean Recall", means(rows, "Recall", lambda row: row["Constrained"]))

        browser.click("input[name=hide][value=Picky]")
        browser.choose("baseline", "FIC")
        browser.click("#controls summary")
        browser.type("input[name=Strength-least]", "3" + TAB)
        browser.open(browser.address())  # The address holds all choices.
        kept = [
            r for r in rows if r["Constrained"] and r["Strength"] >= 3 and r["Algorithm"] != "Picky"
        ]
        tests = scenario_means(kept, "NumberOfTestCases")
        overheads = {a: fmean(n / tests["FIC"][s] for s, n in tests[a].items()) for a in tests}
        self.assert_column("NumberOfTestCasesOverhead on", overheads)
        recalls = means(kept, "Recall")
        shown = browser.texts("#ranking .tag")
        for name, (point,), bar in zip(
            shown, browser.marks("tradeoff"), browser.marks("bars-Recall")[0], strict=True
        ):
            self.assertAlmostEqual(point["x"], fmean(tests[name].values()))
            self.assertAlmostEqual(point["y"], recalls[name])
            self.assertAlmostEqual(bar["x"], recalls[name])
        first = browser.marks("relation")[0][0]
        fewest = means(kept, "NumberOfTestCases", lambda row: row["NumberOfFaults"] == first["x"])
        self.assertAlmostEqual(first["y"], fewest[shown[0]])
        cells = {row["Where"]: row for row in browser.table("assumptions")}["A3: Several FICs"]
        several = means(kept, "Recall", lambda row: row["A3"] == 0)
        self.assertAlmostEqual(float(cells["IDD"]), several["IDD"])
        behind = scenario_means(kept, "Recall", lambda row: row["A3"] == 0)["IDD"]
        self.assertEqual(int(cells["Scenarios"]), len(behind))

        browser.click("#ranking thead tr:last-child th:nth-child(2) button")
        self.assertEqual(browser.texts("#ranking .tag"), ["FIC", "IDD", "Ipog"])
        self.assertTrue(browser.download("#tradeoff .save", "tradeoff.png").startswith(b"\x89PNG"))
        browser.type("input[name=Strength-most]", "1" + TAB)
        self.assertEqual(browser.texts("#message h2"), ["Nothing passes these filters"])

        self.open_report("completed=0&mode=off&metric=FScore")
        ranked = self.caffeine("analysis", "rank", "--failed", "zero", "--format", "json")
        ranking = json.loads(ranked.stdout)["rankings"][0]
        for (mark,), place in zip(browser.marks("ranks-off"), ranking["algorithms"], strict=True):
            self.assertAlmostEqual(mark["x"], place["mean_rank"])
        best = browser.texts("#ranking .tag")[0]
        beaten = sum(pair["supported"] and pair["algorithm"] == best for pair in ranking["pairs"])
        self.assertGreater(beaten, 0)
        self.assertIn(f"better than {beaten} of 3 others", browser.texts("#support")[0])

    def test_a_mark_leads_to_a_run_whose_names_stay_text(self):
        wrong = PERFECT + f'echo "! 0 2 -1 -1"; echo "{MARKUP}" >&2\n'
        self.compare({f"={MARKUP}": wrong, "Ipog": "caffeine-fca ipog"})
        browser = self.browser
        self.open_report("metric=Precision&hide=Ipog")
        browser.click_mark("tradeoff", 0, 0)
        browser.wait_for("#drill h2", MARKUP)
        (saved,) = csv_rows(browser.download("#drill .save", "runs.csv").decode())
        self.assertEqual(saved["Algorithm"], f"'={MARKUP}")
        browser.click("#runs-table .link")
        browser.wait_for("#fics")
        self.assertEqual(
            browser.texts("#fics li > *"),
            [
                *("found", "Side=Double, Format=A2"),
                *("right", "Side=Double, Format=A2"),
                *("wrong", "Side=Single, Color=B&W"),
            ],
        )
        first = browser.texts("#dialogue tbody tr:first-child td")
        reply = "FAIL C3 holds Side=Double, Format=A2"
        self.assertEqual(first, ["?", reply, "Double", "Gray", "A2", "100%"])
        self.assertEqual(browser.texts("#dialogue tbody tr:first-child .held"), ["Double", "A2"])
        self.assertIn(MARKUP, browser.texts("#drill pre")[0])
        self.assertEqual(browser.texts("img"), [])

        browser.type("#drill > :last-child header button", ESCAPE)
        browser.type("#distribution-chart", RIGHT + ENTER)
        browser.wait_for("dialog[open] h2", "on Printer/S1, constraints on (1 run)")

        self.open_report("theme=dark", 375)
        self.assertLessEqual(browser.run("return document.documentElement.scrollWidth"), 375)

    def test_missing_runs_are_named_and_means_rest_on_common_scenarios(self):
        # Both are right on S1 alone, and Late has run only that, with constraints off.
        self.configure({"Early": PERFECT, "Late": PERFECT + "#"}, PRINTER, constraints="both")
        self.caffeine("run")
        self.assertEqual(self.caffeine("analysis", "report").stderr.count("missing"), 0)
        self.sql("DELETE FROM slots WHERE algorithm = 'Late' AND (constrained OR scenario = 'S2')")
        self.caffeine("analysis", "report")
        self.open_report()
        self.assertEqual(self.browser.texts("#missing"), ["3 of 8 runs are missing (Late: 3)."])
        self.assertIn("Early and Late share the best", self.browser.texts("#answer")[0])
        self.assert_column("FScore off", {"Early": 1, "Late": 1})

    def test_a_crash_stands_beside_the_name_and_leads_to_its_cause(self):
        noise = "seq 200 >&2; printf '\\033[1;31mValueError\\033[0m: too strong\\n\\033[0m' >&2"
        crashy = f'read -r t; [ "$t" = 2 ] || {{ {noise}; exit 1; }}\n' + PERFECT
        self.compare({"Crashy": crashy, "Perfect": PERFECT}, PRINTER)
        browser = self.browser
        self.open_report()
        self.assertIn("Perfect has the best mean ValidFScore, 83.3%, on 2", self.text("#answer"))
        browser.click("input[name=completed]")
        self.assertIn("100%, on 1 of 2 scenarios", self.text("#answer"))
        self.assertIn("Crashy did not complete 1 of 2 runs", self.text("#ranking .warning"))
        self.assertEqual(browser.texts("#ranking .named"), ["Crashy1 crashed", "Perfect"])
        self.assertIn("too few scenarios", self.text("#support"))
        self.assertIn(
            "(1) to tell any two apart: 2 algorithms need 6", self.text("#critical .warning")
        )

        browser.click("#ranking .lead")
        crashed, fine = browser.texts("#runs-table tbody tr")
        self.assertRegex(crashed, "Printer/S2.*status 1: ValueError: too strong.*left out")
        self.assertRegex(fine, "Printer/S1.*counts")
        browser.click("#runs-table .link")
        browser.wait_for("#log")
        self.assertTrue(self.text("#log").endswith("200\nValueError: too strong\n"))
        box, text = browser.run(
            "return arguments[0].map(s => document.querySelector(s).getBoundingClientRect())",
            ["#log", "#log pre"],
        )
        self.assertLess(text["top"], box["top"])
        self.assertTrue(text["bottom"] <= box["bottom"] < 800)

        # With the crash scored 0, a ratio to Crashy exists in only one of the scenarios.
        self.open_report("baseline=Crashy&relative=1&completed=1")
        browser.click("#ranking .warning button")
        self.assertEqual(browser.texts("#ranking tfoot td")[-3:], ["2", "1", "1"])
        self.assertIn("only 1 of 2 scenarios", self.text("#relation .warning"))

    def test_the_address_names_a_run_and_back_undoes_a_step(self):
        self.compare({"Perfect": PERFECT, "Twin": ["sh", "fca0.sh"]})
        browser = self.browser
        self.open_report()
        browser.choose("metric", "Recall")
        browser.click("#ranking tr[data-key=Twin] .lead")
        browser.click("#runs-table .link")
        browser.wait_for("#fics")
        address = browser.address()

        def shown():
            return browser.run("return document.querySelector('#drill').innerText.split('\\n')[0]")

        browser.back()
        wait_until(lambda: shown() == "Twin (1 run)", "the list is back")
        browser.back()
        wait_until(lambda: not browser.texts("dialog[open]"), "the dialog closes")
        self.assertIn("Recall", self.text("#answer"))
        browser.back()
        browser.wait_for("#answer", "ValidFScore")
        self.assertEqual(
            browser.run("return document.querySelector('select').value"), "ValidFScore"
        )

        browser.open(address)
        wait_until(lambda: shown() == "Twin on Printer/S1, constraints on", "the run is shown")
        browser.type("#drill > :last-child header button", ESCAPE)
        self.assertTrue(browser.address().endswith("#metric=Recall"))
        self.open_report("run=gone")
        browser.wait_for("dialog[open]", "There is no such run")

        browser.open(address)
        browser.wait_for("dialog code", "trace show")
        self.open_report("run=" + browser.texts("dialog .note code")[0].split()[-1])
        browser.wait_for("dialog[open] h2", "on Printer/S1")

        self.open_report()
        browser.choose("metric", "Recall")
        for _ in range(2):
            browser.click("#ranking th[data-key=FCA] button")
        self.assertEqual(browser.texts("#ranking .tag"), ["Twin", "Perfect"])
        browser.back()
        browser.wait_for("#ranking th[aria-sort=ascending]", "FCA")
        browser.back()
        wait_until(lambda: not browser.texts("#ranking [aria-sort]"), "the sort is undone")
        self.assertTrue(browser.address().endswith("#metric=Recall"))

    def test_verdicts_agree_with_the_score(self):
        self.configure({"Sleuth": "caffeine-fca sleuth"})
        self.caffeine("run", "--models", EXAMPLES / "models/web-shop.ctw")
        (row,) = self.rows("--where", "Scenario=Billing")
        self.assertEqual((row["ValidFScore"], row["ValidMcc"]), ("0.8", "1"))
        self.open_report("run=" + row["RunId"])
        self.browser.wait_for("#fics")
        self.assertEqual(
            self.browser.texts(".verdict"), ["found", "found", "covered", "right", "right"]
        )
        self.assertRegex(self.text("#fics + .note"), "ValidFScore, 80%.* ValidMcc, .* is 100%")

    def test_a_wide_dialogue_keeps_its_replies_in_view_and_names_every_value(self):
        flags = "".join(f"p{i}: Boolean\n" for i in range(199))
        model = (
            f"Model Wide\nParameters:\n{flags}port: [8000 .. 9999]\n"
            "Constraints:\nC1: # !(p150 && port = 9200) #\n"
            "Evaluation Scenarios:\nS1: # 2 (C1) () #\n"
        )
        test, fic = "1 " * 199 + "1200", "-1 " * 150 + "1 " + "-1 " * 48 + "1200"
        script = READ_BRIEFING + f'echo "? {test}"; read -r reply; echo "! {fic}"\n'
        (row,) = self.compare({"Wide": script}, model)
        for width in (1366, 390):
            self.open_report("run=" + row["RunId"], width)
            self.browser.wait_for("#dialogue")
            replies = self.browser.texts("#dialogue td.reply")
            self.assertEqual(
                replies, ["FAIL C1 holds p150=true, port=9200", "p150=true, port=9200"]
            )
            self.assertEqual(self.browser.texts("#dialogue td:last-child"), ["9200", "9200"])
            box, reply, last = self.browser.run(
                """const box = document.querySelector("#dialogue").parentElement;
                box.scrollLeft = 1e6;
                return [box, ...box.querySelectorAll("td.reply, td:last-child")].slice(0, 3)
                  .map(element => element.getBoundingClientRect());"""
            )
            self.assertTrue(box["left"] < reply["left"] < reply["right"] <= last["left"])
            self.assertLessEqual(last["right"], box["right"] + 1)

    def test_a_study_on_the_benchmark_opens_with_the_official_standings(self):
        self.caffeine("init", "--benchmark", "--seed", "5")
        configuration = (self.folder / "caffeine.toml").read_text()
        few = configuration.replace('["models"]', '["models/reporting/bash-errexit.ctw"]', 1)
        self.write("caffeine.toml", few + 'Mine = "caffeine-fca fic"\n')
        self.caffeine("run")
        official = json.loads(self.caffeine("analysis", "standings", "--format=json").stdout)
        self.open_report("hide=Mine")
        self.assertEqual(self.browser.texts("#panels > :not([hidden]) h2")[0], "Official standings")
        self.assertEqual(
            [(row["FCA"], float(row["Score"])) for row in self.browser.table("standings")],
            [(place["algorithm"], place["score"]) for place in official["standings"]],
        )
        self.assertGreater(official["standings"][-1]["score"], 0)
        self.assertEqual(self.browser.texts("#standings b"), ["Mine ?"])
        self.assertIn("Mine is in place", self.text("#standings"))

    def test_a_copy_shares_the_label_of_the_mark_that_hides_it(self):
        self.compare({"A": PERFECT, "Copy": PERFECT + "#", "Silent": READ_BRIEFING})
        self.open_report()
        texts = {text["text"] for text in self.browser.painted("tradeoff")["texts"]}
        self.assertLessEqual({"A, Copy", "Silent"}, texts)

    def test_a_curve_stops_at_a_budget_that_ended_a_run(self):
        endless = PERFECT + 'while echo "? 0 1 1 1" && read -r reply; do :; done'
        self.compare({"Endless": endless, "Perfect": PERFECT}, max_tests=5)
        self.open_report()
        rows = csv_rows(self.caffeine("analysis", "curves").stdout)
        for name, steps in zip(
            ("Endless", "Perfect"), self.browser.marks("curves-on"), strict=True
        ):
            last = [row for row in rows if row["Algorithm"] == name][-1]
            self.assertEqual([steps[-1]["x"], steps[-1]["y"]], [int(last["Tests"]), 1])

    def test_families_have_a_map_and_a_filter(self):
        model = PRINTER.replace("(C1 C2) #", "(C1 C2) family(easy) #")
        self.compare({"Perfect": PERFECT}, model.replace("(C1) #", "(C1) family(hard) #"))
        self.open_report()
        by_family = {row["Family"]: float(row["Perfect"]) for row in self.browser.table("families")}
        self.assertEqual(
            by_family, {row["Family"]: float(row["ValidFScore"]) for row in self.rows()}
        )
        self.assertEqual(self.browser.texts("#families .heat")[0], "100 (1)")
        self.browser.choose("family", "hard")
        self.assert_column("Mean ValidFScore", {"Perfect": by_family["hard"]})

    def test_halves_round_as_on_the_command_line(self):
        self.compare({"Perfect": PERFECT})
        self.open_report()
        values = [n / 16 for n in range(400)] + [n / 200 for n in range(1, 400)] + [-2.5, -1.125]
        for digits in (0, 1, 2):
            rounded = self.browser.run(
                """return import("caffeine/format.js").then(
                     ({fixed}) => arguments[0].map(value => fixed(value, arguments[1])))""",
                values,
                digits,
            )
            self.assertEqual(rounded, [f"{value:.{digits}f}" for value in values])

    def test_the_pages_statistics_agree_with_r(self):
        self.compare({"Perfect": PERFECT})
        self.open_report()
        cases = json.loads((ROOT / "tests/analysis/statistics/reference.json").read_text())
        computed = self.browser.run(
            """return import("caffeine/statistics.js").then(({friedman, wilcoxon}) =>
              arguments[0].map(({blocks}) => {
                const columns = blocks[0].map((_, i) => blocks.map(block => block[i]));
                const pairs = columns.flatMap(
                  (a, i) => columns.slice(i + 1).map(b => wilcoxon(a, b)));
                return [friedman(blocks), ...pairs].map(test => test.p);
              }))""",
            cases,
        )
        for case, p_values in zip(cases, computed, strict=True):
            for ours, theirs in zip(p_values, [case["friedman"][1], *case["p"]], strict=True):
                self.assertAlmostEqual(ours, theirs, places=11, msg=case["name"])
