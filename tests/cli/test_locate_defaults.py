"""With no options, `locate` answers for the program as it is, and causes no failure itself."""

import json
import os
import random
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

from tests.cli.test_locate_programs import PAIR, LocateTest, causes
from tests.harness import wait_until

ONE_SHARED_HELPER = """
if ! kill -0 "$(cat helper.pid 2>/dev/null)" 2>/dev/null && mkdir starting 2>/dev/null; then
  %s sh -c 'echo $$ > helper.pid; while echo alive; do sleep 0.02; done' &
fi
until [ -s helper.pid ]; do sleep 0.01; done
sleep 0.$((1 + CAFFEINE_JOB))
kill -0 "$(cat helper.pid)" || { echo "error: lost the server"; exit 1; }
"""


def is_running(process):
    return os.path.exists(f"/proc/{process}")


class Resuming(LocateTest):
    def test_a_program_that_broke_since_is_run_again(self):
        self.locate("true", status=0)
        answer = self.locate(PAIR)
        self.assertEqual((causes(answer), answer["executed"]), (["-b -e"], answer["tests"]))

    def test_a_resumed_cause_is_verified_only_if_it_fails_again(self):
        self.locate(PAIR)
        for budget in [], ["--max-tests", 100]:
            self.write("ran", "")
            [evidence] = self.locate(PAIR, "--resume", *budget)["evidence"]
            self.assertEqual((evidence["verified"], self.ran()[0]), (True, "-b -e"))
        spent = self.locate(PAIR, "--resume", "--max-tests", 1)
        self.assertEqual([each["verified"] for each in spent["evidence"]], [False])
        text = self.caffeine(*self.words("true", "--resume"), status=1).stdout
        self.assertRegex(text, "(?s)0 verified.*stored earlier.*did not repeat")

    def test_controls_are_run_again_if_the_failure_is_another(self):
        self.locate(PAIR)
        answer = self.locate("! has -b || { echo 'error: new'; exit 1; }", "--resume")
        self.assertFalse(any(each["verified"] for each in answer["evidence"]))

    def test_no_result_serves_another_command_line(self):
        script = '[ "$*" != "-c -a" ]'
        self.assertEqual(causes(self.locate(script, "--exhaustive", flags="-c -a")), ["-a -c"])
        answer = self.locate(script, "--exhaustive", "--resume", flags="-a -c", status=0)
        self.assertEqual((answer["tests"], answer["executed"], self.ran()[-1]), (4, 1, "-a -c"))

    def test_the_printed_command_goes_on_to_the_end(self):
        answer = self.locate(PAIR, "--max-tests", 1, "--fresh", status=3)
        while answer["continue"]:
            result = subprocess.run(
                answer["continue"], shell=True, cwd=self.folder, capture_output=True, check=False
            )
            answer = json.loads(result.stdout)
        self.assertEqual((causes(answer), answer["tests"]), (["-b -e"], len(self.ran())))
        self.assertTrue(answer["evidence"][0]["verified"])


class ExitStatus(LocateTest):
    def test_what_a_budget_leaves_open_is_no_success(self):
        text = self.caffeine(*self.words("true", "--max-tests", 2), status=3).stdout
        self.assertRegex(text, r"(?s)To go on: .*--resume.*Still open: \d+ valid.*\n  .*-[a-h]")
        self.locate("true", "--max-tests", 30, status=0)
        self.locate("true", "--max-tests", 30, "--exhaustive", status=3)
        self.write("ci.csv", "os,cc,result\nlinux,gcc,pass\nmac,clang,pass\n")
        self.assertEqual(self.answer("--known", "ci.csv", status=3)["uncleared"], 2)

    def test_a_test_that_the_time_limit_cut_off_is_named(self):
        answer = self.locate("! has -a || sleep 600", "--time-limit", "2s", flags="-a", status=3)
        self.assertEqual(answer["cut_off"], [{"-a": "on"}])

    def test_the_time_limit_ends_our_own_work(self):
        holes = 14  # A solver takes hours to prove that they lack room for 15 pigeons.
        places = [[pigeon * holes + hole + 1 for hole in range(holes)] for pigeon in range(15)]
        clauses = places + [
            [-a[hole], -b[hole]] for hole in range(holes) for a in places for b in places if a < b
        ]
        lines = [" ".join(map(str, [*clause, 0])) for clause in clauses]
        self.write("hard.cnf", "\n".join([f"p cnf {15 * holes} {len(lines)}", *lines]))
        words = "locate", "hard.cnf", "--time-limit", "1s", "--", "true"
        self.assertIn("Stopped at --time-limit", self.caffeine(*words, status=3).stdout)

    def test_a_command_that_is_not_found_is_no_pass(self):
        text = self.caffeine(*self.words("no-such-cc", "--fail-on", "boom"), status=3).stdout
        self.assertRegex(text, "(?s)Nothing could be tested.*no-such-cc")

    def test_a_timeout_is_no_match(self):
        script = (
            'if has -a -c; then sleep 600; elif has -b -d; then echo "bad checksum"; exit 1; fi'
        )
        options = "--timeout", "1s", "--fail-on", "bad checksum", "--jobs", 4
        answer = self.locate(script, *options, flags="-a -b -c -d")
        self.assertEqual(causes(answer), ["-b -d"])
        self.assertEqual([other["kind"] for other in answer["other_failures"]], ["timeout"])
        self.locate("kill -SEGV $$", "--fail-on", "bad checksum", flags="-a", status=1)


