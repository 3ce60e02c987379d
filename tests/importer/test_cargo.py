"""Manifests as Cargo reads them, and what cargo-all-features leaves out."""

from tests.harness import CommandTest, csv_rows

PACKAGE = '[package]\nname = "demo"\nversion = "0.1.0"\n'
FEATURES = """\
[dependencies]
log = { version = "1", optional = true }
[features]
gl = []
vk = []
game = ["gl"]
[package.metadata.cargo-all-features]
"""


class Manifests(CommandTest):
    def builds(self, text, name="Cargo.toml"):
        words = ["suite", "generate", self.write(name, text), "--engine=factorial", "--format=csv"]
        rows = csv_rows(self.caffeine(*words).stdout)
        return {" ".join(feature for feature, on in row.items() if on == "true") for row in rows}

    def test_toml_1_1(self):
        text = '[dependencies]\nhelper = {\n  path = "h\\x65", # why\n  optional = true,\n}\n'
        text += '[features]\nfast = ["helper/std"]\n'
        self.assertEqual(self.builds(PACKAGE + text), {"", "helper", "fast helper"})

    def test_headers_with_comments_and_dotted_keys(self):
        text = '[ package ] # the crate\r\nname = "demo"\r\n[features]# switches\r\n"c++" = []\r\n'
        self.assertEqual(self.builds(text, "copy.toml"), {"", "c++"})
        self.assertEqual(self.builds('package.name = "demo"\nfeatures.a = []\n'), {"", "a"})

    def test_both_spellings_of_build_dependencies(self):
        for table in "build-dependencies", "build_dependencies", "target.unix.build_dependencies":
            text = f'{PACKAGE}[{table}]\ngen = {{ path = "gen", optional = true }}\n'
            self.assertEqual(self.builds(text), {"", "gen"})

    def test_exclusions(self):
        without_log = {"", "gl", "vk", "gl vk", "game gl", "game gl vk"}
        for rule, builds in [
            ("", without_log),
            ('skip_feature_sets = [["gl", "vk"]]', {"", "gl", "vk", "game gl"}),
            (
                'skip_feature_sets = [["game", "gl"], ["vk", "gone"], ["vk", "default"]]',
                without_log,
            ),
            ('skip_feature_sets = [["vk"]]', {"", "gl", "game gl"}),
            ('denylist = ["gl"]', {"", "vk", "game gl", "game gl vk"}),
            ('always_include_features = ["game"]', {"game gl", "game gl vk"}),
        ]:
            with self.subTest(rule):
                text = f"{PACKAGE}{FEATURES}skip_optional_dependencies = true\n{rule}\n"
                self.assertEqual(self.builds(text), builds)
        self.assertEqual(self.builds(f'{PACKAGE}{FEATURES}allowlist = ["game"]'), {"", "game gl"})
        rule = 'skip_optional_dependencies = true\nextra_features = ["log"]\ndenylist = ["vk"]\n'
        self.assertEqual(len(self.builds(PACKAGE + FEATURES + rule)), 6)
        self.caffeine("model", "check", "--strict", "Cargo.toml")

    def test_no_hint_about_our_configuration(self):
        for mistake in "edition = twenty", 'name = "again"', "c++ = 1":
            self.write("Cargo.toml", f"{PACKAGE}{mistake}\n")
            self.write("old.toml", PACKAGE)
            for words in (
                ["model", "check", "Cargo.toml"],
                ["locate", "--good=old.toml", "--bad=Cargo.toml", "--", "cat", "{file}"],
            ):
                said = self.caffeine(*words, status=2).stderr
                self.assertIn("Cargo.toml:4:", said)
                self.assertNotRegex(said, "timeout|Mine")
