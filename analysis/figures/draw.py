"""Usage: draw.py KIND IMAGE [METRIC...], in a folder with the data.

`selection` reads evaluation.json. The others read export.json; `ranks` also reads ranking.json,
and `curves` curves.csv, as `analysis rank` and `analysis curves` write them.
"""

import logging
import sys
import warnings
from importlib import import_module
from importlib.util import find_spec

from scores import Refusal


def draw(kind: str, image: str, *metrics: str) -> None:
    if find_spec("matplotlib") is None:
        raise Refusal(
            f"figures need matplotlib, which {sys.executable} lacks",
            "install python3-matplotlib, or set CAFFEINE_PYTHON to a Python that has it",
        )
    logging.disable(logging.WARNING)  # Such as that a cache of fonts is being built.
    with warnings.catch_warnings(record=True) as caught:
        import_module(kind).draw(*metrics).save(image)
    # Such as a letter that the font lacks.
    for message in sorted({str(warning.message) for warning in caught}):
        print(message, file=sys.stderr)


if __name__ == "__main__":
    try:
        draw(*sys.argv[1:])
    except Refusal as refusal:
        print(*refusal.args, sep="\n", file=sys.stderr)
        sys.exit(2)