class Machinery(LocateTest):
    def test_nothing_passes_through_the_job_folder(self):
        script = 'cd "$CAFFEINE_JOB_DIR" && [ -z "$(ls -A)" ] && mkdir -p a/b && chmod 500 a\n'
        self.locate(script, "--jobs", 2, status=0)
        [evidence] = self.locate(script + PAIR)["evidence"]
        self.assertIn("CAFFEINE_JOB_DIR=$(mktemp -d)", evidence["command"])

    def test_a_kept_folder_verifies_no_cause(self):
        script = 'cd "$CAFFEINE_JOB_DIR"; if has -a && [ -e stale ]; then exit 1; fi; touch stale\n'
        answer = self.locate(script + PAIR, "--keep-job-dir")
        verdicts = {
            " ".join(fic): each["verified"]
            for fic, each in zip(answer["fics"], answer["evidence"], strict=True)
        }
        self.assertEqual(verdicts, {"-a": False, "-b -e": True})

    def test_a_daemon_lives_until_the_search_ends_and_no_longer(self):
        for start in "setsid", "":
            with self.subTest(start):
                subprocess.run(["rm", "-rf", "helper.pid", "starting"], cwd=self.folder, check=True)
                self.locate(ONE_SHARED_HELPER % start, "--jobs", 2, flags="-a -b -c", status=0)
                self.assertFalse(is_running((self.folder / "helper.pid").read_text().strip()))

    def test_a_timeout_ends_the_test_and_spares_the_daemon(self):
        script = """if [ ! -e daemon ]; then
                setsid sleep 600 & echo $! > daemon; sleep 600 & echo $! > child; wait
            fi
            kill -0 "$(cat daemon)" && ! kill -0 "$(cat child)" && touch checked"""
        self.locate(script, "--timeout", "1s", flags="-a")
        self.assertTrue((self.folder / "checked").exists())

    def test_daemons_end_when_caffeine_is_killed(self):
        process = self.start(*self.words("setsid sleep 600 & echo $! >> daemon; sleep 600"))
        wait_until(lambda: self.folder.joinpath("daemon").exists(), "a daemon runs")
        wait_until(lambda: (self.folder / "daemon").read_text(), "its id is there")
        process.kill()
        daemon = (self.folder / "daemon").read_text().strip()
        wait_until(lambda: not is_running(daemon), "the daemon has ended")

    def test_patterns_are_perls(self):
        script = """! has -a || { echo "error: can't convert vector<int> to Größe"; exit 1; }"""
        for pattern in r"vector\<int\>", r"(?i)GRÖ\w+$", r"\hto\K G", r"^(?<word>e)rror(?!!)":
            answer = self.locate(script, "--skip-on", pattern, flags="-a", status=3)
            self.assertEqual(answer["untestable"], 1, pattern)

    def test_no_line_is_too_long(self):
        line = f"""'{sys.executable}' -c 'print("a" * 3_000_000 + " Timed Out " + "b" * 9)'\n"""
        for pattern in "(?i).*timed out", r"^(a|b)+ Timed Out b{9}$":
            answer = self.locate(line + "! has -a", "--fail-on", pattern, flags="-a")
            self.assertEqual(causes(answer), ["-a"])

    def test_the_decisive_line_is_found_anywhere_in_a_long_log(self):
        log = "yes 'compiling a file' | head -c 70000000; echo; "
        script = f"has -a || exit 0; {log} echo 'error: deep'; {log} echo 'error: later'; exit 1"
        [evidence] = self.locate(script, flags="-a")["evidence"]
        self.assertEqual(evidence["kind"], "exit-1: error: deep")


