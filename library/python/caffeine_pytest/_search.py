"""Runs probes, one by one or under `caffeine locate`."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pytest

from ._probe import KIND, MIXTURE, Request
from ._program import CaffeineError, find_program

Answer = dict[str, Any]

ENVIRONMENT = dict(os.environ)  # As it was before any test could change it.


@dataclass
class Search:
    config: pytest.Config
    folder: Path
    runs: int = 0

    def file(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text, encoding="utf-8")
        return str(self.folder / name)

    def mixture(self, name: str, numbers: list[int]) -> str:
        return self.file(name, "".join(f"{number}=run\n" for number in numbers))

    def probe(self, request: Request, numbers: list[int]) -> int:
        self.runs += 1
        return subprocess.run(
            self.command(request),
            cwd=self.config.invocation_params.dir,
            env={**ENVIRONMENT, MIXTURE: self.mixture("chosen.env", numbers)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            check=False,
        ).returncode

    def locate(self, request: Request, options: list[str]) -> Answer:
        own = ["--json", "--kind", KIND, "--db", str(self.folder / "caffeine.db")]
        # An empty configuration keeps out the folder's own.
        own += ["--config", self.file("caffeine.toml", "")]
        # The user's words go by a script, where `locate` takes none of them for a placeholder.
        script = self.file("probe.sh", f"exec {shlex.join(self.command(request))}\n")
        path = self.folder / "answer.json"
        with (
            path.open("w") as output,
            subprocess.Popen(
                [find_program(), "locate", *options, *own, "--", "sh", script, "{file}"],
                cwd=self.config.invocation_params.dir,
                env=ENVIRONMENT,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.PIPE,
                encoding="utf-8",
            ) as program,
        ):
            try:
                messages = "".join(map(shown_if_progress, program.stderr or ()))
                program.wait()
            finally:
                program.terminate()
        if not (text := path.read_text(encoding="utf-8")):
            raise CaffeineError(messages.strip())
        answer: Answer = json.loads(text)
        self.runs += answer["executed"]
        return answer

    def command(self, request: Request) -> list[str]:
        # Only `python -m pytest` has the current folder on its path.
        is_module = getattr(sys.modules["__main__"], "__spec__", None) is not None
        words = [sys.executable, *([] if is_module else ["-P"]), "-m", "pytest", "-p", __package__]
        words.append(f"--locate-probe={self.file('request.json', json.dumps(asdict(request)))}")
        if self.config.pluginmanager.has_plugin("cacheprovider"):
            words += ["-o", f"cache_dir={self.folder / 'cache'}"]
        if self.config.pluginmanager.has_plugin("pytest_cov"):
            words.append("--no-cov")
        return [*words, *self.config.invocation_params.args]


@contextmanager
def searching(config: pytest.Config) -> Iterator[Search]:
    """SIGTERM ends it as Ctrl-C does, so that nothing is left behind."""
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with tempfile.TemporaryDirectory(prefix="caffeine-") as folder:
            yield Search(config, Path(folder))
    finally:
        signal.signal(signal.SIGTERM, usual)


def shown_if_progress(message: str) -> str:
    """The program's other messages speak of positions, and not of names."""
    if message.startswith("Ran "):
        print(" ", message.replace("tests", "times", 1), end="", file=sys.stderr, flush=True)
    return message


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def verdict_of(evidence: Answer) -> str:
    runs = evidence["failing_runs"] + evidence["passing_runs"]
    rate = f", in {evidence['failing_runs']} of {runs} runs" if evidence["passing_runs"] else ""
    return ("verified" if evidence["verified"] else "not verified") + rate


def failure_of(evidence: Answer) -> str:
    line: str = evidence["line"]
    return re.sub(KIND, r"\1: ", line) if re.match(KIND, line) else f"pytest {evidence['ending']}"
