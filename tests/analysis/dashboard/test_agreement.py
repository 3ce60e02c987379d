"""What the page works out after a choice, against what the commands say for the same choice.

The choices are read off the page's own controls, so a new metric or filter is covered at once. Each
is made at least once, beside a pairwise suite of the switches.
"""

import json
import re
from functools import partial
from itertools import cycle
from urllib.parse import urlencode

from tests.analysis.dashboard.browser import PageTest
from tests.cli.comparing import PRINTER
from tests.harness import CAFFEINE_FCA, csv_rows

PICKY = f'[ $((CAFFEINE_SEED % 7)) != 0 ] || exit 3\nexec "{CAFFEINE_FCA}" ofot\n'
FCAS = {name: f"caffeine-fca {name.lower()}" for name in ("FIC", "IDD", "Csp")} | {"Picky": PICKY}
SCENARIOS = ["2 (C3) (C1 C2)", "2 (C1 C2) (C3)", "3 (C2 C3) (C1)", "2 (C1 C2 C3) ()", "2 (C1) ()"]
SWITCHES = """mode: both, off, on
unit: usual, scenario, model
completed: 0, 1
hide: none, Picky, Csp
baseline: FIC, IDD
"""
SUMMARY = [
    *("ValidFScore", "ValidMcc", "ValidClassFScore", "Precision", "Recall", "FScore"),
    *("ClassPrecision", "ClassRecall", "ClassFScore"),
    *("NumberOfTestCasesOverhead", "ExecutionTimeOverhead"),
]


def model_text(number):
    """They differ in size, and in how many scenarios they have, so that the unit matters."""
    head = PRINTER[: PRINTER.index("S1:")].replace("Printer", f"M{number}")
    extras = "".join(f"X{i}: {{a b c}}\n" for i in range(number % 3))
    labels = f"family({'ab'[number % 2]}) half({'tuning' if number < 2 else 'reporting'})"
    own = (SCENARIOS * 2)[number % 5 :][: 1 + number % 4]
    lines = [f"S{i}: # {scenario} {labels} #\n" for i, scenario in enumerate(own)]
    return head.replace("\nConstraints:", extras + "\nConstraints:") + "".join(lines)


