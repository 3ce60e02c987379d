"""The commands of a comparison, as their users call them."""

import json
import re
import shlex
import subprocess

from tests.cli.comparing import PERFECT, PRINTER, PRINTER_S1, READ_BRIEFING, ComparisonTest
from tests.harness import CAFFEINE, EXAMPLES, ROOT


def table_row(text, name, occurrence=0):
    return [line.split()[1:] for line in text.splitlines() if line.startswith(name + " ")][
        occurrence
    ]


class Metrics(ComparisonTest):
    def test_every_column_on_a_dialogue_worked_by_hand(self):
        tests = ["0 1 1 1", "0 1 1 1", "1 1 0 0", "0 0 0 2", "1 1 0 1"]
        script = (
            "".join(f"echo '? {test}'\n" for test in tests)
            + "echo '! 1 -1 0 -1'; echo '! 1 -1 -1 -1'; echo '! 0 0 -1 2'"
        )
        row = self.compare({"A": script}, PRINTER)[1]
        # Of 36 inputs, 12 fail and 20 hold a found FIC. Of the 32 valid ones, 11 and 16.
        expected = {
            "NumberOfParameters": 4,
            "TotalPossibleCombinations": 36,
            "ValidCombinations": 32,
            "Strength": 3,
            "NumberOfFaults": 2,
            "NumberOfConstraints": 1,
            "Overlap": 2,
            "SafeValue": 1,
            "FailingShare": 11 / 32,
            "NumberOfTestCases": 5,
            "NumberOfUniqueTestCases": 4,
            "NumberOfResults": 3,
            "TestsToFirstFailure": 3,
            "NumInvalidTests": 1,
            "PctInvalidTests": 0.2,
            "NumMultipleFaults": 1,
            "PctMultipleFaults": 0.2,
            "Precision": 1 / 3,
            "Recall": 0.5,
            "FScore": 0.4,
            "SuperPrecision": 2 / 3,
            "ClassPrecision": 12 / 20,
            "ClassRecall": 1,
            "ClassFScore": 24 / 32,
            "ValidClassPrecision": 11 / 16,
            "ValidClassRecall": 1,
            "ValidClassFScore": 22 / 27,
            "A3": 0,
            "A4": 1,
            "A6": 1,
            "A7": 0,
            "A8": 0,
            "A10": 0,
            "A11": 1,
            "Identifiable": 1,
            "Timeout": 900_000,
            "MemoryLimit": 8 << 30,
            "Iteration": 0,
            "Constrained": 1,
        }
        self.assertEqual({name: float(row[name]) for name in expected}, expected)

    def test_a_perfect_answer_on_fifty_booleans_scores_exactly_one(self):
        parameters = " ".join(f"p{i}: Boolean" for i in range(50))
        model = f"""Model Fifty Parameters: {parameters}
            Constraints: F: # !(p0 && p49) # Scenarios: S: # 2 (F) #"""
        [row] = self.compare({"A": f"echo '! 1 {'-1 ' * 48}1'"}, model)
        self.assertEqual(
            [row[name] for name in ("ClassPrecision", "ClassRecall", "ClassFScore")], ["1"] * 3
        )
        self.assertEqual(row["TotalPossibleCombinations"], str(2**50))

    def test_exports_agree_and_keep_text_as_text(self):
        [row] = self.compare({'=1+2,"x"': PERFECT})
        self.assertEqual(row["Algorithm"], '\'=1+2,"x"')
        self.caffeine("analysis", "export", "--path", "out/runs.json")
        export = json.loads((self.folder / "out/runs.json").read_text())
        self.assertEqual([column["name"] for column in export["columns"]], list(row))
        self.assertEqual(
            (export["rows"][0]["Algorithm"], export["rows"][0]["FScore"]), ('=1+2,"x"', 1)
        )

    def test_the_manual_explains_every_column(self):
        manual = (ROOT / "docs/results.md").read_text()
        self.assertEqual(
            [name for name in self.compare({"A": PERFECT})[0] if f"`{name}`" not in manual], []
        )


