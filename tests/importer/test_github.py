"""A workflow's matrix against a plain expansion of it, and tables of its jobs' results."""

import itertools
import json
import random

from tests.harness import CommandTest

PLAIN = """\
on: push
jobs:
  lint:
    runs-on: linux
  test:
    runs-on: ${{ matrix.os }}
    strategy:
      matrix:
        os: [linux, mac, windows]
        python: ["3.9", "3.10"]
        tls: [true, false]
        exclude:
          - {os: windows, python: "3.9"}
"""
VALUES = ["a", "b", "true", "3.10", 2, 3.5, False, {"z": 1.5, "cc": "gcc"}, {"z": 4, "cc": "gcc"}]


def matches(value, wanted):
    """No two of VALUES are only loosely equal."""
    if not isinstance(wanted, dict):
        return value == wanted
    return isinstance(value, dict) and all(matches(value.get(k), v) for k, v in wanted.items())


def jobs_of(matrix):
    """The combinations with what `include` adds to them, and then its own jobs."""
    lists = {k: v for k, v in matrix.items() if k not in ("include", "exclude")}
    products = itertools.product(*lists.values()) if lists else []
    jobs = [dict(zip(lists, values, strict=True)) for values in products]
    jobs = [job for job in jobs if not any(matches(job, e) for e in matrix.get("exclude", []))]
    added = []
    for entry in matrix.get("include", []):
        found = [j for j in jobs if matches(j, {k: v for k, v in entry.items() if k in lists})]
        for job in found:
            job.update({k: v for k, v in entry.items() if k not in lists})
        added += [] if found else [entry]
    return jobs, added


def random_matrix(chance):
    def entry(keys):
        some = chance.sample(keys, chance.randint(1, len(keys)))
        return {key: chance.choice(lists.get(key, []) * 4 + VALUES) for key in some}

    lists = {
        key: chance.sample(VALUES, chance.randint(1, 3)) for key in "pqr"[: chance.randint(0, 3)]
    }
    excluded = [entry([*lists]) for _ in range(chance.randint(0, 2) if lists else 0)]
    excluded += [{"p": {"cc": "gcc"}}] if lists and chance.random() < 0.3 else []
    included = [entry([*lists, "x", "y"]) for _ in range(chance.randint(1, 4))]
    return {**lists, "exclude": excluded, "include": included}


def as_set(jobs):
    return {json.dumps(job, sort_keys=True) for job in jobs}


