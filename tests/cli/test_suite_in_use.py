"""suite generate: output that is ready to use, --update and --max-tests."""

import json
import subprocess

from tests.cli.test_suite import ENGINES, SHOP, SuiteTest, rows_of, tuples_in, valid_shop_tests
from tests.harness import SHARED, needs_shared

AWKWARD = ["it's", 'say "hi"', "$(touch run) `id`", "a\\b", "{Text}", "??/", "tab\t1", "é", ""]
SYSTEMS = "Os: linux, mac\nDb: pg, lite\nTls: on, off\n"
EARLIER = "Os\tDb\tTls\nlinux\tpg\ton\nsolaris\tlite\toff\nmac\tlite\ton\n"


class Output(SuiteTest):
    def typed(self, values, form):
        """Each value with its type, since 1, 1.0 and True are equal."""
        self.write("one.ctw", f"Parameters:\nx: {{{values}}}\n")
        tests = json.loads(self.generate("one.ctw", "--format", form).stdout)
        return sorted(repr(test["x"]) for test in (tests["include"] if form == "github" else tests))

    def test_values_have_their_types_unless_a_reader_would_change_them(self):
        for values, typed, github in [
            ("true, false", [True, False], None),
            ("-1, 0, 20, auto", [-1, 0, 20, "auto"], None),
            ("3.9, 3.10, 3.11", ["3.9", "3.10", "3.11"], None),
            ("7, 007", ["7", "007"], None),
            ("2, 2.0.1", ["2", "2.0.1"], None),
            ("True, maybe, nan, null", [True, "maybe", "nan", "null"], None),
            ("0.5, 1.0, 2, 1e-9", [0.5, 1.0, 2, 1e-9], ["0.5", "1.0", "2", "1e-9"]),
            (f"1, {2**63 - 1}", [1, 2**63 - 1], ["1", str(2**63 - 1)]),
            ('1, ""', [1, None], [1, ""]),
        ]:
            with self.subTest(values):
                self.assertEqual(self.typed(values, "typed-json"), sorted(map(repr, typed)))
                self.assertEqual(self.typed(values, "github"), sorted(map(repr, github or typed)))

    def test_both_are_read_back(self):
        for form in ["typed-json", "github"]:
            self.coverage("shop.ctw", self.generate("shop.ctw", "--format", form).stdout)

    def test_a_matrix_is_one_line_and_warns_past_256_jobs(self):
        most = self.generate("--shape", "16^2", "--format", "GitHub")
        self.assertEqual((most.stdout.count("\n"), most.stderr), (1, ""))
        more = self.generate("--shape", "257", "--format", "github")
        self.assertIn("at most 256 jobs of a matrix, and this has 257", more.stderr)

    def awkward_rows(self, template):
        values = ", ".join(json.dumps(value, ensure_ascii=False) for value in AWKWARD)
        self.write("text.ctw", f"Parameters:\nText: {{{values}}}\n")
        return self.generate("text.ctw", "--engine", "factorial", "--row", template).stdout

    def printed_by(self, *command):
        return subprocess.check_output(command, cwd=self.folder, text=True).splitlines()

    def test_values_in_a_template_stay_text(self):
        self.assertEqual(self.awkward_rows("{Text}").splitlines(), AWKWARD)
        self.assertEqual(
            list(map(json.loads, self.awkward_rows("{Text:json}").splitlines())), AWKWARD
        )
        script = self.awkward_rows("printf '%s\\n' {Text:sh}")
        self.assertEqual(self.printed_by("sh", "-c", script), AWKWARD)
        calls = self.awkward_rows("{puts({Text:c});}")
        self.write("main.c", f"int puts(const char*);\nint main(void) {{\n{calls}}}\n")
        self.printed_by("cc", "-std=c99", "main.c", "-o", "main")
        self.assertEqual(self.printed_by("./main"), AWKWARD)

    def test_other_braces_stay_and_mistakes_are_named(self):
        result = self.generate("shop.ctw", "--row", "{{#}, {Items}} ${HOME} {Sytem} {")
        self.assertRegex(result.stdout.splitlines()[1], r"^\{2, \d\} \$\{HOME\} \{Sytem\} \{$")
        self.assertEqual(result.stderr.count("warning"), 1)
        self.assertIn("did you mean 'System'?", result.stderr)
        for words, complaint in [
            (["--row", "{Items:java}"], "'java' is no way to quote Items"),
            (["--row", "Items"], "names no parameter"),
            (["--row", "{Items}", "--format", "csv"], "takes the place of --format"),
        ]:
            self.assertIn(complaint, self.generate("shop.ctw", *words, status=2).stderr)


