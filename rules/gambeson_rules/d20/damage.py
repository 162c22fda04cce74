"""A weapon's damage: its dice at its size, and its share of Strength."""

from fractions import Fraction
from functools import partial
from math import inf

from gambeson_rules.d20 import firearms
from gambeson_rules.d20.hands import is_light, partner_of, shield_magic
from gambeson_rules.d20.sizes import resized, steps_above
from gambeson_rules.dice.expression import Expression, Labeled
from gambeson_rules.engine.ability_swaps import stand_in
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.names import SOLE_WEAPON, WEAPON_DICE, Swap
from gambeson_rules.engine.tally import Amount, Line, Part, Tally, line
from gambeson_rules.engine.wielding import (
    Wielded,
    damage_dice,
    with_bonuses,
)

MOST_REPEATS = 8
_HALF, _HALF_AGAIN = Fraction(1, 2), Fraction(3, 2)


def damage_with(hero: Hero, wielded: Wielded) -> Tally:
    weapon = wielded.weapon
    steps = steps_above(weapon.hit.sized_for or hero.character.size, hero)
    grown = max(-8, min(8, hero.amount("damage_steps", wielded.scope)))
    if hero.amount("own_size_damage", wielded.scope) > 0:
        grown -= steps_above(hero.character.size, hero)
    others = partial(resized, steps=steps_above("medium", hero) + grown)
    if weapon.style == "spell":  # its dice owe nothing to its caster's size
        steps = grown = 0
    dice = damage_dice(hero, wielded, own=partial(resized, steps=steps + grown), offered=others)
    silver = (
        [line("Alchemical silver", -1)]
        if weapon.material == "silver" and weapon.hit.damage_type.lower() != "bludgeoning"
        else []
    )
    own = (
        dice,
        *_strength(hero, wielded),
        *silver,
        *firearms.if_broken(weapon),
        *_dice_again(hero, wielded, dice),
    )
    return with_bonuses(hero, wielded, "damage", *own, *shield_magic(hero, wielded))


def weapon_dice(typed: tuple[Expression, ...]) -> tuple[Expression, ...]:
    """Keeps the weapon's own dice. A later term with a label, as 1d6[fire], is extra."""
    return (*typed[:1], *(term for term in typed[1:] if not isinstance(term, Labeled)))


def _dice_again(hero: Hero, wielded: Wielded, dice: Tally) -> list[Line]:
    """Rolls the weapon's dice again, as Vital Strike does. No critical hit multiplies them."""
    if WEAPON_DICE not in hero.effects.spellings:
        return []
    own = weapon_dice(dice.dice)

    def rolls_of(count: Amount) -> tuple[Expression, ...]:
        return own * min(MOST_REPEATS, int(count))

    return [
        each._replace(
            offered=0, counted=0, offered_dice=rolls_of(each.offered), dice=rolls_of(each.counted)
        )
        for each in hero.with_bonuses(WEAPON_DICE, wielded.scope).lines()
    ]


def _strength(hero: Hero, wielded: Wielded) -> list[Part]:
    """Another ability takes the share that Str would, or counts in full where Str has none."""
    usual = _usual_strength(hero, wielded)
    if other := stand_in(hero, Swap.DAMAGE, -inf, wielded.scope):
        other = _share_of(other, _strength_share(hero, wielded) or 1)
    return [other] if other and other.counted > Tally(*usual).value else usual


def _usual_strength(hero: Hero, wielded: Wielded) -> list[Part]:
    weapon, ability = wielded.weapon, wielded.weapon.hit.damage_ability or "str"
    modifier = hero.modifier(ability)
    if weapon.strength_rating is not None:
        rating = weapon.strength_rating
        return [Tally(modifier).capped(rating, lambda _: f"the bow is rated for +{rating}")]
    share = _strength_share(hero, wielded)
    if not share:
        return [modifier] if "bow" in weapon.tags and modifier.counted < 0 else []
    return [_share_of(modifier, share)]


def _share_of(modifier: Line, share: Amount) -> Line:
    if share == 1 or modifier.counted <= 0:  # a penalty is never multiplied
        return modifier
    return line(f"{modifier.source} × {float(share):g}", int(modifier.counted * share))


def _strength_share(hero: Hero, wielded: Wielded) -> Amount:
    weapon = wielded.weapon
    if weapon.hit.strength_share:
        return Fraction(weapon.hit.strength_share)
    if weapon.style in ("ranged", "spell"):
        return int("sling" in weapon.tags or weapon.hit.damage_ability is not None)
    if weapon.aim.secondary or (
        weapon.grip.off_hand and not hero.amount("full_strength", wielded.scope)
    ):
        return _HALF
    if weapon.style == "natural":
        return _HALF_AGAIN if wielded.scope.has(SOLE_WEAPON) else 1
    with_both = (
        weapon.style == "melee"
        and weapon.two_handed
        and not is_light(weapon)
        and not weapon.grip.off_hand
    )
    return _HALF_AGAIN if with_both and not partner_of(hero, weapon) else 1
