"""How `caffeine locate` words what it found, while it runs and at the end."""

import random

from tests.cli.test_locate_programs import PAIR, LocateTest

CLASHES = """modes=0; for f in -a -b -c; do has $f && modes=$((modes + 1)); done
if [ $modes -gt 1 ] || { [ $modes = 1 ] && { has -d || has -e; }; }; then
  echo "error: these do not go together"; exit 1
fi
"""


def history(chance):
    """Windows with 3.12 fails nine times in ten. Each commit has a few rows."""
    rows = ["commit,os,python,db,result"]
    for row in range(400):
        os, python = chance.choice(["linux", "mac", "windows"]), chance.choice(["3.11", "3.12"])
        fails = chance.random() < (0.9 if (os, python) == ("windows", "3.12") else 0.05)
        db = chance.choice(["pg", "mysql", "sqlite"])
        rows.append(f"c{row // 4},{os},{python},{db},{'fail' if fails else 'pass'}")
    return rows


class Rules(LocateTest):
    def rules(self, answer):
        return sorted(rule["text"] for rule in answer["rules"])

    def test_causes_that_fail_alike_are_grouped(self):
        answer = self.locate(CLASHES)
        self.assertEqual(
            self.rules(answer), ["any two of -a -b -c", "one of -a -b -c, with one of -d -e"]
        )
        members = sorted(i for rule in answer["rules"] for i in rule["fics"])
        self.assertEqual(members, list(range(9)))
        text = self.caffeine(*self.words(CLASHES), status=1).stdout
        self.assertEqual((text.count("To reproduce"), text.count("These are")), (2, 2))

    def test_causes_with_different_messages_stay_apart(self):
        script = "has -a -b && { echo error: no disk; exit 1; }\n"
        script += "has -a -c && { echo error: no net; exit 1; }; true"
        self.assertEqual(self.rules(self.locate(script)), ["-a -b", "-a -c"])

    def test_options_that_rescue_a_cause_follow_unless(self):
        answer = self.locate("! has -c || has -e || has -g")
        self.assertEqual(self.rules(answer), ["-c, unless -e or -g is given"])

    def test_values_come_in_sets_and_ranges(self):
        self.write("m.pict", f"n: {', '.join(map(str, range(1, 33)))}\nm: a, b, c\n")
        for script, rule in (
            ('test {n} = 7 || { echo "error: no size {n}"; exit 1; }', "any n but 7"),
            ("test {n} -lt 5 -o {n} -gt 12 -o {m} = a", "n=5 to 12, with m=b or c"),
        ):
            self.assertEqual(self.rules(self.answer("m.pict", "--", "sh", "-c", script)), [rule])


class Evidence(LocateTest):
    def test_a_failure_that_does_not_repeat_verifies_nothing(self):
        once = 'if [ "$*" = -b ] && [ ! -e seen ]; then touch seen; exit 1; fi'
        for algorithm in "sleuth", "ofot":
            (self.folder / "seen").unlink(missing_ok=True)
            answer = self.locate(once, "--algorithm", algorithm, flags="-b")
            self.assertEqual([e for e in answer["evidence"] if e["verified"]], [])

    def test_a_reproducer_leaves_out_other_causes(self):
        script = "has -a || has -b || { echo error: name a mode; exit 1; }\n"
        script += "has -a -b && { echo error: one mode; exit 1; }\n"
        script += "{ has -a -c || has -b -d; } && { echo error: broken; exit 1; }; true"
        answer = self.locate(script)
        self.assertEqual([e["verified"] for e in answer["evidence"]], [True] * 4)
        self.assertCountEqual(
            [e["command"] for e in answer["evidence"]],
            ["sh t.sh", "sh t.sh -a -b", "sh t.sh -a -c", "sh t.sh -b -d"],
        )

    def test_what_was_not_tried_with_a_cause_is_named(self):
        self.write("m.pict", "a: 0, 1\nb: x, y, z\n")
        self.write("ci.csv", "a,b,result\n0,x,pass\n0,y,pass\n0,z,pass\n1,x,fail\n1,y,fail\n")
        [evidence] = self.answer("m.pict", "--known", "ci.csv")["evidence"]
        self.assertEqual(evidence["untried"], [{"b": "z"}])
        text = self.caffeine("locate", "m.pict", "--known", "ci.csv", status=1).stdout
        self.assertIn("Not tried with: b=z", text)
        answer = self.locate(PAIR)
        self.assertEqual(answer["evidence"][0]["untried"], [])
        self.assertTrue(0 < answer["surprise"] < 0.02)

    def test_the_line_before_a_trailer_is_quoted(self):
        trailer = "echo 'tool error: usage error (code 1) at main.c(18)'; exit 1"
        for before, line in (
            ("tool: -b needs a folder", "tool: -b needs a folder"),
            ("copying the files", "tool error: usage error (code 1) at main.c(18)"),
        ):
            answer = self.locate(f"has -b || exit 0; echo '{before}'; {trailer}")
            self.assertEqual([e["line"] for e in answer["evidence"]], [line])

    def test_a_slow_search_names_its_causes_as_it_goes(self):
        words = self.words("sleep 0.4; ! has -b -e", "-j", "3", flags="-a -b -c -d -e -f")
        self.assertIn(
            "A likely cause, not yet verified: -b -e", self.caffeine(*words, status=1).stderr
        )


class Histories(LocateTest):
    def test_a_cause_with_exceptions_has_its_rate(self):
        rows = history(random.Random(1))
        self.write("ci.csv", "\n".join(rows))
        words = "--known", "ci.csv", "--ignore", "Commit"
        self.assertEqual(self.answer(*words)["fics"], [{"os": "windows", "python": "3.12"}])
        held = [row.endswith("fail") for row in rows[1:] if "windows,3.12" in row]
        others = [row.endswith("fail") for row in rows[1:] if "windows,3.12" not in row]
        elsewhere = sum(others) / len(others)
        self.assertIn(
            f"fails {sum(held)} of {len(held)} runs, against {elsewhere:.0%} elsewhere",
            self.caffeine("locate", *words, status=1).stdout,
        )

    def test_one_pass_does_not_split_a_cause(self):
        rows = [
            f"{os},{job},{'fail' if os == 'mac' and job != 9 else 'pass'}"
            for os in ("linux", "mac")
            for job in range(20)
        ]
        self.write("ci.csv", "\n".join(["os,job,result", *rows]))
        answer = self.answer("--known", "ci.csv")
        [evidence] = answer["evidence"]
        self.assertEqual(answer["fics"], [{"os": "mac"}])
        self.assertEqual((evidence["verified"], evidence["passing_tests"]), (False, 1))

    def test_a_column_to_ignore_must_be_there(self):
        self.write("ci.csv", "\n".join(history(random.Random(1))))
        words = "locate", "--known", "ci.csv", "--ignore", "comit"
        self.assertIn("did you mean 'commit'", self.caffeine(*words, status=2).stderr)
