"""Headless Chromium, driven through chromedriver's WebDriver protocol, and what its tests share."""

import base64
import http.client
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.cli.comparing import ComparisonTest
from tests.harness import csv_rows, wait_until

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
needs_browser = unittest.skipUnless(CHROMIUM and DRIVER, "chromium or chromedriver is not on PATH")

ENTER, TAB, RIGHT, ESCAPE = "\ue007", "\ue004", "\ue014", "\ue00c"

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1366,900",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]

PAINTED = """
const chart = Chart.getChart(arguments[0]), pen = chart.ctx;
const texts = [], scale = chart.currentDevicePixelRatio;
pen.fillText = (text, x, y) => {
  const {width} = pen.measureText(text), {e, f} = pen.getTransform();
  const left = x + e / scale - width * ({center: 0.5, right: 1}[pen.textAlign] ?? 0);
  texts.push({text, left, right: left + width, y: y + f / scale});
};
chart.draw();
delete pen.fillText;
chart.draw();
const spots = chart.data.datasets.map(
  (_, i) => chart.getDatasetMeta(i).data.map(({x, y}) => [x, y]));
const marks = chart.data.datasets.flatMap(
  ({algorithm}, i) => algorithm ? [[algorithm, spots[i][0]]] : []);
return {texts, marks: Object.fromEntries(marks), guides: spots.slice(marks.length),
        area: chart.chartArea, xEnd: chart.scales.x.right};
"""

# The files that the tables' buttons would save.
TABLES = """
const files = [], {createObjectURL} = URL, {click} = HTMLElement.prototype;
const buttons = [...document.querySelectorAll("#panels .figure:has(table) > .save")];
URL.createObjectURL = blob => (files.push(blob.text()), "");
HTMLElement.prototype.click = () => {};
buttons.forEach(button => click.call(button));
[URL.createObjectURL, HTMLElement.prototype.click] = [createObjectURL, click];
return Promise.all(files).then(
  texts => buttons.map((button, i) => [button.parentNode.dataset.key, texts[i]]));
"""

# Notes the texts of the last picture that is drawn off the page.
NOTE_WORDS = """
const {prototype} = CanvasRenderingContext2D, {fillText, clearRect} = prototype;
if (window.words) return;
window.words = [];
prototype.clearRect = function (...box) {
  if (!this.canvas.isConnected) window.isNewPicture = true;
  clearRect.call(this, ...box);
};
prototype.fillText = function (text, ...place) {
  if (!this.canvas.isConnected) {
    if (window.isNewPicture) [window.words, window.isNewPicture] = [[], false];
    words.push(text);
  }
  fillText.call(this, text, ...place);
};
"""


