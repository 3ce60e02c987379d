"""caffeine-fca and the Python module as real processes, against a tracer that is written here."""

import itertools
import os
import random
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field

from tests.harness import CAFFEINE_FCA, ROOT, CommandTest

PYTHON = ROOT / "adapters" / "python"


@dataclass
class Dialogue:
    status: int = 0
    asked: list = field(default_factory=list)
    found: list = field(default_factory=list)
    remarks: list = field(default_factory=list)


def holds(test, combination):
    return all(test[p] == value for p, value in combination.items())


def trace(command, sizes, faults=(), forbidden=(), strength=2, seed=1):
    """Answers line by line and blocks on a full pipe, as the simplest tracer would."""
    dialogue = Dialogue()
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        bufsize=1,
        env={**os.environ, "CAFFEINE_SEED": str(seed), "PYTHONDONTWRITEBYTECODE": "1"},
    ) as fca:
        print(strength, file=fca.stdin)
        print(*sizes, file=fca.stdin)
        for combination in forbidden:
            print("FORBIDDEN", *(combination.get(p, -1) for p in range(len(sizes))), file=fca.stdin)
        print("START", file=fca.stdin)
        for line in fca.stdout:
            kind, *words = line.split() or [""]
            if kind == "?":
                dialogue.asked.append(test := tuple(map(int, words)))
                failed = any(holds(test, c) for c in [*forbidden, *faults])
                print("FAIL F" if failed else "SUCCESS", file=fca.stdin)
            elif kind == "!":
                dialogue.found.append({p: int(v) for p, v in enumerate(words) if v != "-1"})
            else:
                dialogue.remarks.append(line.strip())
    dialogue.status = fca.returncode
    return dialogue


def call(*words, text="", **environment):
    return subprocess.run(
        [CAFFEINE_FCA, *words],
        input=text,
        capture_output=True,
        text=True,
        check=False,
        env={**os.environ, **environment},
    )


