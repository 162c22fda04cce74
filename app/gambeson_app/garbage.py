"""When Python looks for garbage."""

import gc

_OBJECTS_BETWEEN_SWEEPS = 150_000
"""At Python's usual 700, one edit of a large character sets off dozens of sweeps.

Opening a file leaves nothing to sweep, so this is more than all but the largest files make.
"""


def collect_from_now_on(objects_between_sweeps: int = _OBJECTS_BETWEEN_SWEEPS) -> None:
    """Call this once the start is over, since a start makes little garbage and goes without."""
    gc.freeze()  # what is loaded by now is there for good, so sweeps need not look at it
    gc.set_threshold(objects_between_sweeps)
    gc.enable()
