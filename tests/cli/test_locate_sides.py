"""`locate --good A --bad B`, with real programs reading the mixtures."""

import json
import os
import signal
import sys
import tomllib

from tests.harness import CommandTest, wait_until


def python(code):
    return ["--", sys.executable, "-IS", "-c", "import sys; path = sys.argv[1]\n" + code, "{file}"]


def rules(script):
    """`on a` says whether the mixture has the line `a=1`."""
    return ["--", "sh", "-c", 'on() { grep -qx "$1=1" "$0"; }; ' + script, "{file}"]


class SidesTest(CommandTest):
    def sides(self, name, good, bad):
        return ["--good", self.write(f"old/{name}", good), "--bad", self.write(f"new/{name}", bad)]

    def keys(self, names):
        return self.sides("k.env", *("".join(f"{n}={v}\n" for n in names) for v in (0, 1)))

    def answer(self, *words, **options):
        return json.loads(self.caffeine("locate", "--json", *words, status=1, **options).stdout)

    def causes(self, *words):
        answer = self.answer(*words)
        self.assertTrue(answer["complete"])
        self.assertTrue(all(evidence["verified"] for evidence in answer["evidence"]))
        return sorted("".join(sorted(fic)) for fic in answer["fics"])

    def refusal(self, *words):
        return self.caffeine("locate", *words, status=2).stderr


