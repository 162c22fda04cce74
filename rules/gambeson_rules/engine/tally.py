"""A sum that is its own explanation. What does not count stays in it, with the reason."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from gambeson_rules.dice.algebra import bounds, joined, negated, split
from gambeson_rules.dice.expression import Expression, Labeled

Amount: TypeAlias = int | Fraction


class Line(NamedTuple):
    """One source's share of a number."""

    source: str
    offered: Amount
    counted: Amount
    type: str = "untyped"
    reason: str = ""
    offered_dice: tuple[Expression, ...] = ()
    dice: tuple[Expression, ...] = ()
    stacks: bool = False
    reading: str = ""
    """How we read the rules here, where they are silent or unclear."""
    edge: str = ""
    """Either "advantage" or "disadvantage", where the line gives that in place of a number."""
    situation: str = ""
    """What the player can tick to make it count."""
    conditional: bool = False
    """It is meant to count only at times, so it is no waste when it does not."""
    least_roll: int = 0
    """What a lower die counts as, where the line gives that in place of a number."""
    ceiling: int | None = None
    """The total beyond which it adds nothing."""
    group: str = ""
    """It does not stack with other lines of this group."""
    case: str = ""
    """It does stack with those of its group that are for the same ticked situation."""
    once: str = ""
    """The key of its entry, where a hit spends it for later rolls too."""
    per_target: bool = False
    """It is then spent against that target, and not just for the turn."""
    label: str = ""
    """The type of damage of a fixed amount, as in `3[fire]`. Dice keep their own labels."""

    def denied(self, reason: str) -> "Line":
        if not self.counted and not self.dice:
            return self
        return self._replace(counted=0, dice=(), reason=reason)

    def reversed(self) -> "Line":
        """The same line in a number where lower is better."""
        return self._replace(
            offered=-self.offered,
            counted=-self.counted,
            offered_dice=tuple(map(negated, self.offered_dice)),
            dice=tuple(map(negated, self.dice)),
        )

    def lines(self) -> Iterator["Line"]:
        yield self


@lru_cache(maxsize=4096, typed=True)
def line(source: str, value: int | Expression, type: str = "untyped", reading: str = "") -> Line:
    """A line that counts in full. Each weapon and each sheet asks for the same ones again."""
    fixed, dice = (value, ()) if isinstance(value, int) else split(value)
    label = value.label if isinstance(value, Labeled) and not dice else ""
    return Line(source, fixed, fixed, type, "", dice, dice, False, reading, label=label)


def remark(source: str, reason: str, reading: str = "") -> Line:
    """A line that adds nothing, and says why."""
    return Line(source, 0, 0, reason=reason, reading=reading)


class Tally:
    """Lines and other tallies, summed.

    Tallies nest rather than copy, so that hundreds of weapons share their common lines. A tally
    with a type stacks as one bonus of that type, as armor does together with its enhancement.
    """

    __slots__ = ("_denial", "counted", "dice", "parts", "source", "type")
    stacks = False

    def __init__(self, *parts: "Part", source: str = "", type: str = "untyped") -> None:
        self.parts = parts
        self.source = source
        self.type = type
        self._denial = ""
        counted: Amount = 0
        self.dice: tuple[Expression, ...] = ()
        for part in parts:
            counted += part.counted
            if part.dice:
                self.dice += part.dice
        self.counted: Amount = counted

    @property
    def value(self) -> int:
        return int(self.counted)

    @property
    def expression(self) -> Expression:
        return joined(self.value, self.dice)

    def __add__(self, other: "Part") -> "Tally":
        return Tally(self, other)

    def lines(self) -> Iterator[Line]:
        for part in self.parts:
            for each in part.lines():
                yield each.denied(self._denial) if self._denial else each

    def denied(self, reason: str) -> "Tally":
        """These lines, with none of them counting."""
        denied = Tally(source=self.source, type=self.type)
        denied.parts, denied._denial = (self,), reason
        return denied

    def reversed(self) -> "Tally":
        return Tally(*(each.reversed() for each in self.lines()))

    def capped(self, limit: int, reason: Callable[[Amount], str]) -> "Tally":
        """At most `limit`. The last bonuses give way first; `reason` is told what each loses."""
        return self if self.counted <= limit else _Capped(self, limit, reason)

    def within_ceilings(self) -> "Tally":
        """Each line that has a ceiling adds to all the others, as far as there is room."""
        lines = list(self.lines())
        held = [
            (each.ceiling, place)
            for place, each in enumerate(lines)
            if each.ceiling is not None and each.counted > 0
        ]
        total = self.counted - sum(lines[place].counted for _, place in held)
        for ceiling, place in sorted(held):
            if (room := max(0, ceiling - total)) < lines[place].counted:
                reason = f"it raises this no higher than {ceiling}"
                lines[place] = lines[place]._replace(counted=room, reason=reason)
            total += lines[place].counted
        return self if total == self.counted else Tally(*lines, source=self.source, type=self.type)

    def rounded_down(self) -> "Tally":
        """Fractions are summed exactly, and rounded once."""
        remainder = self.counted % 1
        return self + Line("Rounded down", -remainder, -remainder) if remainder else self

    def overridden(self, value: int | None) -> "Tally":
        if value is None:
            return self
        return self + line(f"Set by hand to {value}", value - self.value)


class _Capped(Tally):
    """Its lines are written when they are first read, since each weapon can have hundreds."""

    def __init__(self, whole: Tally, limit: int, reason: Callable[[Amount], str]) -> None:
        self.source, self.type, self._denial = "", "untyped", ""
        self.counted, self.dice = limit, whole.dice
        self._whole, self._reason = whole, reason

    @cached_property
    def parts(self) -> tuple["Part", ...]:  # type: ignore[override]
        lines, excess = list(self._whole.lines()), self._whole.counted - self.counted
        for place in reversed(range(len(lines))):
            each = lines[place]
            if (lost := min(excess, each.counted)) > 0:
                lines[place] = each._replace(counted=each.counted - lost, reason=self._reason(lost))
                excess -= lost
        if excess:
            lines.append(Line("Limit", -excess, -excess, reason=self._reason(excess)))
        return tuple(lines)


Part: TypeAlias = Line | Tally


def worth(part: Part) -> Amount:
    """What rival bonuses are compared by; dice count halfway between their least and most."""
    return _halfway(part.counted, part.dice) if part.dice else part.counted


@lru_cache(maxsize=1024)
def _halfway(fixed: Amount, dice: tuple[Expression, ...]) -> Fraction:
    return fixed + Fraction(sum(bounds(joined(0, dice))), 2)
