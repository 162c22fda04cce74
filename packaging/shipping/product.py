"""The names and places that every system's build shares."""

import runpy
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGING, BUILD, DIST = ROOT / "packaging", ROOT / "build", ROOT / "dist"

_PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
_HATCH = _PYPROJECT["tool"]["hatch"]
PACKAGES: list[Path] = [ROOT / path for path in _HATCH["build"]["targets"]["wheel"]["packages"]]

NAME = "Gambeson"
VERSION: str = runpy.run_path(str(ROOT / _HATCH["version"]["path"]))["__version__"]
LICENCE = (ROOT / "LICENSE").read_text(encoding="utf-8")
COPYRIGHT = next(line for line in LICENCE.splitlines() if line.startswith("Copyright"))
PUBLISHER = COPYRIGHT.split(maxsplit=3)[-1]
EXTENSION = "gambeson"
DOCUMENT_KIND = "Gambeson character"

COMMAND = "gambeson"
WINDOWED_COMMAND = "gambesonw"
"""Only Windows needs this, since a program there has either a console or none."""
LIBRARIES = "gambeson-libraries"
"""An upgrade deletes this folder whole, so its name must be one that nothing else would use."""
FOLDER = DIST / COMMAND
APP_BUNDLE = DIST / f"{NAME}.app"


def frozen_command() -> Path:
    if sys.platform == "darwin":
        return APP_BUNDLE / "Contents" / "MacOS" / COMMAND
    return FOLDER / (f"{COMMAND}.exe" if sys.platform == "win32" else COMMAND)


def download_stem(system: str, architecture: str) -> str:
    return f"{NAME}-{VERSION}-{system}-{architecture}"
