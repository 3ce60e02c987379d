"""The standard benchmark, as `init --benchmark` writes it, and its standings."""

import hashlib
import json
import re
import shutil
import subprocess
from collections import Counter, defaultdict
from statistics import fmean

from tests.cli.comparing import READ_BRIEFING, ComparisonTest
from tests.harness import CAFFEINE_FCA, ROOT, SHARED, needs_shared

# Papers cite a version. After any change to the models, raise it and add a line.
DIGESTS = {"1": "dcf4b67b22a770fb", "2": "0d119cafc6483f06"}

REAL = {"recorded", "constrained", "ifdef", "papers"}

# It runs random tests, and takes what those with one reply have in common.
NAME_READER = """import caffeine_fca
def read_names(session):
    common = {}
    for _ in range(session.max_tests):
        test = session.complete({})
        [result] = session.results([test])
        if result.failed and result.kind != "noise":
            values = set(enumerate(test))
            common[result.kind] = values & common.get(result.kind, values)
    for values in common.values():
        session.report(dict(values))
caffeine_fca.run(read_names)
"""


def digest_of(folder):
    digest = hashlib.sha256()
    for path in sorted(folder.glob("models/*/*")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:16]


class BenchmarkTest(ComparisonTest):
    def setUp(self):
        super().setUp()
        self.caffeine("init", "--benchmark")
        self.readme = (self.folder / "README.md").read_text()
        self.configuration = (self.folder / "caffeine.toml").read_text()

    def enter(self, algorithms, pattern="models", *flags):
        models = [str(path.relative_to(self.folder)) for path in sorted(self.folder.glob(pattern))]
        lines = "".join(f'{name} = "{command}"\n' for name, command in algorithms.items())
        self.write(
            "caffeine.toml", self.configuration.replace('["models"]', json.dumps(models), 1) + lines
        )
        return self.caffeine("run", *flags)

    def standings(self, *flags):
        return json.loads(self.caffeine("analysis", "standings", "--format=json", *flags).stdout)

    def own_places(self):
        places = self.standings()["standings"]
        return {place["algorithm"]: place for place in places if not place["published"]}


class Scenarios(BenchmarkTest):
    def test_a_version_never_changes(self):
        self.assertEqual(
            digest_of(self.folder), DIGESTS[re.search(r"version (\d+)", self.readme)[1]]
        )

    def test_they_are_as_the_readme_says(self):
        self.assertNotIn("warning", self.enter({"Idle": "true"}, "models", "--iterations=1").stderr)
        rows = self.rows()
        listed = re.findall(r"\| `(\w+)` \| \d+% \| (\d+) \| (\d+) \|", self.readme)
        counts = {
            (f, h): int(n)
            for f, *ns in listed
            for h, n in zip(("tuning", "reporting"), ns, strict=True)
        }
        self.assertEqual(Counter((row["Family"], row["Half"]) for row in rows), counts)
        self.assertEqual({(row["ValidFScore"], row["MissingReason"]) for row in rows}, {("0", "")})

        real = [row for row in rows if row["Family"] in REAL]
        halves = {(row["Model"].split("-")[0], row["Half"]) for row in real}
        self.assertEqual(len(halves), len(dict(halves)))
        constrained = sum(row["A7"] == "0" for row in real)
        large = sum(int(row["NumberOfParameters"]) >= 50 for row in real)
        claim = (
            f"{len(real)} are real, from {len(halves)} projects. Of those, {constrained} have "
            f"constraints, and {large} have 50 or more parameters"
        )
        self.assertIn(claim, " ".join(self.readme.split()))

    def test_a_seed_draws_other_faults_and_reorders_the_real_models(self):
        for name, seed in ("a", 7), ("b", 7), ("c", 1):
            self.caffeine("init", "--benchmark", "--seed", str(seed), name)
        a, b, c = (digest_of(self.folder / name) for name in "abc")
        self.assertEqual((a == b, a == c, c), (True, False, digest_of(self.folder)))
        for name, is_real in (
            ("models/tuning/xz-filters.ctw", True),
            ("models/tuning/many01.ctw", False),
        ):
            ours, theirs = (
                (folder / name).read_text().split("\n")
                for folder in (self.folder, self.folder / "a")
            )
            self.assertNotEqual(ours, theirs)
            self.assertEqual(sorted(ours) == sorted(theirs), is_real)
        self.assertIn("\nseed = 7", (self.folder / "a/caffeine.toml").read_text())

    @needs_shared
    def test_the_subjects_of_papers_and_ifdef_are_the_published_ones(self):
        self.enter({"Idle": "true"}, "models", "--iterations=1")
        runs = {run["model"]: run for run in self.traces()}
        for subject in map(json.loads, (SHARED / "real/faults.jsonl").read_text().splitlines()):
            if subject["name"] == "tcas":  # Its fault was seeded.
                continue
            suffix = "-ict" if subject["set"] == "interleaving" else ""
            run = runs[re.sub("/(.*/)?", "-", subject["name"]) + suffix]
            [source] = self.folder.glob(f"models/*/{run['model']}.ctw")
            order = re.findall(r"(?m)^p(\d+):", source.read_text())
            self.assertEqual(run["sizes"], [subject["sizes"][int(p)] for p in order])
            kinds = set()
            for ours, theirs in zip(run["faults"], subject["faults"], strict=True):
                self.assertEqual(
                    ours["tuples"], [[theirs["values"].get(f"p{p}", -1) for p in order]]
                )
                kinds.add((ours["kind"], theirs["kind"]))
            self.assertEqual(
                [len(set(side)) for side in zip(*kinds, strict=True)], [len(kinds)] * 2
            )


