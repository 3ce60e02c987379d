"""Every command means the same runs by the study, and says which of them are missing."""

import json
import re
import signal
import urllib.request

from tests.cli.comparing import PERFECT, PRINTER, READ_BRIEFING, ComparisonTest
from tests.cli.test_comparison import table_row
from tests.harness import wait_until

SILENT = READ_BRIEFING + 'echo "? 0 0 0 0"; read -r reply\n'


class StudyTest(ComparisonTest):
    def study(self, algorithms=("Good", "Idle"), models=("One", "Two"), trace=""):
        self.write("Good.sh", PERFECT)
        self.write("Idle.sh", SILENT)
        for name in "One", "Two":
            self.write(f"{name}.ctw", PRINTER.replace("Printer", name))
        lines = [f"models = {[f'{name}.ctw' for name in models]}", "[trace]", trace, "[algorithms]"]
        lines += [f'{name} = "sh {name}.sh"' for name in algorithms]
        self.write("caffeine.toml", "\n".join(lines))

    def served(self):
        server = self.start("serve", "--port", "0")
        with urllib.request.urlopen(server.stdout.readline().strip() + "api/runs") as reply:
            return json.load(reply)

    def members(self):
        """As each command sees them. They must agree."""
        names = "Model", "Algorithm", "Constrained", "Iteration"
        exported = [tuple(row[name] for name in names) for row in self.rows()]
        served = [tuple(str(row[name]) for name in names) for row in self.served()["rows"]]
        self.assertEqual(served, exported)
        self.assertEqual([run["run"] for run in self.traces()], [r["RunId"] for r in self.rows()])
        self.assertEqual(self.sql("SELECT count(*) FROM study_slots"), [(len(exported),)])
        return ["".join(sorted(set(column))) for column in zip(*exported, strict=True)]


class Membership(StudyTest):
    def test_what_left_the_configuration_leaves_everywhere_and_returns_for_free(self):
        self.study(trace='iterations = 2\nconstraints = "both"')
        self.caffeine("run")
        whole = self.rows()
        self.assertEqual(self.members(), ["OneTwo", "GoodIdle", "01", "01"])

        self.study(["Idle"], ["One"])
        result = self.caffeine("run")
        for part in "algorithm Good", "model Two", "all but 1 iteration", "constraints off":
            self.assertIn(part, result.stderr)
        self.assertEqual(self.members(), ["One", "Idle", "1", "0"])
        self.assertEqual(self.caffeine("analysis", "summary").stdout, result.stdout)
        self.assertNotIn("Good", result.stdout + self.caffeine("analysis", "rank").stdout)
        self.assertNotIn("missing", result.stdout)
        refusal = self.caffeine("analysis", "summary", "--algorithms", "Good", status=2)
        self.assertIn("left the study", refusal.stderr)
        self.assertIn("No longer in the study: Two", self.caffeine("model", "info").stdout)
        self.assertEqual(self.stored_runs(), 32)

        self.study(trace='iterations = 2\nconstraints = "both"')
        self.assertIn("Made 0 runs", self.caffeine("run").stderr)
        self.assertEqual(self.rows(), whole)

    def test_what_was_added_by_hand_stays(self):
        self.study(["Good"], ["One"])
        self.caffeine("model", "import", "Two.ctw")
        self.write("other.json", '{"Idle": "sh Idle.sh"}')
        self.caffeine("run")
        self.caffeine("trace", "run", "--config", "other.json")
        result = self.caffeine("run")
        self.assertEqual(self.members(), ["OneTwo", "GoodIdle", "1", "0"])
        self.assertEqual(self.caffeine("analysis", "summary").stdout, result.stdout)
        self.caffeine("trace", "clear", "--algorithm", "Idle")
        self.assertNotIn("missing", self.caffeine("analysis", "summary").stdout)

    def test_merged_runs_outlast_their_models_absence(self):
        self.study(["Idle"])
        self.caffeine("run", "--db", "theirs.db")
        self.study(["Good"])
        self.caffeine("run")
        self.caffeine("trace", "merge", "theirs.db")
        self.write("Two.ctw", "Model Two Parameters: a typo")
        self.caffeine("run", status=2)
        self.assertEqual(self.members()[:2], ["One", "GoodIdle"])
        self.study(["Good"])
        self.assertNotIn("missing", self.caffeine("run").stdout)
        self.assertEqual(len(self.rows()), 8)

    def test_trace_run_follows_the_file_and_its_flags_only_add(self):
        self.study(trace="iterations = 2")
        self.caffeine("trace", "run", "--ignore-constraints", "--iterations", "1")
        self.assertNotIn("missing", self.caffeine("trace", "run").stderr)
        self.assertEqual(self.members(), ["OneTwo", "GoodIdle", "01", "01"])
        self.study(["Good"], ["Two"])
        self.caffeine("trace", "run")
        self.assertEqual(self.members(), ["Two", "Good", "01", "0"])
        self.caffeine("run", "--constraints", "on")
        self.assertEqual(self.members(), ["Two", "Good", "1", "0"])

    def test_a_configuration_without_a_good_model_changes_nothing(self):
        self.study(models=["One"])
        self.caffeine("run")
        self.write("One.ctw", "Model One Parameters: a typo")
        self.assertIn("no model to run on", self.caffeine("run", status=2).stderr)
        self.assertEqual(len(self.rows()), 4)

    def test_every_command_that_plans_imports_the_configured_models(self):
        for words in ["run"], ["trace", "run"]:
            self.study()
            self.caffeine(*words)
            self.write("One.ctw", PRINTER.replace("Printer", "One").replace("S1: # 2", "S1: # 1"))
            self.assertIn("Made 2 runs", self.caffeine(*words, "--seed", 1).stderr)
            (self.folder / "caffeine.db").unlink()


