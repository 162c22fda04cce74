"""A weapon for each printed attack. One that is used in two ways is listed once for each."""

import re
from typing import Any

from gambeson_rules.character.editing import validated
from gambeson_rules.character.items import Gear, Item, Weapon
from gambeson_rules.importers.building import traits
from gambeson_rules.importers.building.draft import Draft, Use
from gambeson_rules.importers.building.gear import catalog_item
from gambeson_rules.importers.record import Attack, Routine
from gambeson_rules.importers.spelling import singular
from gambeson_rules.text import capitalized, key

_PLUS = re.compile(r"^(?:\w+ )?\+(\d)\b(?:/\+\d)? ?")
_MASTERWORK = re.compile(r"\b(?:mwk|masterwork) ")
_THROWN = re.compile(r"\b(?:rock|boulder|bomb|stone)\b")
_LIGHT_DICE = ("1d2", "1d3", "1d4")


def add_weapons(draft: Draft) -> None:
    places: dict[tuple[object, ...], int] = {}
    for number, routine in enumerate(draft.record.routines):
        weapons = _with_secondaries(draft, [_weapon(draft, attack) for attack in routine])
        hands, main = _two_weapons(draft, routine, weapons), ""
        for at, (attack, weapon) in enumerate(zip(routine, weapons, strict=True)):
            role: tuple[object, ...] = (weapon.name, weapon.aim.secondary, weapon.grip.granted_by)
            role += (weapon.style in ("ranged", "thrown"),)  # a homemade club may be thrown too
            if at in hands:
                weapon = weapon.updated(
                    two_handed=False, grip={"off_hand": bool(main), "paired_with": main}
                )
                role = (number, at)
            thrown = attack.ranged and weapon.style == "melee"
            if role not in places or (not thrown and _differs(draft, places[role], attack)):
                places[role] = _put(draft, weapon, paired=at in hands)
            place = places[role]
            if weapon.grip.count > 1 and not thrown:
                _multiply(draft, place, weapon.grip.count, two_hands=hands == [at])
            if at in hands[:1]:
                main = draft.items[place].id
            draft.uses.append(Use(attack, place, thrown))


def _differs(draft: Draft, place: int, attack: Attack) -> bool:
    """Whether an earlier attack with this weapon used it in another way."""
    for earlier in (use.attack for use in draft.uses if use.place == place and not use.thrown):
        if earlier.damage.dice and attack.damage.dice and earlier.damage[:2] != attack.damage[:2]:
            return True
        if not draft.record.conventions.repeats_weapons and len(earlier.bonuses) != len(
            attack.bonuses
        ):
            return True
    return False


def _stance(draft: Draft, attack: Attack) -> str:
    """The feature that is on for this attack alone, as for "kama flurry of blows"."""
    if singular(attack.name) in (*traits.PRIMARY_ATTACKS, *traits.SECONDARY_ATTACKS):
        return ""  # a bloodline's power can have the name of the claws that it gives
    for each in draft.reached_features():
        if not each.active and not each.is_spell and each.name.lower() in attack.name:
            return each.name
    return ""


def _weapon(draft: Draft, attack: Attack) -> Weapon:
    stance = _stance(draft, attack)
    name = attack.name.replace(stance.lower(), "").strip() if stance else attack.name
    plural, name = name != singular(name), singular(name or "unarmed strike")
    known = catalog_item(name, draft.catalog)
    if isinstance(known, Weapon) and not attack.spell and _suits(known, attack):
        weapon = _carried(draft, known).updated(proficient=True, equipped=True)
        weapon = weapon.updated(grip={"off_hand": False, "paired_with": ""})
    else:
        weapon = _homemade(draft, attack, name)
        if (place := _spare(draft, weapon)) is not None and weapon.style == "natural":
            weapon = _homemade(draft, attack, name, carried=True)
        if place is not None:
            weapon = weapon.updated(quantity=draft.items[place].quantity)
            weapon = weapon.updated(name=draft.items[place].name) if plural else weapon
    # "Scimitars +9/+9" are one in each hand.
    pair = plural and weapon.style == "melee" and len(attack.bonuses) > 1 and not attack.ranged
    return weapon.updated(
        grip={"count": max(attack.number, 2 if pair else 1), "granted_by": stance},
        notes=attack.remark or weapon.notes,
    )


def _suits(weapon: Weapon, attack: Attack) -> bool:
    return bool(weapon.range) if attack.ranged else weapon.style != "ranged"


def _spare(draft: Draft, weapon: Weapon) -> int | None:
    """The place of the gear's own entry for a weapon, if no attack has taken it yet."""
    for place, item in enumerate(draft.items):
        same = (item.source, item.enhancement) == (weapon.source, weapon.enhancement)
        is_named = isinstance(item, Gear) and not item.source and _kind(item) == _kind(weapon)
        if ((same and item.source) or is_named) and not item.id:
            return place
    return None


def _kind(item: Item) -> str:
    return key(singular(_MASTERWORK.sub("", item.name.lower())))


