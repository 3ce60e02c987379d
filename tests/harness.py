"""What the end-to-end tests share: the built programs, and a scratch folder to run them in."""

import csv
import io
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BIN = Path(os.environ.get("CAFFEINE_BUILD", ROOT / "build")).resolve() / "bin"
CAFFEINE = str(BIN / "caffeine")
CAFFEINE_FCA = str(BIN / "caffeine-fca")
EXAMPLES = ROOT / "examples"
SHARED = ROOT.parent / "shared"
SANITIZED = os.environ.get("CAFFEINE_SANITIZED", "")  # The sanitizers in use, if any.

needs_shared = unittest.skipUnless(SHARED.is_dir(), "../shared is not there")


def needs_namespaces(**user):
    """For a test that mounts. Some systems let only root do that, and containers nobody."""
    trial = subprocess.run(
        "unshare -rm true", shell=True, cwd="/", capture_output=True, check=False, **user
    )
    return unittest.skipIf(trial.returncode, "no mount namespace can be made")


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting until {what}")
        time.sleep(0.01)


class CommandTest(unittest.TestCase):
    """Each test has an empty folder, in which its commands run."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="caffeine test ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def caffeine(self, *words, status=0, **options):
        """Runs caffeine to its end, and checks the exit status unless that is None."""
        result = subprocess.run(
            [CAFFEINE, *map(str, words)],
            **{"cwd": self.folder, "timeout": 300, **options},
            capture_output=True,
            text=True,
            check=False,
        )
        if status is not None:
            self.assertEqual(result.returncode, status, result.stderr + result.stdout[:2000])
        return result

    def start(self, *words, **options):
        """Starts caffeine. It is killed when the test ends."""
        process = subprocess.Popen(
            [CAFFEINE, *map(str, words)],
            cwd=self.folder,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options},
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process
