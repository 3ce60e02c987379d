"""suite generate and suite coverage."""

import itertools
import json
import signal
from collections import Counter

from tests.harness import SHARED, CommandTest, csv_rows, needs_shared

SHOP = """\
Model Shop
Parameters:
  Browser : {Firefox, Safari, Edge}
  System : {Linux, macOS, Windows}
  Cookies : Boolean
  Items : [1 .. 3]
Constraints:
  # Browser = Safari => System = macOS #
  # System = macOS => Cookies #
"""
ENGINES = ["auto", "ipog", "gnd", "sample", "factorial", "excursion"]


def rows_of(text):
    return [tuple(line.split("\t")) for line in text.splitlines()[1:]]


def tuples_in(rows, strength):
    return {chosen for row in rows for chosen in itertools.combinations(enumerate(row), strength)}


def valid_shop_tests():
    return [
        (browser, system, cookies, items)
        for browser in ["Firefox", "Safari", "Edge"]
        for system in ["Linux", "macOS", "Windows"]
        for cookies in ["false", "true"]
        for items in "123"
        if (browser != "Safari" or system == "macOS") and (system != "macOS" or cookies == "true")
    ]


class SuiteTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("shop.ctw", SHOP)

    def generate(self, *words, **options):
        return self.caffeine("suite", "generate", *words, **options)

    def rows(self, *words):
        return rows_of(self.generate(*words).stdout)

    def coverage(self, model, suite, *words, **options):
        self.write("suite.csv", suite)
        return self.caffeine("suite", "coverage", model, "suite.csv", *words, **options)


