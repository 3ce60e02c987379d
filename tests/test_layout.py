"""The rules of docs/architecture.md that can be read off the source."""

import re
import unittest
from collections import Counter, defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import PurePosixPath

from tests.harness import ROOT

PARTS = {"engine", "importer", "adapters", "analysis", "storage"}
MAY_USE = {
    "engine": set(),
    "importer": {"engine", "grammar"},
    "adapters": {"engine"},
    "analysis": {"engine"},
    "storage": {"engine"},
    "workflows": PARTS,
    "library": {"workflows", *PARTS - {"storage"}},
    "cli": {"workflows", *PARTS},
}
PRESENTING = ("analysis/report", "analysis/figures", "analysis/dashboard")
# Within a part, too, what computes knows nothing of what presents or decides.
MAY_NOT_USE = {
    "analysis/metrics": ("analysis/statistics", *PRESENTING),
    "analysis/statistics": PRESENTING,
    "adapters/sleuth/belief": ("adapters/sleuth/choice",),
}
# coverage.py's file format is a SQLite database.
USING_SQLITE = ("storage/", "importer/coverage/coverage_py.cpp")
ONLY_IN = {
    "antlr4": "importer/",
    "pugixml": "importer/",
    "toml++/": "importer/",
    "yaml-cpp/": "importer/",
    "SQLiteCpp/": USING_SQLITE,
    "sqlite3": USING_SQLITE,
    "CLI/": "cli/",
}
HEAVY = ("boost/asio", "boost/beast", "boost/process", "nlohmann/json.hpp", *ONLY_IN)

# These need ANTLR or pugixml. They are heavy themselves, and only parsers' .cpp files include them.
PARSER_HEADERS = (
    "importer/models/common/parsing.hpp",
    "importer/models/common/xml.hpp",
    "importer/models/ctwedge/tree.hpp",
)
HEAVY += ("grammar/", *PARSER_HEADERS)

MOST_FILES = 30
PRINTING = r"fmt::print\(|std::c(out|err|log)\b|\bstd(out|err)\b|\bprintf\(|\bputs\("
STOP_SIGNAL_HANDLER = r"\b(sigaction|signal)\((signal|SIG(INT|TERM|HUP|CONT))\b"


def includes(text):
    return re.findall(r'#include (["<])([^">]+)', text)


def own_includes(text):
    return [PurePosixPath(name) for quote, name in includes(text) if quote == '"']


def without_comments_and_strings(text):
    return re.sub(r'//.*|"(?:[^"\\\n]|\\.)*"', "", text)


def wrong_includes(path, text):
    part = path.parts[0]
    for target in own_includes(text):
        if target.parts[0] not in {part, *MAY_USE[part]}:
            yield f"{path} may not use {target}"
        if target.parent in path.parent.parents:
            yield f"{path} reaches back up to {target}"
        if str(target).startswith(MAY_NOT_USE.get(str(path.parent), ())):
            yield f"{path} may not use {target}"
    for _, name in includes(text):
        homes = [home for library, home in ONLY_IN.items() if name.startswith(library)]
        if not all(str(path).startswith(home) for home in homes):
            yield f"{path} may not use {name}"
        if path.suffix == ".hpp" and str(path) not in PARSER_HEADERS and name.startswith(HEAVY):
            yield f"{path} is a header, and {name} is heavy"


def wrong_calls(path, text):
    if path.parts[0] == "cli" or path.name == "main.cpp":
        return
    code = without_comments_and_strings(text)
    if re.search(PRINTING, code):
        yield f"{path} prints"
    if re.search(STOP_SIGNAL_HANDLER, code):
        yield f"{path} handles signals, and should take a stop token"


def folder_cycles(tree):
    """Between the subfolders of one folder, each taken with all that is below it."""
    uses = defaultdict(set)
    for path, text in tree.items():
        for target in own_includes(text):
            steps = zip(path.parents[-2::-1], target.parents[-2::-1], strict=False)
            if fork := next(((a, b) for a, b in steps if a != b), None):
                uses[str(fork[0])].add(str(fork[1]))
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        yield "these folders use one another: " + ", ".join(sorted(set(error.args[1])))


def offences(files):
    tree = {PurePosixPath(name): text for name, text in files.items()}
    for path, text in tree.items():
        yield from wrong_includes(path, text)
        yield from wrong_calls(path, text)
    yield from folder_cycles(tree)
    for folder, count in Counter(path.parent for path in tree).items():
        if count > MOST_FILES:
            yield f"{folder} has {count} files: give it subfolders"


class Layout(unittest.TestCase):
    def test_the_tree_keeps_the_rules(self):
        files = {
            path.relative_to(ROOT): path.read_text()
            for part in MAY_USE
            for path in sorted((ROOT / part).rglob("*.[ch]pp"))
        }
        self.assertEqual(list(offences(files)), [])

    def test_each_kind_of_offence_is_seen(self):
        crowd = {f"cli/{i}.cpp": "" for i in range(MOST_FILES + 1)}
        circle = {
            "engine/a/x/a.cpp": '#include "engine/b/b.hpp"',
            "engine/b/b.cpp": '#include "engine/a/y/a.hpp"',
        }
        for files, complaint in [
            ({"engine/a.cpp": '#include "storage/runs.hpp"'}, "may not use"),
            ({"analysis/a.cpp": '#include "importer/config/config.hpp"'}, "may not use"),
            ({"workflows/a.cpp": '#include "cli/common/console.hpp"'}, "may not use"),
            ({"cli/a.cpp": '#include "grammar/CtwedgeParser.h"'}, "may not use"),
            ({"analysis/statistics/a.cpp": '#include "analysis/report/a.hpp"'}, "may not use"),
            ({"engine/a.cpp": "#include <sqlite3.h>"}, "may not use"),
            ({"importer/coverage/a.cpp": "#include <sqlite3.h>"}, "may not use"),
            ({"engine/a.hpp": "#include <boost/asio/post.hpp>"}, "heavy"),
            ({"adapters/sleuth/a.cpp": '#include "adapters/algorithms.hpp"'}, "back up"),
            ({"workflows/a.cpp": 'fmt::print("done");'}, "prints"),
            ({"engine/a.cpp": "std::signal(SIGINT, note);"}, "stop token"),
            (circle, "one another"),
            (crowd, "subfolders"),
        ]:
            [found] = offences(files)
            self.assertIn(complaint, found)
