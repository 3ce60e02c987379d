"""Kinds, noise and recorded tables, and what a paper needs of a study of them."""

import itertools
import json
import random

from tests.cli.comparing import READ_BRIEFING, ComparisonTest, holds
from tests.harness import EXAMPLES, SHARED, needs_shared

ROWS = [
    (os, cc, lto, "fail" if (os, lto) == ("mac", "on") else "pass")
    for os, cc, lto in itertools.product(("linux", "mac"), ("clang", "gcc"), ("off", "on"))
    if (os, cc) != ("mac", "gcc")
]
TABLE = "os,cc,lto,result\n" + "".join(",".join(row) + "\n" for row in ROWS)

SWITCHES = """Parameters: a: Boolean b: Boolean c: Boolean
Constraints: A: # !a # B: # !b # C: # !c #
Scenarios: S: # 2 (A B C) () OPTIONS #
"""


def asking(*tests):
    return READ_BRIEFING + "".join(f'echo "? {test}"; read -r reply\n' for test in tests)


class Replies(ComparisonTest):
    def replies(self, options, *tests):
        self.compare({"Asker": asking(*tests)}, SWITCHES.replace("OPTIONS", options))
        return [entry["reply"] for entry in self.traces()[0]["dialogue"]]

    def test_faults_of_one_kind_give_one_reply_and_the_first_hides_the_others(self):
        replies = self.replies("kind(A C)", "1 0 0", "0 0 1", "0 1 1", "0 0 0")
        self.assertEqual(replies, ["FAIL A", "FAIL A", "FAIL B", "SUCCESS"])
        self.assertEqual(self.rows()[0]["NumberOfKinds"], "2")

    def test_noise_fails_any_test_with_a_kind_of_its_own(self):
        replies = self.replies("noise(0.25)", *["0 0 0"] * 400)
        self.assertEqual(set(replies), {"SUCCESS", "FAIL noise"})
        self.assertTrue(65 < replies.count("FAIL noise") < 135)
        self.assertEqual([self.rows()[0][c] for c in ("Noise", "NumberOfFaults")], ["0.25", "3"])

    def test_the_empty_tuple_earns_nothing_from_the_fair_scores(self):
        model = SWITCHES.replace("OPTIONS", "")
        (row,) = self.compare({"Idle": READ_BRIEFING + 'echo "! -1 -1 -1"'}, model)
        self.assertGreater(float(row["ValidClassFScore"]), 0.9)
        self.assertEqual([row["ValidMcc"], row["TriggeredShare"]], ["0", "0"])

    def test_the_summary_counts_what_is_not_identifiable(self):
        model = SWITCHES.replace("OPTIONS", "").replace("B: # !b #", "B: # !(a && b) #")
        self.configure({"Idle": READ_BRIEFING}, model)
        self.assertIn("Not identifiable: 1 of 1 scenario.", self.caffeine("run").stdout)

    def test_the_export_is_enough_to_recompute_a_class_score(self):
        model = SWITCHES.replace("OPTIONS", "cancel(A B)")
        (row,) = self.compare({"One": READ_BRIEFING + 'echo "! 1 -1 -1"'}, model)
        (run,) = self.traces()

        def fails(test):
            hit = {i for i, fault in enumerate(run["faults"]) if holds(test, fault["tuples"])}
            return bool(hit - {i for group in run["cancel"] if hit >= set(group) for i in group})

        failing = list(filter(fails, itertools.product(*map(range, run["sizes"]))))
        recall = sum(holds(test, run["found"]) for test in failing) / len(failing)
        self.assertEqual((len(failing), float(row["ClassRecall"])), (6, recall))

    def test_injection_sets_what_the_columns_show(self):
        flags = "--flaky 0.7 --noise 0.05 --kinds 2 --strength 2 --sizes 3,3,3,4"
        flags += " --minScenarioFaults 3 --number 1 --shape 2^8 --path made"
        self.caffeine("model", "generate", *flags.split())
        rows = self.compare({"Idle": READ_BRIEFING}, next(self.folder.glob("made/*")).read_text())
        columns = "FlakyProbability", "Noise", "NumberOfKinds", "Strength", "A4"
        self.assertEqual(
            {tuple(row[c] for c in columns) for row in rows}, {("0.7", "0.05", "2", "2", "0")}
        )


