"""PICT, ACTS and CTWEDGE models, and tables, as people keep them."""

import csv
import io
import itertools
import json

from tests.harness import EXAMPLES, CommandTest

FRUIT = 'Fruit: "apple", "pear"\nBox: small, large\n'
ACTS = "[System]\nName: x\n\n[Parameter]\n"


class FilesTest(CommandTest):
    def check(self, name, content, *options):
        """The report on a model, and its warnings."""
        result = self.caffeine("model", "check", "--json", self.write(name, content), *options)
        return json.loads(result.stdout), result.stderr

    def valid(self, name, content, *options):
        return int(self.check(name, content, *options)[0]["valid"])

    def suite(self, name, content, *options):
        """The rows of a generated suite, and the warnings."""
        result = self.caffeine("suite", "generate", self.write(name, content), *options)
        return list(csv.DictReader(io.StringIO(result.stdout), delimiter="\t")), result.stderr

    def coverage(self, model, name, content, *options, status=0):
        words = ["suite", "coverage", model, self.write(name, content), "--json", *options]
        return json.loads(self.caffeine(*words, status=status).stdout)


class PictTest(FilesTest):
    def test_a_shortened_list_keeps_its_rules(self):
        model = 'Host: github\nRunner: linux, mac\n\nIF [Host] = "gitlab" THEN [Runner] = "linux";'
        rows, warnings = self.suite("m.pict", model)
        self.assertEqual(len(rows), 2)
        self.assertRegex(warnings, r"(?s)m\.pict:4:\d+: warning: 'gitlab' is not a value.*github")
        self.caffeine("model", "check", "--strict", "m.pict", status=1)

    def test_quoted_values_are_read_as_pict_writes_them_and_as_we_do(self):
        self.write("m.pict", FRUIT)
        theirs = 'Fruit\tBox\n"pear"\tlarge\n"pear"\tsmall\n"apple"\tlarge\n"apple"\tsmall\n'
        ours = [
            self.caffeine("suite", "generate", "m.pict", "--format", form).stdout
            for form in ("tsv", "csv", "json")
        ]
        for suite in (theirs, theirs.replace('"', ""), *ours):
            report = self.coverage("m.pict", "suite", suite)
            self.assertEqual((report["tests"], report["complete"]), (4, True))

    def test_any_value_with_quotes_is_read_as_pict_writes_it(self):
        values = ['"a"', "a", '""', '"open', '"b" c', '5"', "'-x'"]
        self.write("m.pict", f'"V": {", ".join(values)}\n')
        report = self.coverage("m.pict", "s.tsv", "\n".join(['"V"', *values]) + "\n")
        self.assertEqual((report["tests"], report["complete"]), (len(values), True))

    def test_a_rule_on_a_quoted_value_forbids_what_it_means(self):
        for condition in ('= "apple"', 'IN {"apple"}', 'LIKE "a*e"'):
            rows, warnings = self.suite(
                "m.pict", FRUIT + f'IF [Fruit] {condition} THEN [Box] = "small";'
            )
            self.assertEqual(len(rows), 3)
            self.assertNotIn({"Fruit": '"apple"', "Box": "large"}, rows)
            self.assertIn("declared in quotes", warnings)

    def test_a_wrapped_list_is_one_parameter(self):
        model = "W: 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,\n   11, 12, 13, 14, 15, 16, 17, 18, 19, 20\n"
        report, warnings = self.check("m.pict", model + "D: 1, 2\n")
        self.assertEqual((report["parameters"], report["total"]), (2, "40"))
        self.assertRegex(warnings, r"m\.pict:2:4: warning: .*values of 'W'")

    def test_a_parameter_below_a_constraint(self):
        model = (
            "lanes: 1,2,3\nlevel: 0,1,2,3,4,5\n"
            "IF [lanes] = 2 AND [turbo] = 0 THEN [level] < 4;\nturbo: 0,1\n"
        )
        report, warnings = self.check("m.pict", model)
        self.assertEqual(report["valid"], "34")
        self.assertIn("m.pict:4:1: warning", warnings)

    def test_hexadecimal_numbers(self):
        self.assertEqual(self.valid("m.pict", "A: 0x9, 0x10\nB: 0x9, 0x10, 0xA\n[A] < [B];"), 2)

    def test_another_separator(self):
        model = "Font: Arial, bold; Courier, italic; Times, plain\nSize: 9; 12\n"
        self.assertEqual(self.valid("m.pict", model, "--pict-separator", ";"), 6)
        self.assertIn("--pict-separator", self.check("m.pict", model)[1])
        refusal = self.caffeine("model", "check", "m.pict", "--pict-separator", ";;", status=2)
        self.assertIn("one character", refusal.stderr)

    def test_letter_case(self):
        model = 'Answer: yes, YES, no\nBox: s, l\nIF [Answer] = "YES" THEN [Box] = "l";'
        self.assertEqual(self.valid("m.pict", model, "--pict-case-sensitive"), 5)
        report, warnings = self.check("m.pict", model)
        self.assertEqual(report["valid"], "4")
        self.assertIn("--pict-case-sensitive", warnings)

    def test_every_command_that_reads_a_model_takes_its_options(self):
        options = ["--pict-separator", ";", "--pict-alias", "/", "--pict-negative", "!"]
        rows, _ = self.suite("m.model", "A: a|b/c; ~d; !e\nB: 1,5; 2,5\n", *options)
        self.assertEqual({row["A"] for row in rows}, {"a|b", "c", "~d", "!e"})
        suite = "A\tB\n" + "".join(f"{row['A']}\t{row['B']}\n" for row in rows)
        self.assertTrue(self.coverage("m.model", "s.tsv", suite, *options)["complete"])
        self.caffeine("model", "import", "m.model", *options)
        self.assertIn("Valid tests: 6 of 6", self.caffeine("model", "info", "m").stdout)
        self.assertIn('"1,5"', self.caffeine("model", "inject", "m.model", *options).stdout)
        words = ["locate", "m.model", "--json", *options, "--", "test", "{B}", "=", "1,5"]
        answer = json.loads(self.caffeine(*words, status=1).stdout)
        self.assertEqual(answer["fics"], [{"B": "2,5"}])

    def test_a_small_model_has_no_more_rows_than_in_pict(self):
        model = "Mode: a, b, c\n" + "".join(f"{name}: on, off\n" for name in "PQRST")
        self.assertLessEqual(len(self.suite("m.pict", model)[0]), 8)


