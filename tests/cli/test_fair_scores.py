"""Scores that cannot be padded, scenarios that hide their faults, and checkable results."""

import os
import shutil

from tests.cli.comparing import PERFECT, PRINTER, READ_BRIEFING, ComparisonTest, holds
from tests.harness import csv_rows


def booleans(names, rest):
    return "Model M\nParameters:\n" + "".join(f"{name}: Boolean\n" for name in names) + rest + "\n"


def saying(*answers):
    """Each answer has a character for each parameter: its value, or x."""
    lines = (" ".join(answer).replace("x", "-1") for answer in answers)
    return READ_BRIEFING + "".join(f"echo ! {line}\n" for line in lines)


def asking(*tests):
    return READ_BRIEFING + "".join(f"echo '? {' '.join(test)}'; read -r r\n" for test in tests)


class Scores(ComparisonTest):
    def scores(self, answers, model, metric="ValidFScore"):
        rows = self.compare({name: saying(*own.split()) for name, own in answers.items()}, model)
        return {row["Algorithm"]: round(float(row[metric]), 2) for row in rows}

    def test_other_spellings_of_a_right_answer_gain_nothing(self):
        model = booleans(
            "abcd", "Constraints:\nC: # a => c && d #\nF: # !(a && b) #\nScenarios:\n# 2 (F) (C) #"
        )
        answers = {"Half": "11xx xx0x", "Padded": "11xx xx0x 111x 11x1 1111", "Long": "1111"}
        self.assertEqual(self.scores(answers, model), {"Half": 0.67, "Padded": 0.33, "Long": 1})

    def test_fics_that_each_can_be_spared_are_not_all_spared(self):
        model = booleans(
            "abc", "Constraints:\nF: # (a <=> b) && (b <=> c) #\nScenarios:\n# 2 (F) #"
        )
        one, other = "01x x01 1x0", "10x x10 0x1"
        answers = {"None": "", "One": one, "Other": other, "Both": f"{one} {other}"}
        self.assertEqual(self.scores(answers, model), {"None": 0, "One": 1, "Other": 1, "Both": 1})

    def test_the_real_fics_of_cancelling_faults_occur_in_no_passing_test(self):
        model = booleans(
            "abc", "Constraints:\nF: # !a #\nG: # !(b && c) #\nScenarios:\n# 2 (F G) cancel(F G) #"
        )
        for metric in "FScore", "ValidFScore":
            scores = self.scores({"Right": "10x 1x0 011", "Planted": "1xx x11"}, model, metric)
            self.assertEqual(scores, {"Right": 1, "Planted": 0})

    def test_each_best_answer_to_a_table_scores_full(self):
        # It fails unless all three agree. Two different sets of three pairs say so.
        rows = (f"{n >> 2},{n >> 1 & 1},{n & 1},{'fail' if n % 7 else 'pass'}\n" for n in range(8))
        self.write("t.csv", "a,b,c,result\n" + "".join(rows))
        model = booleans("abc", 'Scenarios:\n# 2 () table("t.csv") #')
        one, other = "01x x01 1x0", "10x x10 0x1"
        answers = {"One": one, "Other": other, "Both": f"{one} {other}", "Part": "01x", "None": ""}
        answers |= {"Wide": f"{one} 1xx", "Rows": "001 010 011 100 101 110"}
        expected = {
            "One": 1,
            "Other": 1,
            "Both": 1,
            "Part": 0.5,
            "None": 0,
            "Wide": 0.86,
            "Rows": 0,
        }
        for metric in "FScore", "ValidFScore":
            self.assertEqual(self.scores(answers, model, metric), expected)

    def test_unseen_fics_are_in_no_failing_test(self):
        rows = self.compare({"Honest": PERFECT, "Told": saying("1x0x", "0xxx")})
        self.assertEqual([row["UnseenFics"] for row in rows], ["0", "2"])


