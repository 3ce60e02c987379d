"""Writing a result loses no file of the user's."""

import json
import stat

from tests.cli.comparing import PERFECT, ComparisonTest

LOCATE = "locate", "--flags", "-a -b"
MARK = "--", "touch", "ran"


class OutputFiles(ComparisonTest):
    def setUp(self):
        super().setUp()
        self.compare({"A": PERFECT})

    def test_a_link_stays_a_link_and_a_file_keeps_its_mode(self):
        real = self.write("elsewhere/real.csv", "old")
        real.chmod(0o640)
        (self.folder / "link.csv").symlink_to("elsewhere/real.csv")
        self.caffeine("analysis", "export", "--path", "link.csv")
        self.assertTrue((self.folder / "link.csv").is_symlink())
        self.assertIn("Printer", real.read_text())
        self.assertEqual(stat.S_IMODE(real.stat().st_mode), 0o640)
        printed = self.caffeine("analysis", "export", "--path", "/dev/stdout").stdout
        self.assertEqual(printed, real.read_text())

    def test_an_input_or_the_database_is_refused_before_any_work(self):
        self.write("seeds.csv", "Side\nDouble\n")
        (self.folder / "alias").symlink_to("model.ctw")
        files = [path for path in self.folder.iterdir() if path.is_file()]
        before = [path.read_bytes() for path in files]
        for words in [
            ["suite", "generate", "model.ctw", "--stats", "alias"],
            ["suite", "generate", "model.ctw", "--seeds", "seeds.csv", "--stats", "./seeds.csv"],
            ["suite", "generate", "model.ctw", "--stats", "caffeine.db"],
            ["suite", "evaluate", "seeds.csv", "--kills", "alias", "--plot", "model.ctw"],
            ["analysis", "export", "--path", "model.ctw"],
            ["analysis", "report", "--path", "caffeine.toml"],
            ["analysis", "curves", "--path", "fca0.sh"],
            ["trace", "export", "--path", "caffeine.db-wal"],
            ["locate", "model.ctw", "--save", "model.ctw", *MARK],
            [*LOCATE, "--db", "new.db", "--save", "new.db", *MARK],
            [*LOCATE, "--save", "seeds.csv", "--", "sh", "-c", "touch ran; sort seeds.csv"],
        ]:
            with self.subTest(words):
                result = self.caffeine(*words, status=2)
                self.assertRegex(result.stderr, "it is an input|the database itself")
                self.assertEqual(result.stdout, "")
        self.assertEqual([path.read_bytes() for path in files], before)
        self.assertFalse((self.folder / "ran").exists())

    def test_so_is_a_path_that_cannot_be_written(self):
        self.write("closed/kept.csv", "old").chmod(0o444)
        self.write("sealed/a", "").parent.chmod(0o555)
        self.addCleanup((self.folder / "sealed").chmod, 0o755)
        for path in "closed/kept.csv", "sealed/new/a.csv", "closed", "model.ctw/a.csv":
            result = self.without_privileges(*LOCATE, "--save", path, *MARK)
            self.assertEqual(result.returncode, 2, path)
            self.assertIn(f"cannot write {path}", result.stderr)
        self.assertFalse((self.folder / "ran").exists())

    def test_saving_onto_a_known_table_adds_rows_in_its_layout(self):
        self.write("m.pict", 'os: linux, mac\ncc: gcc, clang\nIF [os] = "mac" THEN [cc] = "clang";')
        table = (
            "\ufeffNightly\r\nJob;CC;OS;Status\r\n"
            "7;gcc;linux;success\r\n8;gcc;mac;failure\r\n9;clang;mac;skipped"
        )
        objects = '{"include": [{"os": "linux", "cc": "gcc", "result": "ok", "go": 1.20}], "x": []}'
        command = "--", "test", "{os}", "=", "linux"
        for _ in range(2):
            for name, text in ("ci.csv", table), ("ci.json", objects):
                if not (self.folder / name).exists():
                    self.write(name, text)
                self.caffeine(
                    "locate", "m.pict", "--known", name, "--save", name, *command, status=1
                )
        saved = (self.folder / "ci.csv").read_bytes().decode()
        self.assertEqual(saved, table + "\r\n;clang;linux;pass\r\n;clang;mac;fail\r\n")
        saved = (self.folder / "ci.json").read_text()
        self.assertIn('"go": 1.20}', saved)
        self.assertEqual(
            [row["result"] for row in json.loads(saved)["include"]], ["ok", "pass", "fail"]
        )