class BundledTest(CommandTest):
    def test_every_listed_algorithm_runs_and_is_documented(self):
        table = call("--list").stdout.split("\n\n")[0].splitlines()[1:]
        self.assertGreaterEqual(len(table), 28)
        manual = (ROOT / "docs" / "algorithms.md").read_text()
        for name in (row.split()[0] for row in table):
            with self.subTest(name):
                dialogue = trace([CAFFEINE_FCA, name], [3, 2, 3, 2], [{0: 2, 2: 1}])
                self.assertEqual(dialogue.status, 0)
                self.assertTrue(dialogue.found)
                self.assertIn(f"`{name}`", manual)

    def test_the_table_of_the_field_says_what_the_code_says_and_has_all_of_table_two(self):
        listing = call("--list").stdout.split("\n\n")[0].splitlines()[1:]
        in_code = {cells[0]: cells[3] for cells in (re.split(" {2,}", row) for row in listing)}
        manual = (ROOT / "docs" / "algorithms.md").read_text()
        in_manual, publications = {}, []
        for row in manual[manual.index("| Static |") :].split("\n\n")[0].splitlines()[2:]:
            fcas, _, _, numbers, checked_by = (cell.strip() for cell in row.split("|")[1:-1])
            names = re.findall("`(.+?)`", fcas)
            self.assertEqual(bool(names), bool(checked_by), row)
            in_manual.update(dict.fromkeys(names, checked_by))
            publications += map(int, re.findall(r"\d+", numbers))
        self.assertEqual(in_manual, in_code)
        self.assertEqual(sorted(publications), [2, 4, 7, 8, 9, 11, 12, 13, *range(15, 36)])

    def test_the_generator_and_the_seed_choose_the_suite(self):
        def suite(*words, seed=1):
            return trace([CAFFEINE_FCA, *words], [3] * 6, seed=seed).asked

        self.assertEqual(suite("ipog"), suite("--generator", "ipog", "IPOG", seed=2))
        self.assertEqual(suite("ipog", "--generator=gnd"), suite("fic", "--generator", "gnd"))
        self.assertNotEqual(
            suite("ipog", "--generator=gnd"), suite("ipog", "--generator=gnd", seed=2)
        )

    def test_a_batch_larger_than_the_pipes_does_not_deadlock(self):
        self.assertEqual(len(trace([CAFFEINE_FCA, "ipog"], [200, 200]).asked), 40_000)

    def test_an_answer_that_cannot_fit_exits_27(self):
        dialogue = trace([CAFFEINE_FCA, "aifl"], [2] * 40, [{0: 1, 1: 1}])
        self.assertEqual((dialogue.status, dialogue.found), (27, []))
        self.assertIn("too many to report", "".join(dialogue.remarks))

    def test_bad_usage_and_bad_input_name_their_cause(self):
        for words, text, cause in [
            ([], "", "--list"),
            (["fic_bs"], "", "fic-bs"),
            (["fic", "idd"], "", "'idd'"),
            (["fic", "--generator"], "", "needs a value"),
            (["fic", "--generator", "aetg"], "", "ipog or gnd"),
            (["ict", "--generator", "gnd"], "", "takes no --generator"),
            (["fic", "--confirm", "1"], "", "takes no --confirm"),
            (["trt", "--valid-only"], "", "takes no --valid-only"),
            (["fic", "--valid-only=1"], "", "'--valid-only=1'"),
            (["fic", "--tests", "5"], "", "takes no --tests"),
            (["random", "--tests", "-5"], "", "--tests is 0 to"),
            (["random", "--generator", "gnd"], "", "takes no --generator"),
            (["fic"], "2\n2 x\nSTART\n", "standard input:2"),
            (["fic"], "2\n2 2\nSTART\nPERHAPS\n", "'PERHAPS'"),
        ]:
            with self.subTest(words=words, text=text):
                result = call(*words, text=text)
                self.assertEqual(result.returncode, 2)
                self.assertIn(cause, result.stderr)
        for variable in ("CAFFEINE_SEED", "CAFFEINE_MAX_TESTS", "CAFFEINE_START"):
            self.assertIn(variable, call("fic", **{variable: "soon"}).stderr)

    def test_the_environment_sets_the_budget_the_start_and_the_features(self):
        text = "1\n2 2\nSTART\n0 0 FAIL\n1 1 SUCCESS\nEND\nSUCCESS\n"
        given = {"CAFFEINE_PROTOCOL": "2", "CAFFEINE_START": "failure", "CAFFEINE_MAX_TESTS": "1"}
        for features, retracts in ("", False), ("RETRACTED", False), (" OTHER  RETRACT ", True):
            result = call("ben", text=text, CAFFEINE_FEATURES=features, **given)
            lines = result.stdout.splitlines()
            self.assertEqual((result.returncode, lines[0]), (0, "@ KNOWN"))
            self.assertEqual([line[0] for line in lines[-2:]], ["!", "?"])
            self.assertEqual("@ RETRACT" in lines, retracts)

    def test_help_and_version(self):
        self.assertIn("--generator", call("--help").stdout)
        self.assertRegex(call("--version").stdout, r"^caffeine-fca \d+\.\d+")


