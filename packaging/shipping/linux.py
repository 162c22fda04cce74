"""Linux has no installer: the frozen folder runs from wherever it is unpacked."""

import platform
import shutil
from pathlib import Path

from shipping.product import DIST, FOLDER, download_stem


def make_installer() -> Path:
    stem = DIST / download_stem("linux", platform.machine())
    return Path(shutil.make_archive(str(stem), "gztar", DIST, FOLDER.name))
