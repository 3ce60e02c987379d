"""`suite select` and `suite evaluate`, on matrices and on what real coverage tools write."""

import gzip
import itertools
import json
import re
import shutil
import subprocess
import sys
import unittest
from xml.etree import ElementTree

from tests.cli.selecting import FIXTURES, SelectionTest, plain_picks
from tests.harness import CAFFEINE, EXAMPLES, csv_rows

OUTCOMES = ["000", "011", "010", "001", "100", "111", "110", "101", "000", "001", "000", "001"]
TABLE_ONE = "test,br1,br2,br3\n" + "".join(
    f"test{number},{','.join(row)}\n" for number, row in enumerate(OUTCOMES, 1)
)
PAPERS_PICKS = ["test1", "test2", "test7", "test8"]

needs_gcov = unittest.skipUnless(shutil.which("gcc") and shutil.which("gcov"), "needs gcc and gcov")


def tracefile(name, row, count=1):
    arms = "".join(
        f"BRDA:{line},0,0,{count * int(taken)}\nBRDA:{line},0,1,{count * (1 - int(taken))}\n"
        for line, taken in zip((5, 8, 11), row, strict=True)
    )
    return f"TN:{name}\nSF:foo.c\nFN:2,foo\nFN:10,bar\n{arms}end_of_record\n"


class MatrixTest(SelectionTest):
    def setUp(self):
        super().setUp()
        self.write("foo.csv", TABLE_ONE)

    def test_the_papers_example(self):
        self.assertEqual(self.select("foo.csv", "--strength", 2), PAPERS_PICKS)
        self.assertEqual(self.select("foo.csv", "--limit", 3), PAPERS_PICKS[:3])
        details = self.details("foo.csv", "--limit", 3)
        self.assertEqual([pick["coverage"] for pick in details["picks"]], [0.25, 0.5, 0.75])
        self.assertEqual(details["repeats"], ["test9", "test10", "test11", "test12"])

    def test_as_people_save_it(self):
        rows = [line.split(",") for line in TABLE_ONE.splitlines()]
        for text in (
            "\ufeffOutcomes; March\r\n\r\n" + TABLE_ONE.replace(",", " ; ").replace("\n", "\r\n"),
            TABLE_ONE.replace("test,", ",").replace(",", "\t"),
            TABLE_ONE.replace(",0", ",").replace(",1", ",then"),
            TABLE_ONE + "Total,4,4,6\nExported in March\n",
            TABLE_ONE.replace(",0", ",5").replace(",1", ",7"),
            "".join(",".join([*row[1:], row[0].replace("test", "Test")]) + "\n" for row in rows),
        ):
            with self.subTest(text[:30]):
                picks = self.select(self.write("other.csv", text))
                self.assertEqual([pick.lower() for pick in picks], PAPERS_PICKS)

    def test_a_bad_matrix_is_explained(self):
        for text, message in (
            (TABLE_ONE + "test3,1,1,1\n", "bad.csv:14: error: 'test3' is on line 4 too"),
            (TABLE_ONE + "test13,1,1,1,1\n", "this row has 5 cells"),
            (TABLE_ONE.split("\n", 1)[1], "the header is missing"),
            (TABLE_ONE.replace("br3", "br1"), "two columns are named 'br1'"),
            ("test,br1\n", "no table of tests"),
            ("", "empty"),
        ):
            with self.subTest(message):
                self.assertIn(message, self.refusal(self.write("bad.csv", text)))
        self.assertIn("cannot read", self.refusal("absent.csv"))

    def test_random_follows_the_seed(self):
        suites = [self.select("foo.csv", "--strategy", "random", "--seed", n) for n in (1, 1, 2)]
        self.assertEqual(suites[0], suites[1])
        self.assertNotEqual(suites[0], suites[2])

    def test_stated_structure(self):
        self.assertIn("--branches", self.refusal("foo.csv", "--merge-nested"))
        self.assertIn("--branches", self.refusal("foo.csv", "--scope", "file"))
        self.write("nesting.csv", "Branch,Parent,File\nbr1,,a.c\nbr2,br1,a.c\nbr3,,b.c\n")
        stated = ["foo.csv", "--branches", "nesting.csv"]
        self.assertEqual(len(self.select(*stated, "--merge-nested")), 8)
        self.assertEqual(self.details(*stated, "--scope", "file")["combinations"], 4 + 2)
        self.write("nesting.csv", "branch,parent\nbr1,br2\nbr2,br1\n")
        self.assertIn("inside itself", self.refusal(*stated))
        self.write("nesting.csv", "branch,parent\nbr1,br22\n")
        self.assertIn("no branch is named 'br22'", self.refusal(*stated))

    def test_too_many_combinations(self):
        rows = [["test", *(f"f{branch // 5}.c:{branch}" for branch in range(2000))]]
        rows += [[f"t{test}", *(str(b >> test & 1) for b in range(1, 2001))] for test in range(11)]
        self.write("wide.csv", "".join(",".join(row) + "\n" for row in rows))
        message = self.refusal("wide.csv", "--strength", 4)
        self.assertIn("7.31e+12 combinations", message)
        self.assertIn("--scope file or --scope function", message)
        self.assertIn("at most 1000", self.refusal("wide.csv", "--strength", 2000))
        self.assertTrue(self.select("wide.csv", "--strength", 4, "--scope", "file"))