class Update(SuiteTest):
    def update(self, model, earlier, *words):
        self.write("new.pict", model)
        self.write("old.tsv", earlier)
        result = self.generate("new.pict", "--update", "old.tsv", *words)
        self.coverage("new.pict", result.stdout)
        return rows_of(result.stdout), result.stderr

    def check_shrunk(self, model, earlier):
        for engine in ENGINES:
            rows, told = self.update(model, earlier, "--engine", engine)
            self.assertEqual([rows[0], rows[2]], [("linux", "pg", "on"), ("mac", "lite", "on")])
            self.assertEqual(rows[1][1:], ("lite", "off"))
            self.assertIn(f"Kept 2 tests, mended 1, dropped 0 and added {len(rows) - 3}.", told)
            self.assertIn(f"row 2: Os 'solaris' -> '{rows[1][0]}'", told)
            self.assertIn("new row 4: Os={}, Db={}, Tls={}".format(*rows[3]), told)

    def test_a_value_that_is_gone(self):
        self.check_shrunk(SYSTEMS, EARLIER)

    @needs_shared
    def test_the_shrunk_case(self):
        cases = SHARED / "cases"
        self.check_shrunk(
            *((cases / f"shrunk{x}").read_text() for x in [".pict", "-old-suite.tsv"])
        )

    def test_an_unchanged_model_changes_nothing(self):
        self.write("seed.csv", "Browser\nEdge\n")
        self.write("twice.ctw", SHOP.replace("Edge}", "Edge, Edge}"))
        for model, form in [("shop.ctw", "csv"), ("shop.ctw", "github"), ("twice.ctw", "json")]:
            words = [model, "--format", form, "--seeds", "seed.csv"]
            self.write("old", suite := self.generate(*words).stdout)
            result = self.generate(*words, "--update", "old", "--seed", 5)
            self.assertEqual(result.stdout, suite)
            self.assertIn("mended 0, dropped 0 and added 0.", result.stderr)

    def test_a_new_rule_changes_the_fewest_cells(self):
        rule = 'IF [Os] = "linux" THEN [Db] = "lite" AND [Tls] = "off";\n'
        rows, told = self.update(SYSTEMS + rule, "Os,Db,Tls\nlinux,pg,on\n")
        self.assertEqual(rows[0], ("mac", "pg", "on"))
        self.assertIn("row 1: Os 'linux' -> 'mac'\n", told)

    def test_parameters_come_and_go(self):
        rows, told = self.update(SYSTEMS.replace("Tls", "Tls2"), EARLIER.replace("solaris", "mac"))
        self.assertEqual([row[:2] for row in rows[:3]], [("linux", "pg"), *[("mac", "lite")] * 2])
        for line in ["no parameters: Tls\n", "Kept 3 tests", "new in every row: Tls2"]:
            self.assertIn(line, told)

    def test_other_columns_stay_but_for_their_cells_in_a_mended_row(self):
        self.write("m.pict", "Os: linux, mac\nDb: pg, lite\n")
        self.write("old.csv", 'Id,Os,Expected,Db\nT1,linux,"1,5",pg\nT2,bsd,slow,lite\n')
        result = self.generate("m.pict", "--update", "old.csv", "--format", "csv")
        lines = result.stdout.splitlines()
        self.assertEqual(lines[:2], ["Id,Os,Db,Expected", 'T1,linux,pg,"1,5"'])
        self.assertEqual([line[0] + line[-1] for line in lines[2:]], [",,"] * 3)
        self.assertIn("Expected 'slow' may no longer hold, and is emptied", result.stderr)
        self.write("old.json", '[{"Os": "mac", "Db": "pg", "env": {"A": 1}}]')
        result = self.generate("m.pict", "--update", "old.json", "--format", "json")
        first, second, *_ = json.loads(result.stdout)
        self.assertEqual((first["env"], sorted(second)), ({"A": 1}, ["Db", "Os"]))

    def test_a_mended_row_that_repeats_another_goes(self):
        earlier = "Os,Db\nsolaris,pg\nlinux,pg\nlinux,lite\n"
        rows, told = self.update("Os: linux\nDb: pg, lite\n", earlier)
        self.assertEqual(rows, [("linux", "pg"), ("linux", "lite")])
        self.assertIn("Kept 2 tests, mended 0, dropped 1 and added 0.", told)

    def test_a_file_that_is_no_suite_is_refused(self):
        for text in ["", "name,age\nAda,36\n", '{"include": 3}']:
            self.write("old", text)
            self.assertEqual(self.generate("shop.ctw", "--update", "old", status=2).stdout, "")


