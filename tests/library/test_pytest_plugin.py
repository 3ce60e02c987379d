"""`pytest --locate` and `pytest --locate-order`, in a real pytest."""

import os
import subprocess

from tests.harness import CAFFEINE, ROOT, CommandTest
from tests.library.installation import python_with_pytest

COVERED = """
import pytest
from caffeine_pytest import covering

@pytest.fixture
def limit(request):
    return request.config.getoption("limit")

SIZES = [1, pytest.param(2, marks=pytest.mark.skip), 9]
@covering({"kind": [int, float], "size": SIZES, "text": ["a b", "|"]})
def test_sizes(kind, size, text, limit):
    if kind is float and size > limit:
        raise ValueError("too large")
"""

AS_PARAMETRIZE = """
import datetime, pathlib, tempfile, pytest
from caffeine_pytest import covering

NOW = datetime.datetime.now()
@covering({"at": [NOW.time(), (NOW, 1), pathlib.Path(tempfile.mktemp())], "zone": ["east"]})
def test_clock(at, zone): pass

@pytest.fixture
def store(request):
    return f"opened {request.param}"

@covering({"store": ["disk", "memory"], "size": [1, 2]}, indirect=["store"])
def test_store(store, size):
    assert store == "opened disk" or store == "opened memory" and size == 1

@covering({"device": [], "size": [1, 2]})
def test_device(device, size): pass
"""

ORDERED = """
import os, pytest
state = []
def test_first(): state.append(1)
def test_cleans(): state.clear()
def test_hidden_victim(): assert not state
def test_one(): state.append(1)
def test_fails(): assert False
@pytest.mark.parametrize("changing_id", [os.getpid()])
def test_two(changing_id): state.append(2)
def test_victim(): assert state[-2:] != [1, 2]
def test_dependent(): assert 2 in state
"""


class Plugin(CommandTest):
    def pytest(self, *words, status=1):
        result = subprocess.run(
            [python_with_pytest(), "-m", "pytest", "-q", "-p", "caffeine_pytest", *words],
            cwd=self.folder,
            env={
                **os.environ,
                "CAFFEINE_PROGRAM": CAFFEINE,
                "PYTHONPATH": ROOT / "library/python",
                "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            },
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout + result.stderr

    def test_covering_works_where_parametrize_does(self):
        self.write("test_like.py", AS_PARAMETRIZE)
        self.assertIn("1 failed, 6 passed, 1 skipped", self.pytest("-p", "xdist.plugin", "-n2"))
        self.assertIn("store=memory, size=2 (verified)", self.pytest("--locate"))

    def test_a_failed_case_says_how_to_get_its_cause_and_that_names_it(self):
        self.write(
            "conftest.py", "def pytest_addoption(parser): parser.addoption('--limit', type=int)"
        )
        self.write("test_c.py", COVERED)
        self.assertIn("pytest --locate -q -p caffeine_pytest --limit=5", self.pytest("--limit=5"))
        output = self.pytest("--limit=5", "--locate", "-x", "--junitxml=report.xml")
        self.assertIn(
            "  kind=float, size=9 (verified)\n      at test_c.py:13: ValueError: too", output
        )
        self.assertEqual(output.count("verified"), 1)
        self.assertIn('failures="1"', (self.folder / "report.xml").read_text())
        self.assertNotIn(
            "caffeine", self.pytest("--limit=9", "--locate", status=0).split("\n", 1)[1]
        )

    def order(self, name, status=1):
        self.write("test_o.py", ORDERED)
        return self.pytest("-x", "--locate-order", f"test_o.py::test_{name}", status=status)

    def test_polluters_that_it_takes_together(self):
        found = (
            "after these together (verified):\n  test_o.py::test_(one|first)\n  test_o.py::test_two"
        )
        self.assertRegex(self.order("victim"), found.replace("(verified)", r"\(verified\)"))

    def test_a_polluter_behind_a_test_that_cleans_up(self):
        self.assertIn("(verified):\n  test_o.py::test_first\n", self.order("hidden_victim"))

    def test_the_test_that_it_needs(self):
        self.assertIn(
            "passes after this (verified):\n  test_o.py::test_two", self.order("dependent")
        )

    def test_a_file_that_pollutes_when_it_is_imported(self):
        self.write("test_a.py", "import os\ndef test_a(): assert 'LEFT' not in os.environ\n")
        self.write("test_b.py", "def test_b(): pass\n")
        self.write("test_c.py", "import os\nos.environ['LEFT'] = '1'\ndef test_c(): pass\n")
        output = self.pytest("--locate-order=test_a.py::test_a")
        self.assertIn("after importing this (verified):\n  test_c.py\n", output)

    def test_where_the_order_is_no_cause(self):
        self.assertIn("fails either way", self.order("fails"))
        self.write("test_p.py", "def test_a(): pass\ndef test_b(): pass\n")
        output = self.pytest("test_p.py", "--locate-order=test_p.py::test_a", status=0)
        self.assertIn("It passed after each half", output)
        self.assertIn("no collected test", self.order("missing", status=4))
