"""What a hit and a critical hit roll for damage."""

from collections.abc import Iterable, Sequence

from gambeson_rules.d20.damage import MOST_REPEATS, weapon_dice
from gambeson_rules.d20.words import HALF_DAMAGE
from gambeson_rules.dice.algebra import at_least, bounds, joined
from gambeson_rules.dice.expression import Expression, Labeled, Negative
from gambeson_rules.engine.bars import PRECISION
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Tally
from gambeson_rules.magic import held_spells
from gambeson_rules.rolls.plan import Damage


def damage_rolls(
    hero: Hero, strike: Strike, tally: Tally, multiplier: int, arrows: int, has_vitals: bool
) -> tuple[Damage, Damage, Expression]:
    """A hit, a critical hit, and what the second adds to the first.

    A critical hit rolls the weapon's dice and every fixed bonus again. Extra dice are rolled once,
    and precision damage is added once. A spell that the weapon holds is rolled twice.
    Each extra arrow deals a plain hit, less precision damage: extra dice that have no type.
    Multipliers add, so a charging lance's ×3 critical hit is ×4. Against a target that is immune
    to critical hits nothing is multiplied, but a weapon's burst still goes off.
    """
    own = [*weapon_dice(strike.own_dice)]
    extra = list(tally.dice)
    for term in own:
        extra.remove(term)
    own += [term for term in extra if isinstance(term, Negative)]
    extra = [term for term in extra if not isinstance(term, Negative)]
    for_each_arrow = [term for term in extra if isinstance(term, Labeled)]
    scope = strike.wielded.scope
    burst = hero.with_bonuses("critical_damage", scope)
    more, kind = multiplier - 1, strike.wielded.weapon.hit.damage_type
    harmless = not strike.own_dice and max(strike.damage.parts[0].counted, tally.value) <= 0

    flat = [each for each in tally.lines() if each.counted]
    precise = int(sum(each.counted for each in flat if PRECISION in (each.type, each.label)))
    typed = [each for each in flat if each.label and PRECISION not in (each.type, each.label)]
    plain = tally.value - precise
    is_best = hero.amount("best_weapon_dice", scope) > 0
    best = bounds(joined(0, own))[1] * is_best
    held = held_spells.held_damage(hero, strike.wielded)
    added_once = hero.with_bonuses("critical_extra", scope)
    once_more = (*added_once.dice, *held.dice * has_vitals)
    bursts, repeats = burst.value * more + added_once.value, more * has_vitals

    def blow(times: int, others: Iterable[Expression], fixed: int) -> Damage:
        rolls = own * (times - is_best)
        total = plain * times + best
        base = joined(total, rolls)
        if harmless:
            return Damage(joined(fixed, others), tally, kind)
        shares = tuple((each.label, int(each.counted) * times) for each in typed)
        if (floored := at_least(1, base)) is not base:
            return Damage(joined(fixed, [floored, *others]), tally, kind, fixed_types=shares)
        return Damage(joined(total + fixed, [*rolls, *others]), tally, kind, fixed_types=shares)

    def dealt(times: int, added: Sequence[Expression] = (), fixed: int = 0) -> Damage:
        others = [*extra, *for_each_arrow * arrows, *added]
        whole = blow(times + arrows, others, fixed + precise)
        if not arrows:
            return whole
        first = blow(times, [*extra, *added], fixed + precise)
        return whole.made_of(first, *[blow(1, for_each_arrow, 0)] * arrows)

    again = max(0, min(hero.amount("damage_multiplier", scope), MOST_REPEATS))
    difference = joined(
        plain * repeats + bursts, [*[*own * has_vitals, *burst.dice] * more, *once_more]
    )
    normal = dealt(1 + again)
    critical = dealt(1 + repeats + again, [*burst.dice * more, *once_more], bursts)
    if hero.amount(HALF_DAMAGE, scope) > 0:
        return (
            normal.in_half(1),
            critical.in_half(1),
            Damage(difference, tally, kind).in_half(1).roll,
        )
    return normal, critical, difference