class Matrices(CommandTest):
    def workflow(self, matrix):
        return self.write("ci.yml", f"jobs:\n  test:\n    strategy:\n      matrix: {matrix}\n")

    def suite(self, path, *words):
        return self.caffeine("suite", "generate", path, "--format=github", *words).stdout

    def jobs(self, path, *words):
        return json.loads(self.suite(path, "--engine=factorial", *words))["include"]

    def test_a_plain_matrix(self):
        for name in "ci.yml", "ci.yaml", "no-extension":
            report = self.caffeine("model", "check", "--json", "--strict", self.write(name, PLAIN))
            self.assertEqual(json.loads(report.stdout)["valid"], "10")
        self.assertIn({"os": "mac", "python": "3.10", "tls": True}, self.jobs("ci.yml"))

    def test_random_matrices_have_the_jobs_that_github_runs(self):
        for seed in range(60):
            matrix = random_matrix(random.Random(seed))
            with self.subTest(matrix):
                jobs, added = jobs_of(matrix)
                path = self.workflow(json.dumps(matrix))
                self.assertEqual(as_set(self.jobs(path)), as_set(jobs + added))
                suite = self.write("suite.json", self.suite(path))
                chosen = as_set(json.loads(suite.read_text())["include"])
                self.assertLessEqual(as_set(added), chosen)
                self.assertLessEqual(chosen, as_set(jobs + added))
                self.caffeine("suite", "coverage", path, suite)

    def test_a_combination_that_include_singles_out_is_kept(self):
        path = self.workflow(
            "{a: [1, 2, 3], b: [1, 2, 3], c: [1, 2, 3], include: [{a: 3, b: 1, c: 2}]}"
        )
        self.assertEqual(json.loads(self.suite(path))["include"][0], {"a": 3, "b": 1, "c": 2})

    def test_filters_compare_loosely(self):
        path = self.workflow(
            "{OS: [Linux, mac], v: ['18', 20], exclude: [{os: LINUX, v: 18}, {v: '20'}]}"
        )
        self.assertEqual(self.jobs(path), [{"OS": "mac", "v": "18"}])

    def test_values_keep_their_types_and_objects_their_order(self):
        path = self.workflow("{v: [3.10, 0x10, ~, yes, 'false', FALSE1, [1], &o {z: 1, a: 2}, *o]}")
        values = ["3.1", "16", "null", '"yes"', '"false"', '"FALSE1"', "[1]", '{"z": 1, "a": 2}']
        result = self.caffeine("suite", "generate", path, "--format=github", "--engine=factorial")
        self.assertEqual(
            result.stdout, '{"include": [' + ", ".join(f'{{"v": {v}}}' for v in values) + "]}\n"
        )
        self.assertIn("GitHub reads 3.10 as the number 3.1", result.stderr)

    def test_job_chooses_among_several(self):
        path = self.write("ci.yml", PLAIN + "  docs:\n    strategy: {matrix: {lang: [de, en]}}\n")
        self.assertIn("--job: test, docs", self.caffeine("model", "check", path, status=2).stderr)
        self.assertEqual(self.jobs(path, "--job=docs"), [{"lang": "de"}, {"lang": "en"}])
        self.assertIn("'docs'", self.caffeine("model", "check", path, "--job=doc", status=2).stderr)
        found = self.caffeine(
            "locate", path, "--job=docs", "--json", "--", "test", "{lang}", "=", "de", status=1
        )
        self.assertEqual(json.loads(found.stdout)["fics"], [{"lang": "en"}])
        other = self.write("m.pict", "a: 1, 2\nb: 1, 2\n")
        self.assertIn(
            "GitHub workflow", self.caffeine("model", "check", other, "--job=a", status=2).stderr
        )

    def test_mistakes(self):
        for matrix, complaint in [
            ("${{ fromJSON(needs.plan.outputs.matrix) }}", "computed at run time"),
            ("{os: '${{ fromJSON(inputs.os) }}'}", "computed at run time"),
            ("{os: [a, b], exclude: [{os: '${{ inputs.skip }}'}]}", "computed at run time"),
            ("{os: linux}", "'os' needs a list"),
            ("{os: []}", "'os' needs a list"),
            ("{os: [a], os: [b]}", "stands twice"),
            ("{python: [a], exclude: [{pyton: a}]}", "did you mean 'python'"),
            ("{os: [a], include: [a]}", "needs keys and values"),
            ("{os: &loop [*loop]}", "nesting"),
            ("{os: [a}", "not YAML"),
            ("", "no job of this workflow has a matrix"),
        ]:
            with self.subTest(matrix):
                result = self.caffeine("model", "check", self.workflow(matrix), status=2)
                self.assertIn(complaint, result.stderr)


class JobResults(CommandTest):
    def test_status_stands_beside_each_conclusion(self):
        self.write("ci.pict", "os: linux, mac\npython: 3.9, 3.10\n")
        rows = [f"{test},completed,success" for test in ("linux,3.9", "linux,3.10", "mac,3.9")]
        rows += ["mac,3.10,completed,failure", "mac,3.10,completed,timed_out"]
        rows += ["linux,3.9,in_progress,", "linux,3.9,queued,null"]
        for word in (
            "neutral",
            "cancelled",
            "skipped",
            "stale",
            "action_required",
            "STARTUP_FAILURE",
        ):
            rows += [f"linux,3.9,completed,{word}", f"mac,3.10,completed,{word}"]
        self.write("jobs.csv", "\n".join(["os,python,status,conclusion", *rows]))
        for model in [], ["ci.pict"]:
            found = self.caffeine("locate", *model, "--known=jobs.csv", "--json", status=1)
            self.assertEqual(json.loads(found.stdout)["fics"], [{"os": "mac", "python": "3.10"}])
        report = json.loads(self.caffeine("model", "check", "jobs.csv", "--json").stdout)
        self.assertEqual(report["parameters"], 2)