class Replies(ComparisonTest):
    FAULTS = "Constraints:\nF: # !a #\nG: # !(b && c) #\nScenarios:\n"

    def kinds(self, options, *tests):
        self.compare({"A": asking(*tests)}, booleans("abc", f"{self.FAULTS}# 2 (F G) {options} #"))
        return self.traces()[0]["kinds"]

    def test_a_split_fault_replies_by_the_value_of_a_parameter(self):
        first, same, other, whole = self.kinds("split(F b)", "100", "101", "110", "011")
        self.assertEqual(
            (first == same, first == other, "F" in first, whole), (True, False, False, "G")
        )

    def test_noise_can_give_the_replies_of_faults(self):
        self.assertEqual(set(self.kinds("noise(F G 0.5)", *["000"] * 40)), {"", "F", "G"})
        self.assertEqual(set(self.kinds("noise(0.5)", *["000"] * 40)), {"", "noise"})

    def test_the_fca_is_told_the_defaults_of_its_scenario_and_no_others(self):
        scenarios = "A: # 2 (F) defaults #\nB: # 2 (F) defaults(b = true, c = true) #\nC: # 2 (F) #"
        fca = READ_BRIEFING + 'echo "told ${CAFFEINE_DEFAULTS-nothing}"'
        self.configure({"A": fca}, booleans("abc", self.FAULTS + scenarios))
        self.caffeine("run", env=os.environ | {"CAFFEINE_DEFAULTS": "1 1 1"})
        logs = [run["log"].strip() for run in self.traces()]
        self.assertEqual(logs, ["told 0 0 0", "told 0 1 1", "told nothing"])

    def test_the_options_survive_an_export(self):
        options = "split(F b) noise(F G 0.25) defaults(c = true)"
        self.kinds(options)
        self.caffeine("model", "export", "--path", "out")
        self.assertIn(options, (self.folder / "out/M.ctw").read_text())

    def test_a_mistake_in_them_is_named(self):
        self.write("t.csv", "a,b,c,result\ntrue,*,*,fail\nfalse,true,*,pass\n")
        for options, message in [
            ("defaults(b = maybe)", "is not a value of"),
            ("defaults(bb = true)", "unknown parameter"),
            ("defaults(b)", "parameters with their values"),
            ("defaults(b = true c)", "'=' and a value"),
            ("(G) defaults(b = true, c = true)", "break the constraint"),
            ('table("t.csv") defaults', "no result for the defaults"),
            ("split(F)", "a fault and a parameter"),
            ("noise(G 0.1)", "not a fault of this scenario"),
            ("flaky(F = 0.5)", "only 'defaults'"),
        ]:
            self.write("m.ctw", booleans("abc", f"{self.FAULTS}# 2 (F) {options} #"))
            error = self.caffeine("model", "check", "m.ctw", status=2).stderr
            self.assertIn("m.ctw:10:", error)
            self.assertIn(message, error)

    def test_a_star_in_a_table_stands_for_each_value(self):
        self.write("t.csv", "a,b,c,result,kind\ntrue,*,*,fail,x\nfalse,true,*,pass,\n")
        [row] = self.compare(
            {"A": saying("1xx")}, booleans("abc", 'Scenarios:\n# 2 () table("t.csv") #')
        )
        self.assertEqual((row["ValidCombinations"], row["ValidFScore"]), ("6", "1"))
        names = [f"p{i}" for i in range(40)]
        self.write("t.csv", f"{','.join(names)},result\n{'*,' * 40}pass\n")
        self.write("m.ctw", booleans(names, 'Scenarios:\n# 2 () table("t.csv") #'))
        self.assertIn("limit of 250000", self.caffeine("model", "check", "m.ctw", status=2).stderr)


class Terms(ComparisonTest):
    def test_iterations_take_the_budgets_in_turn(self):
        rows = self.compare({"A": "caffeine-fca random"}, PRINTER, iterations=3, budgets=[1, 3])
        # 3 * 3 + 2 * 4 bits, and 3 * 3 * 2 + 3 * 4 bits.
        self.assertEqual([int(row["MaxTests"]) for row in rows], [17, 51, 17, 30, 90, 30])
        self.assertEqual(rows[0]["NumberOfTestCases"], "17")
        self.assertNotIn("Warning", self.caffeine("analysis", "summary").stdout)

    def test_processor_time_is_limited_and_waiting_is_not(self):
        spin = "while :; do :; done"
        fcas = {
            "Child": f"({spin}) & wait",
            "Short": "while :; do sh -c :; done",
            "Sleeps": "sleep 0.6",
            "Spins": spin,
        }
        rows = self.compare(fcas, cpu_time="300ms")
        self.assertEqual(
            [row["State"] for row in rows], ["TIME_OUT", "TIME_OUT", "COMPLETED", "TIME_OUT"]
        )
        self.assertIn("processor time", rows[0]["Reason"])
        self.assertIn("Made 0 runs", self.caffeine("run", "--cpu-time=200ms").stderr)
        self.assertIn("Made 3 runs", self.caffeine("run", "--cpu-time=400ms").stderr)

    def test_a_wrapped_fca_spends_its_budget_and_keeps_no_refuted_fic(self):
        self.caffeine(
            "model",
            "generate",
            "--shape",
            "2^8 3^2",
            "--forbidden=2",
            "--strength=2",
            "--path=m.ctw",
        )
        names = "ipog csp tree frog bayesflo aifl iter-aifl ben idd fic fic-bs ofot trt ela ala"
        names += " ddmin probdd nopend ict mixtgte cdd go-bisect sofot fic-mask inciident fda-cit"
        fcas = {name: f"caffeine-fca {name} --spend-budget" for name in names.split()}
        self.compare(fcas, (self.folder / "m.ctw").read_text(), max_tests=150)
        for run in self.traces():
            with self.subTest(run["algorithm"], scenario=run["scenario"]):
                self.assertEqual((run["state"], run["out_of_tests"]), ("COMPLETED", True))
                passes = [
                    line["test"] for line in run["dialogue"] if line.get("reply") == "SUCCESS"
                ]
                if run["algorithm"] not in ("tree", "fda-cit"):  # Their leaves need not be pure.
                    self.assertFalse(any(holds(test, run["found"]) for test in passes))


