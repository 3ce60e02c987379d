"""The page of `caffeine serve`, while the comparison and the server have their ups and downs."""

import os
import signal

from tests.analysis.dashboard.browser import TAB, PageTest
from tests.cli.comparing import PERFECT, PRINTER, READ_BRIEFING
from tests.harness import EXAMPLES, wait_until

WAIT = "while [ ! -e go ]; do sleep 0.02; done\n"
# Right on S1 alone. One run gets through, and later ones wait.
SLOW = f"mkdir first 2>/dev/null || {{ {WAIT} }}\n{PERFECT}"


class Live(PageTest):
    def serve(self, settings="", width=1366):
        self.server = self.start("serve", "--port", "0")
        self.browser.resize(width, 800)
        self.browser.open(f"{self.server.stdout.readline().strip()}#{settings}")

    def expect_failed_requests(self):
        self.browser.call("/url", url="about:blank")
        for message in self.browser.console():
            self.assertIn("Failed to load resource", message)

    def test_it_follows_a_comparison_from_nothing_with_the_true_count(self):
        quick = {name: f"{PERFECT}# {name}" for name in "ABC"}
        self.configure({**quick, "Held": WAIT + READ_BRIEFING})
        self.serve()
        browser = self.browser
        self.assertEqual(self.text("#message h2"), "No runs yet")
        self.start("run", "--jobs", "2")
        browser.wait_for("#progress", "3 of 4 runs done")
        browser.wait_for("#answer", "So far, A, B and C share the best mean ValidFScore, 100%")
        self.assertEqual(self.sql("SELECT done, total FROM progress"), [(3, 4)])
        self.write("go", "")
        browser.wait_for("#states", "Held")
        browser.wait_for("#progress", "Live; no comparison is running")
        browser.click("#ranking .lead")
        browser.click("#runs-table .link")
        browser.wait_for("#fics", "Side=Double, Format=A2")

    def interrupt_a_slow_copy(self, ending):
        self.compare({"Early": PERFECT}, PRINTER)
        self.configure({"Early": PERFECT, "Slow": SLOW}, PRINTER)
        self.serve()
        comparison = self.start("run", "--jobs", "1")
        self.browser.wait_for("#progress", "3 of 4 runs done")
        comparison.send_signal(ending)
        comparison.wait()

    def test_an_interrupted_comparison_says_so_and_rests_on_common_scenarios(self):
        self.interrupt_a_slow_copy(signal.SIGINT)
        self.browser.wait_for("#progress", "Stopped at 3 of 4 runs")
        self.browser.wait_for("#answer", "So far, Early and Slow share the best")
        self.assertIn("on 1 of 2 scenarios", self.text("#answer"))

    def test_another_process_with_a_killed_ones_id_is_no_comparison(self):
        self.interrupt_a_slow_copy(signal.SIGKILL)
        for table in ("progress", "process_starts"):
            self.assertTrue(self.sql(f"UPDATE {table} SET process = {os.getpid()} RETURNING 1"))
        self.browser.open(self.browser.address())
        self.browser.wait_for("#progress", "Stopped at 3 of 4 runs")

    def test_new_runs_disturb_nothing_and_leave_nothing_stale(self):
        self.configure({"IDD": "caffeine-fca idd", "Ipog": "caffeine-fca ipog"}, PRINTER)
        self.caffeine("run")
        self.serve(width=390)
        browser = self.browser
        browser.click("#controls summary")
        browser.type("input[name=Strength-least]", "3")
        state = """const box = document.querySelector("#ranking .scroll"), {name, value} =
              document.activeElement;
            return [document.querySelector("details").open, name, value, box.scrollLeft];"""
        browser.run("document.querySelector('#ranking .scroll').scrollLeft = 200")
        self.caffeine("run", "--models", EXAMPLES / "models/DES1.ctw")
        browser.wait_for("select[name=model]", "DES1")
        browser.wait_for("#filters", "NumberOfParameters")
        browser.wait_for("#progress", "Live")
        browser.settle()
        self.assertEqual(browser.run(state), [True, "Strength-least", "3", 200])
        self.assertNotIn("Strength", browser.address())
        browser.type("input[name=Strength-least]", TAB)
        self.assertIn("Strength=3..", browser.address())

        browser.click("#ranking .lead")
        self.assertNotIn("DES2", self.text("#runs-table"))
        self.caffeine("run", "--models", EXAMPLES / "models/DES2.ctw")
        browser.wait_for("#runs-table", "DES2")

    def test_an_fca_that_joins_with_a_timeout_takes_nothing_away(self):
        self.compare({"A": PERFECT, "B": READ_BRIEFING}, PRINTER, timeout="1s")
        self.serve("completed=1")
        browser = self.browser
        browser.click("#ranking .lead")
        browser.run("document.querySelector('#distribution').scrollIntoView()")
        state = """return [document.querySelectorAll("#panels > :not([hidden])").length,
            Math.round(document.querySelector("#distribution").getBoundingClientRect().top),
            document.querySelector("dialog[open] #runs-table")?.rows.length];"""
        before = browser.run(state)

        # Its run on S1 times out, and the comparison stops before that on S2 has ended.
        hanging = f'read -r t; [ "$t" = 3 ] || sleep 60\n{WAIT}{PERFECT}'
        self.configure({"A": PERFECT, "B": READ_BRIEFING, "Late": hanging}, PRINTER, timeout="1s")
        comparison = self.start("run", "--jobs", "1")
        wait_until(lambda: self.stored_runs() == 5, "the first run has timed out")
        comparison.send_signal(signal.SIGINT)
        browser.wait_for("#message", "No scenario has a result from every algorithm")
        browser.settle()
        self.assertEqual(browser.run(state), before)
        self.assertIn("show the earlier runs", self.text("#message"))

        comparison.wait()
        self.write("go", "")
        self.caffeine("run")
        browser.wait_for("#ranking:not(.outdated)", "Late")
        browser.settle()
        self.assertEqual(browser.run(state), before)

    def test_a_sorted_list_keeps_its_column_when_a_run_crashes(self):
        self.compare({"Crashy": 'read -r t; [ "$t" = 2 ] || exit 1\n' + PERFECT})
        self.serve()
        self.browser.click("#ranking .lead")
        self.browser.click("#runs-table th[data-key=FScore] button")
        self.write("model.ctw", PRINTER)
        self.caffeine("run")
        self.browser.wait_for("#runs-table th", "Reason")
        self.assertEqual(self.browser.texts("#runs-table [aria-sort]"), ["FScore"])
        self.assertEqual(self.browser.texts("#runs-table .link"), ["Printer/S1", "Printer/S2"])

    def test_a_suspended_server_is_noticed_and_so_is_its_return(self):
        self.compare({"Perfect": PERFECT})
        self.serve()
        self.server.send_signal(signal.SIGSTOP)
        self.browser.wait_for("#trouble:not([hidden])", "does not answer")
        self.assertEqual(self.text("#progress"), "Not live")
        self.server.send_signal(signal.SIGCONT)
        wait_until(lambda: self.browser.texts("#trouble[hidden]"), "the notice goes")
        self.assertIn("Live", self.text("#progress"))
        self.expect_failed_requests()

    def test_a_damaged_database_is_named(self):
        self.compare({"Perfect": PERFECT})
        self.serve()
        # Only the page of the runs, so that the question for progress is still answered.
        ((page, size),) = self.sql(
            "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'runs'"
        )
        with (self.folder / "caffeine.db").open("r+b") as database:
            database.seek((page - 1) * size)
            database.write(b"\xff" * size)
        self.browser.wait_for("#trouble:not([hidden])", "damaged")
        self.assertIn("no longer up to date", self.text("#trouble h2"))
        self.browser.open(self.browser.address())
        self.assertIn("damaged", self.text("#trouble:not([hidden])"))
        self.assertEqual(self.browser.texts("#message:not([hidden])"), [])
        self.expect_failed_requests()
