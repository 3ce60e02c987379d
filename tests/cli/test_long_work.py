"""Work that can take long shows progress, ends on a signal, and keeps to its limits."""

import itertools
import json
import os
import pty
import random
import signal
import unittest

from tests.harness import SANITIZED, CommandTest, csv_rows

FIC = 'models = ["m.ctw"]\n[algorithms]\nFic = "caffeine-fca fic"\n'


def pigeonholes(holes):
    """No test is valid, and no solver finds that out in our lifetime."""
    names = [f"p{number}" for number in range(holes + 1)]
    lines = ["Model Holes", "Parameters:", *(f"{name}: [1 .. {holes}]" for name in names)]
    lines += ["Constraints:", *(f"# {a} != {b} #" for a, b in itertools.combinations(names, 2))]
    return "\n".join([*lines, "F: # p0 != 1 #", "Scenarios:", "# 2 (F) (*) #"])


def on_a_range(size, constraint, fault):
    return f"""Model Wide Parameters: a: [1 .. {size}] b: Boolean
        Constraints: C: # {constraint} # F: # {fault} # Scenarios: # 2 (F) (C) #"""


class Signals(CommandTest):
    def start_until_shown(self, text, *words):
        """Starts caffeine with its errors on a terminal, and waits for that progress."""
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        process = self.start(*words, stderr=terminal)
        os.close(terminal)
        shown = b""
        while text.encode() not in shown:
            try:
                shown += os.read(screen, 4096)
            except OSError:
                self.fail(f"it ended with only {shown}")
        return process

    def test_each_long_phase_shows_progress_and_ends_on_a_signal(self):
        self.write("m.ctw", pigeonholes(20))
        self.write("caffeine.toml", FIC)
        self.write("suite.csv", "")
        cases = [
            ("Looking for mistakes", ["model", "check", "m.ctw", "--count-budget", "1h"]),
            ("Preparing the constraints", ["suite", "generate", "m.ctw"]),
            ("Preparing the constraints", ["suite", "generate", "m.ctw", "--budget", "1h"]),
            ("Preparing the constraints", ["suite", "coverage", "m.ctw", "suite.csv"]),
            ("Covering", ["suite", "generate", "--shape", "3^4000 2^30000", "--budget", "1h"]),
            ("Preparing the constraints", ["locate", "m.ctw", "--", "true"]),
            ("analyzing", ["run", "--count-budget", "1h"]),
        ]
        for (text, words), sign in zip(cases, itertools.cycle([signal.SIGINT, signal.SIGTERM])):
            with self.subTest(words):
                process = self.start_until_shown(text, *words)
                process.send_signal(sign)
                self.assertIn(process.wait(timeout=30), (130, -sign))

    @unittest.skipIf("thread" in SANITIZED, "ThreadSanitizer delays a signal until open() returns")
    def test_a_phase_that_cannot_be_asked_to_stop_is_ended(self):
        os.mkfifo(self.folder / "m.ctw")  # Reading it never ends.
        self.write("caffeine.toml", FIC)
        process = self.start_until_shown("Reading", "run")
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(timeout=30), 130)


class Limits(CommandTest):
    def test_a_sum_of_three_ranges_is_counted_or_given_up_by_its_budget(self):
        ranges = " ".join(f"{name}: [0 .. 200]" for name in "abc")
        self.write("m.ctw", f"Model M Parameters: {ranges} Constraints: # c + a + b <= 200 #")
        checked = self.caffeine("model", "check", "m.ctw", "--json")
        self.assertEqual(int(json.loads(checked.stdout)["valid"]), 201 * 202 * 203 // 6)
        self.assertEqual(checked.stderr, "")
        checked = self.caffeine("model", "check", "m.ctw", "--json", "--count-budget", "10ms")
        self.assertIsNone(json.loads(checked.stdout)["valid"])

    def test_a_fault_over_a_range_is_scored_within_a_small_budget(self):
        self.write("m.ctw", on_a_range(6000, "!b => a > 1000", "b => a > 3000"))
        self.write("caffeine.toml", 'models = ["m.ctw"]\n[algorithms]\nA = ["echo", "! 3 1"]')
        self.caffeine("run", "--count-budget", "1s")
        [row] = csv_rows(self.caffeine("analysis", "export").stdout)
        self.assertEqual(row["MissingReason"], "")
        self.assertEqual((row["ValidCombinations"], row["Overlap"]), ("11000", str(3000 * 2999)))
        self.assertAlmostEqual(float(row["ValidRecall"]), 1 / 3000)

    def test_locate_finds_a_fault_at_one_value_of_a_range(self):
        self.write("m.ctw", "Model M Parameters: a: [1 .. 120] b: Boolean c: Boolean")
        command = ["--", "test", "{a}{b}", "!=", "77true"]
        answer = json.loads(self.caffeine("locate", "m.ctw", "--json", *command, status=1).stdout)
        self.assertEqual(answer["fics"], [{"a": "77", "b": "true"}])

    def test_a_rare_fault_is_found_in_a_table_that_is_sampled(self):
        draw = random.Random(1)
        rows = [[draw.randrange(40) for _ in range(6)] for _ in range(60_000)]
        rows = [row for row in rows if row[:2] != [1, 2]] + [[1, 2, n, n, n, n] for n in range(3)]
        lines = [
            ",".join(map(str, row)) + (",fail" if row[:2] == [1, 2] or row[5] == 7 else ",pass")
            for row in rows
        ]
        self.write("t.csv", "\n".join(["a,b,c,d,e,f,result", *lines]))
        answer = json.loads(self.caffeine("locate", "--known", "t.csv", "--json", status=1).stdout)
        self.assertEqual(answer["fics"], [{"f": "7"}, {"a": "1", "b": "2"}])

    def test_an_endless_statement_is_refused(self):
        self.write("m.ctw", f"Model M Parameters: a: Boolean Constraints: # {'!' * 1_000_001}a #")
        errors = self.caffeine("model", "check", "m.ctw", status=2).stderr
        self.assertIn("more names and signs than the limit of 1000000", errors)

    def test_too_many_parameters_for_locate_are_refused(self):
        self.write("flags.txt", " ".join(f"-f{number}" for number in range(70_000)))
        words = ["--flags-from", "flags.txt", "--", "true", "{flags}"]
        self.assertIn("65,000 parameters", self.caffeine("locate", *words, status=2).stderr)
