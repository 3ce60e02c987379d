"""Headless Firefox, driven through its own Marionette protocol: Debian 12 has no geckodriver."""

import json
import shutil
import socket
import subprocess
import tempfile
import unittest
from contextlib import ExitStack
from pathlib import Path

from tests.harness import wait_until

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
needs_firefox = unittest.skipUnless(FIREFOX, "firefox is not on PATH")

# With port 0 it picks one, and writes that into the profile. Without names it reaches no host.
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True}


class Firefox:
    def __enter__(self):
        with ExitStack() as stack:
            home = Path(
                stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            )
            lines = (
                f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in PREFERENCES.items()
            )
            (home / "user.js").write_text("\n".join(lines))
            process = subprocess.Popen(
                [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", home],
                env={"HOME": str(home), "PATH": "/usr/bin:/bin"},
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            stack.callback(process.wait)
            stack.callback(process.terminate)
            port = home / "MarionetteActivePort"
            wait_until(lambda: port.exists() and port.read_text(), "Firefox listens")
            address = ("127.0.0.1", int(port.read_text()))
            connection = stack.enter_context(socket.create_connection(address, timeout=120))
            self.stream = stack.enter_context(connection.makefile("rwb"))
            self.receive()
            self.call("NewSession")
            self.stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self.stack.close()

    def receive(self):
        length = b""
        while (letter := self.stream.read(1)).isdigit():
            length += letter
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise AssertionError(error["message"])
        return (result or {}).get("value")

    def run(self, script, *args):
        return self.call("ExecuteScript", script=script, args=args)

    def wait_for(self, selector):
        wait_until(
            lambda: self.run("return !!document.querySelector(arguments[0])", selector), selector
        )

    def open(self, url):
        self.call("Navigate", url=url)
        self.wait_for("main[aria-busy=false]")

    def click(self, selector):
        (element,) = self.call("FindElement", using="css selector", value=selector).values()
        self.call("ElementClick", id=element)
