"""`suite select --costs`: JUnit XML and tables, and how their names are matched."""

from tests.cli.selecting import SelectionTest, tracefile_of_lines

TABLE = "test,seconds\nslow,90\nleft,0.25\nright,1.5\ntwin,2\n"


def junit(*cases):
    body = "".join(f'<testcase classname="{c}" name="{n}" time="{t}"/>' for c, n, t in cases)
    return f'<?xml version="1.0"?>\n<testsuites><testsuite>{body}</testsuite></testsuites>'


class CostsTest(SelectionTest):
    def setUp(self):
        super().setUp()
        lines = {"slow": [1, 2, 3], "twin": [2, 3], "left": [1], "right": [2, 3]}
        self.job = [self.write("a.info", tracefile_of_lines(lines)), "--keep-lines", "--costs"]

    def costs_of(self, tests, report):
        """Each test has a line of its own, so all are picked."""
        self.write("own.info", tracefile_of_lines({test: [n] for n, test in enumerate(tests, 1)}))
        details = self.details("own.info", "--keep-lines", "--costs", self.write("report", report))
        costs = {pick["test"]: pick["cost"] for pick in details["picks"]}
        return [None if test in details["assumed_costs"] else costs[test] for test in tests]

    def test_cheap_tests_are_preferred(self):
        self.assertEqual(self.select(*self.job[:2]), ["slow"])
        details = self.details(*self.job, self.write("costs.csv", TABLE))
        self.assertEqual([pick["test"] for pick in details["picks"]], ["left", "right"])
        self.assertEqual((details["cost"], details["total_cost"]), (1.75, 93.75))
        self.assertEqual(details["repeats"], ["twin"])
        self.assertIn("Cost kept: 1.75s of 1m34s (2%).", self.messages(*self.job, "costs.csv"))

    def test_of_tests_that_are_alike_the_cheapest_stays(self):
        self.write("m.csv", "test,b\nslow,0\ntwin,1\nleft,0\nright,1\n")
        self.assertEqual(self.select("m.csv", "--costs", self.write("c", TABLE)), ["left", "right"])

    def test_the_report_of_an_interrupted_run(self):
        report = junit(("a", "one", 1)).replace(
            "</testsuite>", '<testcase time="0.0"/></testsuite>'
        )
        self.assertEqual(self.costs_of(["one"], report), [1])

    def test_reports_in_their_declared_encoding(self):
        for encoding, name in (
            ("ISO-8859-1", "größe"),
            ("cp1252", "œuf"),
            ("Shift_JIS", "合計"),
            ("UTF-16", "größe"),
        ):
            report = junit(("a", name, 2)).replace("?>", f' encoding="{encoding}"?>')
            self.assertEqual(self.costs_of([name], report.encode(encoding)), [2])
        self.assertEqual(self.costs_of([name], report), [2])  # As .NET writes UTF-8.

    def test_tables_as_people_save_them(self):
        for text in (
            TABLE.split("\n", 1)[1],
            "\ufeffTimes, March\r\n\r\n"
            + TABLE.replace(",", ";").replace(".", ",")
            + "Total;93,75",
            "Duration (ms)\tOwner\tTest name\n90,000\tx\tslow\n250\t\tleft\n1,500.0\t\tright\n",
            "name,cost\nslow,1m30s\nleft,250 ms\nright,0:00:01.5\ntwin,0s\nA note\n",
        ):
            with self.subTest(text):
                self.assertEqual(self.costs_of(["slow", "left", "right"], text), [90, 0.25, 1.5])

    def test_names_as_each_runner_writes_them(self):
        by_pytest = junit(
            ("tests.test_a.TestX", "test_y[1.5-a/b]", 1),
            ("tests.test_a.TestX", "test_y[1.5-a.b]", 2),
            ("tests.test_a", "test_z", 4),
            ("tests.test_b", "test_z", 8),
        )
        by_surefire = junit(
            ("com.shop.CartTest", "adds(int)[1]", "0.5"),
            ("com.shop.CartTest", "adds(int)[2]", "1,000.5"),
            ("com.shop.CartTest$Empty", "sums", "0.25"),
        )
        by_gtest = junit(
            ("Cart", "Adds", "0."), ("Big/Cart", "Sums/0", 2), ("Big/Cart", "Sums/1", 3)
        )
        for report, expected in (
            (
                by_pytest,
                {"tests/test_a.py::TestX::test_y[1.5-a.b]": 2, "tests/test_b.py::test_z": 8},
            ),
            (by_pytest, {"test_a.TestX.test_y": 3, "src.tests.test_a.test_z": 4, "test_z": None}),
            (by_pytest, {"tests/test_a.py": 7, "test_b": 8, "tests/test_c.py::test_z": None}),
            (by_surefire, {"CartTest#adds": 1001, "com.shop.CartTest.Empty.sums": 0.25}),
            (by_surefire, {"CartTest": 1001.25}),
            (by_gtest, {"Cart.Adds": 0, "Big/Cart.Sums/0": 2, "Big_Cart_Sums_1": 3}),
            (junit(("A", "a", "1,250"), ("A", "b", "0,5")), {"a": 1.25, "b": 0.5}),
            (junit(("A", "a", "NaN"), ("A", "b", "1e-3")), {"a": None, "b": 0.001}),
            ("test;time\na;N/A\nb;1\u202f234,5\n", {"a": None, "b": 1234.5}),
            (junit(("a b", "a b", 1), ("", "c", 2)), {"a_b": 1, "c": 2}),
            ("test,cost\nadd,1\nsub,2\n", {"a.add": None, "b.add": None, "a.sub": 2}),
            ("test,cost\na/b,1\na.b,2\na,4\n", {"a/b": 1, "a.b": 2, "a": 4}),
        ):
            with self.subTest(expected):
                self.assertEqual(self.costs_of(list(expected), report), list(expected.values()))

    def test_what_does_not_match_is_named(self):
        self.write(
            "reports/TEST-A.xml", junit(("A", "slow", 9), ("A", "left", 1), ("A", "twin", 1))
        )
        self.write("reports/TEST-B.xml", junit(("B", "twin", 1), ("B", "gone", 1)))
        self.write("reports/other.xml", "<testng-results/>")
        messages = self.messages(*self.job, "reports", "--costs", self.write("c", "right,2\n"))
        self.assertIn("for 1 of 4 tests, so the median of 2s is assumed for 'twin'", messages)
        self.assertIn("'twin' fit in more than one way", messages)
        self.assertIn("matches 3 durations: 'A.twin', 'B.twin', 'B.gone'", messages)
        self.assertIn("with 1 duration assumed", messages)

    def test_bad_costs_are_explained(self):
        for text, message in (
            (TABLE.replace("90", "soon"), "bad:2: error: 'soon' is not a duration"),
            (TABLE.replace("90", "-1"), "'-1' is not a duration"),
            (TABLE.replace("90", "1:30"), "'1:30' is not a duration"),
            (TABLE + "left,3\n", "'left' is on line 3 too"),
            ("test;seconds\nslow;1.000\nleft;2\n", "may start the decimals or group thousands"),
            ("test,setup time,run time\nslow,1,2\n", "which column"),
            ("test,seconds\nother,1\n", "the durations name 'other'"),
            ("", "no durations"),
            ("<coverage/>", "no durations"),
            (junit(("A", "slow", 1))[:-5], "not XML"),
            (junit(("A", "slow", "long")), "'long' is not a duration"),
        ):
            with self.subTest(message):
                self.assertIn(message, self.refusal(*self.job, self.write("bad", text)))
