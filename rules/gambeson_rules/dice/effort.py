"""Stops odds that would keep the player waiting. The rules have no clock, so work is counted."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from gambeson_rules.errors import RulesError

# Allowances, in units of about a nanosecond.
FOR_A_COMMAND = 1_100_000_000
FOR_A_CHART = 200_000_000
FOR_A_KEYSTROKE = 60_000_000

_left: ContextVar[float] = ContextVar("effort left", default=float("inf"))


@contextmanager
def limited_effort(allowance: float = FOR_A_COMMAND) -> Iterator[None]:
    """Inside another limit it gets no more than that has left, and is charged to it."""
    outer = _left.get()
    _left.set(granted := min(outer, allowance))
    try:
        yield
    finally:
        _left.set(outer - (granted - _left.get()))


def spend(effort: float) -> None:
    """Call before the work, so that too much is refused rather than done."""
    if effort > _left.get():
        raise RulesError("these odds would take too long to work out: use fewer or smaller dice")
    _left.set(_left.get() - effort)
