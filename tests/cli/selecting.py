"""What the tests of `suite select` share."""

import itertools
import json

from tests.harness import ROOT, CommandTest

FIXTURES = ROOT / "tests/cli/coverage"


def plain_picks(outcomes, strength):
    """Greedy selection from a dictionary of tests, each from branch to outcome."""
    branches = next(iter(outcomes.values()))
    varying = [name for name in branches if len({row[name] for row in outcomes.values()}) > 1]
    left = {
        test: set(itertools.combinations([(name, row[name]) for name in varying], strength))
        for test, row in outcomes.items()
    }
    picks = []
    while any(left.values()):
        picks.append(max(left, key=lambda test: len(left[test])))
        left = {test: rest - left[picks[-1]] for test, rest in left.items()}
    return picks


def tracefile_of_lines(tests):
    """LCOV without branches, from a dictionary of tests and the lines that each runs."""
    return "".join(
        f"TN:{name}\nSF:a.c\n" + "".join(f"DA:{line},1\n" for line in lines) + "end_of_record\n"
        for name, lines in tests.items()
    )


class SelectionTest(CommandTest):
    def select(self, *words):
        return self.caffeine("suite", "select", *words).stdout.splitlines()

    def messages(self, *words):
        return self.caffeine("suite", "select", *words).stderr

    def details(self, *words):
        return json.loads(self.caffeine("suite", "select", "--json", *words).stdout)

    def refusal(self, *words, command="select"):
        result = self.caffeine("suite", command, *words, status=2)
        self.assertEqual(result.stdout, "")
        return result.stderr
