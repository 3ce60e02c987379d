"""`caffeine locate` without a model, on programs that are noisy, masked, slow or broken."""

import json
import os
import signal
import subprocess
import unittest

from tests.harness import CommandTest, csv_rows, wait_until

HAS = """echo "$*" >> ran; all=" $* "
has() { for f; do case $all in *" $f "*) ;; *) return 1;; esac; done; }
"""
CARGO = """[package]
name = "x"
[dependencies]
log = { version = "1", optional = true }
zip = { version = "1", optional = true }
[features]
default = ["std"]
std = []
no-std = []
full = ["std", "log/std", "dep:zip"]
"""
MATRIX = """os,cc,lto,result
linux,gcc,off,pass
mac,clang,off,pass
linux,gcc,on,pass
mac,clang,on,fail
"""
FLAGS = "-a -b -c -d -e -f -g -h"
PAIR = 'if has -b -e; then echo "error: boom at 0x$$ in /tmp/x$$/y"; seq 9000; exit 3; fi\n'
HIDING = 'if has -a; then echo "error: no network"; exit 1; fi\n'


def causes(answer):
    return sorted(
        " ".join(sorted(name for name in fic if fic[name] != "off")) for fic in answer["fics"]
    )


class LocateTest(CommandTest):
    def words(self, script, *options, flags=FLAGS):
        self.write("t.sh", HAS + script)
        listed = ["--flags", flags] if flags else []
        return ["locate", *listed, *options, "--", "sh", "t.sh", "{flags}"]

    def locate(self, script, *options, flags=FLAGS, status=1):
        result = self.caffeine(*self.words(script, "--json", *options, flags=flags), status=status)
        return json.loads(result.stdout)

    def answer(self, *words, status=1):
        return json.loads(self.caffeine("locate", "--json", *words, status=status).stdout)

    def ran(self):
        return (self.folder / "ran").read_text().splitlines()


class Causes(LocateTest):
    def test_a_cause_is_verified_and_has_a_steady_kind_and_the_shortest_command(self):
        answer = self.locate(PAIR)
        [evidence] = answer["evidence"]
        self.assertEqual((causes(answer), answer["complete"]), (["-b -e"], True))
        self.assertEqual((evidence["verified"], evidence["command"]), (True, "sh t.sh -b -e"))
        self.assertEqual(evidence["kind"], "exit-3: error: boom at N in TMP")
        self.assertEqual(self.ran()[0], "")
        self.assertLessEqual({"-b", "-e", "-b -e"}, set(self.ran()))
        self.assertIn("| error: boom at 0x", self.caffeine(*self.words(PAIR), status=1).stdout)

    def test_a_flag_that_passes_alone_is_not_blamed_where_the_defaults_fail(self):
        one_mode = (
            'has -a || has -b || has -c || { echo "error: name a mode"; exit 1; }\n'
            'if has -a -b || has -a -c || has -b -c; then echo "error: one mode"; exit 1; fi\n'
        )
        for seed in range(1, 6):
            answer = self.locate(one_mode, "--seed", str(seed))
            self.assertEqual(causes(answer), ["", "-a -b", "-a -c", "-b -c"])
            self.assertIn(dict.fromkeys(["-a", "-b", "-c"], "off"), answer["fics"])

    def test_kind_names_the_part_that_tells_failures_apart(self):
        answer = self.locate(
            '! has -c || { echo "code E42 ($$)"; exit 1; }', "--kind", r"code (E\d+)"
        )
        self.assertEqual(answer["evidence"][0]["kind"], "exit-1: E42")

    def test_a_fault_behind_another_is_found_with_and_without_fail_on(self):
        self.assertEqual(causes(self.locate(HIDING + PAIR)), ["-a", "-b -e"])
        answer = self.locate(HIDING + PAIR, "--fail-on", "boom")
        self.assertEqual(causes(answer), ["-b -e"])
        self.assertEqual([other["values"] for other in answer["other_failures"]], [{"-a": "on"}])

    def test_other_failures_are_no_passes_unless_the_command_never_succeeds(self):
        text = self.caffeine(*self.words(HIDING, "--fail-on", "boom"), status=1).stdout
        self.assertIn("other failures may hide", text)
        self.assertEqual(causes(self.locate(PAIR + "exit 9", "--fail-on", "boom")), ["-b -e"])
        late = self.locate("has -h || exit 9\n" + PAIR, "--fail-on", "boom")
        self.assertEqual([other["values"] for other in late["other_failures"]], [{"-h": "off"}])
        self.assertLessEqual({"-b", "-e"}, set(late["fics"][0]))

    def test_what_another_fca_reports_is_put_to_the_test(self):
        ask = "echo '? 1 1 0 0 1 0 0 0'; read reply\n"
        claims = ["-1 1 -1 -1 1", "1 1 -1 -1 1", "1 -1 -1 -1 -1"]
        self.write(
            "fca.sh",
            'while read l && [ "$l" != START ]; do :; done\n'
            + ask
            + "".join(f"echo '! {claim} -1 -1 -1'\n" for claim in claims),
        )
        self.write("caffeine.toml", '[algorithms]\nMine = "sh fca.sh"')
        answer = self.locate(PAIR, "--algorithm", "Mine")
        verdicts = {
            " ".join(fic): e["verified"]
            for fic, e in zip(answer["fics"], answer["evidence"], strict=True)
        }
        self.assertEqual(verdicts, {"-b -e": True, "-a -b -e": False})
        self.assertEqual(answer["refuted"], [{"-a": "on"}])

    def test_a_failure_that_does_not_repeat_is_no_cause(self):
        once = self.caffeine(*self.words('[ "$(wc -l < ran)" != 3 ]'), status=1)
        self.assertRegex(once.stdout, "(?s)Found no cause.*did not repeat")

    def test_failing_defaults_give_way_to_the_nearest_pass(self):
        answer = self.locate("has -d || exit 1\n" + PAIR)
        self.assertCountEqual(answer["fics"], [{"-d": "off"}, {"-b": "on", "-e": "on"}])
        self.assertEqual(
            [name for name, value in answer["baseline"].items() if value == "on"], ["-d"]
        )
        self.assertTrue(all(evidence["verified"] for evidence in answer["evidence"]))

    @unittest.skipUnless("GNU" in subprocess.getoutput("uniq --version"), "uniq is not GNU's")
    def test_uniq(self):
        self.write("in.txt", "a\n")
        flags = "-c -d -D -u -i -z --group -f1 -s1 -w2"
        answer = self.answer("--flags", flags, "--", "uniq", "{flags}", "in.txt")
        self.assertEqual(
            causes(answer), ["--group -D", "--group -c", "--group -d", "--group -u", "-D -c"]
        )


