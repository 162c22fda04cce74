"""A gun's shots. A misfire breaks it for the rest of the routine, and another may burst it."""

from collections.abc import Callable, Sequence
from functools import partial

from gambeson_rules.character.editing import Change
from gambeson_rules.d20 import attacks, firearms
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.strike import Strike
from gambeson_rules.rolls.plan import Outcome, Plan, Swing


def shots(hero: Hero, strike: Strike, plan_of: Callable[[Strike], Plan]) -> Plan:
    """`plan_of` says how a weapon that cannot misfire would attack."""
    plan, gun = plan_of(strike), strike.wielded.weapon.firearm
    swings = _misfiring(hero, strike, plan)[: firearms.shots_ready(hero, strike.wielded)]
    worse = _misfired(hero, strike)
    if len(swings) > 1:
        gone = [None] * len(swings)
        is_over = worse.wielded.weapon.firearm.is_burst
        once = gone if is_over else _misfiring(hero, worse, plan_of(worse))
        twice = gone if gun.bursts_at else once
        later = zip(swings, zip(once, twice, strict=False), strict=False)
        swings = [swing._replace(after_fumbles=instead) for swing, instead in later]
    return plan._replace(swings=tuple(swings)).followed_by(partial(_fired, hero, strike))


def _misfired(hero: Hero, strike: Strike) -> Strike:
    weapon = strike.wielded.weapon
    broken = weapon.updated(firearm={"misfires": weapon.firearm.misfires + 1})
    return attacks.strike(hero, strike.wielded._replace(weapon=broken))


def _misfiring(hero: Hero, strike: Strike, plan: Plan) -> list[Swing]:
    worst, gun = firearms.misfire(hero, strike.wielded), strike.wielded.weapon.firearm
    bursts = gun.misfires + 1 == gun.bursts_at
    misfire = Outcome(False, "misfire" + ", and the gun bursts" * bursts, fumble=True)

    def judge(swing: Swing, natural: int, total: int) -> Outcome:
        return misfire if natural <= worst else swing.judge(natural, total)

    return [swing._replace(judge=partial(judge, swing)) for swing in plan.swings]


def _fired(hero: Hero, strike: Strike, outcomes: Sequence[Outcome]) -> Change | None:
    gun, at = strike.wielded.weapon.firearm, (*strike.wielded.path, "firearm")
    is_slow = firearms.shots_ready(hero, strike.wielded) is not None
    after = gun.updated(
        fired=gun.fired + len(outcomes) if is_slow else 0,
        misfires=gun.misfires + sum(each.fumble for each in outcomes),
    )
    if after == gun:
        return None
    note = f"{strike.label} is broken" * (after.misfires > gun.misfires)
    if after.is_burst:
        note = f"{strike.label} bursts for {strike.damage_stat.text}, Reflex DC 12 for half"
    return Change(
        "" if strike.wielded.ammunition else f"Fire {strike.label}", {at: after}, note=note
    )