class Generate(SuiteTest):
    def test_every_engine_is_valid_and_complete_at_every_strength(self):
        valid = valid_shop_tests()
        for engine, strength in itertools.product(ENGINES, range(1, 5)):
            with self.subTest(engine=engine, strength=strength):
                rows = self.rows("shop.ctw", "--engine", engine, "--strength", strength)
                self.assertLessEqual(set(rows), set(valid))
                self.assertEqual(tuples_in(rows, strength), tuples_in(valid, strength))

    def test_five_booleans_have_all_triples(self):
        self.assertEqual(len(tuples_in(self.rows("--shape", "2^5", "--strength", 3), 3)), 80)

    def test_sizes_against_the_unit_test_design_paper(self):
        for shape, pairs, triples, single, double in [
            ("4^5", 16, 64, 16, 106),
            ("8^5", 96, 768, 36, 526),
            ("4^10", 28, 143, 31, 436),
            ("8^10", 113, 1223, 71, 2276),
            ("4^40", 45, 290, 121, 7141),
            ("8^40", 166, 2388, 281, 38501),
        ]:
            with self.subTest(shape):
                self.assertLessEqual(len(self.rows("--shape", shape)), pairs)
                self.assertLessEqual(len(self.rows("--shape", shape, "--strength", 3)), triples)
                walk = ["--shape", shape, "--engine", "excursion", "--strength"]
                self.assertEqual(len(self.rows(*walk, 1)), single)
                self.assertEqual(len(self.rows(*walk, 2)), double)

    def test_too_high_a_strength_is_lowered_with_a_warning(self):
        for high, highest in [
            ("--strength=5", "--strength=4"),
            ("--group=p0,p1,p2:4", "--group=p0,p1,p2:3"),
        ]:
            lowered = self.generate("--shape", "2^4", high)
            self.assertRegex(lowered.stderr, r"more than the \d parameters .* lowered")
            self.assertEqual(lowered.stdout, self.generate("--shape", "2^4", highest).stdout)
        located = self.caffeine("locate", "shop.ctw", "--strength", 5, "--", "true")
        self.assertRegex(located.stderr, "more than the 4 parameters .* lowered")

    def test_a_group_at_a_higher_strength(self):
        for engine in ["auto", "ipog"]:
            rows = self.rows("--shape", "4^40", "--group", "p2,p3,P4, p5:3", "--engine", engine)
            self.assertEqual(len(rows), 64)
            self.assertEqual(len(tuples_in(rows, 2)), 780 * 16)
            self.assertEqual(len(tuples_in([row[2:6] for row in rows], 3)), 4 * 64)

    def test_free_cells_use_the_values_evenly(self):
        for engine in ["auto", "ipog", "gnd"]:
            cells = Counter(itertools.chain(*self.rows("--shape", "2^10", "--engine", engine)))
            self.assertAlmostEqual(cells["0"] / cells.total(), 0.5, delta=0.1)
            rows = self.rows("--shape", "20 20 2", "--engine", engine)
            self.assertAlmostEqual(sum(row[2] == "0" for row in rows), 200, delta=10)

    def test_the_seed_alone_decides_the_suite(self):
        for words in [["--engine", "gnd"], ["--strength", 3]]:
            first, again, other = (
                self.rows("--shape", "4^4 3^8 2^13", *words, "--seed", seed) for seed in [5, 5, 6]
            )
            self.assertEqual(first, again)
            self.assertNotEqual(first, other)

    def test_factorial_streams(self):
        process = self.start("suite", "generate", "--shape", "10^30", "--engine", "factorial")
        lines = [process.stdout.readline() for _ in range(13)]
        self.assertEqual(lines[-1], "0\t" * 28 + "1\t1\n")

    def test_a_budget_ends_once_no_suite_can_be_smaller(self):
        rows = self.rows("--shape", "6 5 4 3^4 2^6", "--budget", "1h")
        self.assertEqual(len(rows), 30)

    def test_ctrl_c_keeps_the_best_so_far(self):
        # So many linked parameters need the solver, also while the suite is being finished.
        lines = [f"p{i}: a, b, c" for i in range(45)]
        lines += [f'[p{i}] <> "a" OR [p{i + 1}] <> "b";' for i in range(44)]
        self.write("chain.pict", "\n".join(lines))
        process = self.start(
            "suite", "generate", "chain.pict", "--budget", "1h", "--log-level", "debug"
        )
        self.assertIn("Shrinking", process.stderr.readline())
        process.send_signal(signal.SIGINT)
        suite, log = process.communicate()
        self.assertEqual(process.returncode, 130, log)
        self.coverage("chain.pict", suite)

    def test_a_scenario_brings_its_constraints(self):
        constraints = "Constraints: C1: # a || b # C2: # !a || !b #"
        scenarios = "Evaluation Scenarios: S1: # 2 (C1) (C2) # S2: # 2 (C2) (C1) #"
        self.write(
            "m.ctw", f"Model M Parameters: a : Boolean b : Boolean {constraints} {scenarios}"
        )
        self.assertEqual(len(self.rows("m.ctw")), 4)
        rows = self.rows("m.ctw", "--scenario", "S1")
        self.assertEqual(set(rows), {("false", "false"), ("false", "true"), ("true", "false")})

    def test_bad_requests(self):
        for words, message in [
            ([], "either a model file or --shape"),
            (["shop.ctw", "--shape", "2^3"], "either a model file or --shape"),
            (["shop.ctw", "--group", "Browser,Sytem:2"], "System"),
            (["shop.ctw", "--group", "Browser,System"], "does not end in a strength"),
            (["shop.ctw", "--engine", "factorial", "--budget", "1s"], "cannot shrink"),
            (["--shape", "10^100", "--strength", 6], "TiB of memory"),
        ]:
            with self.subTest(words):
                result = self.generate(*words, status=2)
                self.assertIn(message, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_no_valid_test(self):
        self.write("none.ctw", SHOP + "# Browser = Safari && !Cookies #")
        self.assertIn("no test of Shop is valid", self.generate("none.ctw", status=1).stderr)


class Seeds(SuiteTest):
    def test_seeds_come_first(self):
        self.write("seeds.csv", "Items;browser\n3;safari\n;Edge\n")
        for engine in ENGINES:
            first, second, *_ = self.rows("shop.ctw", "--seeds", "seeds.csv", "--engine", engine)
            self.assertEqual(first, ("Safari", "macOS", "true", "3"))
            self.assertEqual(second[0], "Edge")

    def test_a_complete_suite_needs_no_more_and_extends_to_a_higher_strength(self):
        suite = self.generate("shop.ctw", "--engine", "gnd").stdout
        self.write("old.tsv", suite)
        self.assertEqual(self.generate("shop.ctw", "--seeds", "old.tsv").stdout, suite)
        longer = self.generate("shop.ctw", "--seeds", "old.tsv", "--strength", 3).stdout
        self.assertTrue(longer.startswith(suite))
        self.coverage("shop.ctw", longer, "--strength", 3)

    def test_an_invalid_seed_names_its_row_and_constraints(self):
        for row, message in [
            ("Edge,macOS,false,1", r"breaks constraint \w+ \(line 9 "),
            ("Safari,,false,", r"constraints \w+ \(line 8 .* and \w+ \(line 9 "),
        ]:
            self.write("seeds.csv", f"Browser,System,Cookies,Items\nEdge\n{row}\n")
            log = self.generate("shop.ctw", "--seeds", "seeds.csv", status=2).stderr
            self.assertRegex(log, rf"seeds.csv:3.*seed row 2 .*{message}")

    def test_a_model_file_brings_its_valid_tests(self):
        self.write(
            "m.txt",
            "[System]\nName: M\n[Parameter]\na (int) : 1, 2, 3\nb (int) : 1, 2, 3\n"
            "[Constraint]\na != b\n[Test Set]\na,b\n2,2\n3,2\n",
        )
        result = self.generate("m.txt")
        self.assertIn("leaving out 1 invalid test of M: row 1 breaks", result.stderr)
        self.assertEqual(rows_of(result.stdout)[0], ("3", "2"))


class Pict(SuiteTest):
    def test_aliases_take_turns(self):
        self.write("m.pict", "OS: Win10 | Win11, Linux\nSize: 1, 2, 3, 4\n")
        suite = self.generate("m.pict").stdout
        self.assertEqual(
            Counter(row[0] for row in rows_of(suite)), {"Win10": 2, "Win11": 2, "Linux": 4}
        )
        self.coverage("m.pict", suite)

    def test_weights_decide_only_free_cells(self):
        numbers = ", ".join(map(str, range(20)))
        self.write("m.pict", f"A: {numbers}\nB: {numbers}\nC: often (9), seldom\n")
        for engine in ["auto", "ipog", "gnd"]:
            rows = self.rows("m.pict", "--engine", engine)
            self.assertEqual(len(tuples_in(rows, 2)), 400 + 40 + 40)
            self.assertGreater(sum(row[2] == "often" for row in rows), 0.8 * len(rows))

    def test_negative_values_stand_alone_and_mask_the_rest(self):
        self.write("m.pict", "A: ~-1, 0, 1\nB: ~-1, 0, 1\nC: x, y\n")
        suite = self.generate("m.pict").stdout
        rows = rows_of(suite)
        every = itertools.product(["~-1", "0", "1"], ["~-1", "0", "1"], "xy")
        valid = [row for row in every if row.count("~-1") < 2]
        self.assertEqual(tuples_in(rows, 2), tuples_in(valid, 2))
        self.assertEqual(len(tuples_in([row for row in rows if "~-1" not in row], 2)), 12)
        self.coverage("m.pict", suite)
        report = self.coverage(
            "m.pict", "A,B,C\n~-1,0,x\n~-1,~-1,x\n", "--show", 99, status=1
        ).stdout
        self.assertIn("row 2 (line 3) needs more than one negative", report)
        self.assertIn("missing B=0, C=x", report)

    def test_a_sub_model_has_its_strength(self):
        self.write("m.pict", "".join(f"{name}: 0, 1, 2\n" for name in "ABCDE") + "{A, B, D} @ 3\n")
        self.assertEqual(len({(a, b, d) for a, b, _, d, _ in self.rows("m.pict")}), 27)

    def test_repeated_and_empty_values_are_read_back(self):
        self.write("m.pict", "A: x, y, x\nB: 1, , 2\nC: p, q\n")
        self.coverage("m.pict", self.generate("m.pict").stdout)


class Formats(SuiteTest):
    def test_each_format_is_read_back(self):
        self.write("m.pict", 'Cell: =1+1, @sum, -5, say "hi"; bye\nMode: a, b\n')
        suites = {
            name: self.generate("m.pict", "--format", name).stdout
            for name in ["tsv", "CSV", "json"]
        }
        self.assertEqual(
            {row["Cell"] for row in csv_rows(suites["CSV"])},
            {"'=1+1", "'@sum", "-5", 'say "hi"; bye'},
        )
        self.assertIn({"Cell": "=1+1", "Mode": "b"}, json.loads(suites["json"]))
        for suite in suites.values():
            self.coverage("m.pict", suite)


class Coverage(SuiteTest):
    CLEAN = "Browser,System,Cookies,Items\nEdge,Linux,true,1\nSafari,Linux,true,2\nEdge,*,false,\n"

    def report(self, suite):
        result = self.coverage("shop.ctw", suite, "--json", "--show", 99, status=1)
        return json.loads(result.stdout)

    def test_counts_invalid_rows_and_missing_tuples(self):
        report = self.report(self.CLEAN)
        self.assertEqual((report["tests"], report["invalid"], report["complete"]), (3, 1, False))
        self.assertEqual(report["invalid_rows"][0]["line"], 3)
        singles, pairs = report["coverage"]
        self.assertEqual((singles["covered"], singles["valid"]), (5, 11))
        self.assertEqual(
            (pairs["covered"], pairs["valid"]), (7, len(tuples_in(valid_shop_tests(), 2)))
        )
        self.assertIn({"Browser": "Safari", "Items": "2"}, pairs["missing"])
        self.assertNotIn({"Browser": "Safari", "Cookies": "false"}, pairs["missing"])

    def test_an_invalid_row_fails_a_complete_suite(self):
        suite = self.generate("shop.ctw").stdout + "Safari\tLinux\ttrue\t1\n"
        report = self.coverage("shop.ctw", suite, status=1).stdout
        self.assertRegex(report, r"1 invalid(.|\n)*strength 2: .*\(100%\)")

    def test_a_spreadsheet_gives_the_same_result(self):
        saved = (
            "\ufeffOur tests;;;;\r\n;;;;\r\nNo;ITEMS; cookies ;System;Browser\r\n"
            "1;1,0;TRUE;linux;Edge\r\n\r\n2;2.00;True;Linux ;SAFARI\r\n3;;FALSE;;edge\r\n;;;;\r\n"
        )
        self.assertEqual(self.report(saved)["coverage"], self.report(self.CLEAN)["coverage"])

    def test_bad_files(self):
        for suite, message in [
            ("", "no row names the parameters"),
            ("Browser,Sytem,Cookies,Items\n", "'Sytem' is not a parameter(.|\n)*System"),
            ("Browser,System,Cookies\n", "no column for Items"),
            ("Browser,System,Cookies,Items,items\n", "stands twice"),
            (self.CLEAN + "Egde,Linux,true,1\n", "suite.csv:5.*'Egde' is not a value(.|\n)*Edge"),
            (self.CLEAN + "Edge,Linux,true,4\n", "from 1 to 3"),
        ]:
            with self.subTest(suite):
                self.assertRegex(self.coverage("shop.ctw", suite, status=2).stderr, message)

    def test_letter_case_that_could_mean_two_values(self):
        self.write("m.ctw", "Model M Parameters: Unit : {mb, MB} Fast : Boolean")
        self.coverage("m.ctw", "unit,fast\nmb,true\nMB,false\n", "--strength", 1)
        log = self.coverage("m.ctw", "unit,fast\nMb,true\n", status=2).stderr
        self.assertIn("could be the value mb or MB", log)


@needs_shared
class PublicModels(SuiteTest):
    def test_unequal_ends_has_all_valid_pairs(self):
        self.assertEqual(len(tuples_in(self.rows(SHARED / "cases/unequal-ends.ctw"), 2)), 24)

    def test_not_applicable_rules(self):
        model = SHARED / "cases/not-applicable.pict"
        self.coverage(model, self.generate(model).stdout)

    def test_every_model_gets_a_complete_suite(self):
        for row in csv_rows((SHARED / "models/expected.csv").read_text()):
            model = SHARED / "models" / row["file"]
            with self.subTest(row["file"]):
                self.coverage(model, self.generate(model).stdout)