class MaxTests(SuiteTest):
    def test_it_has_every_value_and_reports_true_coverage(self):
        for engine in ["auto", "ipog", "gnd", "sample"]:
            words = ["--max-tests", 4, "--engine", engine, "--stats", "stats.json"]
            result = self.generate("shop.ctw", *words)
            rows, valid = rows_of(result.stdout), valid_shop_tests()
            self.assertEqual(len(set(rows) & set(valid)), 4)
            self.assertEqual(tuples_in(rows, 1), tuples_in(valid, 1))
            covered, pairs = len(tuples_in(rows, 2)), len(tuples_in(valid, 2))
            self.assertEqual(covered, 4 * 6)
            self.assertIn(f"strength 2: {covered} of {pairs} valid tuples", result.stderr)
            stats = json.loads((self.folder / "stats.json").read_text())
            self.assertEqual(
                stats["coverage"][1], {"strength": 2, "covered": covered, "valid": pairs}
            )

    def test_with_a_budget_no_pair_of_a_half_suite_repeats(self):
        rows = self.rows("--shape", "4^5", "--max-tests", 8, "--budget", "200ms")
        self.assertEqual((len(tuples_in(rows, 1)), len(tuples_in(rows, 2))), (20, 80))

    def test_it_is_no_worse_than_the_first_rows_of_a_construction(self):
        words = ["--shape", "4^16", "--strength", 3]
        cut, head = self.rows(*words, "--max-tests", 64), self.rows(*words)[:64]
        self.assertGreaterEqual(len(tuples_in(cut, 3)), len(tuples_in(head, 3)))

    def test_a_suite_that_fits_is_left_alone(self):
        result = self.generate("shop.ctw", "--max-tests", 50)
        self.assertEqual(result.stdout, self.generate("shop.ctw").stdout)
        self.assertIn("with complete coverage", result.stderr)

    def test_negative_values_get_tests_of_their_own(self):
        self.write("negative.pict", "A: 1, 2, ~-1\nB: 1, 2, ~-1\nC: x, y\n")
        rows = self.rows("negative.pict", "--max-tests", 4)
        self.assertEqual(len(tuples_in(rows, 1)), 8)
        self.assertEqual(sorted(row.count("~-1") for row in rows), [0, 0, 1, 1])

    def test_seeds_stay_and_count(self):
        self.write("seeds.csv", "Browser,Items\nEdge,2\nEdge,2\n")
        rows = self.rows("shop.ctw", "--max-tests", 3, "--seeds", "seeds.csv")
        self.assertEqual([(row[0], row[3]) for row in rows[:2]], [("Edge", "2")] * 2)
        for words, complaint in [
            (["--max-tests", 1, "--seeds", "seeds.csv"], "2 tests must be kept"),
            (["--max-tests", 1, "--engine", "factorial"], "--max-tests cannot shrink"),
            (["--max-tests", 0], "--max-tests"),
        ]:
            self.assertIn(complaint, self.generate("shop.ctw", *words, status=2).stderr)
