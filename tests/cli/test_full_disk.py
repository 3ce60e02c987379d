"""Whatever cannot be written, the message says where and why."""

import subprocess

from tests.cli.comparing import PERFECT, ComparisonTest
from tests.harness import CAFFEINE, CAFFEINE_FCA, needs_namespaces

FULL = "No space left on device"
EXPORTS = [
    "analysis export",
    "analysis export --format json",
    "analysis report",
    "analysis curves",
    "trace export",
]


class FullDisk(ComparisonTest):
    def setUp(self):
        super().setUp()
        self.compare({"A": PERFECT}, iterations=20)

    def on_a_small_disk(self, script):
        """It is the folder `disk`, with room for two small files."""
        script = f"mkdir disk && mount -t tmpfs -o size=8k none disk && cd disk && {script}"
        return subprocess.run(
            ["unshare", "-rm", "sh", "-c", script, CAFFEINE],
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=False,
        )

    def test_standard_output(self):
        commands = [
            *["--help", "--version", "manual", "completion", "init study", "run", "serve --port 0"],
            *["model info", "model check model.ctw", "trace list", "trace show Printer S1 A"],
            *["analysis summary", "locate --flags=-a -- true {flags}", "suite generate model.ctw"],
            *[f"{export} --path -" for export in EXPORTS],
        ]
        lines = [[CAFFEINE, *words.split()] for words in commands]
        lines += [[CAFFEINE_FCA, flag] for flag in ["--help", "--version", "--list"]]
        for line in lines:
            with self.subTest(line), open("/dev/full", "w") as full:
                result = subprocess.run(
                    line,
                    cwd=self.folder,
                    stdout=full,
                    stderr=subprocess.PIPE,
                    text=True,
                    timeout=60,
                    check=False,
                )
                self.assertIn(f"error: cannot write to standard output: {FULL}\n", result.stderr)
                self.assertEqual(result.returncode, 1)

    def test_files(self):
        for words in [
            *[f"{export} --path" for export in EXPORTS],
            "suite generate model.ctw --stats",
            "locate --flags=-a --save",
        ]:
            program = ["--", "true", "{flags}"] * words.startswith("locate")
            with self.subTest(words):
                message = self.caffeine(*words.split(), "/dev/full", *program, status=1).stderr
                self.assertIn(f"error: cannot write /dev/full: {FULL}\n", message)

    def test_a_folder_that_cannot_be_made(self):
        message = self.caffeine("analysis", "export", "--path", "model.ctw/a/b", status=2).stderr
        self.assertIn("error: cannot write model.ctw/a/b: Not a directory\n", message)

    @needs_namespaces()
    def test_the_old_file_stays(self):
        export = '"$0" analysis export --db ../caffeine.db --format json --path old.json'
        result = self.on_a_small_disk(f"echo old >old.json; {export}; ls; cat old.json")
        self.assertEqual(result.stderr, f"error: cannot write old.json: {FULL}\n")
        self.assertEqual(result.stdout, "old.json\nold\n")

    @needs_namespaces()
    def test_so_does_one_behind_a_link(self):
        export = '"$0" analysis export --db ../caffeine.db --format json --path link.json'
        script = f"echo old >old.json; ln -s old.json link.json; {export}; ls -A; cat link.json"
        result = self.on_a_small_disk(script)
        self.assertEqual(result.stderr, f"error: cannot write link.json: {FULL}\n")
        self.assertEqual(result.stdout, "link.json\nold.json\nold\n")

    @needs_namespaces()
    def test_init_leaves_nothing_in_the_way_of_the_next_try(self):
        result = self.on_a_small_disk('"$0" init; mount -o remount,size=1m . && "$0" init')
        self.assertIn(FULL, result.stderr)
        self.assertEqual(result.returncode, 0, result.stderr)
