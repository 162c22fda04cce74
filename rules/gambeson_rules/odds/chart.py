"""A chart as data, with its figures in words. The window only draws it."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import ceil, copysign, floor, isclose, log10
from typing import NamedTuple

from gambeson_rules.engine.explaining import Row

LETTERS = "ABCDEF"
MOST_LINES = len(LETTERS)
_NOISE = 1e-11
"""Less than this is rounding, or a tail that was cut."""


def percent(chance: float) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    if _NOISE < chance < 0.0005:
        return "<0.1%"
    if 0.9995 <= chance < 1 - _NOISE:
        return ">99.9%"
    return f"{chance + _NOISE:.1%}".replace(".0%", "%")


def amount(mean: float) -> str:
    """A half rounds up, whichever way floating point has leant."""
    text = f"{mean + copysign(1e-9, mean):,.2f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


class Series(NamedTuple):
    name: str
    values: Sequence[float]
    style: int
    """Which dashes and marker it has; a line keeps them when another drops out."""

    @property
    def letter(self) -> str:
        return LETTERS[self.style]


class Crossing(NamedTuple):
    rising: Series
    falling: Series
    before: int
    after: int
    """The last place at which `falling` is ahead, and the first at which `rising` is."""
    place: float
    value: float


class Chart(NamedTuple):
    x_label: str = ""
    y_label: str = ""
    xs: range = range(0)
    """These run from left to right, which may be downwards."""
    series: Sequence[Series] = ()
    are_chances: bool = False
    crossings: Sequence[Crossing] = ()
    chosen: int | None = None
    """The x that the words are about."""
    words: Sequence[Row] = ()

    def text_of(self, value: float) -> str:
        return percent(value) if self.are_chances else amount(value)

    def caption_of(self, crossing: Crossing) -> str:
        """Such as "B from 23"."""
        return f"{crossing.rising.letter} from {self.xs[crossing.after]}"

    def y_ticks(self, most: int) -> list[float]:
        """Round numbers from 0 to the highest value or just past it."""
        top = max(max(each.values) for each in self.series)
        top = top if top > _NOISE else 1
        step = _round_step(top / most)
        return [step * tick for tick in range(ceil(top / step - 1e-9) + 1)]

    def x_ticks(self, most: int) -> list[int]:
        """The places that get a number."""
        every = max(1, round(_round_step(len(self.xs) / most)))
        return [at for at, x in enumerate(self.xs) if x // abs(self.xs.step) % every == 0]

    def place_of(self, x: int | None) -> int | None:
        place = -1 if x is None else (x - self.xs.start) // self.xs.step
        return place if 0 <= place < len(self.xs) else None

    def table(self) -> list[list[str]]:
        """Every figure, under a row of headings."""
        rows = [
            [str(x), *(self.text_of(each.values[place]) for each in self.series)]
            for place, x in enumerate(self.xs)
        ]
        return [[self.x_label, *(each.name for each in self.series)], *rows] if self.series else []


def are_level(one: float, other: float) -> bool:
    return isclose(one, other, rel_tol=1e-9, abs_tol=1e-9)


def crossings(series: Sequence[Series]) -> list[Crossing]:
    """Lines that only touch do not cross."""
    found = (each for pair in combinations(series, 2) for each in _crossings(*pair))
    return sorted(found, key=lambda crossing: crossing.place)


def _crossings(one: Series, other: Series) -> Iterator[Crossing]:
    last, last_gap = 0, 0.0
    for place, (ours, theirs) in enumerate(zip(one.values, other.values, strict=True)):
        if are_level(ours, theirs):
            continue
        gap = ours - theirs
        if gap * last_gap < 0:
            share = last_gap / (last_gap - gap) if place == last + 1 else 1
            value = one.values[last] + share * (one.values[last + 1] - one.values[last])
            rising, falling = (one, other) if gap > 0 else (other, one)
            yield Crossing(rising, falling, last, place, last + share, value)
        last, last_gap = place, gap


def _round_step(least: float) -> float:
    unit = 10.0 ** floor(log10(least))
    return next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= least * (1 - 1e-9))
