"""How each weapon is used, told from the damage that is printed for it."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from gambeson_rules.character.editing import validated
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.items import STRENGTH_SHARES, Critical, Item, Weapon
from gambeson_rules.character.model import overlaid
from gambeson_rules.character.values import SIZES
from gambeson_rules.d20.attacks import critical
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.wielding import Wielded, facts_of, wielded_weapons
from gambeson_rules.importers.building.draft import Draft, Use
from gambeson_rules.importers.record import Damage

_TERM = re.compile(r"[\dd]+")
_RAPID_SHOT = "Rapid Shot"


def all_to_hand(draft: Draft) -> tuple[Item, ...]:
    """The items, with no weapon waiting for a stance."""
    return tuple(
        item.updated(grip={"granted_by": ""})
        if isinstance(item, Weapon) and item.grip.granted_by
        else item
        for item in draft.items
    )


def fit_weapons(draft: Draft, hero: Hero) -> None:
    wielded = {f"weapon.{each.key}": each for each in wielded_weapons(hero)}
    done: set[int] = set()
    for use in sorted(draft.uses, key=lambda use: not use.attack.damage.dice):
        if use.place not in done:
            draft.change_item(use.place, **_fitted(draft, hero, use, wielded[use.strike]))
            done.add(use.place)


def _fitted(draft: Draft, hero: Hero, use: Use, wielded: Wielded) -> dict[str, Any]:
    def strike(**fields: Any) -> Strike:
        weapon = wielded.weapon.updated(**fields)
        scope = wielded.scope._replace(facts=facts_of(hero, weapon))
        return draft.game.strike(hero, wielded._replace(weapon=weapon, scope=scope))

    attack, weapon = use.attack, wielded.weapon
    usual = draft.game.strike(hero, wielded)
    fields = _dice(attack.damage, weapon, usual, strike)
    wanted = attack.damage.flat
    if wanted is not None and (strike(**fields) if fields else usual).damage.value != wanted:
        options = (
            _ability_grips(hero, weapon)
            if draft.record.conventions.by_proficiency
            else _grips(hero, weapon)
        )
        tries = (overlaid(fields, option) for option in options)
        fields = next((each for each in tries if strike(**each).damage.value == wanted), fields)
    if attack.damage.critical and not weapon.source:
        fields |= _critical(hero, wielded, attack.damage.critical)
    if _is_rapid_shot(draft, use, usual):
        name = f"{weapon.name.rstrip(' 0123456789')} (rapid shot)"
        fields |= {"grip": {"granted_by": _RAPID_SHOT}, "name": name}
    return fields


def _is_rapid_shot(draft: Draft, use: Use, usual: Strike) -> bool:
    """The books seldom name it, but it shows as one attack too many."""
    extra = len(use.attack.bonuses) == len(usual.routine) + 1
    unnamed = use.attack.ranged and not use.thrown and _RAPID_SHOT.lower() not in use.attack.name
    return extra and unnamed and any(each.name == _RAPID_SHOT for each in draft.features)


def _critical(hero: Hero, wielded: Wielded, printed: str) -> dict[str, Any]:
    """A printed threat range has Improved Critical in it already, and a weapon's own does not."""
    wanted = Critical.read(printed)
    for threshold in range(wanted.threshold, 21):
        own = f"{threshold}-20/x{wanted.multiplier}".removeprefix("20-20/")
        if critical(hero, wielded._replace(weapon=wielded.weapon.updated(critical=own))) == wanted:
            return {"critical": own}
    return {}


def _dice(
    damage: Damage, weapon: Weapon, usual: Strike, strike: Callable[..., Strike]
) -> dict[str, Any]:
    """The printed dice win over the catalog's, as for an oversized sword."""

    def rolled(strike: Strike) -> list[str]:
        return [str(dice) for dice in strike.damage.dice]

    fields: dict[str, Any] = {}
    if damage.dice.isdecimal():
        fields = {"damage": int(damage.dice)}
    elif damage.dice and damage.dice not in rolled(usual)[:1]:
        # Where a feat makes dice grow, the printed ones are those of a larger wielder.
        options: list[dict[str, Any]] = [{"two_handed": True}] if weapon.hit.versatile else []
        options += [
            {"damage": damage.dice, "hit": {"versatile": "", "sized_for": size}}
            for size in (None, *SIZES)
        ]
        fields = next((o for o in options if damage.dice in rolled(strike(**o))[:1]), {})
    if riders := list(_missing_riders(damage, weapon, rolled(usual)[1:])):
        fields["effects"] = (*weapon.effects, *riders)
    return fields


def _missing_riders(damage: Damage, weapon: Weapon, rolled: list[str]) -> Iterator[Effect]:
    """A flaming sword from the catalog has its fire already, and a bane weapon its dice."""
    ticked = [str(each.value).partition("[")[0] for each in weapon.effects if each.situation]
    for amount, type, situation in damage.riders:
        value = _TERM.sub(rf"\g<0>[{type}]", amount) if type else amount
        untyped = [each.partition("[")[0] for each in rolled if not type or "[" not in each]
        if amount not in ticked and (situation or not (value in rolled or amount in untyped)):
            yield validated(Effect, {"target": "damage", "value": value, "situation": situation})


def _grips(hero: Hero, weapon: Weapon) -> Iterator[dict[str, Any]]:
    if weapon.strength_rating is not None:
        yield from (
            {"strength_rating": n} for n in range(max(0, min(50, hero.named("str"))), -1, -1)
        )
        return
    if weapon.style == "melee" and not weapon.grip.off_hand:
        yield {"two_handed": not weapon.two_handed}
    if weapon.style == "natural" and not weapon.aim.touch:
        yield {"aim": {"secondary": not weapon.aim.secondary}}
    if not weapon.source or weapon.grip.count > 1:
        yield from ({"hit": {"strength_share": share}} for share in STRENGTH_SHARES)


def _ability_grips(hero: Hero, weapon: Weapon) -> Iterator[dict[str, Any]]:
    """The ability that it adds to damage is the one that it attacks with."""
    if weapon.style == "spell":
        yield from ({"ability": a, "hit": {"damage_ability": a}} for a in ("cha", "int", "wis"))
    else:
        yield from ({"ability": ability} for ability in ("dex", "str"))
    better = {"ability": max(("str", "dex"), key=hero.named)} if weapon.style == "natural" else {}
    yield better | {"hit": {"strength_share": "0"}}
