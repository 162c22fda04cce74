"""Freeze the app into dist/ for the system that this runs on, and check it with --self-test."""

import subprocess
import sys
from argparse import ArgumentParser
from importlib import import_module

from shipping import linux, macos, windows
from shipping.product import BUILD, DIST, PACKAGING, frozen_command

SYSTEMS = {"darwin": macos, "linux": linux, "win32": windows}
SELF_TEST_SECONDS = 600


def freeze() -> None:
    BUILD.mkdir(exist_ok=True)
    places = [f"--distpath={DIST}", f"--workpath={BUILD}"]
    options = ["--noconfirm", "--clean", "--log-level=WARN"]
    # In this process, so that the spec and the hook can import `shipping`.
    import_module("PyInstaller.__main__").run([str(PACKAGING / "gambeson.spec"), *places, *options])


def main() -> None:
    parser = ArgumentParser(prog="python run.py freeze", description=__doc__)
    parser.add_argument("--installer", action="store_true", help="also make what players download")
    arguments = parser.parse_args()
    freeze()
    if subprocess.call([frozen_command(), "--self-test"], timeout=SELF_TEST_SECONDS):
        sys.exit("The frozen app failed its self-test.")
    print("Built", frozen_command())
    if arguments.installer:
        print("Built", SYSTEMS[sys.platform].make_installer())


if __name__ == "__main__":
    main()