class Checking(ComparisonTest):
    def setUp(self):
        super().setUp()
        model = PRINTER.replace("(C1) #", "(C1) flaky(0.6) noise(0.1) half(reporting) #")
        fcas = {"Csp": "caffeine-fca csp", "Fic": "caffeine-fca fic", "Idle": READ_BRIEFING}
        self.compare(fcas, model, start="failure", iterations=2)
        shutil.copy(self.folder / "caffeine.db", self.folder / "old.db")

    def test_verify_names_each_kind_of_edit(self):
        self.assertIn("12 runs again: no difference", self.caffeine("trace", "verify").stdout)
        for edit, message in [
            (
                "scores SET metrics = json_replace(metrics, '$.ValidFScore', 0.99)",
                "ValidFScore is stored as 0.99",
            ),
            ("scores SET metrics = json_replace(metrics, '$.NumberOfFaults', 9)", "NumberOfFaults"),
            ("dialogues SET lines = replace(lines, '| FAIL C3', '| SUCCESS')", "the replay gives"),
            ("dialogues SET lines = lines || '! 1 -1 0 -1' || char(10)", "not the length"),
            ("runs SET seed = seed + 1", "do not match its id"),
            ("slots SET run = (SELECT min(run) FROM slots)", "another scenario"),
            ("problems SET definition = replace(definition, 'C3', 'C4')", "stored problem"),
            ("scenario_labels SET half = 'tuning'", "family or half"),
            ("models SET canonical = replace(canonical, 'Gray', 'Grey')", "its digest"),
        ]:
            shutil.copy(self.folder / "old.db", self.folder / "edited.db")
            self.sql(f"UPDATE {edit}", "edited.db")
            self.assertIn(
                message, self.caffeine("trace", "verify", "--db=edited.db", status=1).stdout
            )

    def test_an_edited_score_survives_neither_a_merge_nor_a_diff(self):
        honest = self.caffeine("analysis", "summary").stdout
        self.sql("UPDATE scores SET metrics = json_replace(metrics, '$.ValidFScore', 1)", "old.db")
        self.caffeine("trace", "merge", "old.db", "--db=all.db")
        self.assertEqual(self.caffeine("analysis", "summary", "--db=all.db").stdout, honest)
        self.assertNotIn(
            "ValidFScore", self.caffeine("analysis", "diff", "old.db", "caffeine.db").stdout
        )

    def test_diff_fails_on_what_went_missing(self):
        self.caffeine("trace", "clear", "--algorithm", "Fic")
        said = self.caffeine("analysis", "diff", "old.db", "caffeine.db", status=1).stdout
        self.assertIn("2 pairs missing from the new study (Printer/S1 Fic; Printer/S2 Fic)", said)
        self.caffeine("analysis", "diff", "old.db", "caffeine.db", "--algorithms", "Csp")
        self.caffeine("analysis", "diff", "caffeine.db", "old.db")

    def test_where_chooses_runs_by_any_column(self):
        def chosen(*conditions):
            rows = self.rows(*(f"--where={condition}" for condition in conditions))
            return {(row["Scenario"], row["Algorithm"]) for row in rows}

        self.caffeine("analysis", "clear")
        self.assertEqual(
            chosen("half=Reporting", "Algorithm=Csp,Idle"), {("S2", "Csp"), ("S2", "Idle")}
        )
        self.assertEqual(
            chosen("A1=1", "Algorithm=Csp", "Algorithm=Fic"), {("S1", "Csp"), ("S1", "Fic")}
        )
        for command in "summary", "rank":
            self.assertIn(
                "1 of 1 scenario", self.caffeine("analysis", command, "--where=Strength=3").stdout
            )
        for condition, message in (
            ("Half", "COLUMN=VALUE"),
            ("Hlf=x", "Half"),
            ("Half=reportng", "reporting"),
        ):
            self.assertIn(
                message, self.caffeine("analysis", "rank", "--where", condition, status=2).stderr
            )

    def test_groups_stand_side_by_side(self):
        head = (
            self.caffeine("analysis", "summary", "--by=Strength")
            .stdout.split("\n\n")[0]
            .splitlines()
        )
        self.assertEqual(
            (head[1].split(), head[-1].split()), (["FCA", "All", "2", "3"], ["Idle", "0", "0", "0"])
        )

    def test_curves_say_who_reports_only_at_the_end(self):
        self.caffeine("run", "--start=none")
        curves = self.caffeine("analysis", "curves")
        late = {
            row["Algorithm"] for row in csv_rows(curves.stdout) if row["ReportsOnlyAtEnd"] == "1"
        }
        self.assertEqual(late, {"Csp"})
        self.assertIn("only at the end, with constraints on: Csp.", curves.stderr)
