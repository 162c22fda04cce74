"""Exact odds of a plan. This module loads numpy, so import it on first use."""

from collections import defaultdict
from math import comb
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
        throws = {swing: _one_throw(swing) for swing in dict.fromkeys(plan.swings)}
    first, again = throws[plan.swings[0]]
    mean = sum(throws[swing][0].mean for swing in plan.swings)
    return first._replace(mean=mean * _throws_a_swing(len(plan.swings), again, plan.most_throws))


def _one_throw(swing: Swing) -> tuple[Chances, float]:
    """Its chances, and that of a bonus attack."""
    outcomes = _outcomes(swing).items()
    hit = sum(chance for outcome, chance in outcomes if outcome.success)
    critical = sum(chance for outcome, chance in outcomes if outcome.critical)
    mean = sum(p * odds(at_least(0, each.damage.roll)).mean for each, p in outcomes if each.damage)
    again = sum(chance for outcome, chance in outcomes if outcome.again)
    return Chances(float(hit), float(critical), float(mean)), again


def _throws_a_swing(swings: int, again: float, most: int | None) -> float:
    """A chain of bonus attacks is a geometric series, unless the ammunition can cut it short."""
    if most is None or not again or most > swings + 100:
        return 1 / (1 - again)
    # A throw is made if fewer of those before it than there are swings went without a bonus.
    made = (
        comb(earlier, plain) * (1 - again) ** plain * again ** (earlier - plain)
        for earlier in range(most)
        for plain in range(min(swings, earlier + 1))
    )
    return sum(made) / swings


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
