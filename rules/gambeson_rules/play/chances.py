"""Exact odds of a plan. This module loads numpy, so import it on first use."""

from collections import defaultdict
from typing import NamedTuple

from gambeson_rules.dice.algebra import at_least, joined
from gambeson_rules.dice.effort import limited_effort, spend
from gambeson_rules.dice.expression import Expression
from gambeson_rules.dice.odds import odds
from gambeson_rules.play.plan import Plan, Swing


class Chances(NamedTuple):
    hit: float
    critical: float
    mean: float


def chances(plan: Plan) -> Chances:
    """The first attack's chances, and the expected damage of them all."""
    with limited_effort():
        distinct = {swing: _swing_chances(swing) for swing in dict.fromkeys(plan.swings)}
    each = [distinct[swing] for swing in plan.swings]
    return each[0]._replace(mean=sum(swing.mean for swing in each))


def _swing_chances(swing: Swing) -> Chances:
    hit = critical = again = 0.0
    damages: dict[Expression, float] = defaultdict(float)
    bonuses = list(odds(joined(swing.bonus.value, swing.bonus.dice)))
    spend(1_500 * swing.sides * len(bonuses))
    for natural, natural_chance in odds(swing.die):
        for bonus, bonus_chance in bonuses:
            outcome, chance = swing.judge(natural, natural + bonus), natural_chance * bonus_chance
            hit += chance * bool(outcome.success)
            critical += chance * outcome.critical
            again += chance * outcome.again
            if outcome.damage:
                damages[outcome.damage.roll] += chance
    mean = sum(chance * odds(at_least(0, damage)).mean for damage, chance in damages.items())
    # A chain of bonus attacks is a geometric series.
    return Chances(hit, critical, mean / (1 - again))