class SubmodelTest(FilesTest):
    MODEL = "A: 1, 2, 3\nB: 1, 2, 3\nC: x, y\nD: x, y\n{ A, B } @ 1\n"

    def pairs(self, rows, first, second):
        return {(row[first], row[second]) for row in rows}

    def test_a_lower_order_gets_a_warning(self):
        rows, warnings = self.suite("m.pict", self.MODEL)
        self.assertEqual(len(self.pairs(rows, "A", "B")), 9)
        self.assertRegex(warnings, r"(?s)\{ A, B \}.*--pict-submodels")

    def test_on_request_it_has_few_settings(self):
        rows, warnings = self.suite("m.pict", self.MODEL, "--pict-submodels")
        sizes = [len(self.pairs(rows, *pair)) for pair in itertools.combinations("ABCD", 2)]
        self.assertEqual((sizes, warnings), ([3, 6, 6, 6, 6, 4], ""))

    def test_a_value_that_needs_another_setting_gets_it(self):
        for a, b in itertools.product("123", repeat=2):
            model = self.MODEL + f'IF [C] = "x" THEN [A] = {a} AND [B] = {b};'
            rows, _ = self.suite("m.pict", model, "--pict-submodels")
            self.assertEqual(len(self.pairs(rows, "C", "D")), 4)
            self.assertEqual(len(self.pairs(rows, "A", "C")), 4)
            self.assertLessEqual(len(self.pairs(rows, "A", "B")), 4)


