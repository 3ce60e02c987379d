"""`locate --shrink`, and flags that hold `|` or blanks."""

import json
import os
import pty
import subprocess

from tests.harness import CommandTest


class Shrink(CommandTest):
    def shrink(self, *words, options=(), status=1):
        return self.caffeine("locate", "--shrink", "--yes", *options, "--", *words, status=status)

    def shortest(self, *words, options=()):
        return json.loads(self.shrink(*words, options=["--json", *options]).stdout)["shortest"]

    def tool(self, script):
        self.write("tool", f'#!/bin/sh\necho " $* " >> runs\n{script}\n').chmod(0o755)
        return "./tool"

    def runs(self):
        return (self.folder / "runs").read_text().splitlines()

    def test_it_says_which_arguments_clash(self):
        self.write("main.c", "int main(void) { return 0; }\n")
        words = "cc -I a -I b -O2 -static -Wall -fsanitize=address main.c"
        text = self.shrink(*words.split()).stdout
        self.assertIn("6 arguments left out:\n   cc -static -fsanitize=address main.c\n", text)
        self.assertIn("These clash: -static -fsanitize=address\n", text)

    def test_options_of_two_words_repeats_and_any_character(self):
        self.write("in", "a\n")
        words = ["sort", "-k", "1", "-t", "|", "-r", "-k", "2", "-t", "{", "-u", "in"]
        answer = json.loads(self.shrink(*words, options=["--json"]).stdout)
        self.assertEqual(answer["shortest"], ["sort", "-t", "|", "-t", "{"])
        self.assertEqual(list(answer["clashing"]), ["-t", "|", "-t #2", "{"])
        self.assertEqual(answer["evidence"][0]["command"], "sort -t '|' -t '{'")
        odd = ["{flags}", "", "a b\n", "$(touch no)"]
        tool = self.tool('[ "$2,$3,$4" != ",a b\n,\\$(touch no)" ] || [ "$1" != "{flags}" ]')
        self.assertEqual(self.shortest(tool, *odd, "x", "y"), [tool, *odd])

    def test_held_arguments_are_in_every_run_and_no_option_swallows_them(self):
        tool = self.tool('case " $* " in *" --exclude "*) exit 1; esac')
        words = [tool, "-a", "--exclude", "x", "--dry-run", "-b", "safe", "-c"]
        shortest = self.shortest(*words, options=["--keep", "safe"])
        self.assertEqual(shortest, [tool, "--exclude", "x", "--dry-run", "safe"])
        for run in self.runs():
            self.assertRegex(run, "(?<!--exclude) --dry-run .*safe ")

    def test_an_option_that_writes_is_never_given_another_file(self):
        self.write("a.c", "int f(void);\n")
        self.write("b.c", "int f(void); int main(void) { return f(); }\n")
        self.assertEqual(self.shortest("cc", "-o", "out", "a.c", "b.c"), ["cc", "b.c"])
        self.assertEqual((self.folder / "a.c").read_text(), "int f(void);\n")

    def test_an_output_without_an_option_keeps_its_place(self):
        self.write("b.txt", "precious")
        self.assertEqual(self.shortest("tar", "cf", "out.tar", "b.txt", "gone")[-1], "gone")
        self.assertEqual((self.folder / "b.txt").read_text(), "precious")

    def test_a_held_word_stays_behind_its_separator(self):
        words = [self.tool("exit 1"), "run", "--", "prod", "--dry-run"]
        self.assertEqual(self.shortest(*words), ["./tool", "--", "--dry-run"])

    def test_ordinary_output_is_not_taken_for_the_failure(self):
        self.write("a.c", "")
        self.assertEqual(self.shortest("ls", "a.c", "gone"), ["ls", "gone"])

    def test_it_asks_first(self):
        words = ["locate", "--shrink", "--", self.tool("exit 1"), "-a"]
        self.assertIn("--yes", self.caffeine(*words, stdin=subprocess.DEVNULL, status=2).stderr)
        for reply, status in (b"\n", 2), (b"y\n", 1):
            self.assertFalse((self.folder / "runs").exists())
            keyboard, terminal = pty.openpty()
            os.write(keyboard, reply)
            self.assertIn("Go on?", self.caffeine(*words, stdin=terminal, status=status).stderr)
            os.close(keyboard)
            os.close(terminal)

    def test_bad_input(self):
        self.assertIn("the command did not fail", self.shrink("true", "-a", status=2).stderr)
        self.assertIn("no argument that could", self.shrink("false", status=2).stderr)
        refusal = self.shrink("false", "-a", options=["--keep=-b"], status=2).stderr
        self.assertIn("no argument of the command", refusal)


class OddFlags(CommandTest):
    def test_bars_and_blanks(self):
        ids = ["t.py::a[x|y]", "t.py::b[it's 1]", "t.py::c"]
        self.write("ids", "\n".join(ids) + "\n")
        script = 'for a; do case $a in *"x|y"* | *"s 1"*) n=x$n; esac; done; [ "$n" != xx ]'
        quoted = r"""t.py::a[x\|y] "t.py::b[it's 1]" t.py::c"""
        for words in (
            ["--flags-from", "ids", "--literal"],
            ["--flags", quoted + " -O1|'-O 2'"],
            ["--failing", quoted.replace("\\", "")],
        ):
            command = ["--json", "--", "sh", "-c", script, "-", "{flags}"]
            answer = json.loads(self.caffeine("locate", *words, *command, status=1).stdout)
            self.assertEqual(answer["fics"], [dict.fromkeys(ids[:2], "on")])
