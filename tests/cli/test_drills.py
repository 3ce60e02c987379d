"""Things go wrong around the database. Each gives a clear message, loses no run, and resumes."""

import os
import random
import resource
import shutil
import sqlite3
import subprocess
import time
import unittest
from contextlib import closing

from tests.cli.comparing import PERFECT, PRINTER, ComparisonTest
from tests.harness import CAFFEINE, EXAMPLES, SANITIZED, needs_namespaces, wait_until

CHATTY = "yes '? 1 1 0 1' | head -n 3000; echo '! 1 -1 0 -1'"


def limited(kind, amount):
    return lambda: resource.setrlimit(kind, (amount, amount))


class Drills(ComparisonTest):
    def kill_repeatedly(self, *words, check=lambda: None):
        """Kills the command ever later, until it gets to its end."""
        chance = random.Random(2)
        delay = 0.002
        while True:
            process = self.start(*words)
            time.sleep(delay)
            process.kill()
            if process.wait() == 0:
                return
            self.assertEqual(process.returncode, -9, process.stderr.read())
            check()
            delay *= chance.uniform(1.1, 1.6)

    def test_sigkill_during_import(self):
        self.caffeine("model", "import", EXAMPLES / "models", "--db", "unbroken.db")
        self.kill_repeatedly("model", "import", EXAMPLES / "models")
        query = "SELECT name, canonical, source_text FROM models ORDER BY name"
        self.assertEqual(self.sql(query), self.sql(query, "unbroken.db"))

    def test_sigkill_during_merge_and_analysis(self):
        self.configure({"A": CHATTY}, PRINTER, iterations=75)
        self.caffeine("model", "import", "model.ctw", "--db", "source.db")
        self.caffeine("trace", "run", "--db", "source.db")
        self.kill_repeatedly(
            "trace", "merge", "source.db", check=lambda: self.assertIn(self.stored_runs(), (0, 150))
        )
        self.kill_repeatedly("analysis", "run")
        self.caffeine("analysis", "run", "--db", "source.db")
        self.assertEqual(self.rows(), self.rows("--db", "source.db"))

    def test_a_file_that_cannot_grow(self):
        self.configure({"A": CHATTY}, iterations=40)
        message = self.caffeine(
            "run", status=1, preexec_fn=limited(resource.RLIMIT_FSIZE, 600_000)
        ).stderr
        self.assertRegex(message, r"caffeine\.db: .*\n.*(full|Free some space)")
        kept = self.stored_runs()
        self.assertTrue(0 < kept < 40)
        self.assertIn(f"{kept} done before", self.caffeine("run").stderr)

    @needs_namespaces()
    def test_a_full_disk(self):
        self.configure({"A": CHATTY}, iterations=40)
        script = """mkdir disk && mount -t tmpfs -o size=700k none disk
            "$0" run --db disk/c.db; echo "first $?"; mount -o remount,size=50m disk
            "$0" run --db disk/c.db; echo "second $?" """
        result = subprocess.run(
            ["unshare", "-rm", "sh", "-c", script, CAFFEINE],
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertRegex(result.stdout, r"(?s)first 1.*second 0", result.stderr)
        self.assertRegex(
            result.stderr, r"(?s)disk is full.*Free some space.*; [1-9]\d* done before"
        )

    def test_an_export_that_fails_leaves_the_old_file(self):
        self.compare({"A": PERFECT}, iterations=200)
        self.write("out.csv", "old")
        export = ("analysis", "export", "--path")
        self.assertIn(
            "cannot write out.csv",
            self.caffeine(
                *export, "out.csv", status=1, preexec_fn=limited(resource.RLIMIT_FSIZE, 40_000)
            ).stderr,
        )
        self.assertEqual([path.read_text() for path in self.folder.glob("out.csv*")], ["old"])
        self.caffeine(*export, "caffeine.db", status=2)

    def test_a_read_only_database(self):
        self.configure({"A": PERFECT})
        self.caffeine("run", "--db", "archive/c.db")
        archive = self.folder / "archive"
        (archive / "c.db").chmod(0o444)
        archive.chmod(0o555)
        self.addCleanup(archive.chmod, 0o755)

        def attempt(*words):
            return self.without_privileges(*words, "--db", "archive/c.db")

        self.assertIn("COMPLETED", attempt("analysis", "summary").stdout)
        refused = attempt("run", "--iterations", "2")
        self.assertEqual(refused.returncode, 1)
        self.assertIn("must be writable", refused.stderr)
        self.assertEqual(os.listdir(archive), ["c.db"])

    def test_a_locked_database(self):
        self.compare({"A": PERFECT})
        with closing(sqlite3.connect(self.folder / "caffeine.db", isolation_level=None)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            self.assertEqual(len(self.rows()), 1)
            impatient = {**os.environ, "CAFFEINE_LOCK_TIMEOUT": "100ms"}
            self.assertIn(
                "another program is holding it",
                self.caffeine("run", "--iterations", "2", status=1, env=impatient).stderr,
            )
            patient = self.start("run", "--iterations", "2")
            time.sleep(0.3)
            self.assertIsNone(patient.poll())
        wait_until(lambda: patient.poll() == 0, "the run is through")
        self.assertEqual(len(self.rows()), 2)

    def test_what_is_not_ours_to_open_is_refused_untouched(self):
        self.compare({"A": CHATTY}, iterations=3)
        whole = (self.folder / "caffeine.db").read_bytes()
        self.write("cut.db", whole[: len(whole) // 2])
        self.write("text.db", "Dear diary,\n" * 100)
        self.sql("CREATE TABLE runs (distance)", "foreign.db")
        shutil.copy(self.folder / "caffeine.db", self.folder / "newer.db")
        self.sql("PRAGMA user_version = 999", "newer.db")
        causes = {
            "cut": "cut short",
            "text": "not a caffeine database",
            "foreign": "not a caffeine database",
            "newer": "a newer caffeine",
        }
        for name, cause in causes.items():
            path = self.folder / f"{name}.db"
            before = path.read_bytes()
            for words in ["run", "--db"], ["trace", "list", "--db"], ["trace", "merge"]:
                self.assertIn(cause, self.caffeine(*words, path.name, status=2).stderr)
            self.assertEqual(path.read_bytes(), before)
            self.assertEqual(list(self.folder.glob(f"{name}.db-*")), [])

    @unittest.skipIf(SANITIZED, "UBSan needs descriptors of its own")
    def test_few_file_descriptors(self):
        self.configure({"A": PERFECT})
        refusals = 0
        for descriptors in range(6, 40, 2):
            result = self.caffeine(
                "run",
                "--jobs",
                "3",
                "--iterations",
                descriptors,
                status=None,
                preexec_fn=limited(resource.RLIMIT_NOFILE, descriptors),
            )
            self.assertIn(result.returncode, (0, 1, 2), result.stderr)
            if result.returncode != 0:
                refusals += 1
                self.assertIn("open files", result.stderr)
        self.assertGreater(refusals, 0)
        self.caffeine("run", "--iterations", "40")
        self.assertEqual([row["FScore"] for row in self.rows()], ["1"] * 40)
