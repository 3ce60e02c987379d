"""The archive of `./dev package`: alone in an empty root, and beside a Python."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
import urllib.request
from pathlib import Path

from tests.harness import BIN, CAFFEINE, EXAMPLES, CommandTest, csv_rows, needs_namespaces
from tests.library.installation import python_with_pytest

NOBODY = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
HOME = "opt/my tools"

# The root is read-only but for /tmp. The second `unshare` enters it as a user without privileges.
ENTER = """root=$1; shift
mount --bind "$root" "$root" && mount --bind "$root/tmp" "$root/tmp" &&
mount --rbind /proc "$root/proc" && mount --bind /dev/null "$root/dev/null" &&
mount -o remount,bind,ro "$root" &&
exec unshare --map-user=1000 --map-group=1000 --root "$root" --wd /tmp "$@"
"""

COVERED = """from caffeine_pytest import covering
@covering({"a": [1, 2], "b": [3, 4]})
def test_sum(a, b): assert a + b < 6
"""


class ArchiveTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        archives = sorted(BIN.parent.glob("caffeine-fca-*.tar.gz"), key=os.path.getmtime)
        if not archives:
            raise unittest.SkipTest("only a plain build with Debian's packages makes the archive")
        cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.root.chmod(0o755)
        for name in [HOME, "bin", "dev", "proc", "tmp"]:
            (cls.root / name).mkdir(parents=True)
        subprocess.run(["tar", "xf", archives[-1], "-C", cls.root / HOME], check=True)
        [cls.unpacked] = (cls.root / HOME).iterdir()
        (cls.root / "bin/caffeine").symlink_to(f"../{HOME}/{cls.unpacked.name}/bin/caffeine")
        (cls.root / "dev/null").touch()


@needs_namespaces(**NOBODY)
class EmptyRoot(ArchiveTest):
    def setUp(self):
        self.folder = self.root / "tmp"
        shutil.rmtree(self.folder)
        self.folder.mkdir()
        self.folder.chmod(0o1777)
        self.model = shutil.copy(EXAMPLES / "models/web-shop.ctw", self.folder)

    def enter(self, *words):
        return subprocess.Popen(
            ["unshare", "-rm", "sh", "-c", ENTER, "sh", self.root, "caffeine", *words],
            cwd="/",
            env={"PATH": "/usr/bin:/bin", "LANG": "de_DE.UTF-8"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **NOBODY,
        )

    def inside(self, *words, status=0):
        with self.enter(*words) as process:
            output, messages = process.communicate()
        self.assertEqual(process.returncode, status, messages + output)
        return output, messages

    def test_a_study_from_init_to_serve(self):
        self.assertIn("my_fca.py needs python3", self.inside("init")[1])
        self.inside("run")
        rows = csv_rows(self.inside("analysis", "export")[0])
        self.assertEqual({row["State"] for row in rows}, {"COMPLETED"})
        self.assertEqual(len(rows), 5 * 2 * 2)
        self.assertIn("Sleuth", (self.folder / "report.html").read_text())
        figure = self.inside("analysis", "figure", "tradeoff", "--path", "f.pdf", status=2)
        self.assertIn("cannot find 'python3'", figure[1])

        server = self.enter("serve", "--port", "0", "--share")  # It runs as another user.
        self.addCleanup(server.communicate)
        self.addCleanup(server.kill)
        address = server.stdout.readline().strip()
        directly = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with directly.open(address + "api/runs", timeout=60) as reply:
            self.assertIn("Sleuth", json.dumps(json.load(reply)))
        server.send_signal(signal.SIGINT)
        self.assertEqual(server.wait(60), 130)

    def test_an_fca_that_needs_python_is_refused_with_a_way_out(self):
        self.write("caffeine.toml", '[algorithms]\nMine = "python3 my_fca.py"\n')
        self.assertRegex(
            self.inside("run", status=2)[1], r"'python3'(?s:.*)take this algorithm out"
        )

    def test_suites_are_those_of_the_usual_build(self):
        # PICT's names match in any case and alphabet, and this root has no locale.
        self.write("m.pict", 'Ärger: Да, Нет\nB: 1, 2\nC: x, y\nIF [äRGER] = "да" THEN [B] = 2;\n')
        for model in ["web-shop.ctw", "m.pict"]:
            words = ["suite", "generate", model]
            self.assertEqual(self.inside(*words)[0], self.caffeine(*words).stdout)

    def test_locate(self):
        """The only program to test is caffeine, in which two of these flags exclude each other."""
        flags = "--format=json --row={System} --strength=1 --seed=2"
        program = ["caffeine", "suite", "generate", "web-shop.ctw", "{flags}"]
        output, _ = self.inside("locate", "--flags", flags, "--", *program, status=1)
        self.assertIn("Found 1 cause, 1 verified", output)
        self.assertIn("1. --format=json --row={System}\n", output)


class BesidePython(ArchiveTest):
    def run_here(self, *words, **variables):
        path = f"{self.root}/bin:{os.environ['PATH']}"
        result = subprocess.run(
            words,
            cwd=self.folder,
            env={**os.environ, "PATH": path, **variables},
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def test_the_starter_runs_and_the_usual_build_takes_its_runs(self):
        self.run_here("caffeine", "init")
        summary = self.run_here("caffeine", "run")
        self.assertRegex(summary, r"(?m)^Mine +\d")
        self.assertEqual(self.run_here(CAFFEINE, "run"), summary)

    def test_figures_are_drawn_by_the_python_on_path(self):
        self.run_here("caffeine", "init")
        self.run_here("caffeine", "run")
        self.write("bin/python3", '#!/bin/sh\necho drawn >"$3"\n').chmod(0o755)
        program = self.unpacked / "bin/caffeine"
        self.run_here(
            program, "analysis", "figure", "tradeoff", "--path=f.svg", PATH=f"{self.folder}/bin"
        )
        self.assertEqual((self.folder / "f.svg").read_text(), "drawn\n")

    def test_the_modules_are_there(self):
        modules = str(self.unpacked / "lib/python3/dist-packages")
        self.run_here(sys.executable, "-B", "-c", "import caffeine_fca", PYTHONPATH=modules)
        self.assertTrue(Path(modules, "caffeine_pytest/__init__.py").is_file())

    def test_the_wheel_is_all_that_a_python_user_installs(self):
        [wheel] = BIN.parent.glob("caffeine_pytest-*.whl")
        python = python_with_pytest()
        self.run_here(
            python, "-m", "pip", "install", "--no-deps", "--no-index", "--target=site", wheel
        )
        self.write("test_a.py", COVERED)
        alone = {"PYTHONPATH": f"{self.folder}/site", "PATH": os.defpath}
        self.assertIn("caffeine 1.", self.run_here("site/bin/caffeine", "--version", **alone))
        script = f"! {python} -m pytest --locate -p no:cacheprovider"
        self.assertIn("a=2, b=4 (verified)", self.run_here("sh", "-c", script, **alone))

    def test_each_library_has_its_notice_and_its_source(self):
        documents = self.unpacked / "share/doc/caffeine-fca"
        table = (documents / "THIRD_PARTY.md").read_text().splitlines()
        libraries = [line for line in table if line.endswith("| Compiled in |")]
        sources = (documents / "third-party/SOURCES").read_text().splitlines()
        self.assertEqual(len(sources), len(libraries))
        for line in sources:
            self.assertGreater((documents / "third-party" / line.split()[0]).stat().st_size, 0)
        self.assertIn("Lesser", (documents / "third-party/common-licenses/LGPL-2.1").read_text())
