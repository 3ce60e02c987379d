"""Usage: draw.py KIND IMAGE [METRIC...], in a folder with the data.

`selection` reads evaluation.json. The others read export.json; `ranks` also reads ranking.json,
and `curves` curves.csv, as `analysis rank` and `analysis curves` write them.
"""

import logging
import sys
import warnings
from importlib import import_module
from importlib.util import find_spec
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
    with warnings.catch_warnings(record=True) as caught:
        import_module(kind).draw(*metrics).save(image)
    # Such as a letter that the font lacks.
    for message in sorted({str(warning.message) for warning in caught}):
        print(message, file=sys.stderr)


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # Such as that a cache of fonts is being built.
    require_matplotlib()
    from scores import Refusal

    try:
        draw(*sys.argv[1:])
    except Refusal as refusal:
        refuse(*refusal.args)
