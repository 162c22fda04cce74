"""Exact odds of a plan. This module loads numpy, so import it on first use."""

from collections import defaultdict
from typing import NamedTuple

from gambeson_rules.dice.algebra import at_least
from gambeson_rules.dice.effort import limited_effort, spend
from gambeson_rules.dice.odds import odds
from gambeson_rules.play.plan import Outcome, Plan, Swing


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
    outcomes = _outcomes(swing).items()
    hit = sum(chance for outcome, chance in outcomes if outcome.success)
    critical = sum(chance for outcome, chance in outcomes if outcome.critical)
    again = sum(chance for outcome, chance in outcomes if outcome.again)
    mean = sum(p * odds(at_least(0, each.damage.roll)).mean for each, p in outcomes if each.damage)
    # A chain of bonus attacks is a geometric series.
    return Chances(float(hit), float(critical), mean / (1 - again))


def _outcomes(swing: Swing) -> dict[Outcome, float]:
    """The chance of each way that a swing can end, after any throw to confirm."""
    first: dict[Outcome, float] = defaultdict(float)
    bonuses = list(odds(swing.bonus.expression))
    spend(2_500 * swing.sides * len(bonuses))
    for natural, natural_chance in odds(swing.die):
        for bonus, bonus_chance in bonuses:
            first[swing.judge(natural, natural + bonus)] += natural_chance * bonus_chance
    final: dict[Outcome, float] = defaultdict(float)
    for outcome, chance in first.items():
        for ending, share in (
            _outcomes(outcome.confirm) if outcome.confirm else {outcome: 1}
        ).items():
            final[ending] += chance * share
    return final
