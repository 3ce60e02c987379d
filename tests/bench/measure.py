"""What the benchmarks share: timing whole commands, and rows of figures beside their targets."""

import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Cost:
    seconds: float
    peak_bytes: int
    output: str


def cost_of(
    command: Sequence[object],
    folder: Path | None = None,
    repeat: int = 1,
    output: Path | None = None,
    status: int = 0,
) -> Cost:
    """Runs a command that must end with `status`. Noise only adds time, so the quickest run counts.

    With `output`, what it prints goes to that file.
    """
    costs = []
    for _ in range(repeat):
        with (
            tempfile.NamedTemporaryFile("r") as peak,
            output.open("w") if output else nullcontext(subprocess.PIPE) as stdout,
        ):
            started = time.perf_counter()
            result = subprocess.run(
                ["/usr/bin/time", "-f", "%M", "-o", peak.name, *map(str, command)],
                cwd=folder,
                stdout=stdout,
                stderr=subprocess.PIPE,
                text=True,
                check=False,
            )
            seconds = time.perf_counter() - started
            if result.returncode != status:
                raise RuntimeError(f"{command} exited with {result.returncode}:\n{result.stderr}")
            costs.append(Cost(seconds, 1024 * int(peak.read().split()[-1]), result.stdout or ""))
    return min(costs, key=lambda cost: cost.seconds)


missed: list[str] = []


def report(
    what: str,
    figure: float,
    at_most: float | None = None,
    at_least: float | None = None,
    note: str = "",
) -> None:
    """Prints one figure, with its target if it has one."""
    target = ""
    if at_most is not None or at_least is not None:
        met = (at_most is None or figure <= at_most) and (at_least is None or figure >= at_least)
        bound = f"<= {at_most:g}" if at_most is not None else f">= {at_least:g}"
        target = f"{bound:9} {'ok' if met else 'MISSED'}"
        if not met:
            missed.append(what)
    print(f"{what:66} {figure:10.5g}  {target:17} {note}".rstrip(), flush=True)
