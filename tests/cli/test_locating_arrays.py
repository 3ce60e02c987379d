"""`suite generate --locating`, and what `suite coverage` and `locate --known` make of its rows."""

import json
import random

from tests.harness import CommandTest, csv_rows


class LocatingArrays(CommandTest):
    def setUp(self):
        super().setUp()
        parameters = "".join(f"p{i}: {'a, b, c, d'[: 4 + 3 * (i % 3)]}\n" for i in range(24))
        self.write("m.pict", parameters + 'IF [p1] = "c" THEN [p2] <> "a";\n')

    def suite(self, *options):
        text = self.caffeine("suite", "generate", "m.pict", "--format=csv", *options).stdout
        self.write("suite.csv", text)
        return csv_rows(text)

    def test_coverage_says_whether_a_suite_locates(self):
        words = ["suite", "coverage", "m.pict", "suite.csv"]
        self.suite()
        self.assertIn("locating: no; the same rows have (p", self.caffeine(*words).stdout)
        report = json.loads(self.caffeine(*words, "--locating", "--json", status=1).stdout)
        self.assertEqual((report["locating"], len(report["confused"])), (False, 2))
        self.suite("--locating")
        self.assertIn("locating: yes", self.caffeine(*words, "--locating").stdout)

    def test_its_results_name_a_fault_with_no_further_test(self):
        rows = self.suite("--locating")
        chance = random.Random(1)
        for _ in range(40):
            fault = dict(chance.sample(sorted(chance.choice(rows).items()), 2))
            lines = [[*rows[0], "result"]]
            lines += [[*r.values(), "fail" if fault.items() <= r.items() else "pass"] for r in rows]
            self.write("results.csv", "\n".join(map(",".join, lines)))
            answer = self.caffeine("locate", "m.pict", "--known=results.csv", "--json", status=1)
            self.assertEqual(json.loads(answer.stdout)["fics"], [fault])

    def test_what_does_not_go_with_it(self):
        for options in ["--max-tests=9"], ["--group=p0,p1,p2:3"], ["--strength=7"]:
            self.caffeine("suite", "generate", "m.pict", "--locating", *options, status=2)