class PythonModuleTest(CommandTest):
    def script(self, body):
        shutil.copy(PYTHON / "caffeine_fca.py", self.folder)
        source = f"import caffeine_fca\ndef fca(session):\n    {body}\ncaffeine_fca.run(fca)\n"
        return [sys.executable, self.write("fca.py", source)]

    def test_the_suite_is_valid_and_covers_every_valid_combination(self):
        command = self.script("session.fails_each(session.covering_suite())")
        for seed in range(30):
            chance = random.Random(seed)
            sizes = [chance.choice([1, 2, 2, 2, 3, 3]) for _ in range(chance.randint(2, 6))]
            forbidden = [
                {p: chance.randrange(sizes[p]) for p in chance.sample(range(len(sizes)), 2)}
                for _ in range(chance.randrange(6))
            ]
            strength = chance.randint(1, 3)
            everything = itertools.product(*map(range, sizes))
            valid = {test for test in everything if not any(holds(test, c) for c in forbidden)}
            dialogue = trace(command, sizes, forbidden=forbidden, strength=strength)
            covered, coverable = (
                {
                    part
                    for test in tests
                    for part in itertools.combinations(enumerate(test), min(strength, len(sizes)))
                }
                for tests in (dialogue.asked, valid)
            )
            with self.subTest(seed=seed):
                self.assertEqual(dialogue.status, 0)
                self.assertLessEqual(set(dialogue.asked), valid)
                self.assertEqual(covered, coverable)

    def test_implied_exclusions_are_seen(self):
        command = self.script(
            "print(session.is_valid({0: 0}), session.complete({0: 0}), session.is_valid({0: 1}))"
        )
        forbidden = [{0: 0, 1: 0}, {0: 0, 2: 0}, {1: 1, 2: 1}]
        self.assertEqual(trace(command, [2] * 3, forbidden=forbidden).remarks, ["False None True"])

    def test_a_completion_avoids_what_it_is_told_to_and_forgets_that(self):
        sizes, forbidden = [2, 3, 2], [{0: 0, 1: 0}, {1: 1, 2: 1}]
        everything = list(itertools.product(*map(range, sizes)))
        avoidances = [[{1: 2}], [{1: 2}, {2: 0}], [{0: 1, 2: 0}, {0: 0, 2: 1}], [{}], []]
        cases = list(itertools.product(avoidances, [{}, {0: 0}, {1: 2}, {0: 1, 2: 1}]))
        command = self.script(
            f"for avoided, wanted in {cases}: "
            "print(*sorted({session.complete(wanted, iter(avoided)) for _ in range(200)}))"
        )
        expected = []
        for avoided, wanted in cases:
            tests = [test for test in everything if holds(test, wanted)]
            tests = [t for t in tests if not any(holds(t, c) for c in [*forbidden, *avoided])]
            expected.append(" ".join(map(str, tests)) or "None")
        self.assertEqual(trace(command, sizes, forbidden=forbidden).remarks, expected)
        mistaken = trace(self.script("session.complete({}, avoiding=[{0: 2}])"), sizes)
        self.assertIn("no parameter 0 with a value 2", mistaken.remarks[-1])

    def test_a_result_has_the_failures_kind(self):
        command = self.script("print(*map(tuple, session.results([(0,), (1,)])))")
        self.assertEqual(trace(command, [2], [{0: 1}]).remarks, ["(False, '') (True, 'F')"])

    def test_the_programs_in_the_manual_work(self):
        manual = (ROOT / "docs" / "writing-an-fca.md").read_text()
        python, shell = (
            manual.split(f"```{kind}\n")[-1].split("```")[0] for kind in ("python", "sh")
        )
        shutil.copy(PYTHON / "caffeine_fca.py", self.folder)
        command = [sys.executable, self.write("manual.py", python)]
        self.assertEqual(trace(command, [2, 3, 2], [{0: 0, 1: 2}]).found[0], {0: 0, 1: 2})
        self.assertEqual(trace(["sh", "-c", shell], [2, 12], [{0: 0}]).found, [{0: 0, 1: 0}])

    def test_mistakes_and_exhausted_memory_end_the_run(self):
        mistaken = trace(self.script("session.report({2: 0})"), [2, 2])
        self.assertIn("no parameter 2", mistaken.remarks[-1])
        exhausted = trace(self.script("session.announce('A5', False); raise MemoryError"), [2])
        self.assertEqual((exhausted.status, exhausted.remarks), (27, ["# A5 VIOLATED"]))

    def test_the_example_finds_a_fault_with_valid_tests_alone(self):
        forbidden = [{0: 0, 1: 0}, {0: 0, 2: 0}, {1: 1, 2: 1}]
        command = [sys.executable, PYTHON / "example_fca.py"]
        dialogue = trace(command, [2, 2, 2, 1, 3, 4], [{4: 2, 5: 1}], forbidden)
        self.assertEqual((dialogue.status, dialogue.found), (0, [{4: 2, 5: 1}]))
        self.assertFalse(any(holds(test, c) for test in dialogue.asked for c in forbidden))
