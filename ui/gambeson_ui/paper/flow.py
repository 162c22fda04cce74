"""Pouring strips into columns and pages. A strip is never taller than a few lines, and a break
can come between any two, which is why nothing is ever clipped."""

from collections.abc import Sequence
from typing import NamedTuple

from gambeson_ui.paper.ink import Mark

GUTTER = 170
GAP = 110
_LONGEST_KEPT = 1_300
"""Strips that ask to stay together are parted after all beyond this height."""


class Strip(NamedTuple):
    height: float
    marks: Sequence[Mark] = ()
    keep: bool = False
    """It stays in the same column as the next one."""
    resumed: "Strip | None" = None
    """The heading that goes above it, if it is the first in a column."""
    space: float = 0
    """Above it, unless it is the first in a column."""


class Placed(NamedTuple):
    x: float
    y: float
    strip: Strip


def column_width(width: float, columns: int) -> float:
    return (width - GUTTER * (columns - 1)) / columns


def kept_together(strips: Sequence[Strip]) -> list[Strip]:
    return [*(strip._replace(keep=True) for strip in strips[:-1]), *strips[-1:]]


def _bundles(strips: Sequence[Strip]) -> list[list[Strip]]:
    bundles: list[list[Strip]] = []
    height = 0.0
    for strip in strips:
        if not bundles or not bundles[-1][-1].keep or height > _LONGEST_KEPT:
            bundles.append([])
            height = 0
        bundles[-1].append(strip)
        height += strip.height
    return bundles


class _Filled(NamedTuple):
    placed: list[Placed]
    end: int
    """The first bundle that did not fit."""
    bottom: float


class Flow:
    def __init__(self, width: float, height: float) -> None:
        self.width, self._height = width, height
        self.pages: list[list[Placed]] = [[]]
        self._top = 0.0

    @property
    def room(self) -> float:
        """The height that is left on the last page."""
        return self._height - self._top

    def pour(self, strips: Sequence[Strip], columns: int = 1) -> None:
        """Below what is there already; the last columns end level with each other."""
        bundles, start = _bundles(strips), 0
        while start < len(bundles):
            filled = self._fill(bundles, start, columns, self._height)
            if filled.end == len(bundles):
                filled = self._levelled(bundles, start, columns, filled)
            self.pages[-1] += filled.placed
            start, self._top = filled.end, filled.bottom + GAP
            if start < len(bundles):
                self.pages.append([])
                self._top = 0

    def _levelled(
        self, bundles: list[list[Strip]], start: int, columns: int, best: _Filled
    ) -> _Filled:
        too_high, enough = self._top, best.bottom
        while columns > 1 and enough - too_high > 10:
            limit = (too_high + enough) / 2
            attempt = self._fill(bundles, start, columns, limit)
            if attempt.end == len(bundles):
                best, enough = attempt, limit
            else:
                too_high = limit
        return best

    def _fill(self, bundles: list[list[Strip]], place: int, columns: int, limit: float) -> _Filled:
        placed, bottom = [], self._top
        for column in range(columns):
            x, y = column * (column_width(self.width, columns) + GUTTER), self._top
            while place < len(bundles):
                bundle, is_first = bundles[place], y == self._top
                if is_first and bundle[0].resumed:
                    bundle = [bundle[0].resumed, *bundle]
                y += 0 if is_first else bundle[0].space
                # An empty page takes anything, so that pouring always comes to an end.
                if y > 0 and y + sum(strip.height for strip in bundle) > limit:
                    break
                for strip in bundle:
                    placed.append(Placed(x, y, strip))
                    y += strip.height
                place, bottom = place + 1, max(bottom, y)
        return _Filled(placed, place, bottom)
