"""The protocol, and FCAs that misbehave, with real processes."""

import signal
import sys
from pathlib import Path

from tests.cli.comparing import PERFECT, PRINTER_S1, READ_BRIEFING, ComparisonTest
from tests.harness import SANITIZED, wait_until


def is_alive(process_id):
    return Path(f"/proc/{process_id}/exe").exists()


def python(code):
    return [sys.executable, "-S", "-c", code]


class Protocol(ComparisonTest):
    def test_the_printer_dialogue_of_the_paper(self):
        script = """
            while read -r line; do echo "$line" >> heard; [ "$line" = START ] && break; done
            for test in "0 0 0 2" "1 1 0 1" "0 1 0 2" "1 0 0 0"; do
              echo "? $test"; read -r reply; echo "$reply" >> heard
            done
            echo "$CAFFEINE_SEED $CAFFEINE_PROTOCOL" > environment
        """
        [row] = self.compare({"Shell": script})
        briefing = ["2", "2 3 2 3", "FORBIDDEN -1 0 -1 2", "FORBIDDEN 1 -1 -1 0", "START"]
        self.assertEqual(
            self.lines_of("heard"), [*briefing, "FAIL C1", "FAIL C3", "SUCCESS", "FAIL C2"]
        )
        self.assertEqual(self.lines_of("environment"), [f"{row['Seed']} 2"])
        self.assertLess(int(row["Seed"]), 2**31)
        self.assertEqual(self.traces()[0]["real"], [[1, -1, 0, -1]])
        self.assertIn(
            "? Side=Double, Color=Gray, Format=A2, Scale=100% | FAIL C3",
            self.caffeine("trace", "show", "Shell").stdout,
        )

    def test_with_constraints_off_they_are_neither_told_nor_enforced(self):
        self.compare({"A": 'echo "? 0 0 0 2"; exec >&-; cat > heard'}, constraints="off")
        self.assertEqual(self.lines_of("heard"), ["2", "2 3 2 3", "START", "SUCCESS"])

    def test_reports_made_just_before_the_exit_are_all_recorded(self):
        rows = self.compare({"A": "yes '! 1 -1 0 -1' | head -n 1000"}, iterations=20)
        self.assertEqual([row["NumberOfResults"] for row in rows], ["1000"] * 20)

    def test_any_number_of_questions_may_be_sent_before_reading(self):
        script = """yes '? 1 1 0 1\n? 0 1 0 1' | head -n 200000
            exec >&-; tail -n +6 | uniq | wc -l > changes"""
        [row] = self.compare({"A": script})
        self.assertEqual(
            (row["NumberOfTestCases"], row["NumberOfUniqueTestCases"]), ("200000", "2")
        )
        self.assertEqual(self.lines_of("changes"), ["200000"])

    def test_blanks_crlf_remarks_and_a_last_line_without_its_break(self):
        script = r"""printf 'hello\n  ?  1 1\t0 1 \r\n# A1 VIOLATED\r\n# A1 SATISFIED\n'
                     printf '# FScore VIOLATED\n# hm\n! 1 -1 0 -1'
                     echo oops >&2"""
        [row] = self.compare({"A": script})
        self.assertEqual(
            [row[name] for name in ("FScore", "Reported.A1", "Reported.FScore")], ["1", "1", "0"]
        )
        self.assertEqual(sorted(self.traces()[0]["log"].splitlines()), ["# hm", "hello", "oops"])

    def test_imperfect_systems(self):
        model = """Model M Parameters: a: Boolean b: Boolean Constraints: F1: # !a # F2: # !b #
            Scenarios: Cancel: # 1 (F1 F2) cancel(F1 F2) #
            Flaky: # 1 (F1) flaky(0.8) # Hidden: # 1 (F1 F2) anonymous #"""
        rows = self.compare({"A": "echo '? 0 1'; yes '? 1 1' | head -n 2000; echo '! 1 -1'"}, model)
        cancel, flaky, hidden = (
            [exchange.get("reply") for exchange in trace["dialogue"][:-1]]
            for trace in self.traces()
        )
        self.assertEqual(cancel[:2], ["FAIL F2", "SUCCESS"])
        self.assertAlmostEqual(flaky.count("FAIL F1") / 2000, 0.8, delta=0.04)
        self.assertEqual(set(hidden), {"FAIL"})
        self.assertEqual(
            [(row["A1"], row["A2"], row["A9"]) for row in rows],
            [("1", "1", "0"), ("0", "1", "1"), ("1", "0", "1")],
        )
        self.assertEqual([row["ClassPrecision"] for row in rows], ["0.5", "1", "1"])
        before = self.traces()
        self.caffeine("trace", "clear")
        self.caffeine("run")
        self.assertEqual(self.traces(), before)


