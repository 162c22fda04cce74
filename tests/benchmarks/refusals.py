"""How long each limit takes to refuse, as a whole process under a memory cap of 1 GB."""

import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from limits import REFUSALS, capped, refusal

GOAL_SECONDS = 2


def main():
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or REFUSALS:
            words, cause = refusal(name, Path(folder))
            start = time.perf_counter()
            done = capped(*words)
            seconds = time.perf_counter() - start
            problem = "" if cause in done.stderr else f"not refused: {done.stderr[-200:]!r}"
            problem = problem or "too slow" * (seconds > GOAL_SECONDS)
            failed |= bool(problem)
            print(f"{seconds:5.2f} s  {name}  {problem}".rstrip(), flush=True)
    return failed


if __name__ == "__main__":
    sys.exit(main())