class ActsTest(FilesTest):
    def test_a_label(self):
        model = ACTS + 'a (enum) : x,y\nb (enum) : x,y\n[Constraint]\nC1: (a != "x" || b = "y")\n'
        self.assertEqual(self.valid("m.txt", model), 3)

    def test_division_is_whole(self):
        model = ACTS + "a (int) : 1,2,3,4,5\nb (int) : 1,2\n[Constraint]\na / 2 = b\n"
        self.assertEqual(self.valid("m.txt", model), 4)

    def test_a_bare_name_is_a_parameter(self):
        rows, _ = self.suite("m.txt", ACTS + "a (enum) : b,c\nb (enum) : b,c\n[Constraint]\na = b")
        self.assertCountEqual(rows, [{"a": "b", "b": "b"}, {"a": "c", "b": "c"}])


class CtwedgeTest(FilesTest):
    def test_a_value_with_a_blank_is_refused_among_commas(self):
        model = "Parameters:\nos: {%s}\nb: Boolean\n"
        self.write("m.ctw", model % "Windows 10, Linux")
        errors = self.caffeine("model", "check", "m.ctw", status=2).stderr
        self.assertRegex(errors, r'(?s)m\.ctw:2:6: error.*quotes, as in "Windows 10"')
        for values in ('"Windows 10", Linux', "a b c", "a, b\n c, d", "a /* or, */ b"):
            self.assertEqual(self.check("m.ctw", model % values)[1], "")


class TableTest(FilesTest):
    def test_a_row_of_only_empty_values_counts(self):
        for model, tests in (("A: , x\nB: y,\n", 4), ("A: x, , y\n", 3)):
            self.write("m.pict", model)
            for form in ("tsv", "csv"):
                suite = self.caffeine("suite", "generate", "m.pict", "--format", form).stdout
                report = self.coverage("m.pict", "suite", suite)
                self.assertEqual((report["tests"], report["complete"]), (tests, True))

    def test_other_empty_rows_do_not(self):
        self.write("both.pict", "A: , x\nB: y,\n")
        self.write("one.pict", "A: , x\nB: y, z\n")
        for model, suite in (("both.pict", "A,B\n\nx,y\n\n"), ("one.pict", "A,B\n,\nx,y\n,\n")):
            self.assertEqual(self.coverage(model, "s.csv", suite, status=1)["tests"], 1)

    def test_a_point_that_may_group_thousands(self):
        self.write("m.pict", "N: 1, 1000, 2500, 0.5\nB: x\n")
        self.write("s.csv", "N;B\n1.000;x\n")
        errors = self.caffeine("suite", "coverage", "m.pict", "s.csv", status=2).stderr
        self.assertIn("s.csv:2: error: '1.000' could be the value 1 or 1000 of N", errors)
        for suite in (
            "N;B\n1,0;x\n1.000,00;x\n2.500;x\n0,5;x\n",
            'N,B\n1.000,x\n"1,000.0",x\n"2,500",x\n0.5,x\n',
        ):
            self.assertTrue(self.coverage("m.pict", "s.csv", suite)["complete"])

    def test_a_version_is_text(self):
        self.write("go.pict", "os: linux, mac\ngo: 1.2, 1.19\n")
        self.write("go.csv", "os,go,conclusion\nlinux,1.2,success\nmac,1.20,failure\n")
        self.write("go.json", '[{"os": "mac", "go": 1.20, "result": "fail"}]')
        for table in "go.csv", "go.json":
            errors = self.caffeine("locate", "go.pict", "--known", table, status=2).stderr
            self.assertIn("'1.20' is not a value of go", errors)
        self.write("m.pict", "python: 3.1, 3.10\n")
        self.assertTrue(self.coverage("m.pict", "s.tsv", "python\t\n3,10\n3,1\n")["complete"])
        self.write("s.tsv", "python\n3.1E+00\n")
        errors = self.caffeine("suite", "coverage", "m.pict", "s.tsv", status=2).stderr
        self.assertIn("could be the value 3.1 or 3.10", errors)

    def test_flags_that_differ_only_in_letter_case(self):
        flags = ["--flags", "-d -D -o|-O", "--exhaustive", "--save", "saved.csv"]
        script = 'case " $* " in *" -D -O "*) exit 1;; esac'
        self.caffeine("locate", *flags, "--", "sh", "-c", script, "-", "{flags}", status=1)
        answer = self.caffeine("locate", "--known", "saved.csv", "--json", status=1)
        self.assertEqual(json.loads(answer.stdout)["fics"], [{"-D": "on", "-o|-O": "-O"}])
        self.assertEqual(answer.stderr, "")
        self.caffeine("model", "import", "saved.csv")
        self.caffeine("model", "export", "--path", "out")
        report = json.loads(self.caffeine("model", "check", "--json", "out/saved.ctw").stdout)
        self.assertEqual((report["parameters"], report["valid"]), (3, "12"))

    def test_only_the_very_same_heading_stands_twice(self):
        self.assertEqual(self.valid("t.csv", "d,D,result\n0,1,pass\n1,0,fail\n"), 2)
        self.write("t.csv", "d,d,result\n0,1,pass\n1,0,fail\n")
        self.assertIn("stands twice", self.caffeine("model", "import", "t.csv", status=2).stderr)

    def test_carriage_returns_alone_end_lines(self):
        self.write("m.pict", "A: 1, 2\r# No.\rB: 1, 2\r[A] = [C];\r")
        errors = self.caffeine("model", "check", "m.pict", status=2).stderr
        self.assertRegex(errors, r"m\.pict:4:8: .*\n +4 \| \[A\] = \[C\];\n")
        self.write("in/m.txt", "# Two.\rA: 1, 2\rB: 1, 2\r")
        self.assertIn("(in/m.txt, pict)", self.caffeine("model", "check", "in").stdout)