def half_of(rows, column, is_upper, mode):
    """The filter that keeps half of the values that the column has in that mode."""
    own = [row for row in rows if mode in ("both", "on" if row["Constrained"] == "1" else "off")]
    values = sorted({row[column] for row in own} - {""}, key=float)
    kept = values[len(values) // 2 :] if is_upper else values[: (len(values) + 1) // 2]
    bounds = f"{kept[0]}.." if is_upper else f"..{kept[-1]}"
    setting = kept[0] if len(kept) == 1 else bounds
    return {column: setting}, ["--where", f"{column}={','.join(kept)}"]


def name_of(ranking):
    return "on" if ranking["constrained"] else "off"


def pooled(rankings, algorithm):
    """The mean over the units of all these modes."""
    means = [(p["mean"], r["units"]) for r in rankings for p in r["algorithms"]
             if p["algorithm"] == algorithm]  # fmt: skip
    return sum(mean * units for mean, units in means) / sum(units for _, units in means)


class Agreement(PageTest):
    def make_study(self):
        self.configure(FCAS, model_text(0), iterations=2, constraints="both", max_tests=24)
        models = [self.write(f"m{n}.ctw", model_text(n)) for n in range(1, 9)]
        self.caffeine("run", "--models", *models)
        self.sql("DELETE FROM slots WHERE algorithm = 'Csp' AND model = 'M3' AND scenario = 'S1'")
        self.caffeine("analysis", "report")
        return self.rows()

    def options(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.value || e.name)"
        return self.browser.run(script, selector)

    def filters(self, rows):
        """Each as a function from the mode to the page's setting and the commands' flags."""
        yield lambda _: ({}, [])
        for key in ("model", "family", "half"):
            value = self.options(f"select[name={key}] option")[-1]
            yield lambda _, key=key, value=value: ({key: value}, ["--where", f"{key}={value}"])
        columns = self.browser.run(
            "return [...document.querySelectorAll('#filters > *')].map(e => e.dataset.key)"
        )
        for turn, column in enumerate(columns):
            yield partial(half_of, rows, column, turn % 2)

    def choices(self, rows):
        metrics, filters = self.options("select[name=metric] option"), list(self.filters(rows))
        self.write("switches.pict", SWITCHES)
        suite = csv_rows(self.caffeine("suite", "generate", "switches.pict", "--format=csv").stdout)
        count = max(len(metrics), len(filters), len(suite))
        # The unfiltered study is the one with enough models, so it meets every switch too.
        yield from ((row, "ValidFScore", filters[0]) for row in suite)
        yield from zip((suite * count)[:count], cycle(metrics), cycle(filters))

    def test_every_choice_gives_the_figures_of_the_commands(self):
        rows = self.make_study()
        self.open_report()
        self.units, self.other_winners = set(), 0
        for turn, (switches, metric, narrow) in enumerate(list(self.choices(rows))):
            setting, where = narrow(switches["mode"])
            settings = {**switches, **setting, "metric": metric, "tests": 3 * (turn % 9)}
            shown = ",".join(name for name in FCAS if name != switches["hide"])
            flags = [*where, "--algorithms", shown, "--constraints", switches["mode"]]
            flags += ["--failed", "skip" if switches["completed"] == "1" else "zero"]
            with self.subTest(settings):
                self.browser.go(urlencode({**settings, "bars": ""}))
                tables = self.browser.tables()
                self.check_ranking(tables, settings, flags)
                if "ranking" in tables:
                    self.check_scores(tables["ranking"], settings, flags)
                    self.check_groups(tables, settings, flags, turn)
                    self.check_curves(tables, settings, flags)
        self.assertEqual(self.units, {"model", "scenario"})
        self.assertGreater(self.other_winners, 0)

    def rankings(self, flags, metric, unit, *more):
        words = ["--metric", metric, *([] if unit == "usual" else ["--unit", unit]), *more]
        ranked = self.caffeine("analysis", "rank", "--format=json", *flags, *words)
        return [own for own in json.loads(ranked.stdout)["rankings"] if own["algorithms"]]

    def check_ranking(self, tables, settings, flags):
        metric, is_one_mode = settings["metric"], settings["mode"] != "both"
        rankings = self.rankings(flags, metric, settings["unit"])
        headlines = self.browser.texts("#answer p")
        self.assertEqual(len(headlines), len(rankings))
        for ranking, headline in zip(rankings, headlines, strict=True):
            table, places = {row["FCA"]: row for row in tables["ranking"]}, ranking["algorithms"]
            names = [place["algorithm"] for place in places]
            mode = "" if is_one_mode else f" {name_of(ranking)}"
            marks = [mark for (mark,) in self.browser.marks(f"ranks-{name_of(ranking)}")]
            self.assertEqual([mark["label"].split(":")[0] for mark in marks], names)
            if is_one_mode:
                self.assertEqual(list(table), names)
            for name, place, mark in zip(names, places, marks, strict=True):
                self.assert_close(table[name][f"Mean {metric}{mode}"], place["mean"])
                self.assert_close(table[name][f"Mean rank{mode}"], place["mean_rank"])
                wins = sum(p["supported"] and p["algorithm"] == name for p in ranking["pairs"])
                self.assertEqual(re.findall(r"than (\d+)", mark["label"]), [str(wins)] * (wins > 0))
            self.assertRegex(headline, rf"({names[0]}\b|4 algorithms).* on (\d+ of )?\d")
            self.assertIn(f"{ranking['units']} {ranking['unit']}", table[names[0]]["Ranked over"])
            self.units.add(ranking["unit"])
            if " first by " in headline:
                self.assertIn("The order is by mean rank", self.text("#support"))
                self.other_winners += 1

    def check_scores(self, table, settings, flags):
        """The columns beside the ranking."""
        table = {row["FCA"]: row for row in table}
        if settings["unit"] == "model":
            for ranking in self.rankings(flags, "Recall", "model"):
                for place in ranking["algorithms"]:
                    shown = table[place["algorithm"]][f"Recall {name_of(ranking)}"]
                    self.assert_close(shown, place["mean"])
            return
        text = self.caffeine("analysis", "summary", *flags, "--baseline", settings["baseline"])
        for name, row in table.items():
            modes = [mode for mode in ("off", "on") if f"Recall {mode}" in row]
            lines = re.findall(rf"^{name} +(.*)", text.stdout, re.MULTILINE)[:2]
            printed = " ".join(lines).replace("|", " ").split()
            shown = [row[f"{column} {mode}"] for column in SUMMARY for mode in modes]
            for ours, theirs in zip(shown, printed[: len(shown)], strict=True):
                self.assertEqual(ours == "", theirs == "-", (name, shown, printed))
                if ours:
                    self.assertAlmostEqual(100 * float(ours), int(theirs), delta=0.5 + 1e-6)

    def check_groups(self, tables, settings, flags, turn):
        """The families, and one of the assumptions."""
        metric, unit = settings["metric"], "model" if settings["unit"] == "model" else "scenario"
        cells = {("Family", row["Family"]): row for row in tables["families"]}
        pairs = tables.get("assumptions", [])
        for flag, row in zip(cycle("10"), pairs):
            cells[row["Where"].split(":")[0], flag] = row
        assumptions = sorted({column for column, _ in cells if re.fullmatch(r"A\d+", column)})
        for column in ["Family", *assumptions[turn % max(1, len(assumptions)) :][:1]]:
            rankings = self.rankings(flags, metric, unit, "--by", column)
            for (own, value), row in cells.items():
                group = [r for r in rankings if own == column and r["group"][column] == value]
                names = [{place["algorithm"] for place in r["algorithms"]} for r in group]
                # With both modes, a row has a counterpart only where each ranks them all.
                if settings["mode"] == "both" and names != [{*FCAS} - {settings["hide"]}] * 2:
                    continue
                for name in set().union(*names):
                    self.assert_close(row[name], pooled(group, name), (column, value, name))

    def check_curves(self, tables, settings, flags):
        score = "FScore" if settings["metric"] == "FScore" else "ValidFScore"
        rows = csv_rows(self.caffeine("analysis", "curves", *flags, "--metric", score).stdout)
        for mode in {row["Constrained"] for row in rows}:
            name = "on" if mode == "1" else "off"
            best = {row["FCA"]: row[score] for row in tables[f"best-{name}"]}
            values = list(map(float, best.values()))
            self.assertEqual(values, sorted(values, reverse=True))
            lines = {m[0]["label"].split(":")[0]: m for m in self.browser.marks(f"curves-{name}")}
            for row in (row for row in rows if row["Constrained"] == mode):
                tests, expected = int(row["Tests"]), float(row[score])
                if tests == settings["tests"]:
                    self.assert_close(best[row["Algorithm"]], expected, row)
                if steps := [step for step in lines[row["Algorithm"]] if step["x"] <= tests]:
                    self.assert_close(steps[-1]["y"], expected, row)

    def assert_close(self, shown, expected, what=None):
        self.assertAlmostEqual(float(shown), expected, delta=1e-9 * max(1, expected), msg=what)