class Misbehaviour(ComparisonTest):
    def test_each_costs_one_run_with_a_reason(self):
        cases = {
            "crashes": ("kill -SEGV $$", "INVALID", "signal 11"),
            "fails": ("echo 'no good\n  at x' >&2; exit 3", "INVALID", "status 3: no good"),
            "gives up": ("exit 27", "MEMORY_OUT", "status 27"),
            "too short": ("echo '? 0 0'; sleep 60", "INVALID", "'? 0 0': it has 2 values for 4"),
            "out of range": ("echo '! 0 3 0 0'; sleep 60", "INVALID", "parameter 1 takes -1 to 2"),
            "unset in a test": ("echo '? 0 -1 0 0'", "INVALID", "out of range"),
            "not a number": (r"printf '? 0 \377x 0 0\n'", "INVALID", "out of range"),
            "endless line": ("cat /dev/zero", "INVALID", "longer than the limit of 1 MiB"),
            "floods": ("yes '? 0 0 0 0'", "INVALID", "trace limit"),
            "kills its parent": ("kill -KILL $PPID; exec sleep 60", "INVALID", "signal 9"),
            "closes its input": ("exec <&-; yes '? 0 0 0 0' | head -n 9999", "COMPLETED", ""),
            "is fine": (PERFECT, "COMPLETED", ""),
        }
        rows = self.compare(
            {name: case[0] for name, case in cases.items()}, trace_limit="2MiB", jobs=2
        )
        self.assertEqual(len(rows), len(cases))
        for row in rows:
            _, state, reason = cases[row["Algorithm"]]
            self.assertEqual(row["State"], state, row)
            self.assertIn(reason, row["Reason"])
            self.assertEqual(row["FScore"] == "", state != "COMPLETED")

    def test_no_process_outlives_its_run(self):
        daemon = """setsid sh -c 'echo $$ >> ids; touch $0; exec sleep 600' up$$ &
            until [ -e up$$ ]; do sleep 0.01; done\n"""
        algorithms = {
            "Forks": daemon + "sleep 600 & echo $! >> ids",
            "Hangs": daemon + "trap '' TERM; echo $$ >> ids; while :; do sleep 1; done",
            "Mute": "echo $$ >> ids; exec sleep 600 >&- 2>&-",
            "Noisy": "echo $$ >> ids; exec yes >&2",
        }
        rows = self.compare(algorithms, timeout="2s", jobs=4)
        self.assertEqual(
            [row["State"] for row in rows], ["COMPLETED", "TIME_OUT", "TIME_OUT", "TIME_OUT"]
        )
        self.assertEqual([is_alive(process) for process in self.lines_of("ids")], [False] * 6)
        self.assertLessEqual(len(self.traces("Noisy")[0]["log"]), 16384)

    def test_no_process_outlives_caffeine(self):
        self.configure(
            {"A": "setsid sh -c 'echo $$ >> ids; exec sleep 600' & echo $$ >> ids; exec sleep 600"}
        )
        for ending, status in (signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9):
            self.write("ids", "")
            process = self.start("run")
            wait_until(lambda: len(self.lines_of("ids")) == 2, "the FCA runs")
            process.send_signal(ending)
            self.assertEqual(process.wait(), status)
            wait_until(lambda: not any(map(is_alive, self.lines_of("ids"))), "all are gone")
            self.assertEqual(self.stored_runs(), 0)

    def test_a_suspension_is_not_held_against_the_fca(self):
        stall = "if mkdir first; then sleep 600; fi\n"
        self.configure({"A": stall + PERFECT}, timeout="1s")
        process = self.start("run")
        wait_until((self.folder / "first").exists, "the FCA runs")
        process.send_signal(signal.SIGSTOP)
        process.send_signal(signal.SIGCONT)
        self.assertEqual(process.wait(), 0)
        self.assertEqual(self.rows()[0]["State"], "COMPLETED")

    def test_pages_that_processes_share_count_once(self):
        forks = (
            "import os, time; data = b'x' * 100_000_000\n"
            "for _ in range(5):\n"
            "    if os.fork() == 0: time.sleep(0.5); os._exit(0)\n"
            "time.sleep(0.6)"
        )
        [row] = self.compare({"Forks": python(forks)}, memory="400MiB")
        self.assertEqual(row["State"], "COMPLETED")
        self.assertAlmostEqual(float(row["PeakMemory"]) / 1e8, 1.1, delta=0.3)

    def test_memory_is_that_of_all_its_processes_and_of_them_alone(self):
        hog = "import os, time; os.fork(); os.fork(); x = b'x' * (40 << 20); time.sleep(60)"
        busy = "import time\nx = b'x' * (50 << 20)\nwhile time.process_time() < 0.2: pass"
        busy_row, hog_row, small = self.compare(
            {"Busy": python(busy), "Hog": python(hog), "Small": PERFECT}, memory="120MiB"
        )
        self.assertEqual(hog_row["State"], "MEMORY_OUT")
        self.assertGreater(float(busy_row["PeakMemory"]), 50 << 20)
        self.assertGreaterEqual(float(busy_row["CpuTime"]), 200)
        if not SANITIZED:
            self.assertLess(float(small["PeakMemory"]), 4 << 20)

    def test_a_missing_command_is_reported_before_anything_runs(self):
        for command, cause in [
            (["no-such-program"], "no-such-program"),
            (["sh", "gone.sh"], "gone.sh"),
            ("caffeine-fca ipgo", "'ipog'"),
        ]:
            self.configure({"A": "touch ran", "Z": command}, PRINTER_S1)
            message = self.caffeine("run", status=2).stderr
            self.assertIn("caffeine.toml:5:", message)
            self.assertIn(cause, message)
        self.assertFalse((self.folder / "ran").exists())


