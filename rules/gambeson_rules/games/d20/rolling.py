"""The roll to hit: range, threats, confirmation and multiplied damage."""

from collections.abc import Iterable
from functools import cache, partial

from gambeson_rules.dice.algebra import at_least, joined
from gambeson_rules.dice.expression import Expression, Labeled
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet, Strike
from gambeson_rules.engine.tally import Line, Tally, line, remark
from gambeson_rules.errors import RulesError
from gambeson_rules.games.common import forms, rolls
from gambeson_rules.games.d20 import attacks
from gambeson_rules.games.game import Game
from gambeson_rules.play.plan import Damage, Outcome, Plan, Swing
from gambeson_rules.play.request import RollRequest

PENALTY_AN_INCREMENT = -2
MOST_INCREMENTS = {"thrown": 5, "ranged": 10}
FLANKING = Field(("details", "flanking"), "Flanking (+2)", "flag", default=False, once=True)
CHARGE = Field(("details", "charge"), "Charge (+2)", "flag", default=False, once=True)
INTO_MELEE = Field(("details", "into_melee"), "Into a melee (-4)", "flag", default=False)
_TICKS = {
    FLANKING.path: ("Flanking", 2),
    CHARGE.path: ("Charge", 2),
    INTO_MELEE.path: ("Into a melee", -4),
}


def _ticks(strike: Strike) -> tuple[Field, ...]:
    return (
        (INTO_MELEE,)
        if rolls.is_ranged(strike.wielded.weapon, attacks.STYLES)
        else (FLANKING, CHARGE)
    )


def fields(strike: Strike) -> tuple[Field, ...]:
    asked = (forms.DISTANCE, rolls.COVER, forms.MODIFIER, forms.DAMAGE_MODIFIER)
    return (*rolls.ac_or_touch_ac(strike), *asked, rolls.touch_field(strike), *_ticks(strike))


def plan(game: Game, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
    hero, ac, scope = sheet.hero, request.against, strike.wielded.scope
    ticked = [line(*_TICKS[field.path]) for field in _ticks(strike) if rolls.detail(request, field)]
    bonus = rolls.one_off(sheet, strike.attack, request, "modifier")
    bonus = Tally(bonus, *ticked, *rolls.cover(request), *_distance(hero, strike, request.distance))
    threshold, multiplier = attacks.critical(hero, strike.wielded)
    tally = rolls.one_off(sheet, strike.damage, request, "damage_modifier")
    normal, critical, difference = _damage_rolls(hero, strike, tally, multiplier)
    to_confirm = hero.with_bonuses("critical_confirm", scope)

    def confirm(natural: int, total: int) -> Outcome:
        confirmed = game.hits(hero, natural, total, ac)
        if confirmed:
            return Outcome(True, "critical hit", critical, critical=True)
        return Outcome(True, "hit, not confirmed", normal)

    def threat(natural: int, total: int) -> Outcome:
        """With no AC to compare, the dice for both endings are rolled for the referee to pick."""
        if natural == 1:
            return Outcome(None, "threat, not confirmed", normal)
        return Outcome(None, f"threat, {total} to confirm", normal._replace(if_critical=difference))

    @cache
    def confirmation(step: int) -> Swing:
        return Swing(
            Tally(bonus, line("Later attack", step), to_confirm), threat if ac is None else confirm
        )

    def judge(step: int, natural: int, total: int) -> Outcome:
        hit = game.hits(hero, natural, total, ac)
        if natural >= threshold and hit is not False and multiplier > 1:
            return Outcome(hit, "threat", confirm=confirmation(step))
        return rolls.outcome(hit, normal, natural if natural in (1, 20) else None)

    swings = rolls.swings(strike, request, bonus, partial(judge, 0), game.edge(hero, None, request))
    return Plan(
        strike.label,
        tuple(s._replace(judge=partial(judge, s.bonus.value - bonus.value)) for s in swings),
        rolls.ac_text(strike, request),
        aftermath=partial(rolls.ammunition_spent, strike),
    )


def _damage_rolls(
    hero: Hero, strike: Strike, tally: Tally, multiplier: int
) -> tuple[Damage, Damage, Expression]:
    """A hit, a critical hit, and what the second adds to the first.

    A critical hit rolls the weapon's dice and every fixed bonus again. Extra dice are rolled once.
    """
    own = [term for term in strike.own_dice if not isinstance(term, Labeled)]
    extra = list(tally.dice)
    for term in own:
        extra.remove(term)
    burst = hero.with_bonuses("critical_damage", strike.wielded.scope)
    more, kind = multiplier - 1, strike.wielded.weapon.damage_type

    def dealt(times: int, others: Iterable[Expression], fixed: int = 0) -> Damage:
        base = joined(tally.value * times, own * times)
        if not own and not tally.value:  # nothing but extra dice, or no damage at all
            return Damage(joined(fixed, others), tally, kind)
        if (floored := at_least(1, base)) is not base:
            return Damage(joined(fixed, [floored, *others]), tally, kind)
        return Damage(joined(tally.value * times + fixed, [*own * times, *others]), tally, kind)

    difference = joined((tally.value + burst.value) * more, [*own, *burst.dice] * more)
    return (
        dealt(1, extra),
        dealt(multiplier, [*extra, *burst.dice * more], burst.value * more),
        difference,
    )


def _distance(hero: Hero, strike: Strike, distance: int | None) -> list[Line]:
    weapon = strike.wielded.weapon
    if not rolls.is_ranged(weapon, attacks.STYLES):
        rolls.within_reach(strike, distance, max(rolls.ADJACENT, attacks.reach(hero, weapon)))
        return []
    if distance is None:
        return []
    if not (feet := attacks.increment(hero, strike.wielded)):
        return [remark("Range", f"{strike.label} has no increment typed, so none applies")]
    if distance > (limit := feet * MOST_INCREMENTS.get(weapon.style, 1)):
        raise RulesError(
            f"{distance} ft is out of range: {strike.label} carries {limit} ft", ("distance",)
        )
    each = min(0, PENALTY_AN_INCREMENT + hero.amount("range_penalty", strike.wielded.scope))
    number = max(1, -(-distance // feet))
    return [line(f"Range increment {number}, of {feet} ft each", each * (number - 1))]
