"""usage: make_wheel.py INSTALLATION DOCUMENTS

Makes a wheel of the pytest module in the current folder, with the static programs inside it.
"""

import base64
import hashlib
import platform
import sys
import tomllib
import zipfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2] / "library/python/pyproject.toml"
PACKAGE = "caffeine_pytest"

# A static program needs no C library, so it fits the oldest platforms that have these tags.
PLATFORMS = [f"{name}_{platform.machine()}" for name in ("manylinux2014", "musllinux_1_1")]


def files_in(folder: Path, prefix: str) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {f"{prefix}/{path.relative_to(folder)}": path.read_bytes() for path in paths}


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def main(installation: Path, documents: Path) -> None:
    project = tomllib.loads(PROJECT.read_text())["project"]
    release = f"{PACKAGE}-{project['version']}"
    info = f"{release}.dist-info"
    texts = {
        "METADATA": f"Metadata-Version: 2.1\nName: {project['name']}\n"
        f"Version: {project['version']}\nSummary: {project['description']}\n"
        f"Requires-Python: {project['requires-python']}\n"
        + "".join(f"Requires-Dist: {each}\n" for each in project["dependencies"]),
        "WHEEL": "Wheel-Version: 1.0\nGenerator: caffeine\nRoot-Is-Purelib: false\n"
        + "".join(f"Tag: py3-none-{each}\n" for each in PLATFORMS),
        "entry_points.txt": f"[console_scripts]\ncaffeine = {PACKAGE}._program:main\n\n"
        f"[pytest11]\n{PACKAGE} = {PACKAGE}\n",
    }
    files = files_in(installation / "lib/python3/dist-packages" / PACKAGE, PACKAGE)
    files |= files_in(installation / "bin", f"{PACKAGE}/bin")
    files |= files_in(documents / "third-party", f"{info}/licenses/third-party")
    for name in "LICENSE", "THIRD_PARTY.md":
        files[f"{info}/licenses/{name}"] = (documents / name).read_bytes()
    files |= {f"{info}/{name}": text.encode() for name, text in texts.items()}
    record = "".join(record_line(*file) for file in files.items()) + f"{info}/RECORD,,\n"
    files[f"{info}/RECORD"] = record.encode()

    path = Path(f"{release}-py3-none-{'.'.join(PLATFORMS)}.whl").absolute()
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if "/bin/" in name else 0o100644) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    print(f"The wheel is {path}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
