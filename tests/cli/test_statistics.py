"""`analysis rank` and `analysis diff`, on FCAs whose scores are known."""

import json

from tests.cli.comparing import PERFECT, PRINTER_S1, READ_BRIEFING, ComparisonTest

SILENT = READ_BRIEFING
HALF = PERFECT + 'echo "! 0 0 -1 -1"\n'  # F-score 2/3.
ONLY_PAIRS = 'read -r t; [ "$t" = 2 ] || exit 3\n' + PERFECT

# Eight scenarios with the same fault. Only the last has strength 3.
MODEL = PRINTER_S1 + "".join(f"S{i}: # {2 + i // 8} (C3) (C1 C2) #\n" for i in range(2, 9))


class Rank(ComparisonTest):
    def ranking(self, *flags):
        output = self.caffeine("analysis", "rank", "--format", "json", *flags).stdout
        (ranking,) = json.loads(output)["rankings"]
        return ranking

    def test_clear_differences_are_supported_if_the_units_are_enough(self):
        self.compare({"Silent": SILENT, "Half": HALF, "Perfect": PERFECT}, MODEL, iterations=2)
        ranking = self.ranking()
        self.assertEqual(ranking["units"], 8)
        places = [(place["algorithm"], place["mean_rank"]) for place in ranking["algorithms"]]
        self.assertEqual(places, [("Perfect", 1), ("Half", 2), ("Silent", 3)])
        for pair in ranking["pairs"]:
            self.assertEqual((pair["wins"], pair["effect"], pair["holm_p"]), (8, 1, 3 * 2 / 2**8))
        self.assertAlmostEqual(ranking["pairs"][0]["difference"], 1 / 3)
        text = self.caffeine("analysis", "rank").stdout
        self.assertIn("Perfect is better than all others.\nHalf is better than Silent.\n", text)

        strict = self.caffeine("analysis", "rank", "--alpha", "0.01").stdout
        self.assertIn("No difference is supported: 3 algorithms need at least 10 scenarios", strict)
        self.assertEqual(self.ranking("--unit", "model")["units"], 1)
        cheapest = self.ranking("--metric", "numberoftestcases")["algorithms"][0]
        self.assertEqual(cheapest["algorithm"], "Silent")
        alone = self.caffeine("analysis", "rank", "--algorithms", "Half").stdout
        self.assertIn("at least two algorithms", alone)
        for flags in (["--metric", "Strength"], ["--metric", "FScor"], ["--alpha", "5"]):
            self.caffeine("analysis", "rank", *flags, status=2)

    def test_unfinished_runs_are_left_out_or_score_zero(self):
        self.compare({"Picky": ONLY_PAIRS, "Half": HALF}, MODEL)
        self.assertEqual(self.ranking("--failed", "skip")["units"], 7)
        self.assertIn("7 of 8 scenarios", self.caffeine("analysis", "rank", "--failed=skip").stdout)
        zero = self.ranking()
        self.assertEqual((zero["units"], zero["algorithms"][0]["mean"]), (8, 7 / 8))
        self.assertEqual(zero, self.ranking("--failed", "zero"))
        costs = self.caffeine("analysis", "rank", "--failed", "zero", "--metric", "CpuTime").stdout
        self.assertIn("has no CpuTime there: 1 scenario", costs)

    def test_awkward_names_stay_text_in_tables_for_papers(self):
        self.compare({"1. a|b_<i>": PERFECT, '[x] 5% & "y" --z\\': SILENT}, MODEL)
        markdown = self.caffeine("analysis", "rank", "--format", "markdown").stdout
        self.assertIn("| 1. a\\|b\\_&lt;i&gt; | 1.00 |", markdown)
        self.assertIn("\n1\\. a\\|b\\_&lt;i&gt; is better than \\[x\\]", markdown)
        latex = self.caffeine("analysis", "rank", "--format", "latex").stdout
        self.assertIn("\n1. a\\textbar{}b\\_\\textless{}i\\textgreater{} & 1.00 &", latex)
        self.assertIn(
            '\n{[}x] 5\\% \\& \\texttt{"}y\\texttt{"} -{}-z\\textbackslash{} & 2.00', latex
        )

    def test_a_long_latex_table_is_continued(self):
        self.compare({f"A{i}": SILENT for i in range(10)})
        latex = self.caffeine("analysis", "rank", "--format", "latex").stdout
        tables = latex.split("\\caption{Wilcoxon")[1:]
        self.assertEqual([table.count("& no \\\\") for table in tables], [40, 5])


class Diff(ComparisonTest):
    def store(self, name, algorithms, model=MODEL):
        self.configure(algorithms, model)
        self.caffeine("run", "--db", name)

    def diff(self, *words, status):
        return self.caffeine("analysis", "diff", *words, status=status).stdout

    def test_a_loss_past_the_threshold_fails_the_gate(self):
        self.store("good.db", {"Mine": PERFECT})
        self.store("poor.db", {"Mine": HALF, "New": SILENT})
        self.assertIn("No regression", self.diff("good.db", "good.db", status=0))
        self.assertRegex(
            self.diff("poor.db", "good.db", "--algorithms=Mine", status=0),
            r"66\.7 +100\.0 +8 +0 +better",
        )
        text = self.diff("good.db", "poor.db", status=1)
        self.assertRegex(
            text, r"What got worse\n.*\nMine +Printer +S1 +on +ValidFScore in % +100\.0 +66\.7"
        )
        self.assertIn("8 pairs only in the new", text)
        self.diff("good.db", "poor.db", "--threshold", "33%", status=1)
        self.diff("good.db", "poor.db", "--threshold", "0.34", status=0)
        self.diff("good.db", "poor.db", "--metric", "Recall", status=0)
        self.diff("good.db", "poor.db", "--threshold", "5", status=2)
        self.diff("good.db", "absent.db", status=2)

    def test_costs_are_relative_and_a_crash_always_counts(self):
        self.store("old.db", {"Mine": PERFECT})
        self.store("dear.db", {"Mine": PERFECT + 'echo "? 0 1 1 1"; read -r reply\n'})
        self.diff("old.db", "dear.db", "--threshold", "99%", status=1)
        self.diff("old.db", "dear.db", "--threshold", "100%", status=0)
        self.store("crash.db", {"Mine": ONLY_PAIRS})
        costs = ["old.db", "crash.db", "--metric", "NumberOfTestCases"]
        self.assertRegex(self.diff(*costs, status=1), r"Completed in % +100\.0 +87\.5")
        self.diff(*costs, "--threshold", "20%", status=0)
        self.diff(*costs, "--threshold", "20%", "--each-scenario", status=1)

    def test_only_the_same_scenarios_are_compared(self):
        self.store("old.db", {"Mine": PERFECT})
        self.store("edited.db", {"Mine": PERFECT}, MODEL.replace("3 (C3) (C1 C2)", "3 (C2) (C1)"))
        self.assertIn(
            "1 pair whose scenario has changed", self.diff("old.db", "edited.db", status=1)
        )
        self.store("other.db", {"Yours": PERFECT})
        self.diff("old.db", "other.db", status=2)
