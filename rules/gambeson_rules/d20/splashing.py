"""Where a bomb that misses lands, and whether it splashes its target after all."""

from gambeson_rules.d20 import attacks
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Tally, line
from gambeson_rules.magic.spell_attacks import splash_of
from gambeson_rules.rolls.plan import Damage, Judge, Outcome, Plan
from gambeson_rules.text import plural


def scattering(hero: Hero, strike: Strike, distance: int | None, plan: Plan) -> Plan:
    """It lands a square off for each range increment, so only in the first is the target near."""
    if not (amount := splash_of(hero, strike.wielded)):
        return plan
    feet = attacks.increment(hero, strike.wielded)
    squares = -(-distance // feet) if distance and feet else 1
    sequel = f"it splashes {amount} from {plural(squares, 'square')} away, in a d8's direction"

    def telling(judge: Judge) -> Judge:
        def told(natural: int, total: int) -> Outcome:
            outcome = judge(natural, total)
            return outcome._replace(sequel=sequel) if outcome.success is False else outcome

        return told

    tally = Tally(line("Splash", amount))
    splash = Damage(tally.expression, tally, strike.wielded.weapon.hit.damage_type)
    swings = tuple(each._replace(judge=telling(each.judge)) for each in plan.swings)
    return plan._replace(swings=swings, splash=splash if squares == 1 else None)
