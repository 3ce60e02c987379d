"""`suite select` on what real runs of coverage.py and pytest-cov write."""

import gzip
import json
import os
import re
import sqlite3
import subprocess
from contextlib import closing

from tests.cli.selecting import SelectionTest, plain_picks
from tests.library.installation import python_with_pytest

SHOP = """\
def price(count, member):
    total = 10 * count
    if count > 2:
        total -= 5
    if member:
        total -= 1
    return total


def label(name):
    return name.upper()


def prepare():
    return 1


def clean_up():
    return 2
"""
TESTS = """\
import unittest
import pytest
import shop

@pytest.fixture
def stock():
    yield shop.prepare()
    shop.clean_up()

@pytest.mark.parametrize(
    "count, member, total",
    [(1, 0, 10), (2, 0, 20), (3, 0, 25), (1, 1, 9), (3, 1, 24)],
    ids=["one", "a|run", "x::y z", "member", "both"],
)
def test_price(count, member, total):
    assert shop.price(count, member) == total

def test_stock(stock):
    pass

def test_nothing():
    pass

class TestLabel(unittest.TestCase):
    def test_label(self):
        assert shop.price(1, 0) and shop.label("a") == "A"
"""
LABEL = "tests/test_shop.py::TestLabel::test_label"
STOCK = "tests/test_shop.py::test_stock"
BY_FUNCTION = "[run]\ndynamic_context = test_function\nbranch = True\n"

# What each test did, as coverage.py's own interface tells it.
ARCS = """
import coverage, json, re
data = coverage.CoverageData()
data.read()
[file] = data.measured_files()
tests = {}
for context in data.measured_contexts() - {""}:
    data.set_query_context(context)
    tests.setdefault(context.rsplit("|", 1)[0], []).extend(data.arcs(file) or [])
print(json.dumps(tests))
"""


