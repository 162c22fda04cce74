"""What each hand holds, and what it costs to fight with both."""

from gambeson_rules.character.items import Weapon
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.tally import Line, Tally, line
from gambeson_rules.engine.wielding import (
    Wielded,
    enhancement,
    weapons_in_use,
)
from gambeson_rules.text import key

_SIDEARMS = frozenset(("one_handed_firearm", "hand_crossbow"))


def is_light(weapon: Weapon) -> bool:
    return "light" in weapon.tags or weapon.style in ("unarmed", "natural")


def is_sidearm(weapon: Weapon) -> bool:
    """Whether it shoots from one hand."""
    return weapon.style == "ranged" and not _SIDEARMS.isdisjoint(weapon.tags)


def partner_of(hero: Hero, weapon: Weapon) -> Weapon | None:
    one_handed = weapon.style == "melee" and (not weapon.two_handed or "double" in weapon.tags)
    one_handed = one_handed or is_sidearm(weapon)
    for main, other in hero.once(_off_hand_weapons).items():
        if key(main) in weapon.references if main else one_handed:
            return other
    return None


def _off_hand_weapons(hero: Hero) -> dict[str, Weapon]:
    """By what it is paired with, the first weapon in the off hand."""
    firsts: dict[str, Weapon] = {}
    for weapon in hero.once(weapons_in_use):
        if weapon.grip.off_hand:
            firsts.setdefault(weapon.grip.paired_with, weapon)
    return firsts


def two_weapon_penalties(hero: Hero, wielded: Wielded) -> list[Line]:
    """The penalties are -6 and -10, or -4 with the feat. A light off hand eases them by 2."""
    weapon = wielded.weapon
    partner = weapon if weapon.grip.off_hand else partner_of(hero, weapon)
    if partner is None or hero.amount("no_two_weapon_penalty", wielded.scope):
        return []
    penalty = -4 if hero.amount("two_weapon_fighting") else -10 if weapon.grip.off_hand else -6
    is_handy = is_light(partner) or not {"double", "hand_crossbow"}.isdisjoint(partner.tags)
    penalty += 2 * is_handy
    lines = [line("Two weapons", penalty)]
    if balance := hero.amount("two_weapon_balance", wielded.scope):
        lines.append(line("Balance", min(-penalty, balance if is_handy else max(2, balance))))
    if hero.amount("half_two_weapon_penalty", wielded.scope):
        lines.append(line("Half the two-weapon penalty", -Tally(*lines).value // 2))
    return lines


def shield_magic(hero: Hero, wielded: Wielded) -> list[Line]:
    shields = hero.worn["shield"] if hero.amount("shield_enhances", wielded.scope) else ()
    return [each for _, shield in shields for each in enhancement(shield, "attack")]
