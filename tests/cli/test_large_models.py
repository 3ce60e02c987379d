"""Feature models, the sample engine, lower bounds, and the compact briefing."""

import itertools
import json
import signal
import sys
import time

from tests.cli.comparing import PRINTER_S1, ComparisonTest
from tests.cli.test_suite import rows_of, tuples_in
from tests.harness import ROOT, SANITIZED, SHARED, CommandTest, csv_rows, needs_shared

LARGE = SHARED / "large"
SERVER = """\
features
    Server {abstract}
        mandatory
            System {abstract}
                alternative
                    Linux
                    macOS
                    Windows
        optional
            Storage {abstract}
                or
                    EXT4
                    NTFS
            "Log files"
constraints
    EXT4 => Linux
    "Log files" => Storage
"""


def valid_servers():
    for linux, macos, windows, ext4, ntfs, logs in itertools.product([False, True], repeat=6):
        if linux + macos + windows == 1 and ext4 <= linux and logs <= (ext4 or ntfs):
            yield tuple(str(on).lower() for on in (linux, macos, windows, ext4, ntfs, logs))


def chain(length):
    """Each variable implies the one before it."""
    return f"p cnf {length} {length - 1}\n" + "".join(f"{i} -{i + 1} 0\n" for i in range(1, length))


class FeatureSuiteTest(CommandTest):
    def generate(self, *words, **options):
        return self.caffeine("suite", "generate", *words, **options)

    def stats(self):
        return json.loads((self.folder / "stats.json").read_text())

    def test_every_engine_leaves_out_abstract_features_and_proves_its_bound(self):
        self.write("server.uvl", SERVER)
        valid = list(valid_servers())
        names = ["Linux", "macOS", "Windows", "EXT4", "NTFS", "Log files"]
        for engine in ["auto", "sample", "ipog", "gnd", "factorial", "excursion"]:
            with self.subTest(engine):
                result = self.generate("server.uvl", "--engine", engine, "--stats", "stats.json")
                rows, stats = rows_of(result.stdout), self.stats()
                self.assertEqual(result.stdout.splitlines()[0].split("\t"), names)
                self.assertLessEqual(set(rows), set(valid))
                self.assertEqual(tuples_in(rows, 2), tuples_in(valid, 2))
                self.write("suite.tsv", result.stdout)
                self.caffeine("suite", "coverage", "server.uvl", "suite.tsv")

                bound = [set(pair.items()) for pair in stats["bound_tuples"]]
                tests = [set(zip(names, test, strict=True)) for test in valid]
                self.assertEqual((stats["tests"], stats["lower_bound"]), (len(rows), len(bound)))
                self.assertGreaterEqual(len(bound), 6)
                self.assertTrue(all(any(pair <= test for test in tests) for pair in bound))
                self.assertTrue(all(sum(pair <= test for pair in bound) <= 1 for test in tests))
                self.assertIn(f"{len(rows)} tests; no suite has fewer", result.stderr)
        header = self.generate("server.uvl", "--all-features").stdout.splitlines()[0]
        self.assertEqual(header.split("\t")[:3], ["Server", "System", "Linux"])

    def test_a_row_that_no_abstract_features_can_complete_is_invalid(self):
        self.write("server.uvl", SERVER)
        self.write("suite.csv", "Linux,macOS,Windows,EXT4,NTFS,Log files\n1,0,0,0,0,1\n")
        report = self.caffeine("suite", "coverage", "server.uvl", "suite.csv", status=1).stdout
        self.assertRegex(report, r"row 1 .* \(line 17 of the model\)")

    def test_a_budget_ends_when_the_suite_meets_its_bound(self):
        self.write("chain.cnf", chain(300))
        result = self.generate("chain.cnf", "--budget", "1h", "--stats", "stats.json")
        self.assertIn("301 tests; no suite has fewer, so this one is optimal", result.stderr)
        self.assertEqual(self.stats()["lower_bound"], 301)

    def test_a_value_that_is_declared_twice_does_not_raise_the_bound(self):
        self.write("twice.pict", "A: x, y, x\nB: p, q\n")
        self.generate("twice.pict", "--stats", "stats.json")
        self.assertEqual(self.stats()["lower_bound"], 4)

    def test_seeds_and_groups_of_a_large_model(self):
        self.write(
            "wide.cnf", "p cnf 300 299\n" + "".join(f"{i // 2} -{i} 0\n" for i in range(2, 301))
        )
        self.write("seeds.csv", "x7,x200\nfalse,true\n")
        subject = ["wide.cnf", "--group", "x4,x5,x6,x90,x299:4"]
        suite = self.generate(*subject, "--seeds", "seeds.csv").stdout
        first = rows_of(suite)[0]
        self.assertEqual((first[6], first[199]), ("false", "true"))
        self.caffeine("suite", "coverage", *subject, self.write("suite.tsv", suite))
        self.assertEqual(self.generate(*subject, "--seeds", "seeds.csv").stdout, suite)

    def test_auto_shrinks_by_default_and_the_same_each_time(self):
        suite = self.generate("--shape", "3^5").stdout
        self.assertEqual(len(rows_of(suite)), 11)
        self.assertEqual(self.generate("--shape", "3^5", "--stats", "stats.json").stdout, suite)

    def test_ctrl_c_ends_sampling(self):
        self.write("chain.cnf", chain(1500))
        process = self.start("suite", "generate", "chain.cnf", "--strength", 3, "--budget", "1h")
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        suite, _ = process.communicate(timeout=30)
        self.assertIn(process.returncode, (130, -signal.SIGINT))
        self.assertEqual(suite, "")

    @needs_shared
    def test_twins_have_equal_counts(self):
        for stem, count in [("berkeleydb", "32"), ("finance", "430")]:
            for path in (LARGE / "twins").glob(f"{stem}.*"):
                report = self.caffeine("model", "check", path, "--json").stdout
                self.assertEqual(str(json.loads(report)["valid"]), count, path)

    @needs_shared
    def test_suites_of_product_lines_have_the_published_number_of_pairs(self):
        for row in csv_rows((LARGE / "expected.csv").read_text()):
            if int(row["features"]) > (300 if SANITIZED else 2000):
                continue
            model = LARGE / row["file"]
            suite = self.write("suite.tsv", self.generate(model, "--engine", "sample").stdout)
            report = json.loads(self.caffeine("suite", "coverage", model, suite, "--json").stdout)
            self.assertEqual(report["coverage"][1]["covered"], int(row["valid_pairs"]), model)


