"""Usage: draw.py KIND IMAGE, in a folder whose sheets.json lists the data of each sheet.

For `selection` that is what `suite evaluate` writes as JSON. `data.py` declares that of the others.
"""

import json
import logging
import sys
import warnings
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn


def refuse(*lines: object) -> NoReturn:
    print(*lines, sep="\n", file=sys.stderr)
    sys.exit(2)


def require_matplotlib() -> None:
    """This file must parse in old Pythons too, and so imports the others only after the check."""
    hint = "set CAFFEINE_PYTHON to a Python, 3.10 or later, that has matplotlib 3.6 or later"
    if sys.hexversion < 0x030A0000:
        refuse(f"{sys.executable} is too old to draw figures", hint)
    if find_spec("matplotlib") is None:
        refuse(
            f"figures need matplotlib, which {sys.executable} lacks",
            f"install python3-matplotlib, or {hint}",
        )
    version = import_module("matplotlib").__version__
    if [int(part) for part in version.split(".")[:2]] < [3, 6]:
        refuse(f"{sys.executable} has matplotlib {version}, which is too old", hint)


def draw(kind: str, image: str) -> None:
    from data import Refusal
    from page import save

    sheets, refusals = [], []
    with warnings.catch_warnings(record=True) as caught:
        for data in json.loads(Path("sheets.json").read_text()):
            group = data.get("group")
            try:
                sheets.append(import_module(kind).sheet_of(data))
                sheets[-1].title += f", where {group}" if group else ""
            except Refusal as refusal:
                refusals.append(refusal)
                warnings.warn(f"leaving out {group}: {refusal.args[0]}", stacklevel=1)
        if not sheets:
            refuse(*refusals[0].args)
        save(sheets, Path(image))
    # Such as a letter that the font lacks.
    for message in sorted({str(warning.message) for warning in caught}):
        print(message, file=sys.stderr)


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # Such as that a cache of fonts is being built.
    require_matplotlib()
    draw(*sys.argv[1:])
