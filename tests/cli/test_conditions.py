"""Parameters that apply only sometimes, in every command."""

import itertools
import json
import random

from tests.harness import CommandTest, csv_rows

SERVER = """Model Server
Parameters:
tls: Boolean
cipher: {aes, chacha} when # tls #
bits: [128 .. 256] step 128 when # cipher = aes #
pin: Boolean when # tls #
os: {linux, mac}
"""
EITHER = """Parameters:
a: Boolean  b: Boolean
level: [1 .. 4] when # a || b #
os: {w, x, y, z}
"""


def active_tuples(tests, strength):
    """Those of up to `strength` values, none of them empty."""
    return {
        frozenset(chosen)
        for test in tests
        for size in range(1, strength + 1)
        for chosen in itertools.combinations([item for item in test.items() if item[1]], size)
    }


def random_model(seed):
    """Its text, and its valid tests by plain enumeration."""
    draw = random.Random(seed)
    lines, tests, domains = ["Parameters:"], [{}], {}
    for name in "abcde"[: draw.randint(2, 5)]:
        values = list("123"[: draw.randint(1, 3)])
        count = draw.randint(0, min(2, len(domains)))
        atoms = [(p, draw.choice(domains[p])) for p in draw.sample(sorted(domains), count)]
        sign, combine = draw.choice([(" && ", all), (" || ", any)])
        condition = sign.join(f"{p} = {value}" for p, value in atoms)
        lines.append(f"{name}: {{{', '.join(values)}}}" + (f" when # {condition} #" * bool(atoms)))
        tests = [
            {**test, name: value}
            for test in tests
            for value in (values if not atoms or combine(test[p] == v for p, v in atoms) else [""])
        ]
        domains[name] = values
    return "\n".join(lines), tests


class ConditionTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("m.ctw", SERVER)

    def generate(self, *options, model="m.ctw"):
        text = self.caffeine("suite", "generate", model, "--format", "csv", *options).stdout
        self.write("suite.csv", text)
        return csv_rows(text)

    def coverage(self, suite, *options, status=0):
        words = ["suite", "coverage", "m.ctw", suite, "--json", *options]
        return json.loads(self.caffeine(*words, status=status).stdout)

    def valid(self, path):
        return int(json.loads(self.caffeine("model", "check", "--json", path).stdout)["valid"])

    def test_suites_counts_and_bounds_agree_with_enumeration(self):
        for seed in range(40):
            text, tests = random_model(seed)
            strength = min(1 + seed % 3, len(tests[0]))
            engine = ("auto", "auto", "ipog", "gnd", "sample")[seed % 5]
            with self.subTest(text, strength=strength, engine=engine):
                self.assertEqual(self.valid(self.write("m.ctw", text)), len(tests))
                rows = self.generate("--strength", strength, "--engine", engine, "--stats", "s")
                wanted = active_tuples(tests, strength)
                self.assertTrue(all(row in tests for row in rows))
                self.assertEqual(active_tuples(rows, strength), wanted)
                levels = self.coverage("suite.csv", "--strength", strength)["coverage"]
                self.assertEqual(sum(level["valid"] for level in levels), len(wanted))
                for each in json.loads((self.folder / "s").read_text())["bound_tuples"]:
                    self.assertIn(frozenset(each.items()), wanted)

    def test_being_inactive_takes_no_rows(self):
        self.write("m.ctw", EITHER)
        rows = self.generate()
        self.assertEqual([row["level"] for row in rows].count(""), 1)
        self.assertEqual(len(rows), 4 * 4 + 1)

    def test_a_value_that_leaves_nothing_to_pair_with_is_still_needed(self):
        self.write("m.ctw", "Parameters: tls: Boolean cipher: {aes} when # tls #")
        report = self.coverage(self.write("s.csv", "tls,cipher\ntrue,aes\n"), status=1)
        self.assertEqual(report["coverage"][0]["missing"], [{"tls": "false"}])

    def test_suites_are_read_back_in_every_format(self):
        for form in ("tsv", "csv", "json"):
            suite = self.caffeine("suite", "generate", "m.ctw", "--format", form).stdout
            self.assertTrue(self.coverage(self.write("suite", suite))["complete"])
            again = self.caffeine(
                "suite", "generate", "m.ctw", "--format", form, "--seeds", "suite"
            )
            self.assertEqual(again.stdout, suite)

    def test_a_value_where_none_applies_is_invalid(self):
        suite = self.write("s.csv", "tls,cipher,bits,pin,os\nfalse,chacha,,,mac\n")
        [row] = self.coverage(suite, status=1)["invalid_rows"]
        self.assertEqual(row["reason"], "breaks constraint when_cipher (line 4 of the model)")

    def test_an_empty_cell_of_a_seed_is_chosen_where_the_parameter_applies(self):
        self.write("seeds.csv", "tls,cipher,bits\ntrue,,\nfalse,,\n,,256\n")
        first, second, third = self.generate("--seeds", "seeds.csv")[:3]
        self.assertIn(first["cipher"], ("aes", "chacha"))
        self.assertEqual((second["cipher"], second["bits"], second["pin"]), ("", "", ""))
        self.assertEqual((third["tls"], third["cipher"]), ("true", "aes"))

    def test_check_says_when_a_condition_decides_nothing(self):
        for rule, finding in (("tls", "applies in every"), ("!tls", "applies in no")):
            path = self.write("m.ctw", f"{SERVER} Constraints: # {rule} #")
            self.assertIn(f"cipher {finding} valid", self.caffeine("model", "check", path).stderr)

    def test_exports_keep_the_valid_tests(self):
        self.caffeine("model", "import", "m.ctw")
        for form in ("ctw", "pict", "acts", "casa", "json", "dimacs"):
            result = self.caffeine("model", "export", "--path", form, "--format", form)
            self.assertEqual(self.valid(result.stdout.splitlines()[0]), 14)
            self.assertEqual("'when'" in result.stderr, form != "ctw")
        self.assertIn("cipher: aes, chacha, NA", (self.folder / "pict/Server.pict").read_text())

    def test_injected_scenarios_keep_the_conditions(self):
        text = self.caffeine("model", "inject", "m.ctw", "--sizes", "1,2,2").stdout
        self.assertEqual(self.valid(self.write("m.ctw", text)), 14)
        self.assertEqual(len(self.generate("--scenario", "S1", "--engine", "factorial")), 14)
        self.caffeine("model", "inject", "m.ctw", "--satisfy", "A7", status=2)

    def test_a_recorded_table_has_empty_cells(self):
        self.write("m.ctw", SERVER + 'Scenarios: # 2 () table("t.csv") #')
        header = "tls,cipher,bits,pin,os,result\n"
        self.write("t.csv", header + "false,,,,mac,fail\ntrue,chacha,,true,mac,pass\n")
        self.caffeine("model", "import", "m.ctw")
        self.write("t.csv", header + "true,,,true,mac,fail\n")
        refusal = self.caffeine("model", "import", "m.ctw", status=2).stderr
        self.assertIn("no value for cipher", refusal)

    def test_locate(self):
        script = """case "$1,$2,$3,$#" in
          false,,,3 | true,chacha,,* | true,aes,128,*) exit 0;;
          true,aes,256,*) [ "$CAFFEINE_VALUE_os" = linux ];;
          *) exit 3;;
        esac"""
        command = ["sh", "-c", script, "-", "{tls}", "{cipher}", "{bits}", "{pin...}"]
        words = ["locate", "m.ctw", "--json", "--save", "saved.csv", "--", *command]
        for run in (words, words, ["locate", "m.ctw", "--json", "--known", "saved.csv"]):
            answer = json.loads(self.caffeine(*run, status=1).stdout)
            self.assertEqual(answer["fics"], [{"bits": "256", "os": "mac"}])

    def test_an_inactive_switch_is_no_flag(self):
        self.write("m.ctw", "Parameters: a: Boolean b: Boolean when # a # c: {off, on} when # b #")
        command = ["sh", "-c", 'echo "$*" >> seen', "-", "{flags}"]
        self.caffeine("locate", "m.ctw", "--exhaustive", "--", *command)
        seen = set((self.folder / "seen").read_text().splitlines())
        self.assertEqual(seen, {"", "a", "a b", "a b c"})

    def test_locate_blames_the_switch_and_not_what_it_leaves_inactive(self):
        words = ["locate", "m.ctw", "--json", "--", "test", "{tls}{os}", "!=", "falsemac"]
        answer = json.loads(self.caffeine(*words, status=1).stdout)
        self.assertEqual(answer["fics"], [{"tls": "false", "os": "mac"}])
