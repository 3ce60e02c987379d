"""`suite select` and lines: keeping them, `--branches-only` and `--omit`, and being interrupted."""

import gzip
import json
import os
import pty
import signal

from tests.cli.selecting import FIXTURES, SelectionTest, tracefile_of_lines

# `plain` is like `then` at the only branch, but it alone calls the function on lines 20 and 21.
BRANCHLESS = "".join(
    f"TN:{name}\nSF:src/a.c\nBRDA:1,0,0,{arm}\nBRDA:1,0,1,{1 - arm}\nDA:1,1\nDA:2,{arm}\n"
    f"DA:20,{plain}\nDA:21,{plain}\nDA:30,0\nend_of_record\n"
    for name, arm, plain in (("then", 1, 0), ("else", 0, 0), ("plain", 1, 1), ("again", 0, 0))
)


class LinesTest(SelectionTest):
    def test_lines_are_kept_or_else_counted(self):
        self.write("a.info", BRANCHLESS)
        paper = "a.info", "--branches-only"
        self.assertEqual(self.select(*paper), ["then", "else"])
        self.assertRegex(
            self.messages(*paper), r"(?s)warning: .* 2 lines of the 4.*--branches-only"
        )
        self.assertEqual(self.details(*paper)["lost_lines"], ["src/a.c:20", "src/a.c:21"])

        details = self.details("a.info")
        picks = [(pick["test"], pick["new"], pick["new_lines"]) for pick in details["picks"]]
        self.assertEqual(picks, [("plain", 1, 4), ("else", 1, 0)])
        self.assertEqual((details["repeats"], details["lost_lines"]), (["again"], []))
        self.assertNotIn("warning", self.messages("a.info"))

    def test_files_without_branches_select_by_lines(self):
        self.write("a.info", tracefile_of_lines({"a": [1], "b": [2, 3], "c": [1, 4, 5], "d": [3]}))
        self.assertIn("no branch data", self.refusal("a.info", "--branches-only"))
        self.assertIn("only the lines count", self.messages("a.info"))
        by_lines = ["a.info"]
        self.assertEqual(self.select(*by_lines, "--scope", "function"), ["c", "b"])
        self.assertEqual([pick["coverage"] for pick in self.details(*by_lines)["picks"]], [0.6, 1])
        self.assertRegex(self.messages(*by_lines, "--limit", 1), r"(?s)2 lines of the 5.*--limit")

    def test_only_some_files_have_branches(self):
        self.write("some/a.info", BRANCHLESS)
        self.write("some/b.info", tracefile_of_lines({"other": [7]}))
        self.assertIn("other", self.select("some"))
        self.assertIn("b.info: warning: the file has no branch", self.messages("some"))

    def test_data_without_lines(self):
        for text in ("test,b\nt1,0\nt2,1\n", "SF:a.c\nBRDA:1,0,0,1\nend_of_record\n"):
            self.assertIn("has none", self.refusal(self.write("data", text), "--keep-lines"))
            self.assertTrue(self.select("data"))
        self.assertIn("no branch data", self.refusal(self.write("data", "TN:a\n")))

    def test_omitted_files_count_for_nothing(self):
        own = "TN:again\nSF:/p/tests/t.c\nDA:1,1\nBRDA:1,0,0,1\nend_of_record\n"
        self.write("a.info", BRANCHLESS + own)
        self.assertIn("again", self.select("a.info"))
        omitting = ["a.info", "--omit", "tests/*", "--omit", "ests/*"]
        self.assertEqual(self.select(*omitting), ["plain", "else"])
        self.assertEqual(len(self.details(*omitting)["branches"]), 1)
        self.assertEqual(self.messages(*omitting).count("matches no source file"), 1)

    def test_lines_of_an_llvm_export(self):
        def export(*segments):
            return json.dumps({"data": [{"files": [{"filename": "a.c", "segments": segments}]}]})

        def function(first, count, body):
            """Seven lines, with a block on the second to fourth, and the sixth compiled out."""
            return [
                [first, 9, count, True, True, False],
                [first + 1, 9, body, True, True, False],
                [first + 3, 2, count, True, False, False],
                [first + 5, 1, 0, False, True, False],
                [first + 5, 7, count, True, False, False],
                [first + 6, 2, 0, False, False, False],
            ]

        self.write("t1.json", export(*function(1, 1, 1), *function(11, 0, 0)))
        self.write("t2.json", export(*function(1, 0, 0), *function(11, 1, 0)))
        details = self.details("t1.json", "t2.json", "--limit", 1)
        self.assertEqual(details["picks"][0]["new_lines"], 6)
        self.assertEqual(details["lost_lines"], [f"a.c:{line}" for line in (11, 12, 15, 17)])
        endless = export([1, 1, 1, True, True, False], [10**9, 1, 0, False, False, False])
        self.assertIn("million lines", self.refusal(self.write("t3.json", endless)))

    def test_every_region_that_clang_saw_run_starts_on_a_kept_line(self):
        def starts(name):
            data = json.loads(gzip.decompress((FIXTURES / f"llvm/{name}.json.gz").read_bytes()))
            regions = [r for function in data["data"][0]["functions"] for r in function["regions"]]
            return {region[0] for region in regions if region[4] and region[5:] == [0, 0, 0]}

        tests = [path.name.split(".")[0] for path in (FIXTURES / "llvm").iterdir()]
        picks = self.select(FIXTURES / "llvm", "--strength", 1)
        self.assertEqual(set().union(*map(starts, picks)), set().union(*map(starts, tests)))
        self.assertTrue(self.details(FIXTURES / "llvm", "--limit", 1)["lost_lines"])


class InterruptionTest(SelectionTest):
    def test_slow_reading_shows_progress_and_ends_on_a_signal(self):
        self.write("a.info", BRANCHLESS)
        os.mkfifo(self.folder / "slow")
        for words, shown in (
            (["slow"], b"Reading slow"),
            (["a.info", "--costs", "slow"], b"costs"),
        ):
            for ending in (signal.SIGINT, signal.SIGTERM):
                screen, terminal = pty.openpty()
                self.addCleanup(os.close, screen)
                process = self.start("suite", "select", *words, stderr=terminal)
                os.close(terminal)
                seen = b""
                while shown not in seen:
                    seen += os.read(screen, 1000)
                process.send_signal(ending)
                self.assertIn(process.wait(60), (-ending, 128 + ending))
                self.assertEqual(process.stdout.read(), "")
