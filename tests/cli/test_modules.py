"""An FCA runs again when a module that it imports has changed, and only then."""

from tests.cli.comparing import PERFECT, PRINTER_S1, ComparisonTest


class Modules(ComparisonTest):
    def setUp(self):
        super().setUp()
        self.write("model.ctw", PRINTER_S1)
        self.write("mine/fca.py", "from helper import run\nimport tools.bits\ntest = run()\n")
        self.write("mine/helper.py", "import deep\ndef run(): pass\n")
        for name in ["deep.py", "tools/bits.py", "run.py", "test.py", "helper.log"]:
            self.write(f"mine/{name}", "")

    def reruns(self, table, edited):
        self.write("caffeine.toml", f'models = ["model.ctw"]\n[algorithms.Mine]\n{table}')
        self.caffeine("run")
        before = self.stored_runs()
        self.write(edited, (self.folder / edited).read_text() + "# Edited.\n")
        self.caffeine("run")
        return self.stored_runs() > before

    def test_what_a_script_imports_counts_directly_or_not(self):
        command = 'command = "python3 mine/fca.py"\n'
        for unused in "run.py", "test.py", "helper.log":
            self.assertFalse(self.reruns(command, f"mine/{unused}"), unused)
        for module in "helper.py", "deep.py", "tools/bits.py":
            self.assertTrue(self.reruns(command, f"mine/{module}"), module)
        self.assertFalse(self.reruns(command + 'version = "1"', "mine/deep.py"))

    def test_other_ways_to_use_a_file(self):
        self.write("fca.sh", ". ./dialogue.sh\n")
        self.write("dialogue.sh", PERFECT)
        self.write("wrapper", "#!/bin/sh\nexec sh 'fca.sh'\n").chmod(0o755)
        self.write("far/away/lib.py", "")
        self.write("a/fca.py", "import sys\nsys.path.insert(0, 'far/away')\ntry: import lib\n")
        self.write("b/fca.py", "import lib\n")
        for command, module in [
            ("sh fca.sh", "dialogue.sh"),
            ("./wrapper", "dialogue.sh"),
            ("python3 -m mine.deep", "mine/deep.py"),
            ("python3 a/fca.py", "far/away/lib.py"),
            ("env PYTHONPATH=far/away python3 b/fca.py", "far/away/lib.py"),
        ]:
            with self.subTest(command):
                self.assertTrue(self.reruns(f'command = "{command}"', module))