class Budgets(LocateTest):
    def test_max_tests_stops_with_what_is_open_and_a_higher_one_goes_on(self):
        answer = self.locate(PAIR, "--max-tests", 3, "--next", 2, status=None)
        self.assertEqual((len(self.ran()), answer["complete"], len(answer["next"])), (3, False, 2))
        self.assertGreater(answer["uncleared"], 0)
        answer = self.locate(PAIR, "--max-tests", 40, "--resume")
        self.assertEqual(
            (len(self.ran()), answer["complete"], causes(answer)), (40, True, ["-b -e"])
        )

    def test_a_time_limit_and_ctrl_c_give_the_answer_so_far(self):
        stall = (
            PAIR
            + """[ "$(wc -l < ran)" -ge 12 ] || exit 0
            trap "touch cleaned; exit" TERM; touch stalled; sleep 600 & wait"""
        )
        process = self.start(*self.words(stall, "--json"))
        wait_until((self.folder / "stalled").exists, "a test stalls")
        process.send_signal(signal.SIGINT)
        answer = json.loads(process.communicate()[0])
        self.assertEqual((process.returncode, answer["complete"]), (130, False))
        self.assertTrue(answer["fics"] or answer["suspects"])
        self.assertTrue((self.folder / "cleaned").exists())
        self.assertIn(
            "Stopped at --time-limit",
            self.caffeine(*self.words(stall, "--time-limit", "1s", "--resume"), status=1).stdout,
        )

    def test_a_timeout_lets_traps_run_and_then_kills(self):
        script = "has -a || exit 0\ntrap 'touch cleaned' TERM; while :; do sleep 0.1; done"
        self.assertEqual(
            causes(self.locate(script, "--timeout", "1s", "--max-tests", 2, flags="-a")), ["-a"]
        )
        self.assertTrue((self.folder / "cleaned").exists())

    def test_untestable_regions_are_named_and_nothing_tested_is_no_success(self):
        answer = self.locate(
            '! has -c -d || { echo "needs a GPU"; exit 1; }', "--skip-on", "GPU", status=3
        )
        self.assertEqual(
            [r["values"] for r in answer["untestable_regions"]], [{"-c": "on", "-d": "on"}]
        )
        self.assertFalse(self.locate("exit 125", status=3)["complete"])

    def test_a_program_that_breaks_down_is_given_up_on(self):
        answer = self.locate(
            '[ "$(wc -l < ran)" -lt 4 ] || exit 125', flags=FLAGS + " -i -j -k -l -m -n"
        )
        self.assertEqual((answer["fics"], answer["complete"]), ([], False))
        self.assertLess(len(self.ran()), 60)


