"""How each weapon is used, told from the damage that is printed for it."""

from collections.abc import Iterator
from typing import Any

from gambeson_rules.character.editing import validated
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.items import STRENGTH_SHARES, Weapon
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Strike
from gambeson_rules.engine.wielding import Wielded, wielded_weapons
from gambeson_rules.statblock.block import Attack
from gambeson_rules.statblock.building.draft import Draft, Use, changed

_RAPID_SHOT = "Rapid Shot"


def printed_damage(attack: Attack) -> int | None:
    """The part of its damage that is not rolled."""
    dice, bonus = attack.damage[:2]
    return None if not dice else bonus + (int(dice) if dice.isdecimal() else 0)


def fit_weapons(draft: Draft, hero: Hero) -> None:
    wielded = {f"weapon.{each.key}": each for each in wielded_weapons(hero)}
    done: set[int] = set()
    for use in draft.uses:
        if use.place not in done and use.strike in wielded:
            draft.change_item(use.place, **_fitted(draft, hero, use, wielded[use.strike]))
            done.add(use.place)


def _fitted(draft: Draft, hero: Hero, use: Use, wielded: Wielded) -> dict[str, Any]:
    def strike(**fields: Any) -> Strike:
        weapon = changed(wielded.weapon, **fields)
        scope = wielded.scope._replace(facts=draft.game.weapon_facts(weapon))
        return draft.game.strike(hero, wielded._replace(weapon=weapon, scope=scope))

    attack, weapon = use.attack, wielded.weapon
    usual = draft.game.strike(hero, wielded)
    fields = _dice(attack, weapon, usual)
    wanted = printed_damage(attack)
    if wanted is not None and (strike(**fields) if fields else usual).damage.value != wanted:
        options = (
            _five_e_grips(hero, weapon) if draft.block.game == "srd5" else _grips(hero, weapon)
        )
        fields |= next((o for o in options if strike(**fields | o).damage.value == wanted), {})
    if (
        attack.ranged
        and len(attack.bonuses) == len(usual.routine) + 1
        and not use.thrown
        and any(each.name == _RAPID_SHOT for each in draft.features)
    ):
        fields |= {"granted_by": _RAPID_SHOT, "name": f"{weapon.name} (rapid shot)"}
    return fields


def _dice(attack: Attack, weapon: Weapon, usual: Strike) -> dict[str, Any]:
    """The printed dice win over the catalog's, as for an oversized sword."""
    damage, rolled = attack.damage, [str(dice) for dice in usual.damage.dice]
    fields: dict[str, Any] = {}
    if weapon.source and damage.dice and damage.dice not in rolled[:1]:
        if damage.dice == weapon.versatile:
            fields = {"two_handed": True}
        else:
            dice = int(damage.dice) if damage.dice.isdecimal() else damage.dice
            fields = {"damage": dice, "sized_for": None, "versatile": ""}
    if missing := [dice for dice in damage.extra_dice if dice not in rolled]:
        effects = (validated(Effect, {"target": "damage", "value": dice}) for dice in missing)
        fields["effects"] = (*weapon.effects, *effects)
    return fields


def _grips(hero: Hero, weapon: Weapon) -> Iterator[dict[str, Any]]:
    if weapon.strength_rating is not None:
        yield from (
            {"strength_rating": n} for n in range(max(0, min(50, hero.named("str"))), -1, -1)
        )
        return
    if weapon.style == "melee" and not weapon.off_hand:
        yield {"two_handed": not weapon.two_handed}
    if weapon.style == "natural" and not weapon.touch:
        yield {"secondary": not weapon.secondary}
    if not weapon.source or weapon.count > 1:
        yield from ({"strength_share": share} for share in STRENGTH_SHARES)


def _five_e_grips(hero: Hero, weapon: Weapon) -> Iterator[dict[str, Any]]:
    """The ability that it adds to damage is the one that it attacks with."""
    if weapon.style == "spell":
        yield from ({"ability": a, "damage_ability": a} for a in ("cha", "int", "wis"))
    else:
        yield from ({"ability": ability} for ability in ("dex", "str"))
    better = {"ability": max(("str", "dex"), key=hero.named)} if weapon.style == "natural" else {}
    yield better | {"strength_share": "0"}
