"""The JSON export, the report file and the server, without a browser."""

import base64
import http.client
import json
import os
import re
import signal
import socket
import unittest
import zlib
from collections import Counter

from tests.cli.comparing import PERFECT, READ_BRIEFING, ComparisonTest
from tests.harness import EXAMPLES

TABLE = """Model Table
Parameters:
a: {0 1 2}
b: {0 1}
c: {0 1}
Evaluation Scenarios:
S: # 2 () table("table.csv") #
"""
CHATTY = (
    READ_BRIEFING + 'yes "? 0 1 1 1" | head -n 5000; echo "! 1 -1 0 -1"; head -n 5000 >/dev/null\n'
)


class ExportTest(ComparisonTest):
    def export(self):
        return json.loads(self.caffeine("analysis", "export", "--format", "json").stdout)


class Report(ExportTest):
    def embedded(self, name="report.html"):
        page = (self.folder / name).read_text()
        lines = re.search(r'<script id="export"[^>]*>([^<]*)', page)[1].split()
        return json.loads(b"".join(zlib.decompress(base64.b64decode(x + "==")) for x in lines))

    def test_it_holds_the_export_with_fics_by_name_and_both_ends_of_a_long_dialogue(self):
        self.compare({"Chatty": CHATTY})
        export = self.export()
        self.assertEqual(self.embedded(), export)
        (row,), (details,) = export["rows"], export["details"]
        self.assertEqual(list(row), [column["name"] for column in export["columns"]])
        self.assertEqual(details["run"], row["RunId"])
        self.assertEqual(details["real"], [{"Side": "Double", "Format": "A2"}])
        self.assertEqual(details["found"], details["real"])
        head, omitted, tail = details["dialogue"].values()
        self.assertLessEqual(len(head + tail), 32 * 1024)
        self.assertEqual(set((head + tail).splitlines()[:-1]), {"? 0 1 1 1 | SUCCESS"})
        self.assertEqual((head + tail).count("\n") + omitted, 5001)
        self.assertTrue(tail.endswith("! 1 -1 0 -1\n"))

    def test_the_verdicts_on_fics_add_up_to_the_scores(self):
        rows = [(a, b, c) for a in "012" for b in "01" for c in "01"]
        lines = [f"{a},{b},{c},{'fail' if a + b == '01' or c < a else 'pass'}" for a, b, c in rows]
        self.write("table.csv", "\n".join(["a,b,c,result", *lines]))
        table = self.write("table.ctw", TABLE)
        self.configure({name: f"caffeine-fca {name}" for name in ("ipog", "ofot", "tree", "aifl")})
        self.caffeine("run", "--models", table, EXAMPLES / "models/web-shop.ctw")
        export, seen = self.export(), Counter()
        for row, details in zip(export["rows"], export["details"], strict=True):
            if len(details["found"]) < details["found_count"]:
                continue
            n = Counter(details["real_verdicts"] + details["found_verdicts"])
            seen += n
            self.assertEqual(n.total(), details["real_count"] + details["found_count"])
            self.assertEqual(n["found"], n["right"])
            whole = 2 * n["found"] + n["missed"] + n["covered"] + n["wrong"]
            self.assertAlmostEqual(row["ValidFScore"], 2 * n["found"] / whole if whole else 1)
        self.assertGreaterEqual(set(seen), {"found", "missed", "right", "wrong", "spare"})

    def test_run_writes_it_again_only_if_it_would_differ(self):
        self.compare({"Perfect": PERFECT})
        report = self.folder / "report.html"
        written = report.stat().st_mtime_ns
        self.assertIn("report.html", self.caffeine("run").stderr)
        self.assertEqual(report.stat().st_mtime_ns, written)
        self.caffeine("run", "--failed", "zero")
        self.assertEqual(self.embedded()["defaults"]["failed"], "zero")
        self.caffeine("run", "--failed", "zero", "--iterations", "2")
        self.assertEqual(len(self.embedded()["rows"]), 2)

    def test_analysis_report_scores_first_and_spares_the_database(self):
        self.configure({"Perfect": PERFECT})
        self.caffeine("model", "import", "model.ctw")
        self.caffeine("trace", "run")
        self.caffeine("analysis", "report", "--path", "out/page.html")
        self.assertEqual(self.embedded("out/page.html")["rows"][0]["FScore"], 1)
        self.caffeine("analysis", "report", "--path", "caffeine.db", status=2)
        self.caffeine("analysis", "report", "--baseline", "Nobody", status=2)