class LcovTest(SelectionTest):
    def test_sections_name_tests_and_counts_do_not_matter(self):
        text = "".join(tracefile(f"test{n}", row, count=n) for n, row in enumerate(OUTCOMES, 1))
        self.assertEqual(self.select(self.write("all.info", text)), PAPERS_PICKS)
        self.assertEqual(self.details("all.info", "--scope", "function")["combinations"], 4 + 2)

    def test_files_or_folders_name_tests(self):
        for number, row in enumerate(OUTCOMES, 1):
            self.write(f"files/test{number}.lcov", tracefile("", row))
            self.write(f"folders/test{number}/lcov.info", tracefile("project", row))
            self.write(f"folders/test{number}/more.info", "TN:project\nSF:b.c\nend_of_record\n")
        self.assertEqual(self.select("files"), PAPERS_PICKS)
        self.assertEqual(self.select("folders"), PAPERS_PICKS)

    def test_an_outcome_is_a_set_of_arms(self):
        counts = [("-", "-"), (3, 0), (0, 1), (2, 2), (0, 0), (9, 1)]
        text = "".join(
            f"TN:t{n}\nSF:a.py\nBRDA:4,0,jump to f(a, b),{then}\nBRDA:4,e0,leave,{other}\n"
            "end_of_record\n"
            for n, (then, other) in enumerate(counts)
        )
        text += "TN:t6\nSF:b.py\nBRDA:1,0,0,0\nend_of_record\n"
        self.assertEqual(self.select(self.write("a.info", text)), ["t0", "t1", "t2", "t3"])

    def test_bad_tracefiles(self):
        good = tracefile("a", "010")
        for text, message in (
            ("SF:a.c\nDA:1,1\nend_of_record\n", "--branch-coverage"),
            (good.replace("8,0,0,1", "8,0,0,many"), "bad.info:7: error: 'many' is not a count"),
            (good.replace("8,0,0,1", "8,0"), "incomplete"),
            (good.removesuffix("end_of_record\n"), "cut short"),
            (gzip.compress(good.encode())[:-12], "cut short"),
        ):
            with self.subTest(message):
                self.assertIn(
                    message, self.refusal(self.write("bad.info", text), "--branches-only")
                )

    def test_a_count_that_is_no_number_is_a_warning(self):
        for word in ("NaN", "-nan", "undefined", "Infinity"):
            faulty = f"BRDA:12,1,0,3\nBRDA:12,1,1,{word}\nDA:{word},1\nend_of_record"
            for number, row in enumerate(("110", "010", "000"), 1):
                self.write(
                    f"nan/t{number}.info", tracefile("", row).replace("end_of_record", faulty)
                )
            result = self.caffeine("suite", "select", "nan")
            self.assertEqual(result.stdout.split(), ["t1", "t2", "t3"])
            self.assertIn(f"t1.info:12: warning: '{word}' is not a count; 6 records", result.stderr)
            self.assertEqual(result.stderr.count("warning"), 1)

    def test_blocks_that_v8_omits_and_renumbers(self):
        # Two `if`s, on lines 3 and 6. V8 lists a body only if it ran less often than the function.
        for first, second in itertools.product((0, 1), repeat=2):
            counts = {1: 1, 3: 1, 4: first, 6: 1, 7: second}
            blocks = [(1, 1), (1, 1)] + [(n, 0) for n, ran in ((3, first), (6, second)) if not ran]
            text = "".join(f"DA:{line},{count}\n" for line, count in counts.items())
            text += "".join(f"BRDA:{n},{i},0,{count}\n" for i, (n, count) in enumerate(blocks))
            self.write(f"c8/t{first}{second}.info", f"TN:\nSF:m.js\nFN:1,f\n{text}end_of_record\n")
        self.assertEqual(
            self.select("c8", "--scope", "function", "--branches-only"),
            ["t00", "t01", "t10", "t11"],
        )
        self.assertEqual(self.select("c8", "--strength", 1, "--branches-only"), ["t00", "t11"])
        self.assertIn("matched by line", self.messages("c8"))
        # In a loop, a body that ran is listed too. That is the same outcome as when it is missing.
        listed = (self.folder / "c8/t11.info").read_text().replace("end_", "BRDA:3,2,0,2\nend_")
        self.write("c8/t12.info", listed)
        self.assertEqual(self.details("c8")["repeats"], ["t12"])

    def test_blocks_of_one_arm_that_keep_their_numbers_stay_apart(self):
        text = "".join(
            f"TN:t{a}{b}\nSF:m.js\nDA:1,1\nBRDA:1,0,0,{a}\nBRDA:1,1,0,{b}\nend_of_record\n"
            for a, b in ((0, 1), (1, 0))
        )
        self.assertEqual(self.select(self.write("a.info", text)), ["t01", "t10"])
        self.assertNotIn("warning", self.messages("a.info"))

    def test_functions_inside_functions(self):
        functions = "FN:1,20,outer\nFN:3,6,inner\n"
        text = "".join(
            f"TN:t{n}\nSF:a.py\n{functions}"
            + "".join(f"BRDA:{line},0,{n >> i & 1},1\n" for i, line in enumerate((9, 2, 4, 30)))
            + "end_of_record\n"
            for n in range(16)
        )
        details = self.details(self.write("a.info", text), "--scope", "function")
        self.assertEqual(details["combinations"], 4 + 2 + 2)

    def test_counters_that_were_not_reset(self):
        text = "".join(f"TN:t{n}\nSF:a\nBRDA:1,0,0,{n}\nend_of_record\n" for n in range(6))
        self.assertIn("reset", self.caffeine("suite", "select", self.write("a.info", text)).stderr)


