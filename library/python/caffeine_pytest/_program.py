"""Finds the program, and runs `caffeine suite generate`."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

BUNDLED = Path(__file__).parent / "bin/caffeine"  # The wheel has it.


class CaffeineError(RuntimeError):
    """The program is not there, or it refused the request."""


def find_program() -> Path:
    name = os.environ.get("CAFFEINE_PROGRAM") or (str(BUNDLED) if BUNDLED.exists() else "caffeine")
    if (program := shutil.which(name)) is None:
        raise CaffeineError(
            f"cannot find the program '{name}': put caffeine on PATH, or set CAFFEINE_PROGRAM to it"
        )
    return Path(program).absolute()


def main() -> None:
    """The wheel's command `caffeine`."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and that is inherited.
    os.execv(BUNDLED, ["caffeine", *sys.argv[1:]])


def generate(
    model: str, seeds: list[dict[str, int]], options: list[str], max_tests: int | None
) -> list[tuple[int, ...]]:
    command = [str(find_program()), "suite", "generate", "parameters.ctw", *options]
    if max_tests is not None:
        command.append(f"--max-tests={max_tests}")
    with tempfile.TemporaryDirectory(prefix="caffeine-") as folder:
        Path(folder, "parameters.ctw").write_text(model)
        if any(seeds):
            Path(folder, "seeds").write_text(json.dumps(seeds))
            command.append("--seeds=seeds")
        result = subprocess.run(
            [*command, "--format=typed-json"],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
    if result.returncode != 0:
        raise CaffeineError(result.stderr.strip() or f"caffeine ended with {result.returncode}")
    return [tuple(test.values()) for test in json.loads(result.stdout)]
