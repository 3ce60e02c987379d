"""`model check`, and reading model files as people save them."""

import json
import resource
import unittest

from tests.harness import ROOT, SANITIZED, CommandTest

SEEDS = ROOT / "tests/fuzz/seeds/models"
BOOLEANS = "Model M\nParameters:\na: Boolean\nb: Boolean\nc: Boolean\nConstraints:\n"


class CheckTest(CommandTest):
    def reports(self, *words, **options):
        result = self.caffeine("model", "check", "--json", *words, **options)
        return [json.loads(line) for line in result.stdout.splitlines()], result.stderr

    def counts(self, name, content):
        [report], _ = self.reports(self.write(name, content))
        return int(report["valid"]), int(report["total"])


class CountTest(CheckTest):
    def test_ranges_are_compared_by_value(self):
        model = "Parameters: a: [5 .. 9] b: [1 .. 5] Constraints: # a != b # # a != 3 # # a < 10 #"
        self.assertEqual(self.counts("offsets.ctw", model), (24, 25))

    def test_arithmetic_and_steps(self):
        model = """Parameters: left: [0 .. 100] step 50 right: [0 .. 100] step 50 log: Boolean
            Constraints: # left + right == 100 #"""
        self.assertEqual(self.counts("shares.ctw", model), (6, 18))

    def test_parameters_compared_by_name(self):
        model = "Parameters: from: {x y z} via: {x y z} to: {x y z} Constraints: # from != to #"
        self.assertEqual(self.counts("ends.ctw", model), (18, 27))

    def test_not_applicable_rules(self):
        slots = [f"Slot{number}" for number in range(12)]
        lines = ["Mode: on, off", *(f"{slot}: a, b, c, d, NA" for slot in slots)]
        lines += [f'IF [Mode] = "off" THEN [{s}] = "NA" ELSE [{s}] <> "NA";' for s in slots]
        self.assertEqual(self.counts("na.pict", "\n".join(lines)), (16_777_217, 2 * 5**12))

    def test_faults_leave_tests_valid_and_a_clean_model_passes_strictly(self):
        path = self.write("m.ctw", BOOLEANS + "C: # a || b # F: # c # Scenarios: # 2 (F) (*) #")
        result = self.caffeine("model", "check", "--strict", path)
        self.assertRegex(result.stdout, r"valid tests +6 \(75%\)")
        self.assertEqual(result.stderr, "")

    def test_a_count_past_its_budget_is_null(self):
        names = "".join(f"p{i}: [1..6] " for i in range(30))
        rules = "".join(f"# p{i} != p{(i * 7 + k) % 30} #" for i in range(30) for k in (1, 3, 5))
        path = self.write("m.ctw", f"Parameters: {names} Constraints: {rules}")
        [report], errors = self.reports(path, "--count-budget", "1ms")
        self.assertEqual((report["valid"], report["total"]), (None, str(6**30)))
        self.assertIn("--count-budget", errors)


class FindingTest(CheckTest):
    def test_a_conflict_names_only_its_own_constraints(self):
        path = self.write("m.ctw", BOOLEANS + "A: # a #\nX: # b || c #\nB: # a => b #\nC: # !b #")
        [report], errors = self.reports(path, status=1)
        self.assertEqual(report["valid"], "0")
        self.assertIn("A (line 7), B (line 9), C (line 10) cannot hold together", errors)

    def test_warnings_fail_only_a_strict_check(self):
        rules = "# a #\n# b || !b #\n# a || c #\nF: # a #\nScenarios: # 4 (F) (*) #"
        path = self.write("m.ctw", BOOLEANS + rules)
        [report], errors = self.reports(path)
        self.assertEqual(
            [(finding["kind"], finding["line"]) for finding in report["findings"]],
            [
                ("dead-value", None),
                ("idle-constraint", 8),
                ("redundant-constraint", 9),
                ("silent-fault", 10),
                ("strength", None),
            ],
        )
        self.assertIn("no valid test has a = false", errors)
        self.reports(path, "--strict", status=1)

    def test_a_mistyped_constraint_does_not_become_a_parameter(self):
        for line in 'WHEN [OS] = "a" THEN [FS] IN {"x","y"};', 'FS IN {"x","y"};', "// a, b":
            self.write("m.pict", f"OS: a,b\nFS: x,y,z\n{line}\n")
            self.assertIn("m.pict:3:", self.reports("m.pict", status=2)[1])

    def test_a_misspelt_parameter_is_an_error(self):
        self.write("m.pict", "Disk: 1, 2\nRaid: 1, 2\n\nIF [Dsik] = 1 THEN [Raid] = 2;\n")
        reports, errors = self.reports("m.pict", status=2)
        self.assertEqual(reports, [])
        self.assertRegex(errors, r"(?s)m\.pict:4:5: error: .*'Dsik'.*did you mean 'Disk'")