class Privacy(LocateTest):
    def test_only_failures_are_stored_and_only_for_the_owner(self):
        self.caffeine("init")
        self.caffeine("model", "import", "models")
        (self.folder / "caffeine.db").chmod(0o664)
        modes = "stat -c %a caffeine.db* >> modes; echo token-$#\n"
        self.locate(modes + PAIR)
        self.assertEqual(set((self.folder / "modes").read_text().split()), {"600"})
        self.assertEqual(stat.S_IMODE((self.folder / "caffeine.db").stat().st_mode), 0o600)
        with closing(sqlite3.connect(self.folder / "caffeine.db")) as database:
            stored = database.execute("SELECT DISTINCT outcome, output <> '' FROM observations")
            self.assertCountEqual(stored, [("passed", 0), ("failed", 1)])


class TextStaysText(LocateTest):
    def model_of(self, values):
        names = ", ".join(json.dumps(value, ensure_ascii=False) for value in values)
        self.write("m.ctw", f"Parameters:\nv: {{{names}}}\n")

    def test_a_value_arrives_whole_wherever_it_stands_in_a_script(self):
        chance = random.Random(1)
        pieces = ["$(touch RAN)", "`touch RAN`", ";touch RAN;", "'", '"', "\\", "*", "#", " ", "é"]
        pieces += ["$HOME", ")", "{v}", "|", "~"]
        values = {"".join(chance.choices(pieces, k=3)) + "&" for _ in range(25)}
        self.model_of(sorted(values))
        checks = [
            "same {v}",
            "same {v:sh}",
            'same "{v}"',
            "same '{v}'",
            'same "$(printf %s {v})"',
            """same "$(printf %s "{v}")" # It's {v}""",
            'same "`printf %s {v}`"',
            "x=$((1 << 2)); case x in x) same {v} ;; esac",
            'cat <<EOF >file\nIt\'s\n{v}\nEOF\nsame "$(tail -n 1 file)"',
            'sh -c "printf %s {v:sh}" >file; same "$(cat file)"',
            'v=own; [ "${v}" = own ]',
        ]
        script = 'same() { [ $# = 1 ] && [ "$1" = "$CAFFEINE_VALUE_v" ]; }\n' + "\n".join(checks)
        for shell in ["sh", "-ec"], ["env", "bash", "-eo", "pipefail", "-c"]:
            answer = self.answer("m.ctw", "--", *shell, script, status=0)
            self.assertEqual(answer["passed"], len(values))
        self.assertFalse((self.folder / "RAN").exists())

    def test_plain_words_are_split_and_other_places_refused(self):
        self.model_of(["-O2 -g", "-O1 -s"])
        self.answer("m.ctw", "--", "sh", "-c", "set -- {v} {v:sh}; [ $# = 3 ]", status=0)
        self.model_of(["a[$(touch RAN)]", "b"])
        for script in "echo $(( {v} ))", "cat <<'EOF'\n{v}\nEOF":
            errors = self.caffeine("locate", "m.ctw", "--", "bash", "-c", script, status=2).stderr
            self.assertIn("CAFFEINE_VALUE_", errors)
        self.assertFalse((self.folder / "RAN").exists())

    def test_control_characters_are_shown_escaped_and_still_reproduce(self):
        self.write("m.pict", "v: plain, a\x1b]0;title\x07\x9bz\n")
        command = "--", "sh", "-c", 'echo "error: $1"; [ "$1" = plain ] || exit ${#1}', "-", "{v}"
        for words in [
            ["locate", "m.pict", "--log-level", "debug", *command],
            ["locate", "m.pict", "--json", *command],
            ["suite", "coverage", "m.pict", self.write("s.csv", "v\nplain\n")],
        ]:
            result = self.caffeine(*words, status=1)
            self.assertNotRegex(result.stdout + result.stderr, "[\x1b\x07\x9b]")
            self.assertIn("a\\u001b]0;title", result.stdout)
        [evidence] = self.answer("m.pict", *command)["evidence"]
        again = subprocess.run(evidence["command"], shell=True, capture_output=True, check=False)
        self.assertEqual(again.stdout.decode(), "error: a\x1b]0;title\x07\x9bz\n")

    def test_a_suite_is_exact_in_a_file_and_escaped_on_a_terminal(self):
        self.write("m.pict", "v: plain, a\x1b[2Jz\n")
        self.assertIn("a\x1b[2Jz", self.caffeine("suite", "generate", "m.pict").stdout)
        screen, terminal = os.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.assertEqual(self.start("suite", "generate", "m.pict", stdout=terminal).wait(), 0)
        self.assertIn(b"a\\u001b[2Jz", os.read(screen, 1000))