class Standings(BenchmarkTest):
    def test_the_published_results_are_those_of_the_listed_fcas_as_they_are_now(self):
        listing = subprocess.check_output([CAFFEINE_FCA, "--list"], text=True)
        versions = dict(re.findall(r"(?m)^([a-z-]+) +(\d+) ", listing))
        listed = re.findall(r'(?m)^# (\w+) = "(caffeine-fca (\S+).*)"', self.configuration)
        published = self.standings()["standings"]
        self.assertEqual(
            {(p["algorithm"], p["command"], p["version"], p["missing_runs"]) for p in published},
            {(name, command, f"{fca} {versions[fca]}", 0) for name, command, fca in listed},
        )
        scores = {place["algorithm"]: place["interval"] for place in published}
        self.assertLess(scores["Random"][1], scores[published[0]["algorithm"]][0])

    def test_the_readme_shows_the_head_of_the_standings(self):
        shown = (ROOT / "README.md").read_text().split("$ caffeine analysis standings\n")[1]
        lines = self.caffeine("analysis", "standings").stdout.splitlines()
        for line in shown.split("```")[0].splitlines():
            self.assertTrue(
                any(own.startswith(line.removesuffix("...").rstrip()) for own in lines), line
            )

    def test_a_newcomer_gets_the_score_that_is_defined_and_that_was_published(self):
        self.enter({"Mine": "caffeine-fca ddmin --spend-budget"}, "models/reporting")
        standings = self.standings()
        places = {place["algorithm"]: place for place in standings["standings"]}
        for key in "by_model", "score", "interval", "mcc", "tests", "checked_by":
            self.assertEqual(places["Mine"][key], places["Ddmin"][key])
        scores = [place["score"] for place in standings["standings"]]
        self.assertEqual((standings["benchmark"], scores), (2, sorted(scores, reverse=True)))

        by_family = defaultdict(lambda: defaultdict(list))
        for row in self.rows():
            by_family[row["Family"]][row["Model"]].append(float(row["ValidFScore"] or 0))
        weights = re.findall(r"\| `(\w+)` \| (\d+)% \|", self.readme)
        score = sum(int(w) / 100 * fmean(map(fmean, by_family[f].values())) for f, w in weights)
        self.assertAlmostEqual(places["Mine"]["score"], score, 3)
        self.assertRegex(
            self.caffeine("analysis", "standings").stdout, r"Mine is in place \d+ of 28"
        )

    def test_a_quitter_gains_nothing_and_takes_nothing_from_others(self):
        # It gives up where it would have less than everything.
        self.write(
            "quit.sh", '[ "$CAFFEINE_MAX_TESTS" -gt 100 ] || exit 3; exec "$CAFFEINE_FCA" ddmin'
        )
        pattern = "models/reporting/plain*"
        self.enter({"Honest": "caffeine-fca ddmin"}, pattern)
        alone = self.own_places()["Honest"]
        self.enter({"Honest": "caffeine-fca ddmin", "Quitter": "sh quit.sh"}, pattern)
        places = self.own_places()
        self.assertEqual(places["Honest"], alone)
        self.assertLess(places["Quitter"]["score"], 0.8 * alone["score"])
        summary = self.caffeine("analysis", "summary").stdout
        self.assertLess(summary.index("Honest"), summary.index("Quitter"))
        self.assertIn("8 of 8 scenarios, 0 left out", summary)
        ranking = json.loads(self.caffeine("analysis", "rank", "--format=json").stdout)
        self.assertEqual((ranking["metric"], ranking["unit"]), ("ValidFScore", "model"))
        self.assertEqual(ranking["rankings"][0]["algorithms"][0]["algorithm"], "Honest")

    def test_reading_names_gains_nothing_over_random_testing(self):
        shutil.copy(ROOT / "adapters/python/caffeine_fca.py", self.folder)
        self.write("names.py", NAME_READER)
        self.enter({"Names": "python3 names.py"}, "models/reporting/*[0-9][0-9].ctw")
        places = {place["algorithm"]: place["by_family"] for place in self.standings()["standings"]}
        synthetic = places["Names"].keys() - REAL
        ours, random = (fmean(places[name][f] for f in synthetic) for name in ("Names", "Random"))
        self.assertTrue(0 < ours < 0.75 * random, (ours, random))

    def test_runs_on_other_terms_do_not_count(self):
        fca, model = {"Mine": "caffeine-fca ddmin"}, "models/reporting/plain09.ctw"
        self.enter(fca, model)
        made = self.standings()["runs"] - self.own_places()["Mine"]["missing_runs"]
        self.assertEqual(made, 6)
        self.assertIn("Mine ?", self.caffeine("analysis", "standings").stdout)
        for flag in "--max-tests=1000", "--start=suite", "--seed=2":
            self.enter(fca, model, flag)
            self.assertEqual(self.standings()["not_placed"], ["Mine"], flag)
        self.write(model, (self.folder / model).read_text().replace("S1: # 2", "S1: # 3"))
        self.enter(fca, model)
        self.assertEqual(self.standings()["not_placed"], ["Mine"])

    def test_an_answer_that_was_looked_up_is_marked_and_an_edited_score_is_not_believed(self):
        model = "models/reporting/plain09.ctw"
        self.enter({"Idle": "true"}, model)
        answer = "".join(f"echo ! {' '.join(map(str, fic))}\n" for fic in self.traces()[0]["real"])
        self.write("table.sh", READ_BRIEFING + answer)
        self.enter({"Idle": "true", "Table": "sh table.sh"}, model)
        edit = "json_replace(metrics, '$.ValidFScore', 1, '$.UnseenFics', 0)"
        self.sql(f"UPDATE scores SET metrics = {edit}")
        places = self.own_places()
        self.assertEqual(
            (places["Idle"]["score"], places["Table"]["runs_with_unseen_fics"]), (0, 6)
        )
        self.assertIn("Table *", self.caffeine("analysis", "standings").stdout)

    def test_a_fresh_draw_has_standings_of_its_own(self):
        self.caffeine("init", "--benchmark", "--seed=5", "fresh")
        self.folder /= "fresh"
        self.configuration = (self.folder / "caffeine.toml").read_text()
        self.enter({"Mine": "caffeine-fca ddmin"}, "models/reporting/plain09.ctw")
        self.assertGreater(self.own_places()["Mine"]["score"], 0)
        self.assertIn("the draw of seed 5", self.caffeine("analysis", "standings").stdout)
