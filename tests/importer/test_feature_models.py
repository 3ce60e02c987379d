"""Feature models in several files, Kconfig's helpers, and what `model check` says of a tree."""

import json

from tests.harness import CommandTest, csv_rows

KETTLE = """\
features
    Kettle
        mandatory
            Base
                alternative
                    Round
                    Square
        optional
            Timer
            Light
"""
SERVER = """\
imports
    parts.System as os
    parts.System as guest
    Unused
features
    Server {abstract}
        mandatory
            os.System
        optional
            guest.System
constraints
    os.Debian => os.disk.Ext
    sum(Size) <= 4
"""
SYSTEM = """\
namespace System
imports
    Disk as disk
features
    System {abstract}
        mandatory
            disk.Disk
        optional
            Debian
            Windows {Size 2}
constraints
    !(Debian & Windows)
"""
DISK = "features\n Disk {abstract}\n  alternative\n   Ext {Size 1}\n   Fat {Size 2}\n"


class FeatureModels(CommandTest):
    def rows(self, *words):
        return csv_rows(
            self.caffeine("suite", "generate", *words, "--engine=factorial", "--format=csv").stdout
        )

    def findings(self, path):
        report = json.loads(self.caffeine("model", "check", "--json", path).stdout)
        return [finding["message"] for finding in report["findings"]]

    def test_imports(self):
        self.write("models/Server.uvl", SERVER)
        self.write("models/parts/System.uvl", SYSTEM)
        self.write("models/parts/Disk.uvl", DISK)
        rows = self.rows("models/Server.uvl")
        names = ["disk.Ext", "disk.Fat", "Debian", "Windows"]
        self.assertEqual(list(rows[0]), [f"{a}.{name}" for a in ("os", "guest") for name in names])
        hosts, guests = [1, 2, 1, 3, 4], [0, 1, 2, 1, 2, 3, 4]
        self.assertEqual(len(rows), sum(host + guest <= 4 for host in hosts for guest in guests))

    def test_mistakes_in_imports_name_their_file(self):
        self.write("Server.uvl", SERVER)
        for system, disk, complaint in [
            (SYSTEM, None, r"System.uvl:3:5.*parts/Disk.uvl, and there is no such file"),
            (SYSTEM, DISK + "constraints\n Ex\n", r"Disk.uvl:7:2.*unknown feature 'Ex'"),
            (SYSTEM.replace("disk.Disk", "disk.Ext"), DISK, r"System.uvl:7:.*only the root"),
            (SYSTEM, "imports\n System\n" + DISK + "   System.System\n", r"Disk.uvl:2:2.*circle"),
        ]:
            self.write("parts/System.uvl", system)
            if disk:
                self.write("parts/Disk.uvl", disk)
            self.assertRegex(
                self.caffeine("model", "check", "Server.uvl", status=2).stderr, complaint
            )

    def test_a_bounded_feature_is_a_column_of_its_values(self):
        model = "features\n R {abstract}\n  optional\n   Integer N\nconstraints\n 0 < N & N <= 2\n"
        self.caffeine("model", "check", "--strict", self.write("m.uvl", model))
        rows = json.loads(self.caffeine("suite", "generate", "m.uvl", "--format=typed-json").stdout)
        self.assertCountEqual(rows, [{"N": 1}, {"N": 2}, {"N": None}])

    def test_the_tree_itself_gets_no_warning(self):
        self.caffeine("model", "check", "--strict", self.write("kettle.uvl", KETTLE))
        tree = '<and name="R"><feature name="A" mandatory="true"/><feature name="B"/></and>'
        self.write("m.xml", f"<featureModel><struct>{tree}</struct></featureModel>")
        self.caffeine("model", "check", "--strict", "m.xml")
        self.write("kettle.uvl", KETTLE + "constraints\n    Base => Timer\n    Round => Base\n")
        dead, redundant = self.findings("kettle.uvl")
        self.assertEqual(dead, "no valid test has Timer = false")
        self.assertIn("excludes nothing", redundant)

    def test_xml_in_its_declared_encoding(self):
        model = '<featureModel><struct><feature name="Tür"/></struct></featureModel>'
        for encoding in "ISO-8859-1", "windows-1252", "UTF-16":
            text = f'<?xml version="1.0" encoding="{encoding}"?>{model}'
            self.assertEqual(
                list(self.rows(self.write("m.xml", text.encode(encoding)))[0]), ["Tür"]
            )

    def test_commands_get_bare_names_and_no_helpers(self):
        names = 'c 1 LAMP bool\nc 2 BELL choice_bool\nc 3 ARGS nonbool "-R -n"\nc 4$ both\n'
        self.write("k.dimacs", names + "p cnf 4 3\n-4 1 0\n-4 2 0\n4 -1 -2 0\n")
        rows = self.rows("k.dimacs")
        self.assertEqual((list(rows[0]), len(rows)), (["LAMP", "BELL", "ARGS"], 8))
        self.assertIn("true", self.caffeine("suite", "generate", "k.dimacs", "--row={ARGS}").stdout)
        script = self.write("t.sh", 'echo "$*" >> seen; case "$*" in "LAMP BELL"*) exit 1; esac')
        self.caffeine(
            "locate", "k.dimacs", "--failing=LAMP BELL", "--", "sh", script, "{flags}", status=1
        )
        seen = (self.folder / "seen").read_text()
        self.assertIn("LAMP BELL\n", seen)
        self.assertLessEqual(set(seen.split()), {"LAMP", "BELL", "ARGS"})
