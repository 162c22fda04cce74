"""The tree that dice and formulas parse into. `str` of any node parses back to the same value."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from gambeson_rules.errors import RulesError

MAX_DICE = 10_000
MAX_SIDES = 1_000_000
MAX_VALUE = 10**12

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
PRECEDENCE = {"or": 1, "and": 2, **dict.fromkeys(COMPARISONS, 3), "+": 4, "-": 4, "*": 5, "/": 5}
TIGHTEST = 6


def in_range(value: int) -> int:
    if -MAX_VALUE <= value <= MAX_VALUE:
        return value
    raise RulesError("a value is past the limit of 10^12 (1,000,000,000,000)")


def too_many_dice() -> RulesError:
    return RulesError(f"more than the limit of {MAX_DICE:,} dice")


def division_by_zero() -> RulesError:
    return RulesError("division by zero")


class Operator(NamedTuple):
    """Something done to a pool: `kh3`, `ro<3`, `mi2`, `!`, `el3`."""

    name: Literal["kh", "kl", "dh", "dl", "mi", "ma", "ro", "rr", "rs", "!", "el"]
    number: int
    comparison: str = "="

    @property
    def keeps(self) -> bool:
        """Whether this keeps or drops dice by their rank in the pool."""
        return self.name in ("kh", "kl", "dh", "dl")

    @property
    def explodes(self) -> bool:
        return self.name in ("!", "el")

    def selects(self, value: int) -> bool:
        return COMPARISONS[self.comparison](value, self.number)

    def clamped(self, value: int) -> int:
        return max(value, self.number) if self.name == "mi" else min(value, self.number)

    def kept(self, ranks: range) -> range:
        """Which of `ranks`, counted from the highest die, are still kept afterwards."""
        others = max(0, len(ranks) - self.number)
        match self.name:
            case "kh":
                return ranks[: self.number]
            case "kl":
                return ranks[others:]
            case "dh":
                return ranks[self.number :]
        return ranks[:others]


@dataclass(frozen=True, slots=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True, slots=True)
class Name:
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Dice:
    """A pool. Its count is an expression only until `bind` has worked it out."""

    count: int
    sides: int
    operators: tuple[Operator, ...] = ()
    count_formula: "Expression | None" = None

    def __str__(self) -> str:
        text = f"({self.count_formula})" if self.count_formula else str(self.count)
        text += f"d{self.sides}"
        for name, number, comparison in self.operators:
            selector = f"{comparison}{number}".removeprefix("=")
            text += name if (name, selector) == ("!", str(self.sides)) else name + selector
        return text


@dataclass(frozen=True, slots=True)
class Negative:
    operand: "Expression"

    def __str__(self) -> str:
        return _written(self)


@dataclass(frozen=True, slots=True)
class Chain:
    """Operations of one precedence, applied left to right; flat, so that length costs no depth."""

    first: "Expression"
    rest: tuple[tuple[str, "Expression"], ...]

    def __str__(self) -> str:
        return _written(self)


@dataclass(frozen=True, slots=True)
class Call:
    function: str
    arguments: tuple["Expression", ...]

    def __str__(self) -> str:
        return _written(self)


@dataclass(frozen=True, slots=True)
class Labeled:
    operand: "Expression"
    label: str

    def __str__(self) -> str:
        return _written(self)


Expression: TypeAlias = Number | Name | Dice | Negative | Chain | Call | Labeled


def _written(node: Expression, binding: int = 0) -> str:
    """Brackets go around a chain that binds less tightly than `binding`."""
    match node:
        case Chain(first, rest):
            precedence = PRECEDENCE[rest[0][0]]
            text = _written(first, precedence)
            for symbol, operand in rest:
                gap = " " if symbol.isalpha() or symbol in COMPARISONS else ""
                text += f"{gap}{symbol}{gap}{_written(operand, precedence + 1)}"
            return f"({text})" if precedence < binding else text
        case Negative(operand):
            return f"-{_written(operand, TIGHTEST)}"
        case Call(function, arguments):
            return f"{function}({', '.join(map(_written, arguments))})"
        case Labeled(operand, label):
            return f"{_written(operand, TIGHTEST)}[{label}]"
    return str(node)
