"""Alternatives, cardinalities and sums, whose forbidden tuples are too many to list."""

import itertools

from tests.harness import CommandTest


def features(groups, members, kind="alternative"):
    lines = ["features", "\tRoot", "\t\tmandatory"]
    for group in range(groups):
        lines += [f"\t\t\tG{group}", f"\t\t\t\t{kind}"]
        lines += [f"\t\t\t\t\tg{group}_{member}" for member in range(members)]
    return "\n".join(lines) + "\n"


def pairwise_dimacs(groups, members):
    clauses = []
    for group in range(groups):
        variables = range(group * members + 1, (group + 1) * members + 1)
        clauses += [variables, *((-a, -b) for a, b in itertools.combinations(variables, 2))]
    lines = [" ".join(map(str, clause)) + " 0" for clause in clauses]
    return "\n".join([f"p cnf {groups * members} {len(lines)}", *lines]) + "\n"


def bounded_sum(count, highest, bound):
    names = [f"p{i}" for i in range(count)]
    ranges = "".join(f"{name}: [0 .. {highest}]\n" for name in names)
    return f"Model Sum\nParameters:\n{ranges}Constraints:\n# {' + '.join(names)} <= {bound} #\n"


class Suites(CommandTest):
    def complete_rows(self, name, text, *words):
        self.write(name, text)
        suite = self.caffeine("suite", "generate", name, *words).stdout
        self.write("suite.tsv", suite)
        self.caffeine("suite", "coverage", name, "suite.tsv")
        return suite.count("\n") - 1

    def test_alternatives_get_the_orthogonal_array_of_their_shape(self):
        self.assertEqual(self.complete_rows("choices.uvl", features(17, 16)), 16 * 16)
        self.assertEqual(self.complete_rows("choices.cnf", pairwise_dimacs(8, 7)), 7 * 7)
        self.assertEqual(self.complete_rows("few.uvl", features(6, 5), "--budget", "1s"), 5 * 5)

    def test_cardinalities_and_sums_get_complete_suites(self):
        self.assertGreater(self.complete_rows("some.uvl", features(1, 50, "[2..4]")), 200)
        self.assertGreater(self.complete_rows("sum.ctw", bounded_sum(12, 5, 20)), 36)

    def test_a_sum_of_wide_ranges_gets_each_pair_within_its_bound(self):
        self.write("sum.ctw", bounded_sum(4, 50, 50))
        lines = self.caffeine("suite", "generate", "sum.ctw").stdout.splitlines()[1:]
        rows = [list(map(int, line.split())) for line in lines]
        self.assertEqual(max(map(sum, rows)), 50)
        pairs = {(x, y) for x in range(51) for y in range(51 - x)}
        for a, b in itertools.combinations(range(4), 2):
            self.assertEqual({(row[a], row[b]) for row in rows}, pairs)


class Locating(CommandTest):
    def test_a_cause_is_found_and_only_valid_tests_are_run(self):
        self.write("sum.ctw", bounded_sum(14, 3, 12))
        total = " + ".join(f"{{p{i}}}" for i in range(14))
        script = f"echo $(({total})) >> sums; [ {{p2}}{{p9}} != 31 ]"
        for algorithm in ("sleuth", "ict"):
            with self.subTest(algorithm):
                words = ["sum.ctw", "--algorithm", algorithm, "--", "sh", "-c", script]
                self.assertIn("1. p2=3, p9=1\n", self.caffeine("locate", *words, status=1).stdout)
        self.assertEqual(max(map(int, (self.folder / "sums").read_text().split())), 12)