class CoveragePyTest(SelectionTest):
    def setUp(self):
        super().setUp()
        self.write("shop.py", SHOP)
        self.write("tests/test_shop.py", TESTS)

    def python(self, *words, status=0, folder="."):
        result = subprocess.run(
            [python_with_pytest(), "-B", *words],
            cwd=self.folder / folder,
            env={**os.environ, "COVERAGE_CORE": "ctrace"},
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout

    def measure(self, *words):
        self.python("-m", "pytest", "--cov=shop", "--cov-context=test", *words)

    def run_under_coverage(self, *words, tests=()):
        self.python("-m", "coverage", "run", *words, "-m", "pytest", *tests)

    def test_picks_match_what_coverage_py_itself_reads(self):
        self.measure("--cov-branch")
        arcs = json.loads(self.python("-c", ARCS))
        collected = self.python("-m", "pytest", "--collect-only", "-q").splitlines()
        outcomes = {
            test: {line: frozenset(to for at, to in arcs[test] if at == line) for line in (3, 5)}
            for test in collected
            if arcs.get(test)
        }
        self.assertEqual(len(outcomes), 7)
        for strength in (1, 2):
            picks = self.select(".coverage", "--branches-only", "--strength", strength)
            self.assertEqual(picks, plain_picks(outcomes, strength))
        self.write("zipped.gz", gzip.compress((self.folder / ".coverage").read_bytes()))
        self.assertEqual(self.select("zipped.gz", "--branches-only"), picks)

    def test_only_kept_lines_catch_a_broken_function_without_branches(self):
        self.measure("--cov-branch", "--junitxml=times.xml")
        # Real durations vary, and the picks would with them.
        measured = (self.folder / "times.xml").read_text()
        self.write("times.xml", re.sub(r' time="[\d.]+"', ' time="0.1"', measured))
        self.write("shop.py", SHOP.replace("upper", "lower"))
        self.assertIn("lose 1 line ", self.messages(".coverage", "--branches-only"))
        self.python("-m", "pytest", *self.select(".coverage", "--branches-only"))
        kept = self.select(".coverage", "--costs", "times.xml")
        self.assertIn("1 failed, 4 passed", self.python("-m", "pytest", *kept, status=1))
        messages = self.messages(".coverage", "--costs", "times.xml")
        self.assertNotIn("assumed", messages)
        self.assertIn("matches 1 duration: 'tests.test_shop.test_nothing'", messages)

    def test_picks_run_without_their_xdist_group(self):
        self.write("tests/test_shop.py", TESTS + 'pytestmark = pytest.mark.xdist_group("a@b")\n')
        self.measure("-n1", "--dist=loadgroup", "--junitxml=times.xml")
        self.assertNotIn("assumed", self.messages(".coverage", "--costs", "times.xml"))
        picks = self.select(".coverage")
        self.assertIn(STOCK, picks)
        self.assertIn(f"{len(picks)} passed", self.python("-m", "pytest", *picks))

    def test_picks_run_where_they_were_made(self):
        self.write("tests/pytest.ini", "[pytest]\n")
        self.measure("tests")
        self.assertIn(STOCK, self.select(".coverage"))
        self.write("pytest.ini", "[pytest]\n")
        self.write("lib/shop.py", SHOP)
        self.write("lib/tests/test_shop.py", TESTS)
        self.python("-m", "pytest", "--cov=shop", "--cov-context=test", folder="lib")
        picks = self.caffeine("suite", "select", ".coverage", cwd=self.folder / "lib").stdout
        self.assertIn(STOCK, picks.splitlines())
        self.python("-m", "pytest", *picks.splitlines(), folder="lib")

    def test_lines_that_belong_to_no_test_are_named(self):
        """So they are if a subprocess runs them, under some versions of pytest-cov."""
        self.write("conftest.py", "import shop\nshop.label('outside')\n")
        self.measure("--cov-branch", "-k", "not label")
        outside = self.details(".coverage")["lines_of_no_test"]
        self.assertEqual([int(line.split(":")[-1]) for line in outside], [1, 10, 11, 14, 18])
        self.assertRegex(self.messages(".coverage"), "5 lines belong to no test.*shop.py:1, 10, 11")

    def test_lines_alone_with_a_static_context(self):
        self.write(".coveragerc", "[run]\ncontext = linux\n")
        self.measure()
        self.assertRegex(self.refusal(".coverage", "--branches-only"), "--cov-branch.*by lines")
        details = self.details(".coverage", "--keep-lines")
        picks = [(pick["test"], pick["new_lines"]) for pick in details["picks"]]
        self.assertEqual(
            picks, [("tests/test_shop.py::test_price[both]", 6), (STOCK, 2), (LABEL, 1)]
        )
        self.assertIn("tests/test_shop.py::test_price[a|run]", details["repeats"])
        lost = self.details(".coverage", "--keep-lines", "--limit", 1)["lost_lines"]
        self.assertEqual([name.split(":")[-1] for name in lost], ["11", "15", "19"])

    def test_contexts_by_function_in_parallel_files(self):
        self.write(".coveragerc", BY_FUNCTION + "parallel = True\nsource = shop\n")
        for chosen in ("one or both", "label", "nothing"):
            self.run_under_coverage(tests=["-k", chosen, f"--junitxml=times/{chosen}.xml"])
        files = sorted(self.folder.glob(".coverage.*"))
        self.assertEqual(len(files), 3)
        picks = self.select(*files, "--keep-lines")
        self.assertCountEqual(picks, ["test_shop.test_price", "test_shop.TestLabel.test_label"])
        self.assertCountEqual(self.select(".", "--keep-lines"), picks)
        self.assertEqual(self.details(*files, "--costs", "times")["assumed_costs"], [])

        self.write(".venv/test_shop.py", "")
        ids = self.select(*files, "--pytest-ids")
        self.assertIn("6 passed", self.python("-m", "pytest", *ids))
        self.write("copy/test_shop.py", "")
        self.assertIn("may be in", self.refusal(*files, "--pytest-ids"))

    def test_measured_tests_are_pointed_out(self):
        self.write(".coveragerc", BY_FUNCTION + "source = .\n")
        self.run_under_coverage()
        self.assertIn("--omit 'test_*.py'", self.messages(".coverage"))
        omitting = [".coverage", "--keep-lines", "--omit", "test_*.py"]
        self.assertNotIn("warning", self.messages(*omitting))
        self.assertEqual(len(self.select(*omitting)), 2)

    def test_bad_files_get_their_remedy(self):
        self.run_under_coverage("--source=shop")
        self.assertIn("--cov-context=test", self.refusal(".coverage"))
        self.run_under_coverage("--source=shop", "--branch")
        self.assertIn("--cov-context=test", self.refusal(".coverage"))
        whole = (self.folder / ".coverage").read_bytes()
        self.assertIn("cut short", self.refusal(self.write("cut", whole[:9000])))
        for change, message in (
            ("UPDATE context SET context = 'a' || char(10)", "line break"),
            ("DELETE FROM file", "damaged"),
            ("UPDATE coverage_schema SET version = 8", "schema 8"),
            ("DROP TABLE coverage_schema", "not coverage.py's"),
        ):
            with self.subTest(message):
                with closing(sqlite3.connect(self.write("changed", whole))) as data:
                    data.executescript(change)
                self.assertIn(message, self.refusal("changed"))

    def test_a_data_file_beside_tracefiles_is_passed_over(self):
        self.write("runs/.coverage", "left by coverage lcov")
        self.write("runs/a.info", "SF:a.py\nBRDA:1,0,0,1\nend_of_record\n")
        self.assertEqual(self.select("runs"), ["a"])
