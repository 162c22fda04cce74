"""What follows from one frozen model alone is worked out once, however many sheets share it."""

from collections.abc import Callable
from functools import wraps
from typing import Generic, TypeVar
from weakref import ref

from gambeson_rules.character.model import Model

M = TypeVar("M", bound=Model)
F = TypeVar("F")
T = TypeVar("T")

_MOST_RECENT = 8


class _Result(ref[Model], Generic[T]):
    """It watches its model itself, since there are thousands, and every object slows a sweep."""

    __slots__ = ("identity", "value")
    identity: int
    value: T


def remembered(work: Callable[[M], T]) -> Callable[[M], T]:
    """`work`, with each result kept for as long as that very model lives.

    A result is shared, so it must be immutable, and it must not hold its model. `cached_property`
    would not do, because pydantic hands its value on to a copy that has other fields.
    """
    results: dict[int, _Result[T]] = {}

    def forget(known: _Result[T]) -> None:
        del results[known.identity]

    @wraps(work)
    def recall(model: M) -> T:
        if (known := results.get(id(model))) is None:
            value = work(model)
            known = results[id(model)] = _Result(model, forget)
            known.identity, known.value = id(model), value
        return known.value

    return recall


def recently_remembered(work: Callable[[F], T]) -> Callable[[F], T]:
    """As `remembered`, but only for the last few frozen things that it was asked about.

    It suits a result that is too large to keep for each of the characters that Undo holds.
    """
    results: dict[int, tuple[F, T]] = {}  # each holds its subject, whose id thus stays its own

    @wraps(work)
    def recall(subject: F) -> T:
        if (known := results.pop(id(subject), None)) is None:
            known = subject, work(subject)
            if len(results) >= _MOST_RECENT:
                del results[next(iter(results))]
        results[id(subject)] = known
        return known[1]

    return recall