class Tables(ComparisonTest):
    def study(self, table, fca="caffeine-fca sleuth"):
        self.write("builds.csv", table)
        self.write("caffeine.toml", f'models = ["builds.csv"]\n[algorithms]\nA = "{fca}"\n')
        return self.caffeine("run")

    def test_rows_are_the_valid_tests_and_the_oracle(self):
        self.write("ask.sh", asking("1 0 1", "0 1 1", "1 1 0") + 'echo "! -1 -1 1"')
        self.study(TABLE, "sh ask.sh")
        (row,) = self.rows()
        replies = [entry["reply"] for entry in self.traces()[0]["dialogue"][:3]]
        self.assertEqual(replies, ["FAIL", "SUCCESS", "FAIL NotInTable"])
        self.assertEqual((row["ValidCombinations"], row["NumInvalidTests"]), ("6", "1"))
        self.assertEqual((float(row["ClassPrecision"]), row["ClassRecall"]), (1 / 3, "1"))
        self.assertEqual((row["FScore"], row["ValidFScore"]), ("0", "0"))
        self.assertEqual((row["NumberOfFaults"], row["MissingReason"]), ("1", ""))

    def test_a_table_that_follows_no_rule_has_only_class_scores(self):
        draw = random.Random(1)
        tests = itertools.product("01", repeat=11)
        rows = (f"{','.join(test)},{draw.choice(['pass', 'fail'])}\n" for test in tests)
        said = self.study(",".join("abcdefghijk") + ",result\n" + "".join(rows), "true").stdout
        self.assertIn("has only class scores", said)
        (row,) = self.rows()
        self.assertEqual((row["ValidFScore"], row["ValidMcc"]), ("", "0"))
        self.assertIn("declares no faults", row["MissingReason"])

    def test_declared_faults_give_tuple_scores(self):
        self.write("builds.csv", TABLE)
        model = """Parameters: os: {linux mac} cc: {clang gcc} lto: {off on}
        Constraints: F: # !(os = mac && lto = on) #
        Scenarios: S: # 2 (F) () table("builds.csv") #"""
        (row,) = self.compare({"Sleuth": "caffeine-fca sleuth"}, model)
        self.assertEqual((row["ValidFScore"], row["ValidMcc"]), ("1", "1"))

    def test_a_table_as_a_spreadsheet_saves_it_is_the_same_model(self):
        self.study(TABLE)
        lines = [";".join(row).replace("fail", "KO").replace("pass", "OK") for row in ROWS[::-1]]
        saved = "\ufeffNightly builds;;;\r\n\r\nos;cc;lto;Test\r\n" + "\r\n;;;\r\n".join(lines)
        self.assertIn("Made 0 runs", self.study(saved + "\r\nTotal;6;;").stderr)

    def test_a_test_with_both_results_is_reported(self):
        warning = self.study(TABLE + "linux,clang,off,fail\n").stderr
        self.assertRegex(warning, r"builds.csv:8.*both passed and failed, here and on line 2")

    def test_a_bad_table_is_refused_with_its_place(self):
        for table, cause in {
            TABLE + "mac,gcc,on,perhaps\n": r"t.csv:8.*'perhaps' is not a result",
            "os,cc\nmac,gcc\n": r"t.csv:1.*no column holds only results",
            "os,os,result\na,b,pass\n": r"t.csv:1.*stands twice",
        }.items():
            self.write("t.csv", table)
            self.assertRegex(self.caffeine("model", "import", "t.csv", status=2).stderr, cause)

    def test_an_exported_table_means_the_same(self):
        self.study(TABLE)
        self.caffeine("model", "export", "--path", "out")
        self.assertIn("0 new or changed", self.caffeine("model", "import", "out").stdout)

    @needs_shared
    def test_jhipster_as_saved(self):
        self.study((SHARED / "real" / "jhipster.csv").read_bytes())
        (row,) = self.rows()
        self.assertEqual((row["ValidCombinations"], row["NumInvalidTests"]), ("26256", "0"))
        self.assertAlmostEqual(float(row["FailingShare"]), 9376 / 26256)
        self.assertGreater(float(row["ValidMcc"]), 0.7)


class Rankings(ComparisonTest):
    def setUp(self):
        super().setUp()
        models = json.dumps([str(EXAMPLES / "models" / f"DES{n}.ctw") for n in (1, 3, 10)])
        names = "".join(f'{name} = "caffeine-fca {name}"\n' for name in ("ipog", "fic", "idd"))
        self.write("caffeine.toml", f"models = {models}\n[algorithms]\n{names}")
        self.caffeine("run")

    def rank(self, *flags):
        return self.caffeine("analysis", "rank", "--format", "json", *flags).stdout

    def test_one_against_all_and_by_a_column(self):
        (ranking,) = json.loads(self.rank("--against", "idd"))["rankings"]
        self.assertEqual(len(ranking["pairs"]), 2)
        self.assertTrue(all("idd" in pair.values() for pair in ranking["pairs"]))
        for part in json.loads(self.rank("--by", "Model"))["rankings"]:
            (alone,) = json.loads(self.rank("--models", part["group"]["Model"]))["rankings"]
            self.assertEqual({**part, "group": {}}, alone)

    def test_patterns_choose_models(self):
        self.assertEqual(
            {row["Model"] for row in self.rows("--models", "DES1*")}, {"DES1", "DES10"}
        )
        self.assertIn("X*", self.caffeine("analysis", "export", "--models", "X*", status=2).stderr)
