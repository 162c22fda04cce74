"""Stops odds that would keep the player waiting. The rules have no clock, so work is counted."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from gambeson_rules.errors import RulesError

_ALLOWANCE = 1_500_000_000
"""In units of about a nanosecond."""
_left: ContextVar[float] = ContextVar("effort left", default=float("inf"))


@contextmanager
def limited_effort() -> Iterator[None]:
    token = _left.set(_ALLOWANCE)
    try:
        yield
    finally:
        _left.reset(token)


def spend(effort: float) -> None:
    """Call before the work, so that too much is refused rather than done."""
    if effort > _left.get():
        raise RulesError("these odds would take too long to work out: use fewer or smaller dice")
    _left.set(_left.get() - effort)
