"""Exact odds of a bound expression. This module loads numpy, so import it on first use."""

from functools import lru_cache

from gambeson_rules.dice.distribution import Distribution
from gambeson_rules.dice.expression import Call, Chain, Dice, Expression, Labeled, Negative, Number
from gambeson_rules.dice.pool_odds import pool_odds


@lru_cache(maxsize=64)
def odds(node: Expression) -> Distribution:
    match node:
        case Number(value):
            return Distribution.certain(value)
        case Dice():
            return pool_odds(node)
        case Labeled(operand):
            return odds(operand)
        case Negative(operand):
            return -odds(operand)
        case Call(function, (first, *others)):
            steps = [(function, argument) for argument in others]
        case Chain(first, rest):
            steps = list(rest)
        case _:
            raise TypeError(f"{node} has not been bound")
    result = odds(first)
    for symbol, operand in steps:
        result = result.combined(symbol, odds(operand))
    return result
