"""The chance of each total, and the arithmetic of independent rolls."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gambeson_rules.dice.effort import spend
from gambeson_rules.dice.expression import ARITHMETIC, division_by_zero, in_range
from gambeson_rules.errors import RulesError

MAX_TOTALS = 100_000
MAX_PAIRS = 1_000_000
TAIL = 1e-13
"""The chance that may be cut from an endless tail, at each cut."""
_FAINTEST = 1e-150
"""A possible total never gets less, so no product underflows and makes it look impossible."""


def limit_totals(count: int) -> None:
    if count > MAX_TOTALS:
        raise RulesError(f"the odds have more than the limit of {MAX_TOTALS:,} possible totals")


class Distribution:
    """Possible totals in rising order, with their chances. Immutable."""

    def __init__(self, totals: NDArray[np.int64], chances: NDArray[np.float64]) -> None:
        spend(4_000 + 2 * len(totals))
        limit_totals(len(totals))
        in_range(int(totals[0]))
        in_range(int(totals[-1]))
        self.totals = totals
        self.chances = np.maximum(chances, _FAINTEST)

    @staticmethod
    def certain(total: int) -> "Distribution":
        return Distribution(np.array([total]), np.ones(1))

    @staticmethod
    def die(sides: int) -> "Distribution":
        return Distribution(np.arange(1, sides + 1), np.full(sides, 1 / sides))

    @staticmethod
    def gathered(totals: NDArray[np.int64], chances: NDArray[np.float64]) -> "Distribution":
        """Gathers totals that come in any order, and may repeat."""
        spend(10_000 + 50 * totals.size)
        distinct, places = np.unique(totals.ravel(), return_inverse=True)
        return Distribution(distinct, np.bincount(places, chances.ravel()).astype(np.float64))

    @staticmethod
    def mixture(cases: Iterable[tuple[float, "Distribution"]]) -> "Distribution":
        """One of several distributions, each with its weight."""
        weighted = [(case.totals, weight * case.chances) for weight, case in cases]
        totals, chances = zip(*weighted, strict=True)
        return Distribution.gathered(np.concatenate(totals), np.concatenate(chances))

    def __len__(self) -> int:
        return len(self.totals)

    def __iter__(self) -> Iterator[tuple[int, float]]:
        return zip(self.totals.tolist(), self.chances.tolist(), strict=True)

    @cached_property
    def mean(self) -> float:
        return float(self.totals @ self.chances)

    def given(self, chosen: NDArray[np.bool_]) -> tuple[float, "Distribution"]:
        """The chance of the chosen totals, and their distribution once one of them has come up."""
        chance = float(self.chances[chosen].sum())
        return chance, Distribution(self.totals[chosen], self.chances[chosen] / chance)

    def without_tail(self) -> "Distribution":
        faint = int(np.searchsorted(np.cumsum(self.chances[::-1]), TAIL))
        return Distribution(self.totals[: len(self) - faint], self.chances[: len(self) - faint])

    def __neg__(self) -> "Distribution":
        return Distribution(-self.totals[::-1], self.chances[::-1])

    def __add__(self, other: "Distribution") -> "Distribution":
        limit_totals(len(self) + len(other) - 1)
        if len(self) == 1 or len(other) == 1:
            return Distribution(self.totals + other.totals, self.chances * other.chances)
        offsets = [side.totals - side.totals[0] for side in (self, other)]
        step = int(np.gcd.reduce(np.concatenate(offsets)))
        spans = [int(offset[-1]) // step + 1 for offset in offsets]
        sparse = spans[0] * spans[1] > 100 * len(self) * len(other)
        if sum(spans) > 2 * MAX_TOTALS or (sparse and len(self) * len(other) <= MAX_PAIRS):
            return self._pairwise(np.add, other)
        spend(10_000 + spans[0] * spans[1] / 12 + 30 * sum(spans))
        dense = [
            np.bincount(offset // step, side.chances)
            for offset, side in zip(offsets, (self, other), strict=True)
        ]
        chances = np.convolve(dense[0], dense[1]).astype(np.float64)
        (possible,) = chances.nonzero()
        return Distribution(possible * step + self.totals[0] + other.totals[0], chances[possible])

    def combined(self, symbol: str, other: "Distribution") -> "Distribution":
        """The distribution of `self + other`, `self / other` and so on, or of "min" or "max"."""
        if symbol in ("+", "-"):
            return self + (other if symbol == "+" else -other)
        if symbol == "min":
            return -(-self).combined("max", -other)
        if symbol == "max":
            return self._higher(other)
        if symbol == "/" and 0 in other.totals:
            raise division_by_zero()
        if symbol == "*":  # in Python's integers, before numpy's can overflow
            in_range(int(abs(self.totals).max()) * int(abs(other.totals).max()))
        return self._pairwise(ARITHMETIC[symbol], other)

    def repeated(self, count: int, endless: bool = False) -> "Distribution":
        """The sum of `count` such rolls, by doubling."""
        if not endless:
            limit_totals(count * (len(self) - 1) + 1)
        total = Distribution.certain(0)
        for bit in f"{count:b}":
            total += total
            if bit == "1":
                total += self
            if endless:
                total = total.without_tail()
        return total

    def _higher(self, other: "Distribution") -> "Distribution":
        """Each total wins when the other roll is lower; ties go to this one."""
        cases = []
        for winner, loser, tie in ((self, other, "right"), (other, self, "left")):
            below = np.concatenate([[0], np.cumsum(loser.chances)])
            beaten = below[loser.totals.searchsorted(winner.totals, tie)]  # type: ignore[call-overload]
            cases.append((winner.totals[beaten > 0], (winner.chances * beaten)[beaten > 0]))
        totals, chances = zip(*cases, strict=True)
        return Distribution.gathered(np.concatenate(totals), np.concatenate(chances))

    def _pairwise(
        self, operation: Callable[[Any, Any], Any], other: "Distribution"
    ) -> "Distribution":
        if len(self) * len(other) > MAX_PAIRS:
            raise RulesError(f"the odds need more than the limit of {MAX_PAIRS:,} pairs of totals")
        totals = operation(self.totals[:, None], other.totals[None, :])
        return Distribution.gathered(totals, np.outer(self.chances, other.chances))