class LlvmTest(SelectionTest):
    def test_picks_match_an_independent_reading(self):
        outcomes = {}
        for path in sorted((FIXTURES / "llvm").iterdir()):
            [file] = json.loads(gzip.decompress(path.read_bytes()))["data"][0]["files"]
            placed = [(branch[0], branch) for branch in file["branches"]]
            for use in file["expansions"]:
                placed += [(use["source_region"][0], branch) for branch in use["branches"]]
            row = outcomes[path.name.split(".")[0]] = {}
            for line, branch in placed:
                row[line] = (*row.get(line, ()), branch[4] > 0, branch[5] > 0)
        for strength in (1, 2, 3):
            picks = self.select(FIXTURES / "llvm", "--strength", strength, "--branches-only")
            self.assertEqual(picks, plain_picks(outcomes, strength))

    def test_nesting_comes_from_regions(self):
        expected = {}
        for number, line in enumerate((FIXTURES / "shapes.c").read_text().splitlines(), 1):
            if match := re.search(r"// (?:outermost|in (\d+))$", line):
                expected[f"shapes.c:{number}"] = match[1] and f"shapes.c:{match[1]}"
        branches = self.details(FIXTURES / "llvm")["branches"]
        self.assertEqual({branch["name"]: branch["parent"] for branch in branches}, expected)
        merged = self.details(FIXTURES / "llvm", "--merge-nested")["branches"]
        self.assertEqual(len(merged), list(expected.values()).count(None))

    def test_other_json(self):
        summary = '{"data": [{"files": [{"filename": "a.c", "summary": {}}], "totals": {}}]}'
        self.assertIn("-summary-only", self.refusal(self.write("a.json", summary)))
        self.assertIn("coverage lcov", self.refusal(self.write("a.json", '{"files": {}}')))
        self.assertIn("not gcov JSON", self.refusal(self.write("a.json", '{"files": [{}]}')))
        self.assertIn("not JSON", self.refusal(self.write("a.json", "// A note\n" + summary)))
        self.assertIn("use one", self.refusal(FIXTURES / "llvm", FIXTURES / "shapes.info.gz"))


