"""What changed runs again, and nothing else does."""

import random
import shutil
import time

from tests.cli.comparing import PERFECT, PRINTER, ComparisonTest
from tests.harness import EXAMPLES, wait_until


def counting(name, rest=PERFECT):
    return f"echo {name} >> starts\n{rest}"


class Resuming(ComparisonTest):
    def starts(self, *flags):
        """Runs the comparison, and returns who was started."""
        self.write("starts", "")
        self.caffeine("run", *flags)
        return "".join(sorted(self.lines_of("starts")))

    def test_algorithms_by_content(self):
        self.configure({"A": counting("a")}, PRINTER)
        self.assertEqual([self.starts(), self.starts()], ["aa", ""])
        first = self.rows()
        self.configure({"A": counting("a"), "B": counting("b")}, PRINTER)
        self.assertEqual(self.starts(), "bb")
        self.write("fca0.sh", counting("a", "true"))
        self.assertEqual(self.starts(), "aa")
        self.assertEqual(self.rows("--algorithms", "A")[0]["FScore"], "0")
        self.write("fca0.sh", counting("a"))
        self.assertEqual(self.starts(), "")
        self.assertEqual(self.rows("--algorithms", "A"), first)
        self.assertEqual(self.stored_runs(), 6)

    def test_paths_do_not_count_but_inputs_do(self):
        def use(script, extra=""):
            self.write(script, counting("a"))
            self.write(
                "caffeine.toml",
                f'models = ["model.ctw"]\n[algorithms.A]\n'
                f'command = ["sh", "{script}", "starts"]\ninputs = ["data"]\n{extra}',
            )
            return self.starts()

        self.configure({})
        self.write("data/table", "1")
        self.assertEqual([use("one.sh"), use("elsewhere/two.sh")], ["a", ""])
        self.write("data/table", "2")
        self.assertEqual([use("one.sh"), use("one.sh", 'version = "7"')], ["a", "a"])
        self.write("data/table", "3")
        self.assertEqual(use("one.sh", 'version = "7"'), "")
        self.assertEqual(self.rows()[0]["AlgorithmVersion"], "7")

    def test_models_by_meaning(self):
        self.configure({"A": counting("a")}, PRINTER, constraints="both")
        self.assertEqual(self.starts(), "aaaa")
        self.write(
            "model.ctw",
            "// Reworded.\n"
            + PRINTER.replace("Gray", "Grey").replace("Side=Single ||", "Side=Double =>"),
        )
        self.assertEqual(self.starts(), "")
        self.write("model.ctw", PRINTER.replace("Color!=Colored", "Color!=Gray"))
        self.assertIn("Replaced", self.caffeine("model", "import", "model.ctw").stderr)
        self.assertEqual([row["Constrained"] for row in self.rows()], ["0", "0"])
        self.assertEqual(self.starts(), "aa")

    def test_iterations_and_seeds(self):
        self.configure({"A": counting("a")})
        self.assertEqual([self.starts(), self.starts("--iterations", "3")], ["a", "aa"])
        seeds = {row["Seed"] for row in self.rows()}
        self.assertEqual((len(seeds), self.starts("--seed", "2")), (3, "a"))
        [row] = self.rows()
        self.assertNotIn(row["Seed"], seeds)

    def test_a_limit_reruns_only_what_it_would_have_ended_differently(self):
        self.configure(
            {
                "Quick": counting("q", "true"),
                "Slow": counting("s", "sleep 1.5"),
                "Weak": counting("w", "exit 27"),
            }
        )
        self.assertEqual(self.starts("--timeout", "1s"), "qsw")
        self.assertEqual(self.starts("--timeout", "990ms", "--memory", "16GiB"), "")
        self.assertEqual(self.starts("--timeout", "PT1M"), "s")
        self.assertEqual(self.rows()[1]["State"], "COMPLETED")
        self.assertEqual(self.starts("--timeout", "1s"), "")
        self.assertEqual(self.rows()[1]["State"], "TIME_OUT")

    def test_scores_by_version_and_budget(self):
        self.configure({"A": PERFECT}, PRINTER)
        self.caffeine("model", "import", "model.ctw")
        self.caffeine("trace", "run")
        self.caffeine("analysis", "run", "--count-budget", "0.001ms")
        row = self.rows()[0]
        self.assertEqual((row["FScore"], row["ClassFScore"]), ("1", ""))
        self.assertIn("ClassFScore", row["MissingReason"])
        self.assertIn("2 values of ClassFScore", self.caffeine("analysis", "summary").stdout)
        self.assertIn("Scored 2 runs", self.caffeine("analysis", "run").stderr)
        self.assertIn("Scored 0 runs", self.caffeine("analysis", "run").stderr)
        complete = self.rows()
        self.assertEqual((complete[0]["ClassFScore"], complete[0]["MissingReason"]), ("1", ""))
        outdate = """UPDATE scores SET version = 0, metrics = '{"FScore": 0.25}'
                     WHERE measure = 'tuple_quality'"""
        self.sql(outdate)
        self.assertIn("Scored 2 runs", self.caffeine("analysis", "run").stderr)
        self.assertEqual(self.rows(), complete)
        self.sql(outdate)
        self.assertEqual(self.rows(), complete)  # An export scores what is out of date.