class Server(ExportTest):
    def serve(self, *flags):
        self.server = self.start("serve", "--port", "0", *flags)
        address = self.server.stdout.readline()
        self.port = int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)/\n", address)[1])

    def ask(self, path, method="GET", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        self.addCleanup(connection.close)
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read()

    def get(self, path):
        status, body = self.ask(path)
        self.assertEqual(status, 200, body)
        return json.loads(body)

    def send(self, request):
        client = self.enterContext(socket.create_connection(("127.0.0.1", self.port), timeout=60))
        client.sendall(request)
        return client

    def test_it_serves_the_export_as_it_changes_and_writes_nothing(self):
        self.serve()
        self.assertEqual(self.get("/api/runs")["rows"], [])
        before = self.get("/api/progress")
        self.assertFalse(before["running"])
        self.assertEqual(list(self.folder.iterdir()), [])

        database = self.write("caffeine.db", "")
        self.assertEqual(self.get("/api/runs")["rows"], [])
        self.assertEqual(database.read_bytes(), b"")

        self.compare({"Chatty": CHATTY})
        export, stored, files = self.export(), database.read_bytes(), set(self.folder.iterdir())
        self.assertEqual(self.get("/api/runs"), export)
        after = self.get("/api/progress")
        self.assertNotEqual(after["revision"], before["revision"])
        whole = self.get("/api/runs/" + export["rows"][0]["RunId"])["dialogue"]
        self.assertEqual((whole["head"].count("\n"), whole["omitted"]), (5001, 0))
        self.assertEqual(self.get("/api/progress"), after)
        self.assertEqual((database.read_bytes(), set(self.folder.iterdir())), (stored, files))

    def test_it_refuses_what_is_not_a_local_read(self):
        self.serve()
        for host in ("localhost", "LOCALHOST:9000", f"127.0.0.1:{self.port}"):
            self.assertEqual(self.ask("/", Host=host)[0], 200, host)
        for host in ("example.test", "localhost.example.test", "127.0.0.1:80.example.test", ""):
            self.assertEqual(self.ask("/api/runs", Host=host)[0], 403, host)
        self.assertEqual(self.ask("/api/runs", "POST")[0], 405)
        self.assertEqual(self.ask("/", "HEAD"), (200, b""))
        self.assertEqual(self.ask("/caffeine.db")[0], 404)
        self.assertEqual(self.ask("/api/runs/none")[0], 404)
        self.assertEqual(self.ask("/", Padding="x" * 40_000)[0], 431)

    def ask_as_nobody(self, path):
        """A socket belongs to the user who opens it."""
        os.seteuid(65534)
        try:
            client = self.enterContext(socket.socket())
        finally:
            os.seteuid(0)
        client.connect(("127.0.0.1", self.port))
        client.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        return self.enterContext(client.makefile()).read()

    @unittest.skipIf(os.geteuid() != 0, "only root can act as another user")
    def test_another_user_is_served_only_when_it_is_shared(self):
        (row,) = self.compare({"Secret": PERFECT})
        self.serve()
        for path in ("/", "/api/runs", "/api/progress", f"/api/runs/{row['RunId']}"):
            self.assertRegex(self.ask_as_nobody(path), r"(?s)^HTTP/1.1 403 .*adds --share\.\n$")
            self.assertEqual(self.ask(path)[0], 200)
        self.serve("--share")
        self.assertIn("Secret", self.ask_as_nobody("/api/runs"))

    def test_slow_and_broken_clients_hold_up_nobody(self):
        self.serve()
        for _ in range(20):
            self.send(b"GET / HT")
            self.send(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").close()
        self.assertIn(b" 400 ", self.send(b"\x00\xff nonsense\r\n\r\n").recv(100))
        self.assertFalse(self.get("/api/progress")["running"])
        self.server.send_signal(signal.SIGINT)
        self.assertEqual(self.server.wait(60), 130)

    def test_a_taken_port_and_a_foreign_file_are_named(self):
        self.serve()
        self.assertIn("--port", self.caffeine("serve", "--port", self.port, status=2).stderr)
        self.caffeine("serve", "--port", "70000", status=2)
        self.write("caffeine.db", "some other file, which is long enough to have a header\n" * 9)
        self.assertIn("not a caffeine", self.caffeine("serve", "--port", "0", status=2).stderr)
        self.assertEqual(self.ask("/api/runs")[0], 500)
