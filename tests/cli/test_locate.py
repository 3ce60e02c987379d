"""`caffeine locate` against real programs."""

import json
import shutil
import signal
import subprocess
import unittest

from tests.cli.comparing import READ_BRIEFING, ComparisonTest
from tests.harness import CAFFEINE_FCA, EXAMPLES, wait_until

MODEL = """Model Build
Parameters: os: {linux mac bsd} opt: [0 .. 2] lto: Boolean debug: Boolean libc: {glibc musl}
Constraints: Musl: # libc = musl => os = linux #"""
ALL = ["{os}", "{opt}", "{lto}", "{debug}", "{libc}"]
FAULT = 'if [ "$2 $3" = "2 true" ]; then echo "linker exploded"; exit 1; fi'
FIC = {"opt": "2", "lto": "true"}


class Locate(ComparisonTest):
    def setUp(self):
        super().setUp()
        self.write("build.ctw", MODEL)

    def words(self, script, *flags):
        self.write("test.sh", f'echo "$*" >> ran\n{script}')
        return ["locate", "build.ctw", *flags, "--", "sh", "test.sh", *ALL]

    def locate(self, script, *flags, status=1):
        return json.loads(
            self.caffeine(*self.words(script, "--json", *flags), status=status).stdout
        )

    def assert_only_reproducers_ran_twice(self, answer):
        repeated = list(self.lines_of("ran"))
        for line in set(repeated):
            repeated.remove(line)
        reproducers = {" ".join(e["example"].values()) for e in answer["evidence"]}
        self.assertEqual(len(repeated), len(set(repeated)))
        self.assertLessEqual(set(repeated), reproducers)

    def test_any_fca_runs_no_forbidden_test_and_repeats_only_reproducers(self):
        for algorithm in "sleuth", "fic", "ofot":
            self.write("ran", "")
            answer = self.locate(FAULT, "--algorithm", algorithm, "--jobs", "3")
            ran = self.lines_of("ran")
            self.assertEqual(answer["tests"], len(ran))
            self.assert_only_reproducers_ran_twice(answer)
            self.assertEqual([line for line in ran if "musl" in line and "linux" not in line], [])
            if algorithm == "sleuth":
                self.assertEqual(answer["fics"], [FIC])

    def test_the_answer_is_in_the_users_words_and_reproduces(self):
        text = self.caffeine(*self.words(FAULT), status=1).stdout
        for part in (
            "1. opt=2, lto=true",
            "| linker exploded",
            "To reproduce: sh test.sh linux 2 true false glibc",
            "Verified",
            "Every valid combination of 2 values",
        ):
            self.assertIn(part, text)
        self.assertNotIn("proven", text.lower())
        [evidence] = self.locate(FAULT)["evidence"]
        self.assertIn(evidence["command"], text)
        self.assertEqual(
            subprocess.run(
                evidence["command"], shell=True, cwd=self.folder, capture_output=True, check=False
            ).returncode,
            1,
        )

    def test_a_value_declared_twice_is_one_value(self):
        self.write("build.ctw", MODEL.replace("mac bsd", "mac mac bsd"))
        answer = self.locate('[ "$1" != mac ]')
        self.assertEqual(answer["fics"], [{"os": "mac"}])
        self.assert_only_reproducers_ran_twice(answer)

    def test_likely_mistakes_are_pointed_out(self):
        unmatched = self.caffeine(*self.words("exit 3", "--fail-on", "segfault"))
        self.assertIn("--fail-on did not match", unmatched.stderr)
        self.caffeine(*self.words("true", "--algorithm", "fic", "--confirm", "2"), status=2)
        warnings = self.caffeine("locate", "build.ctw", "--", "true", "${os}", "{debgu}").stderr
        self.assertRegex(warnings, r"(?s)shell's variable.*did you mean \{debug\}")

    def test_nothing_failing_exits_0(self):
        answer = self.locate("true", status=0)
        self.assertEqual((answer["fics"], answer["uncleared"]), ([], 0))

    def test_a_value_stays_one_argument_and_is_in_the_environment(self):
        self.write(
            "odd.ctw",
            'Model Odd Parameters: a: {"x y; touch hacked", "$(touch hacked) {b}"} b: {p q}',
        )
        script = '[ "$#/$1/$2" = "2/<$CAFFEINE_VALUE_a>/{}" ] && [ "$CAFFEINE_VALUE_b" = p ]'
        answer = json.loads(
            self.caffeine(
                "locate",
                "odd.ctw",
                "--json",
                "--",
                "sh",
                "-c",
                script,
                "-",
                "<{a}>",
                "{}",
                status=1,
            ).stdout
        )
        self.assertEqual(answer["fics"], [{"b": "q"}])
        rerun = answer["evidence"][0]["command"].replace("VALUE_b=q", "VALUE_b=p")
        subprocess.run(rerun, shell=True, cwd=self.folder, check=True)
        self.assertFalse((self.folder / "hacked").exists())

    def test_fail_on_untestable_and_timeout(self):
        other = '[ "$1" != bsd ] || { echo "no network"; exit 1; }'
        self.assertEqual(
            self.locate(f"{FAULT}\n{other}", "--fail-on", r"^link\w+ exp")["fics"], [FIC]
        )
        answer = self.locate(f'[ "$1" != bsd ] || exit 125\n{FAULT}')
        self.assertEqual(answer["fics"], [FIC])
        self.assertGreater(answer["untestable"], 0)
        hang = '[ "$1 $2 $3" != "mac 2 true" ] || sleep 600'
        answer = self.locate(hang, "--timeout", "1s", "--strength", "3", "--jobs", "2")
        self.assertEqual(answer["fics"], [{"os": "mac", **FIC}])

    def test_a_kind_travels_from_the_program_to_the_fca_the_database_and_the_report(self):
        self.write("ci.csv", "os,opt,lto,debug,libc,result,Kind\nmac,1,true,true,glibc,fail,ICE\n")
        says = "".join(f"echo '? {os} 0 0 0 0'\n" for os in range(3))
        says += "echo '@ KNOWN KINDS'; echo '! 1 0 -1 -1 -1'; echo $CAFFEINE_FEATURES > heard\n"
        self.configure({"Mine": f"{READ_BRIEFING}{says}head -n 5 >> heard"})
        script = "case $1 in linux) exit 3 ;; mac) kill -SEGV $$ ;; bsd) sleep 600 ;; esac"
        flags = "--algorithm", "Mine", "--known", "ci.csv", "--timeout", "1s"
        [evidence] = self.locate(script, *flags)["evidence"]
        kinds = ["exit-3", "signal-11", "timeout"]
        self.assertEqual(
            self.lines_of("heard"),
            [
                "KINDS RETRACT OUTLOOK",
                *(f"FAIL {kind}" for kind in kinds),
                "1 1 1 1 0 FAIL ICE",
                "END",
            ],
        )
        self.assertEqual(self.sql("SELECT kind FROM observations"), [(kind,) for kind in kinds])
        self.assertEqual(evidence["kind"], "signal-11")
        self.assertEqual(self.locate(script, *flags)["evidence"], [evidence])

    def test_a_bundled_fca_is_one_by_any_path_and_word_order(self):
        (self.folder / "link").symlink_to(CAFFEINE_FCA)
        self.write("impostor/caffeine-fca", "#!/bin/sh\n").chmod(0o755)
        self.configure(
            {
                "Linked": ["./link", "--confirm=0", "SLEUTH"],
                "Other": ["impostor/caffeine-fca", "sleuth"],
            }
        )
        self.assertEqual(self.locate(FAULT, "--algorithm", "Linked", "--confirm", 1)["fics"], [FIC])
        self.caffeine(*self.words(FAULT, "--algorithm", "Other", "--confirm", 1), status=2)
        self.caffeine("run")
        versions = [row["AlgorithmVersion"].startswith("sleuth ") for row in self.rows()]
        self.assertEqual(versions, [True, False])

    def test_a_command_that_cannot_start_is_an_error(self):
        self.assertIn(
            "no-such-cc", self.caffeine("locate", "build.ctw", "--", "no-such-cc", status=2).stderr
        )
        self.write("broken", "#!/no/such/interpreter\n").chmod(0o755)
        self.assertIn(
            "could not be started",
            self.caffeine("locate", "build.ctw", "--", "./broken", status=2).stderr,
        )
        self.assertEqual(self.sql("SELECT * FROM observations"), [])

    def test_an_interrupted_search_resumes(self):
        self.locate(FAULT, "--db", "unbroken.db")
        unbroken = self.lines_of("ran")
        self.write("ran", "")
        stall = 'if [ "$(wc -l < ran)" = 6 ] && mkdir stalled; then sleep 600; fi\n'
        process = self.start(*self.words(stall + FAULT))
        wait_until((self.folder / "stalled").exists, "the sixth test runs")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 130)
        self.assertIn(" --resume -- sh test.sh", process.stderr.read())
        self.assertEqual(self.locate(FAULT, "--resume")["fics"], [FIC])
        self.assertEqual(self.lines_of("ran"), unbroken[:6] + unbroken[5:])
        self.assertEqual(self.locate(FAULT, "--resume")["executed"], 1)  # The reproducer.
        self.assertEqual(self.locate("true", "--resume", "--fresh", status=0)["failed"], 0)

    def test_known_results_are_not_run_again(self):
        self.write(
            "ci.csv",
            "Nightly builds\n\nLIBC;os;opt;lto;debug;Result\n"
            "glibc;mac;2;TRUE;false; Failed\n;;;;;\nmusl;linux;0;true;true;ok\n",
        )
        self.assertEqual(self.locate(FAULT, "--known", "ci.csv")["fics"], [FIC])
        self.assertFalse(
            {"mac 2 true false glibc", "linux 0 true true musl"} & set(self.lines_of("ran"))
        )
        self.write("ci.csv", "os,opt,lto,debug,libc,result\nmac,2,true,false,glibc,1\n")
        self.assertIn(
            "ci.csv:2", self.caffeine(*self.words(FAULT, "--known", "ci.csv"), status=2).stderr
        )

    def test_rivals_that_the_constraints_make_inseparable(self):
        self.write("build.ctw", MODEL + " # lto <=> debug #")
        answer = self.locate(FAULT)
        self.assertCountEqual(
            answer["fics"] + answer["evidence"][0]["rivals"], [FIC, {"opt": "2", "debug": "true"}]
        )

    def test_the_four_additions_to_the_protocol(self):
        self.write("ci.csv", "os,opt,lto,debug,libc,result\nmac,1,true,true,glibc,fail\n")
        questions = [
            "? 2 0 0 0 0",
            "@ SKIP",
            "? 2 0 0 0 0",
            "? 0 0 0 0 0",
            "? 0 0 0 0 0",
            "?? 0 0 0 0 0",
            "? 1 0 0 0 1",
            "@ KNOWN",
        ]
        questions += ["! 0 -1 -1 -1 -1", "@ RIVAL -1 0 -1 -1 -1"]
        says = "".join(f"echo '{line}'\n" for line in questions)
        self.configure({"Mine": f"{READ_BRIEFING}{says}head -n 8 > heard"})
        flaky = '[ "$1" != bsd ] || exit 125\nmkdir once 2>&-'
        result = self.caffeine(
            *self.words(flaky, "--algorithm", "Mine", "--known", "ci.csv"), status=1
        )
        expected = [
            "FAIL untestable",
            "SKIP",
            "SUCCESS",
            "SUCCESS",
            "FAIL exit-1",
            "FAIL Musl",
            "1 1 1 1 0 FAIL",
            "END",
        ]
        self.assertEqual(self.lines_of("heard"), expected)
        self.assertEqual(len(self.lines_of("ran")), 3 + 1)  # The FCA's, and a control for its FIC.
        self.assertIn("both answers", result.stderr)
        self.assertIn("cannot tell from it: opt=0", result.stdout)

    @unittest.skipUnless(shutil.which("gcc"), "gcc is not installed")
    def test_the_compiler_example(self):
        flags = "{opt} {std} {debug} {pic} {wrap} {alias} {guard} {frame} {char} {common}"
        command = ["gcc", *flags.split(), "{unroll}", "{warn}", EXAMPLES / "locate/main.c"]
        result = self.caffeine(
            "locate", EXAMPLES / "locate/flags.ctw", "--json", "--", *command, status=1
        )
        self.assertEqual(json.loads(result.stdout)["fics"], [{"opt": "-O0", "std": "-std=gnu11"}])