class WithoutModel(LocateTest):
    def test_one_failing_command(self):
        words = " ".join(f"-f{i}" for i in range(100))
        answer = self.locate("! has -f17 -f60", "--failing", words, flags=None)
        self.assertEqual((causes(answer), answer["evidence"][0]["verified"]), (["-f17 -f60"], True))
        self.assertLessEqual(len(self.ran()), 24)
        self.assertIn(
            "did not fail",
            self.caffeine(*self.words("true", "--failing", "-a"), status=2).stderr,
        )
        self.assertIn(
            "--passing",
            self.caffeine(*self.words("false", "--failing", "-a"), status=2).stderr,
        )

    def test_one_failing_test_of_a_model(self):
        self.write("m.pict", "os: linux, mac\nopt: -O0, -O2 -g\nlto: no, yes\n")
        self.write("one.csv", "lto;OS;opt\nno;mac;-O2 -g\n")
        command = "--", "sh", "-c", '[ "$# $1" != "3 no" ]', "-", "{lto}", "{opt...}"
        for failing in "os=mac, OPT=-O2 -g", "one.csv":
            answer = self.answer("m.pict", "--failing", failing, *command)
            self.assertEqual(answer["fics"], [{"opt": "-O2 -g", "lto": "no"}])
        self.assertIn(
            "lto",
            self.caffeine("locate", "m.pict", "--failing", "ltto=yes", *command, status=2).stderr,
        )

    def test_choices_files_and_joined_flags(self):
        self.write("flags.txt", "# Levels\r\n-O1|-O2\r\n\r\n'-DX=a b' -g\r\n")
        command = (
            "--",
            "sh",
            "-c",
            '[ "$1" != "-O2,-DX=a b" ] && [ "$1" != "-O2,-DX=a b,-g" ]',
            "-",
            "{flags:,}",
        )
        answer = self.answer("--flags-from", "flags.txt", *command)
        self.assertEqual(answer["fics"], [{"-O1|-O2": "-O2", "-DX=a b": "on"}])
        self.assertIn(
            "stands twice",
            self.caffeine("locate", "--flags", "-I a -I b", *command, status=2).stderr,
        )

    def test_joined_flags_that_a_shell_has_split_get_a_warning(self):
        result = self.caffeine("locate", "--flags", "-a -b", "--", "true", "flags:", status=0)
        self.assertIn("put that in quotes", result.stderr)

    def test_flags_inside_a_shell_line_stay_text(self):
        self.answer(
            "--flags", "'$(touch hacked)' 'a;b'", "--", "sh", "-c", "echo {flags} >> ran", status=0
        )
        self.assertIn("$(touch hacked) a;b", self.ran())
        self.assertFalse((self.folder / "hacked").exists())

    def test_cargo_features_and_a_name_that_is_no_identifier(self):
        self.write("Cargo.toml", CARGO)
        script = 'echo "$1" >> ran; [ "$CAFFEINE_VALUE_no_std$CAFFEINE_VALUE_std" != truetrue ]'
        answer = self.answer("Cargo.toml", "--", "sh", "-c", script, "-", "{flags:,}")
        self.assertEqual(answer["fics"], [{"no-std": "true", "std": "true"}])
        sets = [set(line.split(",")) - {""} for line in self.ran()]
        self.assertEqual(set().union(*sets), {"full", "log", "no-std", "std"})
        self.assertTrue(all({"std", "log"} <= features for features in sets if "full" in features))

    def test_each_job_has_a_slot_and_a_folder_that_it_may_keep(self):
        script = """echo "$CAFFEINE_JOB $CAFFEINE_JOB_DIR" >> slots
            cd "$CAFFEINE_JOB_DIR" && mkdir busy && sleep 0.05 && rmdir busy"""
        self.locate(
            script, "--jobs", 3, "--keep-job-dir", "--exhaustive", flags="-a -b -c -d", status=0
        )
        slots = dict(
            line.split(" ", 1) for line in (self.folder / "slots").read_text().splitlines()
        )
        self.assertEqual((sorted(slots), len(set(slots.values()))), (["0", "1", "2"], 3))
        self.assertFalse(os.path.exists(slots["0"]))

    def test_a_saved_table_gives_the_same_answer_without_a_command(self):
        self.locate(PAIR, "--exhaustive", "--save", "all.csv", flags="-a -b -c -e")
        rows = csv_rows((self.folder / "all.csv").read_text())
        self.assertEqual((len(rows), sum(row["result"] == "fail" for row in rows)), (16, 4))
        answer = self.answer("--known", "all.csv", "--db", "unused.db")
        self.assertEqual((causes(answer), answer["evidence"][0]["verified"]), (["-b -e"], True))
        self.assertFalse((self.folder / "unused.db").exists())
        many = " ".join(f"-f{i}" for i in range(40))
        self.assertIn(
            "limit", self.caffeine(*self.words("true", "--exhaustive", flags=many), status=2).stderr
        )

    def test_a_ci_matrix_has_suspects_and_a_job_that_tells_them_apart(self):
        self.write("ci.csv", MATRIX)
        answer = self.answer("--known", "ci.csv", "--next", 1)
        [suspect] = answer["suspects"]
        self.assertEqual(answer["fics"], [])
        self.assertCountEqual(
            [suspect["likeliest"], *suspect["others"]],
            [{"os": "mac", "lto": "on"}, {"cc": "clang", "lto": "on"}],
        )
        self.assertIn(
            answer["next"][0],
            [{"os": "mac", "cc": "gcc", "lto": "on"}, {"os": "linux", "cc": "clang", "lto": "on"}],
        )