class CompactBriefingTest(ComparisonTest):
    def declare_compact(self, command):
        with (self.folder / "caffeine.toml").open("a") as config:
            config.write(f'compact = {{ command = {json.dumps(command)}, briefing = "compact" }}\n')

    def test_only_an_algorithm_that_declares_it_gets_clauses(self):
        self.configure({"full": "sed /START/q > full.txt"}, constraints="on")
        self.declare_compact(["sh", "-c", "sed /START/q > compact.txt"])
        self.caffeine("run")
        self.assertEqual(
            (self.folder / "full.txt").read_text().splitlines()[2:],
            ["FORBIDDEN -1 0 -1 2", "FORBIDDEN 1 -1 -1 0", "START"],
        )
        self.assertEqual(
            (self.folder / "compact.txt").read_text().splitlines(),
            ["2", "2 3 2 3", "CLAUSE 1!=0 3!=2", "CLAUSE 0!=1 3!=0", "START"],
        )

    def test_the_python_module_says_the_same_after_either_form(self):
        command = [sys.executable, str(ROOT / "adapters/python/example_fca.py")]
        self.configure({"full": command}, PRINTER_S1, constraints="on")
        self.declare_compact(command)
        self.caffeine("run")
        compact, full = self.traces()
        self.assertEqual(compact["state"], "COMPLETED")
        self.assertEqual(compact["dialogue"], full["dialogue"])

    def test_a_briefing_too_long_in_full_refuses_only_the_algorithms_that_need_it(self):
        count = 19_000
        lines = [
            "Model Wide Parameters:",
            *(f"p{i} : Boolean" for i in range(count)),
            "Constraints:",
        ]
        lines += [f"C{i}: # p{i} => p{i + 1} #" for i in range(count - 1)]
        names = " ".join(f"C{i}" for i in range(1, count - 1))
        lines.append(f"Evaluation Scenarios: S: # 2 (C0) ({names}) #")
        self.configure({"full": "cat"}, "\n".join(lines), constraints="on")
        self.declare_compact(["sh", "-c", "sed /START/q | grep -c CLAUSE > count.txt"])
        result = self.caffeine("trace", "run", status=None)
        self.assertRegex(result.stderr, r"Wide/S for full: .* past the limit of 1 GiB")
        self.assertEqual((self.folder / "count.txt").read_text(), f"{count - 2}\n")