class Summary(ComparisonTest):
    def setUp(self):
        super().setUp()
        ask = "echo '? 0 0 0 0'\n"
        self.compare(
            {
                "Ipog": f"read -r t\n{READ_BRIEFING}{ask}[ $t = 2 ] || yes '? 0 0 0 0' | head -n 3",
                "Good": f"{ask * 2}echo '! 1 -1 0 -1'",
                "Frail": f"read -r t; [ $t = 2 ] || exit 27\n{PERFECT}",
            },
            PRINTER,
        )

    def summary(self, *flags):
        return self.caffeine("analysis", "summary", *flags).stdout

    def test_scenarios_that_one_did_not_complete_may_be_left_out(self):
        text = self.summary("--failed", "skip")
        self.assertEqual(table_row(text, "Frail")[:3], ["100", "100", "100"])
        self.assertEqual(table_row(text, "Frail", 2), ["1", "0", "1", "0"])
        self.assertIn("1 of 2 scenarios, 1 left out", text)

    def test_failed_runs_score_zero(self):
        self.assertEqual(table_row(self.summary(), "Frail")[:3], ["50", "50", "50"])

    def test_overhead_is_the_mean_of_ratios(self):
        text = self.summary("--algorithms", "Ipog,Good")
        self.assertEqual(table_row(text, "Good")[3:6], ["100", "75", "83"])
        self.assertEqual(table_row(text, "Good", 1)[0], "125")  # 2/1 and 2/4.
        self.assertNotIn("Frail", text)

    def test_scores_split_by_any_column(self):
        overlapping, apart = self.summary("--algorithms", "Good", "--by", "a10").split("Quality")[
            1:
        ]
        self.assertIn("A10 = 0", overlapping)
        self.assertEqual(
            (table_row(overlapping, "Good")[5], table_row(apart, "Good")[5]), ("67", "100")
        )
        self.assertIn(
            "'FScore'", self.caffeine("analysis", "summary", "--by", "FScor", status=2).stderr
        )

    def test_clearing_is_narrowed_and_says_what_it_removed(self):
        self.assertIn(
            "'Good'", self.caffeine("trace", "clear", "--algorithm", "God", status=2).stderr
        )
        self.assertIn(
            "Removed 2 runs", self.caffeine("trace", "clear", "--algorithm", "Good").stdout
        )
        self.assertRegex(
            self.caffeine("analysis", "clear", "--algorithm", "Ipog").stdout, r"Removed \d+ scores"
        )
        self.assertEqual(
            self.sql(
                "SELECT DISTINCT algorithm FROM slots JOIN scores ON subject = run ORDER BY 1"
            ),
            [("Frail",)],
        )
        self.caffeine("model", "import", EXAMPLES / "models/DES1.ctw")
        self.assertIn("1 model, 4 runs", self.caffeine("model", "clear", "Printer").stdout)
        self.assertEqual(self.sql("SELECT name FROM models"), [("DES1",)])
        for table in "runs", "dialogues", "slots", "problems", "scores":
            self.assertEqual(self.sql(f"SELECT * FROM {table}"), [])


