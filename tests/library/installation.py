"""An installed caffeine, and an empty folder from which to use it."""

import functools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.harness import BIN, CommandTest


@functools.cache
def python_with_pytest():
    """Debian's packages serve only the system's Python, which need not be this one."""
    for python in [sys.executable, "/usr/bin/python3"]:
        check = [python, "-c", "import pytest, setuptools, wheel"]
        if subprocess.run(check, capture_output=True, check=False).returncode == 0:
            return python
    raise AssertionError("no Python has pytest: run ./dev install test")


class InstallationTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        """It is moved afterwards, as a package's files are."""
        scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        install = ["cmake", "--install", BIN.parent, "--prefix", scratch / "staged"]
        subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
        cls.prefix = (scratch / "staged").rename(scratch / "prefix")

    def setUp(self):
        super().setUp()
        self.environment = dict(os.environ)
        self.environment.pop("CAFFEINE_PROGRAM", None)
        self.prepend("PATH", self.prefix / "bin")

    def prepend(self, variable, folder):
        rest = self.environment.get(variable)
        self.environment[variable] = f"{folder}:{rest}" if rest else str(folder)

    def shell(self, line, status=0):
        """Returns both streams as one."""
        result = subprocess.run(
            line,
            shell=True,
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=600,
            check=False,
        )
        self.assertEqual(result.returncode, status, result.stdout)
        return result.stdout
