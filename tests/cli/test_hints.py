"""Easy mistakes in a configuration get the hint that mends them."""

from tests.cli.comparing import ComparisonTest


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
