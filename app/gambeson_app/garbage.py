"""When Python looks for garbage."""

import gc

_OBJECTS_BETWEEN_SWEEPS = 50_000
"""At Python's usual 700, one edit of a large character sets off dozens of sweeps."""
_SWEEPS_BETWEEN_WIDER_ONES = (1, 40)
"""What survives is looked at again soon, since ten sweeps' worth would stall an edit."""


def collect_from_now_on(objects_between_sweeps: int = _OBJECTS_BETWEEN_SWEEPS) -> None:
    """Call this once the start is over, since a start makes little garbage and goes without."""
    gc.freeze()  # what is loaded by now is there for good, so sweeps need not look at it
    gc.set_threshold(objects_between_sweeps, *_SWEEPS_BETWEEN_WIDER_ONES)
    gc.enable()