def _carried(draft: Draft, named: Weapon) -> Weapon:
    """The gear can say more than the attack does: how many, a Str rating, its ammunition."""
    place = _spare(draft, named)
    if place is None or not isinstance(item := draft.items[place], Weapon):
        return named
    rating = named.strength_rating or item.strength_rating
    return named.updated(
        grip={"ammunition": item.grip.ammunition}, strength_rating=rating, quantity=item.quantity
    )


def _homemade(draft: Draft, attack: Attack, name: str, *, carried: bool = False) -> Weapon:
    """One that is `carried` among the gear is no part of the body."""
    plus = _PLUS.match(name)
    kind = _MASTERWORK.sub("", _PLUS.sub("", name)).partition("(")[0].strip()
    made = carried or bool(plus or _MASTERWORK.search(name) or len(attack.bonuses) > 1)
    if attack.spell or (attack.ranged and attack.touch):
        style = "spell"
    elif attack.ranged:
        style = "thrown" if _THROWN.search(name) else "ranged"
    else:
        bodily = kind.endswith((*traits.PRIMARY_ATTACKS, *traits.SECONDARY_ATTACKS))
        style = "melee" if made and not (bodily and len(attack.bonuses) == 1) else "natural"
    fields: dict[str, Any] = {
        "kind": "weapon",
        "name": capitalized(name),
        "style": style,
        "damage": attack.damage.dice,
        "hit": {"damage_type": attack.damage.type},
        "critical": attack.damage.critical,
        "enhancement": int(plus[1]) if plus else 0,
        "masterwork": bool(_MASTERWORK.search(name)),
        "aim": {"touch": attack.touch, "reach": attack.reach},
        "range": attack.range,
        "tags": [*dict.fromkeys([kind, *kind.split()[-1:], *kind.split()[:1]])] if kind else [],
    }
    if style == "natural" and draft.record.conventions.groups_natural_weapons:
        fields["tags"].append("natural")  # the fighter's weapon group
    elif style == "melee" and attack.damage.dice in _LIGHT_DICE:
        fields["tags"].append("light")
    return validated(Weapon, fields)


def _with_secondaries(draft: Draft, weapons: list[Weapon]) -> list[Weapon]:
    """A first guess, which the printed damage can overturn."""
    armed = any(weapon.style in ("melee", "unarmed") for weapon in weapons)

    def is_secondary(at: int, weapon: Weapon) -> bool:
        if draft.record.conventions.one_primary:
            return at > 0
        return armed or (at > 0 and not weapon.name.lower().endswith(traits.PRIMARY_ATTACKS))

    return [
        weapon.updated(aim={"secondary": True})
        if weapon.style == "natural" and is_secondary(at, weapon)
        else weapon
        for at, weapon in enumerate(weapons)
    ]


def _two_weapons(draft: Draft, routine: Routine, weapons: list[Weapon]) -> list[int]:
    """The places of the weapons that are fought with together, the main hand's first."""
    held = [at for at, w in enumerate(weapons) if w.style == "melee" and not routine[at].ranged]
    if sum(weapons[at].grip.count for at in held) < 2:
        return []
    trained = any(
        effect.target == "two_weapon_fighting"
        for each in draft.reached_features()
        for effect in each.chosen_effects
        if effect
    )
    unhindered = any(quality in draft.record.qualities for quality in traits.UNHINDERED_HANDS)
    return held if trained and not unhindered else []


def _put(draft: Draft, weapon: Weapon, *, paired: bool) -> int:
    """In place of the gear's entry for it, if there is one. Returns its place."""
    items, spare = draft.items, _spare(draft, weapon)
    place = len(items) if spare is None else spare
    is_another_use = weapon.style == "natural" and (weapon.aim.secondary or weapon.grip.granted_by)
    items[place : place + 1] = [
        weapon.updated(
            id=f"attack-{place + 1}",
            name=_free_name(draft, weapon, paired),
            grip={"count": 1, "limb": weapon.name if is_another_use else ""},
        )
    ]
    return place


def _free_name(draft: Draft, weapon: Weapon, paired: bool) -> str:
    uses = {
        weapon.grip.granted_by.lower(): weapon.grip.granted_by,
        "off hand": weapon.grip.off_hand,
        "main hand": paired,
    }
    use = next((words for words, holds in uses.items() if holds), "")
    taken = {key(item.name) for item in draft.items if item.id}
    names = [f"{weapon.name} ({use})" if use else weapon.name]
    if weapon.aim.secondary:
        names.append(f"{weapon.name} (secondary)")
    names += [f"{names[0]} {number}" for number in range(2, len(taken) + 3)]
    return next(name for name in names if key(name) not in taken)


def _multiply(draft: Draft, place: int, count: int, *, two_hands: bool) -> None:
    """Two claws are one weapon that attacks twice, and two swords are one in each hand."""
    if not two_hands:
        draft.change_item(place, grip={"count": count})
        return
    main = draft.items[place]
    name = main.name.replace("main hand", "off hand")
    draft.items.append(
        main.updated(
            id=f"{main.id}-off",
            name=name,
            grip={"off_hand": True, "paired_with": main.id, "count": count - 1},
        )
    )