class FileTest(CheckTest):
    def test_files_as_people_save_them(self):
        savings = {
            "mark": lambda text: "\ufeff" + text,
            "crlf": lambda text: text.replace("\n", "\r\n"),
            "cr": lambda text: text.replace("\n", "\r"),
            "unended": str.rstrip,
            "tabs": lambda text: text.replace(", ", ",\t").replace("\n", " \t\n\t"),
            "blank lines": lambda text: text.replace("\n", "\n\n"),
        }
        for seed in SEEDS.iterdir():
            text = seed.read_text()
            paths = [self.write(f"{how}/{seed.name}", save(text)) for how, save in savings.items()]
            paths.append(self.write(f"größe/{seed.name}".upper(), text))
            paths.append(self.write(f"renamed/{seed.stem}.txt", text))
            [clean, *others], _ = self.reports(seed, *paths)
            for other in others:
                for key in ("parameters", "constraints", "total", "valid"):
                    self.assertEqual(other[key], clean[key], other["file"])

    def test_a_folder_reports_every_bad_model_and_passes_over_other_files(self):
        for name, content in {
            "good.ctw": BOOLEANS + "# a || b #",
            "deep/pairs.txt": "A: 1, 2\nB: 3, 4\n",
            "x_2way.model": "2\n2\n2 2\n",
            "x.constraints": "1\n2\n- 0 - 2\n",
            "bad.ctw": BOOLEANS + "# d #",
            "latin.ctw": "Parameters: größe: Boolean".encode("latin-1"),
            "wide.pict": "A: 1, 2\nB: 3, 4\n".encode("utf-16"),
            "README.txt": "Models\n\nNote: these are ours, all of them.\nAuthor: the team\n",
            "results.txt": "a,b,c\n1,1,2\n1,2,1\n2,1,1\n2,2,2\n",
            "package.json": '{"name": "x", "parameters": {"a": 1}}',
            "pom.xml": "<project/>",
            ".hidden/old.ctw": "?",
        }.items():
            self.write(f"in/{name}", content)
        reports, errors = self.reports("in", "missing.ctw", status=2)
        self.assertEqual(
            {report["name"]: report["valid"] for report in reports},
            {"pairs": "4", "M": "6", "x_2way": "3"},
        )
        blamed = [line.split(":")[0] for line in errors.splitlines() if "error:" in line]
        self.assertEqual(blamed, ["in/bad.ctw", "in/latin.ctw", "in/wide.pict", "missing.ctw"])
        self.assertEqual(errors.count("not UTF-8"), 2)

    def test_the_format_can_be_given(self):
        path = self.write("model.cfg", "A: 1\n")
        self.assertIn("--format", self.reports(path, status=2)[1])
        self.assertEqual(self.reports(path, "--format", "PICT")[0][0]["total"], "1")


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


@unittest.skipIf(SANITIZED, "sanitizers need more address space than the cap")
class LimitTest(CheckTest):
    def test_input_past_a_limit_is_refused_by_name(self):
        deep = 100_000
        cases = [
            ("a.ctw", BOOLEANS + "#" + "(" * deep + "a" + ")" * deep + "#", "500"),
            ("b.pict", "A: 1, 2\n[A] = 1 OR " + "(" * deep + "[A] = 1" + ")" * deep + ";", "500"),
            ("c.acts", "[Parameter]\na (int): 1\n[Constraint]\n" + "(" * deep + "a=1", "500"),
            ("d.json", '{"parameters": ' + "[" * deep + "]" * deep + "}", "500"),
            ("e.ctw", f"Parameters: n: [1 .. {10**20}]", "1000000"),
            ("f.ctw", "Parameters: n: {" + "v " * 5_000_000 + "}", "1000000"),
            ("g.pict", "A: " + "v," * 5_000_000, "1000000"),
            ("h.ctw", "Parameters:" + "".join(f" p{i}: Boolean" for i in range(100_001)), "100000"),
        ]
        for name, content, limit in cases:
            with self.subTest(name):
                _, errors = self.reports(self.write(name, content), status=2, preexec_fn=cap_memory)
                self.assertRegex(errors, rf"limit of {limit}\b")

    def test_a_huge_file_is_refused(self):
        with self.write("huge.ctw", "").open("r+") as huge:
            huge.truncate(100 << 20)
        _, errors = self.reports("huge.ctw", status=2, preexec_fn=cap_memory)
        self.assertRegex(errors, "limit of 64 ?MiB")

    def test_a_flat_chain_of_100_000_terms_is_counted(self):
        chain = " || ".join(f"n = {2 * i}" for i in range(100_000))
        path = self.write("m.ctw", f"Parameters: n: [0 .. 999999] Constraints: # {chain} #")
        [report], _ = self.reports(path, preexec_fn=cap_memory)
        self.assertEqual(report["valid"], "100000")
