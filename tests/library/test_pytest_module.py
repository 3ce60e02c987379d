"""Runs the checks of the pytest module, which need a Python that has pytest."""

import os
import subprocess
import unittest

from tests.harness import CAFFEINE, ROOT
from tests.library.installation import python_with_pytest


class Module(unittest.TestCase):
    def test_its_checks_pass(self):
        checks = ROOT / "tests/library/covering_checks.py"
        result = subprocess.run(
            [python_with_pytest(), "-m", "pytest", "-q", "-p", "no:cacheprovider", checks],
            env={**os.environ, "CAFFEINE_PROGRAM": CAFFEINE, "PYTHONPATH": ROOT / "library/python"},
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
