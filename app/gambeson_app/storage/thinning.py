"""Which of a character's earlier versions are worth their room."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

MINUTE = 60_000
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 366 * DAY
MOST_BYTES = 50 * 2**20
MOST_VERSIONS = 200
_BETWEEN_SITTINGS = 6 * HOUR
"""Longer than a sitting, or the gaps that thinning leaves in one would split it."""
_SPACING = ((HOUR, MINUTE), (DAY, 15 * MINUTE))
"""Up to each age, the span of time that keeps one version. After that, a day does."""


class Kept(NamedTuple):
    time: int
    """It is in milliseconds."""
    size: int
    pinned: bool = False
    """Whether something replaced it at a stroke, as a restore or a sync does."""


def thinned(versions: Sequence[Kept], now: int) -> list[Kept]:
    """Returns the versions to keep, oldest first. The limits count only what is not `held`."""
    last_of_span = {_span(each, now): each for each in versions}
    safe = held(versions, now)
    kept = sorted({*last_of_span.values(), *_landmarks(versions)} - safe)

    def gap_left_by(place: int) -> float:
        """It is measured against its age, so that what is left spreads over all ages."""
        before, _, after = kept[place - 1 : place + 2]
        return (after.time - before.time) / (abs(now - before.time) + MINUTE)

    while len(kept) > 2 and (
        len(kept) > MOST_VERSIONS or sum(each.size for each in kept) > MOST_BYTES
    ):
        del kept[min(range(1, len(kept) - 1), key=gap_left_by)]
    return sorted({*kept, *safe})


def held(versions: Sequence[Kept], now: int) -> set[Kept]:
    """No limit removes the newest version, or a landmark that gave way less than a year ago."""
    landmarks = _landmarks(versions)
    return {*versions[-1:], *(each for each in landmarks if now - landmarks[each] < YEAR)}


def _landmarks(versions: Sequence[Kept]) -> dict[Kept, int]:
    """The last version of each sitting and each pinned one, with the time when it gave way."""
    return {
        each: following.time
        for each, following in pairwise(versions)
        if each.pinned or following.time - each.time >= _BETWEEN_SITTINGS
    }


def _span(version: Kept, now: int) -> tuple[int, int]:
    width = next((width for age, width in _SPACING if now - version.time < age), DAY)
    return width, version.time // width