class Browser:
    def __enter__(self):
        self.scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.downloads = Path(self.scratch.name) / "downloads"
        self.driver = subprocess.Popen([DRIVER, "--port=0"], stdout=subprocess.PIPE, text=True)
        self.session = ""
        try:
            started = (
                re.search(r"successfully on port (\d+)", line) for line in self.driver.stdout
            )
            self.port = int(next(filter(None, started))[1])
            options = {
                "binary": CHROMIUM,
                "args": [*FLAGS, f"--user-data-dir={self.scratch.name}/profile"],
                "prefs": {"download.default_directory": str(self.downloads)},
            }
            wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "ALL"}}
            self.session = "/" + self.call("", capabilities={"alwaysMatch": wanted})["sessionId"]
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        try:
            if self.session:
                self.call("", method="DELETE")
        finally:
            self.driver.terminate()
            self.driver.wait()
            self.driver.stdout.close()
            self.scratch.cleanup()

    def call(self, path, method="POST", **body):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request(method, f"/session{self.session}{path}", json.dumps(body))
        response = connection.getresponse()
        value = json.load(response)["value"]
        connection.close()
        if response.status != 200:
            raise AssertionError(value["message"])
        return value

    def run(self, script, *args):
        return self.call("/execute/sync", script=script, args=args)

    def settle(self):
        busy = "return document.querySelector('main').ariaBusy"
        wait_until(lambda: self.run(busy) == "false", "the page is drawn")

    def open(self, url):
        self.call("/url", url="about:blank")
        self.call("/url", url=url)
        self.settle()

    def go(self, settings):
        """Follows a link to the same page."""
        self.run(
            """location.hash = arguments[0];
            return new Promise(done => addEventListener("hashchange", () => done()));""",
            settings,
        )
        self.settle()

    def element(self, selector):
        (identifier,) = self.call("/element", using="css selector", value=selector).values()
        return f"/element/{identifier}"

    def click(self, selector):
        self.call(self.element(selector) + "/click")
        self.settle()

    def type(self, selector, keys):
        self.call(self.element(selector) + "/value", text=keys)
        self.settle()

    def choose(self, name, value):
        self.click(f"select[name={name}] option[value={json.dumps(value)}]")

    def click_mark(self, chart, dataset, index):
        x, y = self.run(
            """const chart = Chart.getChart(arguments[0]);
            chart.canvas.scrollIntoView({block: "center"});
            const {x, y} = chart.getDatasetMeta(arguments[1]).data[arguments[2]].getCenterPoint();
            const box = chart.canvas.getBoundingClientRect();
            return [box.left + x, box.top + y].map(Math.round);""",
            f"{chart}-chart",
            dataset,
            index,
        )
        self.point(x, y, "pointerDown", "pointerUp")

    def point(self, x, y, *presses):
        steps = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}]
        steps += [{"type": kind, "button": 0} for kind in presses]
        self.call("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.run(script, selector)

    def wait_for(self, selector, text=""):
        wait_until(lambda: any(text in t for t in self.texts(selector)), f"{selector} has {text!r}")

    def marks(self, chart):
        """For each dataset, its marks."""
        return self.run(
            """return Chart.getChart(arguments[0]).data.datasets
                 .filter(set => set.data.every(mark => mark.lead))
                 .map(set => set.data.map(({x, y, label}) => ({x, y, label})))""",
            f"{chart}-chart",
        )

    def painted(self, chart):
        """What the chart puts on its canvas, in pixels: its marks, texts and guides."""
        return self.run(PAINTED, f"{chart}-chart")

    def table(self, name):
        return csv_rows(self.download(f".figure[data-key={name}] .save", f"{name}.csv").decode())

    def tables(self):
        """Those of all panels by name, in far less time than downloads take."""
        return {name: csv_rows(text) for name, text in self.run(TABLES)}

    def picture(self, chart):
        """The saved file, and the words in it."""
        self.run(NOTE_WORDS)
        content = self.download(f".figure[data-key={chart}] .save", f"{chart}.png")
        return content, " ".join(self.run("return words"))

    def print(self):
        pdf = self.call("/goog/cdp/execute", cmd="Page.printToPDF", params={})
        return base64.b64decode(pdf["data"])

    def back(self):
        self.call("/back")
        self.settle()

    def address(self):
        return self.run("return location.href")

    def download(self, selector, name):
        self.click(selector)
        path = self.downloads / name
        wait_until(lambda: path.exists() and path.stat().st_size > 0, f"{name} is saved")
        content = path.read_bytes()
        path.unlink()
        return content

    def console(self):
        """The warnings and errors since the last call."""
        entries = self.call("/se/log", type="browser")
        return [entry["message"] for entry in entries if entry["level"] in ("SEVERE", "WARNING")]

    def resize(self, width, height, scale=1):
        metrics = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False}
        self.call("/goog/cdp/execute", cmd="Emulation.setDeviceMetricsOverride", params=metrics)

    def screenshot(self):
        return base64.b64decode(self.call("/screenshot", method="GET"))


@needs_browser
class PageTest(ComparisonTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.browser = cls.enterClassContext(Browser())

    def tearDown(self):
        self.browser.call("/url", url="about:blank")
        self.assertEqual(self.browser.console(), [])

    def open_report(self, settings="", width=1366):
        self.browser.resize(width, 800)
        self.browser.open(f"{(self.folder / 'report.html').as_uri()}#{settings}")

    def text(self, selector):
        (text,) = self.browser.texts(selector)
        return text