@needs_gcov
class GcovTest(SelectionTest):
    def run_tool(self, *command):
        return subprocess.run(command, cwd=self.folder, check=True, capture_output=True).stdout

    def test_gcov_and_lcov_agree_with_an_independent_reading(self):
        self.run_tool("gcc", "--coverage", "-c", FIXTURES / "shapes.c")
        self.run_tool("gcc", "--coverage", "shapes.o", "-o", "shapes")
        traced = gzip.decompress((FIXTURES / "shapes.info.gz").read_bytes()).decode()
        from_gcov, from_lcov, files = {}, {}, []
        for name, section in re.findall(r"TN:(\w+)(.*?)end_of_record", traced, re.S):
            (self.folder / "shapes.gcda").unlink(missing_ok=True)
            self.run_tool("./shapes", *name[1:].split("_"))
            text = self.run_tool("gcov", "-b", "--json-format", "--stdout", "shapes.gcda")
            files.append(self.write(f"{name}.json", text + text))  # As for two object files.
            from_gcov[name] = {
                line["line_number"]: tuple(arm["count"] > 0 for arm in line["branches"])
                for line in json.loads(text)["files"][0]["lines"]
            }
            row = from_lcov[name] = {}
            for branch, count in re.findall(r"BRDA:(\d+,\d+),\d+,(.*)", section):
                row[branch] = (*row.get(branch, ()), count not in ("-", "0"))
        self.assertEqual(self.select(*files, "--branches-only"), plain_picks(from_gcov, 2))
        self.assertEqual(
            self.select(FIXTURES / "shapes.info.gz", "--branches-only"), plain_picks(from_lcov, 2)
        )

        def lines_of(files):
            documents = [json.loads(file.read_text().splitlines()[0]) for file in files]
            lines = [line for document in documents for line in document["files"][0]["lines"]]
            return {line["line_number"] for line in lines if line["count"]}

        lost = self.details(*files, "--branches-only", "--limit", 1)["lost_lines"]
        self.assertEqual(
            [int(name.split(":")[-1]) for name in lost],
            sorted(lines_of(files) - lines_of(files[:1])),
        )
        self.assertIn("nesting", self.refusal(*files, "--merge-nested"))
        self.assertIn("--json-format", self.refusal("shapes.gcda"))
        self.run_tool("gcov", "--json-format", "shapes.gcda")
        self.assertIn(
            "--branch-probabilities", self.refusal("shapes.gcov.json.gz", "--branches-only")
        )
        self.assertEqual(self.select("shapes.gcov.json.gz", "--keep-lines"), ["shapes"])

    def test_the_example_reaches_its_table(self):
        script = EXAMPLES / "branches/study.py"
        flags = ["--tests", "40", "--every", "40", "--folder", ".", "--caffeine", CAFFEINE]
        table = self.run_tool(sys.executable, script, *flags).decode()
        techniques = [line.split("|")[1].strip() for line in table.splitlines()[2:]]
        self.assertEqual(len(set(techniques)), 7)
        self.assertEqual(len(techniques), 5 * 6 + 2)


class EvaluateTest(SelectionTest):
    def setUp(self):
        super().setUp()
        self.write("foo.csv", TABLE_ONE)
        self.kills = [["test", "divides by zero", "rare", "equivalent"]]
        self.kills += [[f"test{n}", int(n == 8), int(n == 3), 0] for n in range(12, 0, -1)]

    def write_rows(self, name, rows):
        return self.write(name, "".join(",".join(map(str, row)) + "\n" for row in rows))

    def evaluate(self, kills, *words):
        flags = ["--kills", self.write_rows("kills.csv", kills), "--repeats", 1, "--format", "csv"]
        rows = csv_rows(self.caffeine("suite", "evaluate", "foo.csv", *flags, *words).stdout)
        return {
            (row["Technique"], int(row["Strength"])): (float(row["Tests"]), float(row["Score"]))
            for row in rows
        }

    def test_sizes_scores_and_plot(self):
        results = self.evaluate(self.kills, "--plot", "plot.svg")
        self.assertEqual([results["greedy", k] for k in (1, 2, 6)], [(2, 0), (4, 0.5), (8, 1)])
        self.assertEqual(self.evaluate(zip(*self.kills, strict=True)), results)
        plot = ElementTree.parse(self.folder / "plot.svg")
        lines = [g for g in plot.iterfind(".//{*}g") if g.get("id", "")[:6] in ("score-", "tests-")]
        self.assertEqual(sum(len(g.findall(".//{*}use")) for g in lines), 2 * len(results))
        self.assertIn("Mutation score in %", [text.text for text in plot.iterfind(".//{*}text")])

    def test_input_combinations(self):
        rows = [["test", "n", "flag"], *([f"test{n}", n - 6.0, n > 6] for n in range(1, 13))]
        inputs = ["--inputs", self.write_rows("inputs.csv", rows)]
        self.assertEqual(self.evaluate(self.kills, *inputs)["input combinations", 2][0], 12)
        results = self.evaluate(self.kills, *inputs, "--modulus", 3)
        self.assertEqual(results["input combinations", 2][0], 6)

    def test_bad_kill_matrices(self):
        for rows, message in (
            (self.kills[:-1], "'test1' has coverage, but is missing"),
            ([*self.kills, ["test13", "maybe", 0, 0]], "kills.csv:14: error: 'maybe' under"),
            ([[row[0], row[3]] for row in self.kills], "no test kills any mutant"),
        ):
            with self.subTest(message):
                kills = self.write_rows("kills.csv", rows)
                self.assertIn(
                    message, self.refusal("foo.csv", "--kills", kills, command="evaluate")
                )
