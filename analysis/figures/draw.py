"""Usage: draw.py KIND IMAGE [METRIC...], in a folder with a folder sheet-N of data for each sheet.

`selection` reads evaluation.json. The others read export.json; `ranks` also reads ranking.json,
and `curves` curves.csv, as `analysis rank` and `analysis curves` write them. A group.txt says
which runs a sheet shows.
"""

import logging
import os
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


def draw(kind: str, image: str, *metrics: str) -> None:
    from scores import Refusal
    from sheet import Page

    home, page, refusals = Path.cwd(), Page(), []
    with warnings.catch_warnings(record=True) as caught:
        for folder in sorted(home.glob("sheet-*")):
            os.chdir(folder)
            page.group = "".join(path.read_text() for path in folder.glob("group.txt"))
            try:
                import_module(kind).draw(page, *metrics)
            except Refusal as refusal:
                refusals.append(refusal)
                warnings.warn(f"leaving out {page.group}: {refusal.args[0]}", stacklevel=1)
        if not page.height:
            refuse(*refusals[0].args)
        page.save(home / image)
    # Such as a letter that the font lacks.
    for message in sorted({str(warning.message) for warning in caught}):
        print(message, file=sys.stderr)


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # Such as that a cache of fonts is being built.
    require_matplotlib()
    draw(*sys.argv[1:])