class MissingRuns(StudyTest):
    def test_every_command_counts_them(self):
        self.study()
        note = "4 of 8 runs are missing (Idle: 4)."
        self.assertIn(note, self.caffeine("trace", "run", "Good").stderr)
        for words in ["run"], ["export"], ["report"], ["export", "--path", "t.tex"]:
            self.assertIn(note, self.caffeine("analysis", *words).stderr)
        for words in ["list"], ["export"], ["show", "One"], ["merge", "caffeine.db"]:
            self.assertIn(note, self.caffeine("trace", *words).stderr)
        for words in ["summary"], ["rank"], ["diff", "caffeine.db", "caffeine.db"]:
            self.assertIn(note, self.caffeine("analysis", *words).stdout)
        self.assertIn(note, (self.folder / "t.tex").read_text())
        ranking = json.loads(self.caffeine("analysis", "rank", "--format", "json").stdout)
        self.assertEqual(ranking["missing_runs"], 4)
        self.assertEqual(
            self.served()["study"], {"runs": 8, "missing": 4, "missing_by_algorithm": {"Idle": 4}}
        )
        self.assertIn("2 of 4 runs", self.caffeine("analysis", "summary", "--models", "One").stdout)
        self.assertNotIn(
            "missing", self.caffeine("analysis", "summary", "--algorithms", "Good").stdout
        )

    def test_an_interrupted_newcomer_is_compared_on_common_scenarios(self):
        self.study(["Good"], trace='constraints = "both"')
        self.caffeine("run")
        self.write("Late.sh", f"mkdir first || {{ mkdir second; sleep 600; }}\n{SILENT}")
        self.study(["Good", "Late"], trace='constraints = "both"')
        process = self.start("run", "--jobs", "1")
        wait_until((self.folder / "second").exists, "the second run stalls")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 130)
        text = self.caffeine("analysis", "summary").stdout
        self.assertIn("7 of 16 runs are missing (Late: 7)", text)
        # Good's F-score is 100 on S1 and 67 on S2, and Late has run only S1 with constraints off.
        self.assertEqual(table_row(text, "Good")[15:18], ["100", "|", "83"])
        self.assertEqual(table_row(text, "Late")[15:18], ["0", "|", "-"])

    def test_a_value_that_one_lacks_takes_the_scenario_from_all_means(self):
        self.study(models=["One"])
        self.caffeine("run")
        self.sql(
            """UPDATE scores SET metrics = '{}', exhausted_budget = 1
               WHERE measure = 'tuple_quality' AND subject =
                 (SELECT run FROM slots WHERE algorithm = 'Idle' AND scenario = 'S2')"""
        )
        text = self.caffeine("analysis", "summary").stdout
        self.assertEqual(table_row(text, "Good")[5], "100")
        self.assertRegex(text, re.compile("Idle lack .*1 value of FScore.*for the others", re.S))
