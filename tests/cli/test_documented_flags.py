"""Every flag that the manual names is one that the program takes."""

import functools
import re
import subprocess
import unittest

from tests.cli.comparing import PERFECT, PRINTER_S1, ComparisonTest
from tests.harness import CAFFEINE, CAFFEINE_FCA, ROOT

PAGES = [ROOT / "README.md", ROOT / "benchmarks/README.md", *sorted(ROOT.glob("docs/*.md"))]
FLAG = r"(?<![\w-])--[a-z][\w-]*"
# Those of other programs, where they stand alone in a sentence.
FOREIGN = {"--key", "--libreca", "--no-default-features", "--rc"}


@functools.cache
def commands(*path):
    """The flags of each command at or below this one."""
    text = subprocess.check_output([CAFFEINE, *path, "--help"], text=True)
    found = {path: set(re.findall(rf"(?m)^  (?:-\w,)?({FLAG})", text))}
    for name in re.findall(
        r"(?m)^  (\w\S*)", "".join(re.findall(r"(?s)Subcommands:(.*?)\n\n", text))
    ):
        found |= commands(*path, name)
    return found


def code_in(text):
    """Each command of the blocks, and each span of the prose."""
    parts = re.split(r"(?m)^```.*\n", text)
    lines = "".join(parts[1::2]).replace("\\\n", " ")
    yield from re.findall(r"(?m)(?:^|(?<=[ (]))caffeine(?:-fca)? [^#|&;\n]*", unquoted(lines))
    yield from map(unquoted, re.findall(r"`([^`]+)`", "".join(parts[::2])))


def unquoted(code):
    return re.sub(r""""[^"\n]*"|'[^'\n]*'""", "TEXT", code)


@functools.cache
def fca_flags():
    return set(re.findall(FLAG, subprocess.check_output([CAFFEINE_FCA, "--help"], text=True)))


def unknown_flags(text):
    for code in code_in(text):
        own = code.split(" -- ")[0]
        words = tuple(own.removeprefix("caffeine ").split())
        named = max((path for path in commands() if words[: len(path)] == path), key=len)
        if named or own.startswith("caffeine "):
            known = commands()[named]
        elif own.startswith("caffeine-fca "):
            known = fca_flags()
        elif own.startswith("--"):
            known = set().union(*commands().values(), fca_flags(), FOREIGN)
        else:
            continue
        yield from (f"{flag} in `{code}`" for flag in re.findall(FLAG, own) if flag not in known)


class Manual(unittest.TestCase):
    def test_each_flag_belongs_to_its_command(self):
        for page in PAGES:
            with self.subTest(page.name):
                self.assertEqual(list(unknown_flags(page.read_text())), [])

    def test_each_link_leads_somewhere(self):
        for page in PAGES:
            prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text())
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
                with self.subTest(page=page.name, path=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    headings = re.findall(r"(?m)^#+ (.*)", target.read_text()) if anchor else [""]
                    names = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                    self.assertIn(anchor, names)

    def test_a_wrong_flag_is_seen(self):
        for text in [
            "`--no-such-flag`",
            "`suite generate --port 1`",
            "`caffeine-fca ipog --db x`",
            "```sh\ncd x && caffeine run \\\n  --port 1\n```\n",
        ]:
            self.assertEqual(len(list(unknown_flags(text))), 1, text)


class Run(ComparisonTest):
    def test_the_manuals_configuration_runs(self):
        [settings, *_] = re.findall(
            r"(?s)```toml\n(.*?)```", (ROOT / "docs/studies.md").read_text()
        )
        self.write("models/printer.ctw", PRINTER_S1)
        self.write("caffeine.toml", re.sub(r"(?m)^# ", "", settings))
        self.caffeine("run")
        self.assertEqual([row["MaxTests"] for row in self.rows()], ["100"])

    def test_flags_win_over_the_analysis_table(self):
        self.configure({"A": PERFECT, "B": "caffeine-fca ipog"})
        self.assertIn("'C'", self.caffeine("run", "--baseline", "C", status=2).stderr)
        self.caffeine("run", "--count-budget", "0.001ms")
        self.assertIn("", [row["ValidMcc"] for row in self.rows()])
        self.caffeine("run")
        self.assertNotIn("", [row["ValidMcc"] for row in self.rows()])
        self.assertEqual(
            self.caffeine("run", "--baseline", "B").stdout,
            self.caffeine("analysis", "summary", "--baseline", "B").stdout,
        )
        self.assertNotEqual(
            self.caffeine("run", "--baseline", "B").stdout, self.caffeine("run").stdout
        )
