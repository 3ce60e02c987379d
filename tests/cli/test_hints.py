"""Easy mistakes in a configuration get the hint that mends them."""

import os
import time

from tests.cli.comparing import PERFECT, PRINTER_S1, ComparisonTest


class Names(ComparisonTest):
    def hint(self, toml):
        self.write("caffeine.toml", toml)
        return self.caffeine("run", status=2).stderr.split("hint: ")[1]

    def test_a_name_that_needs_quotes(self):
        for name in ["Mine_0.05", "v1.2.3", "My FCA", "C++", "Müller", "Sleuth:2"]:
            for form in [
                '[algorithms]\n{} = "true"',
                '[algorithms]\n{} = {{ command = "true" }}',
                '[algorithms.{}]\ncommand = "true"',
                '[algorithms.A]\ncommand = "true"\n[algorithms.A.sweep]\n{} = [1]',
            ]:
                with self.subTest(form.format(name)):
                    self.assertIn(f'stands in quotes: "{name}"', self.hint(form.format(name)))
                    self.assertIn("list files", self.hint(form.format(f'"{name}"')))

    def test_a_dotted_name_beside_its_first_part(self):
        for lines in ['M = "true"\nM.5 = "true"', 'M.5 = "true"\nM = "true"']:
            self.assertIn("with a dot stands in quotes", self.hint(f"[algorithms]\n{lines}"))

    def test_other_mistakes_keep_their_hints(self):
        self.assertIn("'command'", self.hint('[algorithms]\nMine.comand = "true"'))
        self.assertIn("choose from iterations", self.hint("trace.colour = 1"))
        self.assertIn('timeout = "15m"', self.hint("trace.timeout = 15m"))


class Modules(ComparisonTest):
    def warnings(self, table):
        self.write("caffeine.toml", f'models = ["model.ctw"]\n[algorithms.Mine]\n{table}')
        return self.caffeine("run", "--log-level", "warn").stderr

    def edit(self, name):
        """Runs are dated to the second, so the edit is dated a minute ahead."""
        os.utime(self.folder / name, (time.time() + 60,) * 2)

    def setUp(self):
        super().setUp()
        self.write("model.ctw", PRINTER_S1)
        self.write("mine/fca.py", "from helper import run\nimport tools.bits\ntest = run()\n")
        self.write("mine/helper.py", "import deep\ndef run(): pass\n")
        for name in ["deep.py", "tools/bits.py", "run.py", "test.py", "helper.log"]:
            self.write(f"mine/{name}", "")

    def test_an_edited_module_is_named_until_it_is_an_input(self):
        command = 'command = "python3 mine/fca.py"\n'
        self.assertEqual(self.warnings(command), "")
        for unused in ["run.py", "test.py", "helper.log", "fca.py"]:
            self.edit(f"mine/{unused}")
        self.assertEqual(self.warnings(command), "")
        self.edit("mine/deep.py")
        self.edit("mine/tools/bits.py")
        inputs = 'inputs = ["mine/deep.py", "mine/tools/bits.py"]'
        self.assertIn(inputs, self.warnings(command))
        self.assertEqual(self.stored_runs(), 1)
        self.assertEqual(self.warnings(command + inputs), "")
        self.assertEqual(self.stored_runs(), 2)
        self.assertEqual(self.warnings(command + 'inputs = ["./mine/"]'), "")
        self.assertEqual(self.warnings(command + 'version = "1"'), "")

    def test_other_ways_to_use_a_file(self):
        self.write("fca.sh", ". ./dialogue.sh\n")
        self.write("dialogue.sh", PERFECT)
        self.write("wrapper", "#!/bin/sh\nexec sh 'fca.sh'\n").chmod(0o755)
        for command, module in [
            ("sh fca.sh", "dialogue.sh"),
            ("./wrapper", "fca.sh"),
            ("python3 -m mine.deep", "mine/deep.py"),
        ]:
            with self.subTest(command):
                self.warnings(f'command = "{command}"')
                self.edit(module)
                self.assertIn(f'"{module}"', self.warnings(f'command = "{command}"'))
