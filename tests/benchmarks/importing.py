"""Times `gambeson import` on a folder of stat blocks, against starting Python and pydantic.

python tests/benchmarks/importing.py FOLDER
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ONE_MODEL = "import pydantic\nclass Model(pydantic.BaseModel):\n    name: str\nModel(name='')"
GOAL = 80 / 1_797
"""Processes a block."""
ROUNDS = 3


def seconds(*words, folder):
    start = time.perf_counter()
    subprocess.run([sys.executable, *words], cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def ratio(folder, names):
    """Both sides are measured in turn, so that a busy machine slows them alike."""
    with tempfile.TemporaryDirectory() as out:
        ours = seconds(
            "-m", "gambeson_app", "import", *names, "--out", out, "--json", folder=folder
        )
    return ours / statistics.median(seconds("-c", ONE_MODEL, folder=folder) for _ in range(15))


def main():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed app has its bytecode
    folder = Path(sys.argv[1])
    names = sorted(path.name for path in folder.glob("*.txt"))
    median = statistics.median(ratio(folder, names) for _ in range(ROUNDS))
    goal = GOAL * len(names)
    print(f"{len(names)} blocks take as long as {median:.0f} processes; goal: under {goal:.0f}")
    return median >= goal


if __name__ == "__main__":
    sys.exit(main())