class Commands(ComparisonTest):
    def test_the_originals_steps_flags_and_configuration(self):
        self.write("my models/printer.ctw", PRINTER)
        self.write("conf/fca.sh", PERFECT)
        self.write(
            "conf/algorithms.json", json.dumps({"Mine": "sh fca.sh", "Other": "caffeine-fca fic"})
        )
        common = ("--db", "x.db", "--log-level", "WARN")
        self.caffeine("model", "import", "--path", "my models", "--format", "CTW", *common)
        quiet = self.caffeine(
            "trace",
            "run",
            "Mine",
            "--config",
            "conf/algorithms.json",
            "--iterations",
            "2",
            "--timeout",
            "PT15M",
            "--ignore-constraints",
            *common,
        )
        self.assertEqual(quiet.stderr, "")
        self.caffeine("analysis", "run", *common)
        self.assertEqual(
            [
                (row["Algorithm"], row["Constrained"], row["Precision"])
                for row in self.rows("--format", "CSV", *common)
            ],
            [("Mine", "0", "1")] * 4,
        )
        self.assertIn(
            "Valid tests: 32 of 36", self.caffeine("model", "info", "Printer", *common).stdout
        )
        self.assertEqual(self.sql("SELECT source_text FROM models", "x.db"), [(PRINTER,)])
        run = self.caffeine("trace", "list", *common).stdout.splitlines()[1].split()[0]
        self.assertEqual(
            self.caffeine("trace", "show", run, *common).stdout.count("Command: sh fca.sh"), 1
        )

    def test_a_folder_keeps_its_good_models_and_reports_each_bad_one(self):
        self.write("m/good.ctw", PRINTER)
        self.write("m/twin.ctw", PRINTER_S1)
        self.write(
            "m/typo.ctw", PRINTER.replace("Printer", "Typo").replace("Side=Single", "Sid=Single")
        )
        self.write("m/notes.md", "Not a model.")
        message = self.caffeine("model", "import", "m", status=2).stderr
        self.assertIn("the model Printer is also in m/good.ctw", message)
        self.assertIn("typo.ctw:11:", message)
        self.assertEqual(self.sql("SELECT source_path FROM models"), [("m/good.ctw",)])

    def test_every_command_expands_folders_alike(self):
        self.write("m/good.ctw", PRINTER)
        self.write("empty/notes.md", "Not a model.")
        for command in ["check"], ["import"], ["inject", "--path", "out"]:
            result = self.caffeine("model", *command, "m", "empty", "m/../m/good.ctw")
            self.assertIn("empty: warning: the folder holds no models", result.stderr)
            self.assertEqual(len(re.findall("Printer|1 model", result.stdout)), 1)
            self.caffeine("model", *command, "empty", status=2)

    def test_the_export_has_the_kind_of_each_reply(self):
        self.compare({"A": "echo '? 1 1 0 1'; echo '? 0 1 1 1'; echo '? 0 0 0 2'"})
        self.assertEqual(self.traces()[0]["kinds"], ["C3", "", "C1"])

    def test_a_scenario_past_the_limit_is_refused_and_the_others_run(self):
        model = """Model Wide Parameters: a: [1 .. 2000] b: [1 .. 2000]
                   Constraints: F: # a = 1 || b = 1 # G: # a != 1 #
                   Scenarios: Huge: # 1 (F) # Small: # 1 (G) #"""
        self.configure({"A": "true"}, model)
        self.assertIn("limit of 1000000 tuples", self.caffeine("run", status=2).stderr)
        self.assertEqual([row["Scenario"] for row in self.rows()], ["Small"])

    def test_a_configuration_as_people_save_it(self):
        self.write("some study/modèle.ctw", PRINTER_S1)
        text = '\ufeffModels = "modèle.ctw"\r\n\r\n[Trace]\r\n\tconstraints = "Both"\r\n'
        text += 'timeout = 90\r\n[algorithms]\r\n"Ünï" = "caffeine-fca ipog"'
        self.write("some study/c.toml", text)
        self.caffeine("run", "some study/c.toml")
        self.assertEqual(
            [
                (row["Algorithm"], row["Timeout"])
                for row in self.rows("--db", "some study/caffeine.db")
            ],
            [("Ünï", "90000")] * 2,
        )

    def test_mistakes_in_a_configuration_name_their_place(self):
        for text, expected in [
            ("[trace]\nitertions = 3", r"caffeine.toml:2:(?s:.*)'iterations'"),
            ('[trace]\ntimeout = "soon"', r"caffeine.toml:2:11(?s:.*)90s"),
            ("[trace]\ntimeout = 15m", r"caffeine.toml:2:(?s:.*)quotes"),
            ("[trace]\niterations = 0", r"caffeine.toml:2:14.*from 1"),
            ('[algorithms]\nA = "sh \'x"', r"caffeine.toml:2:5.*never closed"),
            ('[algorithms]\nA = "true"\n[analysis]\nbaseline = "B"', "baseline 'B'"),
            ("# é".encode("latin-1"), "not UTF-8"),
        ]:
            self.write("caffeine.toml", text)
            self.assertRegex(self.caffeine("run", status=2).stderr, expected)

    def test_the_java_adapters_configuration(self):
        self.caffeine(
            "trace",
            "coffee4j-config",
            "--jar",
            "/opt/my adapter.jar",
            "--output",
            "out",
            "--name",
            "c.json",
        )
        commands = {
            name: shlex.split(line)
            for name, line in json.loads((self.folder / "out/c.json").read_text()).items()
        }
        java = ["java", "-Xmx1G", "-jar", "/opt/my adapter.jar"]
        self.assertEqual(len(commands), 11)
        self.assertEqual(commands["FIC_BS"], [*java, "-a", "FIC_BS", "-g", "Ipog"])
        self.assertEqual(commands["Ict"], [*java, "-a", "Ict"])
        self.assertEqual(commands["Aetg"], [*java, "-a", "NoOp", "-g", "Aetg"])

    def test_init_then_run(self):
        self.caffeine("init")
        self.assertIn("Mine", self.caffeine("run").stdout)
        self.assertEqual({row["State"] for row in self.rows()}, {"COMPLETED"})
        self.write("my_fca.py", "mine")
        self.caffeine("init", status=2)
        self.assertEqual(self.lines_of("my_fca.py"), ["mine"])

    def test_every_command_has_help_with_an_example(self):
        commands = [
            line.removeprefix(".SS \\&caffeine ").replace("\\-", "-").split()
            for line in self.caffeine("manual").stdout.splitlines()
            if line.startswith(".SS")
        ]
        self.assertGreater(len(commands), 25)
        for words in commands:
            self.assertRegex(self.caffeine(*words, "--help").stdout, r"Example:\s+.*caffeine ")
        self.assertIn("'summary'", self.caffeine("analysis", "sumary", status=2).stderr)
        self.assertIn("'--iterations'", self.caffeine("run", "--iteration", "3", status=2).stderr)

    def test_completion(self):
        def complete(*words):
            script = """source <("$0" completion); COMP_WORDS=(caffeine "$@"); COMP_CWORD=$#
                _caffeine; echo "${COMPREPLY[@]}" """
            return subprocess.check_output(
                ["bash", "-c", script, CAFFEINE, *words], text=True
            ).split()

        self.assertEqual(complete("tr"), ["trace"])
        self.assertEqual(complete("trace", "me"), ["merge"])
        self.assertEqual(complete("trace", "run", "Ipog", "--sh"), ["--shard"])
        self.assertEqual(complete("analysis", "summary", "--failed", ""), ["zero", "skip"])
        self.assertEqual(complete("model", "import", ""), [])
