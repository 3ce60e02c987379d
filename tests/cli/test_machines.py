"""Older kernels, strict containers, and file systems that cannot do everything."""

import errno
import os
import shutil
import sqlite3
import sys
import unittest
from contextlib import closing
from functools import partial
from pathlib import Path

from tests.cli.comparing import PERFECT, ComparisonTest
from tests.cli.restrictions import (
    needs_call_numbers,
    refuse_recent_calls,
    with_shim,
    without_locks,
)
from tests.harness import SANITIZED, csv_rows


class Kernels(ComparisonTest):
    def check_limits(self, **options):
        # Neither a single process nor the direct children pass the memory limit.
        hog = "import os, time; os.fork(); os.fork(); x = b'x' * (40 << 20); time.sleep(60)"
        (self.folder / "odd) 1 (\nname").symlink_to(shutil.which("sleep"))
        daemon = "(setsid sh -c 'echo $$ > daemon; exec ./odd* 600' &)\n"
        daemon += "until [ -s daemon ]; do sleep 0.01; done\n"
        self.configure(
            {"Hog": [sys.executable, "-c", hog], "Leaver": daemon + PERFECT}, memory="120MiB"
        )
        self.caffeine("run", **options, timeout=100)
        self.assertEqual([row["State"] for row in self.rows()], ["MEMORY_OUT", "COMPLETED"])
        self.assertFalse(Path("/proc", *self.lines_of("daemon")).exists())

        (self.folder / "daemon").unlink()
        self.configure({"Sleeper": daemon + "sleep 600"}, timeout="2s")
        self.caffeine("run", **options, timeout=100, status=None)
        self.assertEqual([row["State"] for row in self.rows()], ["TIME_OUT"])
        self.assertFalse(Path("/proc", *self.lines_of("daemon")).exists())
        self.caffeine("locate", "model.ctw", "--", "true", **options)

    @needs_call_numbers
    def test_with_the_system_calls_of_linux_3_10(self):
        self.check_limits(preexec_fn=partial(refuse_recent_calls, errno.ENOSYS))

    @needs_call_numbers
    def test_in_a_container_that_forbids_the_later_ones(self):
        self.check_limits(preexec_fn=partial(refuse_recent_calls, errno.EPERM))

    @needs_call_numbers
    @unittest.skipIf(SANITIZED, "a sanitizer starts threads in its own way")
    def test_one_that_forbids_clone3_too_is_named_as_the_cause(self):
        self.configure({"A": PERFECT})
        forbid = partial(refuse_recent_calls, errno.EPERM, errno.EPERM)
        result = self.caffeine("run", preexec_fn=forbid, status=None)
        # Where glibc does not use clone3, the run is simply made.
        self.assertRegex(result.stderr, "may forbid clone3|Made 1 run")

    def test_without_lists_of_children(self):
        self.check_limits(env=os.environ | with_shim(NO_CHILDREN=self.folder / "refused"))
        self.assertTrue((self.folder / "refused").exists())


class FileSystems(ComparisonTest):
    def test_one_without_locks_is_named_as_the_cause(self):
        self.compare({"A": PERFECT})
        before = (self.folder / "caffeine.db").read_bytes()
        for error in errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP:
            for words in ["run"], ["run", "--db", "new.db"], ["analysis", "export"]:
                environment = os.environ | without_locks(self.folder, error)
                refused = self.caffeine(*words, env=environment, status=1)
                self.assertIn(".db: its file system has no locks", refused.stderr)
        self.assertEqual((self.folder / "caffeine.db").read_bytes(), before)

    def test_a_read_only_copy_is_read_with_all_that_its_wal_holds(self):
        self.compare({"A": PERFECT})
        copy = self.folder / "copy"
        copy.mkdir()
        self.addCleanup(copy.chmod, 0o755)
        # While this reader is there, later runs stay in the WAL.
        with closing(sqlite3.connect(self.folder / "caffeine.db")) as reader:
            reader.execute("SELECT count(*) FROM runs").fetchall()
            self.caffeine("run", "--iterations", "9")
            for name in "caffeine.db", "caffeine.db-wal":
                shutil.copy(self.folder / name, copy)
            shutil.copy(self.folder / "caffeine.db", self.folder / "bare.db")
        self.assertEqual(self.stored_runs("bare.db"), 1)
        before = {path: path.read_bytes() for path in copy.iterdir()}

        for file_mode, folder_mode in (0o444, 0o555), (0o444, 0o755), (0o644, 0o555):
            with self.subTest(file=oct(file_mode), folder=oct(folder_mode)):
                for path in before:
                    path.chmod(file_mode)
                copy.chmod(folder_mode)
                result = self.without_privileges("analysis", "export", "--db", "copy/caffeine.db")
                self.assertEqual(len(csv_rows(result.stdout)), 9, result.stderr)
                merged = f"{file_mode}-{folder_mode}.db"
                self.without_privileges("trace", "merge", "copy/caffeine.db", "--db", merged)
                self.assertEqual(self.stored_runs(merged), 9)
                refused = self.without_privileges(
                    "run", "--iterations", "10", "--db", "copy/caffeine.db"
                )
                self.assertIn("must be writable", refused.stderr)
                self.assertEqual({path: path.read_bytes() for path in copy.iterdir()}, before)
