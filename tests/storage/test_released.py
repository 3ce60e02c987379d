"""Every database that a released version wrote opens whole, and resumes without a rerun.

Each folder in released/ holds such a database, the files that it was made from, and what that
version exported from it. Later versions may add columns and keys, and may change none.
"""

import json
import shutil
import urllib.request
from pathlib import Path

from tests.cli.comparing import ComparisonTest
from tests.harness import csv_rows

RELEASED = Path(__file__).parent / "released"


class Released:
    """What holds for a database of any schema."""

    def setUp(self):
        super().setUp()
        shutil.copytree(RELEASED / f"schema-{self.schema}", self.folder, dirs_exist_ok=True)
        (self.folder / "stored.sqlite").rename(self.folder / "caffeine.db")

    def assert_kept(self, then, now):
        self.assertEqual(len(now), len(then))
        for old, new in zip(then, now, strict=True):
            self.assertEqual({key: new.get(key) for key in old}, old)

    def test_rows_and_dialogues_are_as_they_were(self):
        self.assertEqual(self.sql("PRAGMA user_version"), [(self.schema,)])
        self.caffeine("analysis", "run")
        self.assert_kept(csv_rows((self.folder / "runs.csv").read_text()), self.rows())
        self.assert_kept(list(map(json.loads, self.lines_of("traces.jsonl"))), self.traces())

    def test_its_runs_can_be_verified(self):
        self.assertIn("12 runs again: no difference", self.caffeine("trace", "verify").stdout)

    def test_models_mean_what_they_meant(self):
        self.assertIn("0 new or changed", self.caffeine("model", "import", "models").stdout)
        self.caffeine("model", "export", "--path", "out")
        self.assertEqual(len(list((self.folder / "out").iterdir())), 2)

    def test_nothing_runs_again(self):
        self.assertIn("Made 0 runs", self.caffeine("run").stderr)

    def test_it_is_read_where_it_cannot_or_must_not_be_migrated(self):
        database = self.folder / "caffeine.db"
        before = database.read_bytes()
        self.caffeine("trace", "merge", "caffeine.db", "--db", "new.db")
        self.caffeine(
            "trace", "submit", "--dry-run", env={"PATH": str(self.only("sh", "sleep", "echo"))}
        )
        address = self.start("serve", "--port", "0").stdout.readline().strip()
        with urllib.request.urlopen(address + "api/runs") as reply:
            self.assertEqual(len(json.load(reply)["rows"]), 12)
        database.chmod(0o444)
        exported = self.without_privileges("analysis", "export").stdout
        self.assert_kept(csv_rows((self.folder / "runs.csv").read_text()), csv_rows(exported))
        self.assertEqual(database.read_bytes(), before)

    def test_what_the_configuration_no_longer_lists_leaves_the_study(self):
        configuration = "\n".join(
            line for line in self.lines_of("caffeine.toml") if "Slow" not in line
        )
        self.write("caffeine.toml", configuration)
        self.assertIn("the algorithm Slow", self.caffeine("run").stderr)
        self.assertEqual((len(self.rows()), self.stored_runs()), (8, 12))

    def test_it_merges_into_a_new_database(self):
        self.caffeine("trace", "merge", "caffeine.db", "--db", "new.db")
        self.assertEqual(self.rows("--db", "new.db"), self.rows())


class SchemaOne(Released, ComparisonTest):
    schema = 1

    def test_endings_become_kinds(self):
        for ending in "was killed by signal 11 (Segmentation fault)", "ran past the time limit":
            self.sql(f"INSERT INTO observations VALUES (2, '{{}}', 'failed', '{ending}', '')")
        self.caffeine("trace", "list")
        self.assertEqual(
            self.sql("SELECT kind FROM observations"),
            [("exit-1",), ("",), ("signal-11",), ("timeout",)],
        )

    def test_a_search_goes_on(self):
        # A search is of a command in one folder, and the fixture has been moved.
        self.sql(f"UPDATE searches SET subject = '''{self.folder.resolve()}'' -- sh program.sh'")
        words = (
            "locate",
            "models/pool.ctw",
            "--algorithm",
            "Plain",
            "--json",
            "--resume",
            "--",
            "sh",
            "program.sh",
        )
        answer = json.loads(self.caffeine(*words, status=1).stdout)
        # Both stored results count. Verification runs the defaults, and the reproducer again.
        self.assertEqual((answer["executed"], answer["passed"], answer["failed"]), (2, 1, 2))
        ran = self.sql("SELECT json_extract(test, '$.tls') FROM observations ORDER BY rowid")
        self.assertEqual(ran, [("true",), ("true",), ("false",), ("true",)])


class SchemaThree(Released, ComparisonTest):
    schema = 3

    def resumed(self, *options):
        folder = f"'''{self.folder.resolve()}'''"  # The fixture was made in /tmp/study.
        self.sql(f"UPDATE searches SET subject = replace(subject, '/tmp/study', {folder})")
        words = "locate", "--json", "--resume", *options, "--", "sh", "program.sh", "{flags}"
        return json.loads(self.caffeine(*words, status=1).stdout)

    def test_a_search_goes_on_from_its_stored_results(self):
        answer = self.resumed("--flags", "-b -d -e")
        self.assertEqual(answer["fics"], [{"-b": "on", "-d": "on"}])
        self.assertTrue(answer["evidence"][0]["verified"])
        # The reproducer, and the one test of the eight that the old release left out.
        self.assertEqual((answer["executed"], answer["passed"] + answer["failed"]), (2, 8))

    def test_a_stored_timeout_is_no_match(self):
        answer = self.resumed("--flags", "-a -b -c -d", "--timeout", "1s", "--fail-on", "checksum")
        self.assertEqual(answer["fics"], [{"-b": "on", "-d": "on"}])
        self.assertGreater(answer["tests"], answer["executed"])
