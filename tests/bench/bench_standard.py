"""The bundled FCAs on the standard benchmark beside their published results, and ICT's subjects.

With --publish, only those run whose results are not published yet, and those are then written.
"""

import argparse
import json
import re
import subprocess
import tempfile
from pathlib import Path
from statistics import fmean

from tests.bench import measure
from tests.harness import CAFFEINE, CAFFEINE_FCA, ROOT, csv_rows

REAL_FAMILIES = "recorded,constrained,ifdef,papers"


def caffeine(folder: str, *words: str) -> str:
    return subprocess.check_output([CAFFEINE, *words], cwd=folder, text=True)


def places(folder: str) -> dict[str, dict]:
    standings = json.loads(caffeine(folder, "analysis", "standings", "--format=json"))
    return {place["algorithm"]: place for place in standings["standings"]}


def standings(folder: str, publish: bool) -> None:
    published = places(folder)
    listing = subprocess.check_output([CAFFEINE_FCA, "--list"], text=True)
    current = {" ".join(line.split()[:2]) for line in listing.splitlines()}
    path = Path(folder, "caffeine.toml")
    text = path.read_text().replace('["models"]', '["models/reporting"]', 1)
    for name in re.findall(r'(?m)^# (\w+) = "caffeine-fca', text):
        if not publish or published.get(name, {}).get("version") not in current:
            text = text.replace(f"# {name} =", f"{name} =")
    path.write_text(text)
    caffeine(folder, "run")
    print(caffeine(folder, "analysis", "standings"))
    if publish:
        written = caffeine(folder, "analysis", "standings", "--format=json")
        written = written.replace('"published":false', '"published":true')
        (ROOT / "benchmarks/standings.json").write_text(written)
        return
    for name, place in places(folder).items():
        gap = abs(place["score"] - published[name]["score"])
        measure.report(f"{name}: distance from its published score", gap, at_most=0.005)
    print(caffeine(folder, "analysis", "rank", "--where", f"Family={REAL_FAMILIES}"))


def subjects_of_ict(folder: str) -> None:
    models = [str(path) for path in sorted(Path(folder).glob("models/*/*-ict.ctw"))]
    Path(folder, "caffeine.toml").write_text(
        f'models = {json.dumps(models)}\nalgorithms.Ict = "caffeine-fca ict"\n'
    )
    caffeine(folder, "run", "--iterations", "20")
    rows = csv_rows(caffeine(folder, "analysis", "export", "--where", "Strength=2"))
    for model in sorted({row["Model"] for row in rows}):
        scores = [float(row["FScore"]) for row in rows if row["Model"] == model]
        measure.report(f"ICT's F-score on {model} at t = 2", fmean(scores))


def run(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        caffeine(folder, "init", "--benchmark")
        standings(folder, options.publish)
        subjects_of_ict(folder)
