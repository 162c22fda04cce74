"""Check that a build on each system would find a pinned wheel for everything. Needs the network."""

import os
import runpy
import subprocess
import sys

from shipping.macos import OLDEST_MACOS
from shipping.product import PACKAGING, ROOT

PINS = PACKAGING / "constraints.txt"
PYTHON_VERSION = (PACKAGING / "python-version.txt").read_text().strip()
PLATFORMS = (
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "x86_64-manylinux_2_34",
)


def problem_on(platform: str, uv: str) -> str:
    wanted = ["pyproject.toml", "--group=build", f"--constraint={PINS.relative_to(ROOT)}"]
    target = [f"--python-platform={platform}", f"--python-version={PYTHON_VERSION}"]
    plain = ["--no-header", "--no-annotate", "--no-python-downloads"]
    resolved = subprocess.run(
        [uv, "pip", "compile", "--only-binary=:all:", *wanted, *target, *plain],
        cwd=ROOT,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{OLDEST_MACOS}.0"},
        capture_output=True,
        text=True,
    )
    if resolved.returncode:
        return resolved.stderr
    loose = set(resolved.stdout.split()) - set(PINS.read_text().split())
    return f"not pinned: {', '.join(sorted(loose))}" if loose else ""


def main() -> int:
    uv = runpy.run_path(str(ROOT / "run.py"))["find_uv"]()
    problems = {platform: problem_on(platform, uv) for platform in PLATFORMS}
    for platform, problem in problems.items():
        print(f"{platform}: {problem or 'ok'}")
    return 1 if any(problems.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