class Check(ComparisonTest):
    def check(self, script, status):
        return self.caffeine(
            "trace", "check", "--timeout", "2s", "--", "sh", "-c", script, status=status
        ).stdout

    def test_a_sound_fca_passes(self):
        self.assertIn(
            "speaks the protocol",
            self.caffeine("trace", "check", "--", "caffeine-fca", "idd").stdout,
        )

    def test_mistakes_are_named(self):
        self.assertIn("it has 1 value for 4 parameters", self.check("echo '? 0'", 1))
        self.assertIn("asked no question", self.check("true", 1))
        self.assertIn("flush", self.check(READ_BRIEFING + "read -r reply", 1))

    def test_replies_that_are_misread(self):
        def fca(reading, condition):
            return f"""read -r strength; read -r sizes; {READ_BRIEFING}
                test=$(echo "$sizes" | tr 1-9 0); echo "? $test"; read -r {reading}
                if {condition}; then echo "! $test"; fi"""

        self.assertNotIn("note", self.check(fca("word name", '[ "$word" = FAIL ]'), 0))
        for reading, condition, complaint in [
            ("line", '[ "$line" = FAIL ]', "reacts to a bare FAIL, and not to 'FAIL F1'"),
            ("word name", '[ -n "$name" ]', "reacts to 'FAIL F1', and not to a bare FAIL"),
            ("word name", '[ "$word" = FAILED ]', "does the same whether its tests pass or fail"),
        ]:
            self.assertIn(complaint, self.check(fca(reading, condition), 1))

    def test_a_misread_reply_is_seen_in_an_fca_that_cannot_be_repeated(self):
        script = f"""read -r strength; read -r sizes; {READ_BRIEFING}
            test=$(echo "$sizes" | tr 1-9 0); echo >>runs
            for run in $(seq $(wc -l <runs)); do echo "? $test"; read -r line; done
            if [ "$line" = FAIL ]; then echo "! $test"; fi"""
        self.assertRegex(self.check(script, 1), "(?s)went differently.*not to 'FAIL F1'")

    def test_a_name_that_is_taken_for_the_next_reply(self):
        script = f"""read -r strength; read -r sizes; {READ_BRIEFING}
            zeros=$(echo "$sizes" | tr 1-9 0)
            for test in "1${{zeros#0}}" "$zeros"; do
              echo "? $test"; read -r line; words="$words $line"; set -- $words; words="${{2:-}}"
              if [ "$1" != SUCCESS ]; then echo "! $test"; fi
            done"""
        self.assertIn("take the name for the next reply", self.check(script, 0))