class Files(SidesTest):
    def test_json_names_keys_and_keeps_spelling(self):
        good = '{"db": {"pool": 10, "v": 3.10}, "workers": 4, "id": 12345678901234567890, "x": 1}'
        bad = '{"db": {"pool": 6, "v": 3.10}, "workers": 8, "id": 12345678901234567890, "y": null}'
        check = python(
            "import json; c = json.load(open(path))\n"
            "if c['db']['pool'] < c['workers']: sys.exit(f'error: {path}: pool too small')"
        )
        saves = ["--save-failing", "least.json", "--save-passing", "most.json"]
        words = [*self.sides("c.json", good, bad), *saves, *check]
        text = self.caffeine("locate", *words, status=1).stdout
        self.assertIn("1. db.pool: 10 -> 6\n   workers: 4 -> 8\n", text)
        self.assertIn("| error: c.json: pool too small", text)
        self.assertIn("3 of the 4 changes pass together", text)
        self.assertEqual(
            (self.folder / "least.json").read_text(),
            '{"db": {"pool": 6, "v": 3.10}, "workers": 8, "id": 12345678901234567890, "x": 1}',
        )
        self.assertEqual((self.folder / "most.json").read_text(), bad.replace('l": 6', 'l": 10'))
        answer = self.answer(*words)
        self.assertEqual(answer["fics"], [{"db.pool": "bad", "workers": "bad"}])
        self.assertEqual(answer["differences"]["x"], {"good": "1", "bad": None})
        self.assertEqual(answer["differences"]["y"], {"good": None, "bad": "null"})

    def test_dependencies_go_by_element_and_the_saved_file_keeps_its_comments(self):
        text = '# Ours\n[project]\ndependencies = [\n  "numpy=={}",  # fast\n  "rich>={}",\n]\n'
        words = self.sides("pyproject.toml", text.format("1.26.4", 12), text.format("2.0.1", 13))
        answer = self.answer(*words, "--save-passing=ok.toml", "--", "sh", "-c", "! grep =2 {file}")
        self.assertEqual(answer["fics"], [{"project.dependencies[numpy]": "bad"}])
        saved = (self.folder / "ok.toml").read_text()
        self.assertEqual(saved, text.format("1.26.4", 13))
        self.assertEqual(len(tomllib.loads(saved)["project"]["dependencies"]), 2)

    def test_line_endings_can_be_the_cause(self):
        words = self.sides("a.env", "A=1\nB=2\n", "A=1\r\nB=3\r\n")
        answer = self.answer(*words, "--", "sh", "-c", '. {file}; [ "$A" = 1 ]')
        self.assertEqual(answer["fics"], [{"(line endings)": "bad"}])

    def test_a_kernel_configuration_of_ten_thousand_lines(self):
        lines = [f"CONFIG_X{i}=y\n" for i in range(10_000)]
        changed = [
            f"# CONFIG_X{i} is not set\n" if i % 40 == 7 else lines[i] for i in range(10_000)
        ]
        words = self.sides(".config", "".join(lines), "".join(changed))
        answer = self.answer(*words, "--", "grep", "-qE", "^CONFIG_X(47|9007)=", "{file}")
        self.assertEqual(answer["fics"], [{"CONFIG_X47": "bad", "CONFIG_X9007": "bad"}])
        self.assertEqual(answer["differences"]["CONFIG_X47"], {"good": "y", "bad": "not set"})

    def test_secrets_are_neither_printed_nor_stored(self):
        text = (
            "db:\n  password: {0}pass1\n  url: pg://me:{0}url2@h/x\n  host: {0}\n"
            "api_keys:\n- {0}key3\nenv:\n- name: AUTH_TOKEN\n  value: {0}env4\nsecret: same5same\n"
        )
        extra = "mail:\n  smtp_pass: newmail6\n  pin_secret: q7z\n"
        words = self.sides("c.yaml", text.format("old"), text.format("new") + extra)
        check = ["--", "sh", "-c", "grep -v pin {file} | tr '\\n' ' '; ! grep -q ': newp' {file}"]
        said = ""
        for options in ["--json"], ["--log-level=debug", "--save=runs.csv"]:
            result = self.caffeine("locate", *words, *options, *check, status=1)
            said += result.stdout + result.stderr
        self.assertIn("db.password: (hidden) -> (hidden)", said)
        self.assertIn('"db.host":{"good":"old","bad":"new"}', said)
        for path in [self.folder / "runs.csv", *self.folder.glob("caffeine.db*")]:
            said += path.read_bytes().decode("latin-1")
        self.assertNotRegex(said, r"(old|new)(pass|url|key|env|mail)|same5|q7z")

    def test_mixtures_are_private_and_gone_after_a_kill(self):
        scratch = self.folder / "tmp"
        scratch.mkdir()
        words = [*self.keys("ab"), "--", "sh", "-c", "echo {file} > started; sleep 60"]
        process = self.start("locate", *words, env={**os.environ, "TMPDIR": scratch})
        wait_until((self.folder / "started").exists, "a test has started")
        self.assertEqual([path.stat().st_mode & 0o777 for path in scratch.iterdir()], [0o700])
        process.send_signal(signal.SIGKILL)
        wait_until(lambda: not list(scratch.iterdir()), "the mixture is gone")

    def test_bad_input(self):
        run = ["--", "true", "{file}"]
        for words, message in [
            ([*self.sides("a.txt", "a\n", "a\n"), *run], "do not differ"),
            ([*self.sides("b.json", '{"a":1,"b":2}', '{"b": 2, "a": 1}'), *run], "but for layout"),
            (
                [*self.sides("c.json", "{}", '{"a":\n}'), *run],
                "c.json:2:1: error: this is not JSON",
            ),
            ([*self.sides("d.yml", "a: 1\n", "a: [1\nb: 2\n"), *run], "d.yml:2:"),
            ([*self.sides("e.yml", "a: 1\n", ",\n"), *run], "not YAML"),
            ([*self.sides("f.toml", "a = 1\n", "a = \n"), *run], "f.toml:1:"),
            ([*self.sides("g.txt", "a\n", "a\n".encode("utf-16")), *run], "UTF-16"),
            ([*self.keys("ab"), *run], "the bad side did not fail"),
            ([*self.keys("ab"), "--", "false", "{file}"], "the good side did not pass"),
            ([*self.keys("ab"), "--", "false"], "the command has no {file}"),
            ([*self.keys("ab"), "--save-passing", "new/k.env", *run], "would be lost"),
            (["--good", "old", "--bad", "new", "--save-passing", "new/x", *run], "only read"),
            (["--good", "old", "--bad", "new/k.env", *run], "is a folder"),
            (["--good", "old", "--bad", "newer", *run], "newer: error: cannot read"),
            (["--good", "old", *run], "go together"),
            (["--failing", "new/k.env", "--", "false", "{flags}"], "--good OLD --bad NEW"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.refusal(*words))
        self.assertIn("limit of 20000", self.refusal(*self.keys(range(20_001)), *run))


class Causes(SidesTest):
    LETTERS = "abcdefghijklmnop"

    def search(self, script, *options):
        return self.causes(*self.keys(self.LETTERS), *options, *rules(script))

    def saved(self):
        lines = (self.folder / "most").read_text().split()
        return "".join(line[0] for line in lines if line.endswith("=0"))

    def test_independent_causes_are_all_found(self):
        script = "if on c || on n || { on e && on k; }; then exit 1; fi"
        self.assertEqual(self.search(script, "--save-passing=most", "-j2"), ["c", "ek", "n"])
        self.assertIn(self.saved(), ["cen", "ckn"])

    def test_a_message_that_lists_all_that_is_wrong_joins_no_causes(self):
        script = 'm=; for k in c n; do on $k && m="$m $k,"; done; [ -z "$m" ] || ! echo "bad:$m"'
        self.assertEqual(self.search(script), ["c", "n"])

    def test_a_message_that_never_repeats_does_no_harm(self):
        script = "echo x >> runs; if on c; then wc -l < runs | tr 0-9 g-p; exit 1; fi"
        answer = self.answer(*self.keys(self.LETTERS), *rules(script))
        self.assertEqual(answer["fics"], [{"c": "bad"}])

    def test_changes_that_only_work_together_are_named_together(self):
        apart = "apart() { if on $1; then ! on $2; else on $2; fi; }; "
        for refusal in "exit 125", "echo cannot install; exit 1":
            script = f"{apart} if apart b m || apart e o; then {refusal}; fi; "
            script += "if on b; then echo error: boom; exit 1; fi"
            with self.subTest(refusal):
                self.assertEqual(self.search(script, "--save-passing=most"), ["bm"])
                self.assertEqual(self.saved(), "bm")

    def test_a_change_that_needs_a_cause_is_held_back_with_it(self):
        script = "if on h && ! on d; then exit 125; fi; ! on d && ! on k"
        self.assertEqual(self.search(script, "--save-passing=most"), ["d", "k"])
        self.assertEqual(self.saved(), "dhk")

    def test_a_failure_that_takes_any_twelve_changes(self):
        [cause] = self.search('[ $(grep -c =1 "$0") -lt 12 ]', "--save-passing=most")
        self.assertEqual((len(cause), len(self.saved())), (12, 5))

    def test_a_flaky_test(self):
        script = "echo x >> runs; ! { on d && on k && [ $(($(wc -l < runs) % 3)) != 0 ]; }"
        self.assertEqual(self.search(script), ["dk"])

    def test_a_search_that_stops_goes_on_unless_a_side_has_changed(self):
        words = [*self.keys(self.LETTERS), *rules("! on c && ! on n")]
        first = self.answer("--max-causes=1", *words)
        self.assertEqual((len(first["fics"]), first["complete"]), (1, False))
        self.assertIn("--resume", first["continue"])
        rest = self.answer("--resume", *words)
        self.assertEqual((len(rest["fics"]), rest["complete"]), (2, True))
        self.assertEqual(rest["tests"], first["tests"] + rest["executed"])
        self.write("new/k.env", "".join(f"{name}={1 + (name == 'n')}\n" for name in self.LETTERS))
        self.assertEqual(self.answer("--resume", *words)["fics"], [{"c": "bad"}])
        short = self.answer("--max-tests=3", *words)
        self.assertEqual((short["tests"], short["complete"]), (3, False))


class Folders(SidesTest):
    def setUp(self):
        super().setUp()
        for side in "old", "new":
            self.write(f"{side}/same/data", "kept")
            self.write(f"{side}/lib/a.so", side)
            self.write(f"{side}/.git/{side}", side)
            self.write(f"{side}/run.sh", "#!/bin/sh\n").chmod(0o755 if side == "old" else 0o644)
            (self.folder / side / "current").symlink_to(f"{side}.so")
        self.write("old/thing", "a file")
        self.write("new/thing/inner", "in a folder")
        self.write("new/extra/deep/file", "new")
        self.words = ["--good", "old", "--bad", "new/"]

    def listing(self, name):
        root = self.folder / name
        return {
            str(path.relative_to(root)): (
                path.lstat().st_mode,
                os.readlink(path) if path.is_symlink() else path.is_file() and path.read_text(),
            )
            for path in root.rglob("*")
        }

    def test_modes_and_links_are_kept(self):
        script = (
            'cd {file}; [ "${PWD##*/}" = new ] && { ./run.sh || [ $(readlink current) = old.so ]; }'
        )
        answer = self.answer(*self.words, "--save-failing=least", "--", "sh", "-c", script)
        self.assertEqual(answer["fics"], [{"current": "bad", "run.sh": "bad"}])
        names = [".git", "current", "extra/deep/file", "lib/a.so", "run.sh", "thing"]
        self.assertEqual(sorted(answer["differences"]), names)
        changed = {name: self.listing("new")[name] for name in answer["fics"][0]}
        self.assertEqual(self.listing("least"), self.listing("old") | changed)

    def test_what_a_test_does_reaches_neither_the_originals_nor_the_next_test(self):
        before = self.listing("old"), self.listing("new")
        script = """cd {file}; [ $(cat same/data) = kept ] && [ ! -e left ] || exit 9
            [ ! -e ../left ] || exit 9
            a=$(cat lib/a.so); echo more >> same/data; printf xyz > lib/a.so; touch left ../left
            rm -rf run.sh extra; [ $a = old ]"""
        answer = self.answer(*self.words, "--", "sh", "-c", script)
        self.assertEqual(answer["fics"], [{"lib/a.so": "bad"}])
        self.assertEqual((self.listing("old"), self.listing("new")), before)

    def test_a_file_is_copied_once(self):
        script = """for f in same/data lib/a.so; do f={file}/$f
            echo $(cat $f; stat -c ' %i %w' $f); done >> seen
            [ ! -e {file}/extra ]"""
        self.answer(*self.words, "--", "sh", "-c", script)
        seen = (self.folder / "seen").read_text().splitlines()
        self.assertEqual(sorted(line.split()[0] for line in set(seen)), ["kept", "new", "old"])


class Verdicts(SidesTest):
    def test_other_output(self):
        words = [*self.keys("abcd"), "--same-output", "-j2"]
        script = 'echo "$0"; date +%N >&2; if on b && on d; then echo 7; else echo 8; fi'
        self.assertEqual(self.causes(*words, *rules(script)), ["bd"])
        text = self.caffeine("locate", *words, *rules(script), status=1).stdout
        self.assertIn("| line 2 is: 7\n     |   in place of: 8\n", text)
        self.assertIn("changes from run to run", self.refusal(*words, *rules("date +%N")))

    def test_other_output_under_flags(self):
        self.write("in", "1\n2\n")
        words = ["--flags", "-n -r -u", "--same-output", "--", "sort", "{flags}", "in"]
        self.assertEqual(self.answer(*words)["fics"], [{"-r": "on"}])

    def test_a_matching_line(self):
        words = [*self.keys("abcd"), "--bad-output", "WARN", *rules("on c && echo WARN >&2; true")]
        self.assertEqual(self.causes(*words), ["c"])

    def test_slowness_is_told_from_a_disturbance(self):
        """Every seventh run is slow, whatever its mixture."""
        script = "echo x >> runs; sleep 0.02; if on c || [ $(($(wc -l < runs) % 7)) = 0 ]; "
        script += "then sleep 0.3; fi"
        self.assertEqual(self.causes(*self.keys("abcd"), "--slower=5", *rules(script)), ["c"])

    def test_a_person_judges(self):
        words = [*self.keys("abcd"), "--ask", "--json", *rules("on c && echo ugly || echo fine")]
        process = self.start("locate", *words, stdin=-1)
        for line in process.stderr:
            if line in ("ugly\n", "fine\n"):
                print("what?", "B" if line == "ugly\n" else "good", sep="\n", file=process.stdin)
                process.stdin.flush()
        self.assertEqual(json.load(process.stdout)["fics"], [{"c": "bad"}])
        ended = self.caffeine("locate", *words, input="bad\n", status=2)
        self.assertIn("the input ended before a verdict", ended.stderr)
