"""Working a formula out: names become numbers, and only the dice are left."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache

from gambeson_rules.dice.expression import (
    ARITHMETIC,
    COMPARISONS,
    MAX_DICE,
    Call,
    Chain,
    Dice,
    Expression,
    Labeled,
    Name,
    Negative,
    Number,
    division_by_zero,
    in_range,
    too_many_dice,
)
from gambeson_rules.dice.parser import parse
from gambeson_rules.errors import RulesError
from gambeson_rules.text import quoted

Lookup = Callable[[str], int]


def no_names(name: str) -> int:
    raise RulesError(f"{quoted(name)} is neither dice nor a number")


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Expression:
    """A ready-to-roll expression that needs no character."""
    return bind(parse(text), no_names)


def walk(node: Expression) -> Iterator[Expression]:
    """`node` and every node under it."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        match node:
            case Chain(first, rest):
                pending += [first, *(operand for _, operand in rest)]
            case Call(_, arguments):
                pending += arguments
            case Negative(operand) | Labeled(operand):
                pending.append(operand)
            case Dice(count_formula=count) if count:
                pending.append(count)


@lru_cache(maxsize=32_768)
def survey(text: str) -> tuple[frozenset[str], bool]:
    """The names that a formula uses, and whether it has dice."""
    nodes = list(walk(parse(text)))
    names = frozenset(node.name for node in nodes if isinstance(node, Name))
    return names, any(isinstance(node, Dice) for node in nodes)


def evaluate(node: Expression, lookup: Lookup) -> int:
    """The value of a formula without dice. True is 1 and false is 0."""
    return int(_value(node, lookup, exact=False))


def bind(node: Expression, lookup: Lookup) -> Expression:
    """`node` with everything that needs no roll worked out, ready for the roller."""
    if isinstance(node, Number) or (isinstance(node, Dice) and not node.count_formula):
        return node
    match node:
        case Chain() if node.rest[0][0] in ARITHMETIC:
            return _bound_chain(node, lookup)
        case Dice(_, sides, operators, count_formula) if count_formula:
            count = max(0, evaluate(count_formula, lookup))
            if count > MAX_DICE:
                raise too_many_dice()
            return Dice(count, sides, operators) if count else Number(0)
        case Labeled(operand, label):
            return Labeled(bind(operand, lookup), label)
        case Call("if", (condition, then, otherwise)):
            return bind(then if evaluate(condition, lookup) else otherwise, lookup)
        case Negative(operand):
            bound = bind(operand, lookup)
            return Number(-bound.value) if isinstance(bound, Number) else Negative(bound)
        case Call("min" | "max" as function, arguments):
            call = Call(function, tuple([bind(argument, lookup) for argument in arguments]))
            is_constant = all(isinstance(each, Number) for each in call.arguments)
            return Number(evaluate(call, no_names)) if is_constant else call
    return Number(evaluate(node, lookup))


def _bound_chain(chain: Chain, lookup: Lookup) -> Expression:
    head, tail = bind(chain.first, lookup), []
    is_constant = isinstance(head, Number)
    for symbol, operand in chain.rest:
        bound = bind(operand, lookup)
        if symbol == "+" and isinstance(bound, Number) and bound.value < 0:  # not "1d8+-1"
            symbol, bound = "-", Number(-bound.value)
        tail.append((symbol, bound))
        if not isinstance(bound, Number):
            is_constant = False
        elif symbol == "/" and not bound.value:
            raise division_by_zero()
    chain = Chain(head, tuple(tail))
    return Number(evaluate(chain, no_names)) if is_constant else chain


def _value(node: Expression, lookup: Lookup, exact: bool) -> int | Fraction:
    """Division rounds down at once, except inside `floor` and `ceil`, which round at their end."""
    match node:
        case Number():
            return node.value
        case Name():
            return lookup(node.name)
        case Chain():
            return _chain_value(node, lookup, exact)
        case Negative(operand):
            return -_value(operand, lookup, exact)
        case Labeled(operand):
            return _value(operand, lookup, exact)
        case Call("floor" | "ceil" as function, (operand,)):
            rounded = math.floor if function == "floor" else math.ceil
            return rounded(_value(operand, lookup, exact=True))
        case Call("not", (operand,)):
            return int(not _value(operand, lookup, exact))
        case Call("if", (condition, then, otherwise)):
            return _value(then if _value(condition, lookup, exact) else otherwise, lookup, exact)
        case Call(function, arguments):
            values = [_value(argument, lookup, exact) for argument in arguments]
            return min(values) if function == "min" else max(values)
    raise RulesError(f"{node} is in a place that needs a plain number, not dice")


def _chain_value(chain: Chain, lookup: Lookup, exact: bool) -> int | Fraction:
    value = _value(chain.first, lookup, exact)
    for symbol, operand in chain.rest:
        if symbol in ("and", "or"):
            if bool(value) == (symbol == "or"):
                return int(bool(value))
            value = int(bool(_value(operand, lookup, exact)))
            continue
        other = _value(operand, lookup, exact)
        if symbol in COMPARISONS:
            if not COMPARISONS[symbol](value, other):
                return 0
            value = other  # so that 1 <= level <= 5 reads as it does in arithmetic
        elif symbol == "/" and other == 0:
            raise division_by_zero()
        elif symbol == "/" and exact:
            value = Fraction(value) / other
        else:
            value = ARITHMETIC[symbol](value, other)
            in_range(int(value))
    return 1 if chain.rest[0][0] in COMPARISONS else value