class Sharing(ComparisonTest):
    """Against the results of one unbroken run."""

    def setUp(self):
        super().setUp()
        algorithms = {name: f"caffeine-fca {name}" for name in ("ipog", "fic", "ben")}
        self.configure(
            algorithms, (EXAMPLES / "models/DES1.ctw").read_text(), iterations=5, constraints="both"
        )
        self.caffeine("run", "--db", "unbroken.db", "--jobs", "1")
        self.unbroken = self.results("--db", "unbroken.db")
        self.assertEqual(len(self.unbroken), 180)

    def test_sigkill_at_random_moments(self):
        chance = random.Random(1)
        for kill in range(12):
            before = self.stored_runs()
            process = self.start("run", "--jobs", "3")
            if kill >= 4 and before < 180:  # The first kills fall on the set-up and the import.
                wait_until(lambda before=before: self.stored_runs() > before, "a run is stored")
            time.sleep(chance.uniform(0, 0.03))
            process.kill()
            process.wait()
            self.assertGreaterEqual(self.stored_runs(), before)
        self.caffeine("run")
        self.assertEqual(self.results(), self.unbroken)
        self.assertEqual(self.traces(), self.traces("--db", "unbroken.db"))

    def test_two_writers_and_a_reader(self):
        by_id = {row["RunId"]: row for row in self.unbroken}
        writers = [self.start("run"), self.start("run")]
        wait_until(self.stored_runs, "a run is stored")
        while any(writer.poll() is None for writer in writers):
            for row in self.results():
                # A run is stored before it is scored, and has all of its own scores or none.
                expected = by_id[row["RunId"]]
                if not row["NumberOfTestCases"]:
                    self.assertEqual(row["FScore"], "")
                known = {item for item in row.items() if item[1] or row["NumberOfTestCases"]}
                self.assertLessEqual(known, expected.items())
        self.assertEqual([writer.returncode for writer in writers], [0, 0])
        self.assertEqual(self.results(), self.unbroken)
        self.assertEqual((self.stored_runs(), self.sql("PRAGMA integrity_check")), (180, [("ok",)]))

    def test_shards_merge_into_the_whole(self):
        shards = [f"shard{index}.db" for index in range(12)]
        self.caffeine("model", "import", "model.ctw")
        for index, shard in enumerate(shards):
            shutil.copy(self.folder / "caffeine.db", self.folder / shard)
            self.caffeine("trace", "run", "--shard", f"{index}/12", "--db", shard)
            self.assertEqual(self.stored_runs(shard), 15)
        self.assertGreater(len({row["Algorithm"] for row in self.rows("--db", shards[0])}), 1)
        self.caffeine("trace", "run", "--shard", "0/12", "--db", shards[0])
        self.assertEqual(self.stored_runs(shards[0]), 15)

        self.write("other.db", "no database")
        self.caffeine("trace", "merge", *shards, "other.db", "--db", "all.db", status=2)
        self.assertEqual(self.stored_runs("all.db"), 0)
        self.assertIn(
            "180 new runs", self.caffeine("trace", "merge", *shards, "--db", "all.db").stdout
        )
        self.assertIn(
            "0 new runs",
            self.caffeine("trace", "merge", *shards, "all.db", "--db", "all.db").stdout,
        )
        self.caffeine("analysis", "run", "--db", "all.db")
        self.assertEqual(self.results("--db", "all.db"), self.unbroken)

    def test_a_conflict_keeps_both_runs_and_mixed_hardware_is_noted(self):
        self.caffeine("run", "--seed", "2", "--iterations", "1", "--constraints", "on")
        self.sql("UPDATE runs SET hardware = 'Abacus'")
        self.assertNotIn("hardware", self.caffeine("analysis", "summary").stdout)
        self.assertIn("18 conflicts", self.caffeine("trace", "merge", "unbroken.db").stdout)
        self.assertEqual((self.stored_runs(), len(self.rows())), (198, 180))
        self.assertIn("different hardware", self.caffeine("analysis", "summary").stdout)
        self.assertIn("Made 0 runs", self.caffeine("run").stderr)
        self.assertEqual(self.results(), self.unbroken)
