"""Exact odds of a bound expression. This module loads numpy, so import it on first use."""

from functools import lru_cache

from gambeson_rules.dice.distribution import Distribution
from gambeson_rules.dice.effort import limited_effort
from gambeson_rules.dice.expression import (
    MAX_DICE,
    Call,
    Chain,
    Dice,
    Expression,
    Labeled,
    Negative,
    Number,
    too_many_dice,
)
from gambeson_rules.dice.formula import walk
from gambeson_rules.dice.pool_odds import pool_odds


@lru_cache(maxsize=64)
def odds(node: Expression) -> Distribution:
    if sum(each.count for each in walk(node) if isinstance(each, Dice)) > MAX_DICE:
        raise too_many_dice()
    with limited_effort():
        return _odds(node)


def _odds(node: Expression) -> Distribution:
    match node:
        case Number(value):
            return Distribution.certain(value)
        case Dice():
            return pool_odds(node)
        case Labeled(operand):
            return _odds(operand)
        case Negative(operand):
            return -_odds(operand)
        case Call(function, (first, *others)):
            steps = [(function, argument) for argument in others]
        case Chain(first, rest):
            steps = list(rest)
        case _:
            raise TypeError(f"{node} has not been bound")
    result = _odds(first)
    for symbol, operand in steps:
        result = result.combined(symbol, _odds(operand))
    return result