class PathTest(FilesTest):
    def test_a_folder_names_the_files_that_are_passed_over(self):
        for name, content in {
            "x.model": "2\n2\n2 2\n",
            "x.constraints": "0\n",
            "deep/single.txt": "A: 1\nB: 2\n",
            "notes.md": "Ours.\n",
            ".hidden": "",
        }.items():
            self.write(f"in/{name}", content)
        notice = self.caffeine("model", "check", "--strict", "in").stderr
        self.assertEqual(notice.splitlines()[1:-1], ["  in/deep/single.txt", "  in/notes.md"])
        refusal = self.caffeine("model", "check", "in/deep", status=2).stderr
        self.assertIn("in/deep/single.txt", refusal)

    def test_an_extension_of_another_format_gets_a_warning(self):
        self.caffeine("model", "import", EXAMPLES / "models/web-shop.ctw")
        self.write("m.pict", "A: 1, 2\n")
        for words, after, right, wrong in (
            ("analysis report --path", [], "x.HTML", "x.pdf"),
            ("analysis export --path", [], "x.md", "x.xlsx"),
            ("analysis export --format json --path", [], "x.txt", "x.csv"),
            ("trace export --path", [], "x.jsonl", "x.json"),
            ("suite generate m.pict --stats", [], "x.json", "x.csv"),
            ("locate m.pict --save", ["--", "true"], "x.csv", "x.tsv"),
        ):
            with self.subTest(words):
                self.assertNotIn("its name", self.caffeine(*words.split(), right, *after).stderr)
                warnings = self.caffeine(*words.split(), wrong, *after).stderr
                self.assertIn(f"{wrong}: warning: this is written as", warnings)
                self.assertTrue((self.folder / wrong).exists())
