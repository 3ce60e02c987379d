"""Outside projects use the installed package, with the very files and commands of its page."""

import itertools
import re
import shutil
import unittest

from tests.harness import ROOT, SANITIZED
from tests.library.installation import InstallationTest, python_with_pytest

PAGE = (ROOT / "docs/library.md").read_text()
FILES = dict(re.findall(r"(?ms)^`([\w.]+)`\n\n```\w+\n(.*?)^```", PAGE))


def blocks(language):
    return [
        text for kind, text in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", PAGE) if kind == language
    ]


def command(start):
    [line] = [block for block in blocks("sh") if block.startswith(start)]
    return line


@unittest.skipIf(SANITIZED, "a sanitized library needs a sanitized program")
class Cpp(InstallationTest):
    def setUp(self):
        super().setUp()
        [self.library] = self.prefix.rglob("libcaffeine.so")
        self.prepend("CMAKE_PREFIX_PATH", self.prefix)

    def check_pairs(self, line):
        for name in ["main.cpp", "CMakeLists.txt"]:
            self.write(name, FILES[name])
        rows = re.findall(r"(?m)^([123]) ([ab]) ([01])$", self.shell(line))
        pairs = {pair for row in rows for pair in itertools.combinations(enumerate(row), 2)}
        self.assertEqual((len(rows), len(pairs)), (6, 16))

    def test_cmake(self):
        self.check_pairs(command("cmake"))
        self.assertEqual(len(self.shell("build/pairs").splitlines()), 6)

    def test_pkg_config(self):
        self.prepend("PKG_CONFIG_PATH", self.library.parent / "pkgconfig")
        self.prepend("LD_LIBRARY_PATH", self.library.parent)
        self.check_pairs(command("c++"))

    def test_the_examples_name_the_fault(self):
        shutil.copytree(self.prefix / "share/caffeine-fca/examples/library", self.folder / "source")
        self.environment["CXXFLAGS"] = "-Wall -Wextra -Wpedantic -Wshadow -Werror"
        self.shell("cmake -S source -B build -G Ninja && cmake --build build")
        [report] = blocks("")
        doctest = self.shell("build/with_doctest", status=1)
        self.assertIn(report.split("\n", 1)[1], doctest)  # Less the count of runs.
        self.assertRegex(doctest, r"test cases: +2 \| +1 passed")
        gtest = self.shell("build/with_gtest", status=1)
        self.assertEqual(
            set(re.findall(r"(?m)^1\. (.*)", gtest)), {"level=9, streams=true (verified)"}
        )

    def test_it_shows_nothing_of_its_dependencies(self):
        for header in (self.prefix / "include").rglob("*.hpp"):
            for name in re.findall(r'#include [<"](.*)[>"]', header.read_text()):
                self.assertRegex(name, r"^(\w+|caffeine/.*)$")
        exported = self.shell(f"nm -DC --defined-only {self.library}")
        self.assertNotRegex(exported, r"antlr|boost|CaDiCaL|fmt::|nlohmann|sqlite")
        self.assertEqual(len(re.findall(r" T caffeine::", exported)), 3)


class Page(unittest.TestCase):
    def test_its_other_code_is_compiled_somewhere(self):
        sources = [*ROOT.glob("examples/library/*.cpp"), *ROOT.glob("tests/library/*.cpp")]
        compiled = "".join("".join(path.read_text().split()) for path in sources)
        for block in set(blocks("cpp")) - set(FILES.values()):
            self.assertIn("".join(block.split()), compiled)


class Pytest(InstallationTest):
    def check_the_example(self):
        self.write("test_numbers.py", FILES["test_numbers.py"])
        output = self.shell(command("pytest"))
        self.assertIn(f" {re.search(r'That runs (.*) of the', PAGE)[1]} passed", output)
        for text in [PAGE, output]:
            self.assertRegex(text, "kind:int-text:17-negative:(True|False)-padding:")
        self.assertIn(" 3 passed", self.shell("pytest -k kind:float"))

    def use_python(self, python):
        self.write("bin/pytest", f'#!/bin/sh\nexec "{python}" -m pytest "$@"\n').chmod(0o755)
        self.write("bin/pip", f'#!/bin/sh\nexec "{python}" -m pip "$@"\n').chmod(0o755)
        self.prepend("PATH", self.folder / "bin")

    def test_with_pip(self):
        self.shell(f"'{python_with_pytest()}' -m venv --system-site-packages --without-pip .venv")
        self.use_python(self.folder / ".venv/bin/python")
        shutil.copytree(ROOT / "library/python", self.folder / "library/python")
        # Offline. For pip, a false value turns this option on.
        self.environment |= {"PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0"}
        self.shell(command("pip"))
        shutil.rmtree(self.folder / "library")
        self.assertTrue(list(self.folder.glob(".venv/**/caffeine_pytest/py.typed")))
        self.check_the_example()

    def test_as_the_package_has_it(self):
        self.use_python(python_with_pytest())
        self.prepend("PYTHONPATH", self.prefix / "lib/python3/dist-packages")
        self.check_the_example()
