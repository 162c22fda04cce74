"""What size, masterwork, materials, Str ratings and magic do to the price of arms, in gold."""

from fractions import Fraction

from gambeson_rules.character.items import (
    AddedQuality,
    Ammunition,
    Armor,
    Gear,
    Item,
    Qualities,
    Weapon,
)
from gambeson_rules.character.money import METALS
from gambeson_rules.character.remembering import remembered
from gambeson_rules.d20 import load
from gambeson_rules.d20.gear import is_masterwork
from gambeson_rules.engine.goods import Goods
from gambeson_rules.engine.hero import Hero

_ARMOR_MATERIALS = {
    "adamantine": {"light": 5_000, "medium": 10_000, "heavy": 15_000, "shield": 2_000},
    "mithral": {"light": 1_000, "medium": 4_000, "heavy": 9_000, "shield": 1_000},
}
_A_POINT_OF_STRENGTH = {"longbow": 100, "shortbow": 75}
_MISSILES_TO_A_WEAPON = 50
"""This many arrows cost as much to improve as one weapon."""


def price(hero: Hero, item: Item, listed: Fraction) -> Fraction:
    """The listed price of a named magic weapon or armor has its make in it, and is for any size."""
    if isinstance(item, Gear):
        return listed
    as_listed = _as_listed(item)
    is_named = is_masterwork(as_listed) or as_listed.material
    sized = load.Sizing() if is_named else load.sizing(hero, item)
    ordinary = listed * sized.price
    if item == as_listed:
        return ordinary
    item = item.updated(weight=float(Fraction(str(item.weight)) * sized.weight))
    return ordinary + _improvements(item, ordinary) - _improvements(as_listed, ordinary)


@remembered
def _as_listed(item: Item) -> Item:
    make = item.listed.model_dump(exclude={"price", "count"})
    own = {name: value for name, value in make.items() if name in type(item).model_fields}
    return item.updated(**own, qualities=Qualities())


GOODS = Goods(load.weight_share, price, load.burdens, METALS)


def _improvements(item: Item, ordinary: Fraction) -> Fraction:
    if isinstance(item, Armor):
        return _armor_make(item, ordinary) + _magic(item, 1_000)
    if not isinstance(item, Weapon | Ammunition):
        return Fraction(0)
    magic = _magic(item, 2_000)
    if magic and item.material == "cold_iron":
        magic += 2_000
    return _weapon_make(item, ordinary) + magic * _share(item) + _rating(item)


def _magic(item: Item, unit: int) -> int:
    qualities: tuple[Qualities | AddedQuality, ...] = (item.qualities, *item.qualities.added)
    plus = max(0, item.enhancement) + sum(each.plus for each in qualities)
    return unit * plus**2 + sum(each.gold for each in qualities)


def _armor_make(armor: Armor, ordinary: Fraction) -> Fraction:
    if armor.material in _ARMOR_MATERIALS:
        weight = "shield" if armor.kind == "shield" else armor.category or "light"
        return Fraction(_ARMOR_MATERIALS[armor.material][weight])
    masterwork = 150 * is_masterwork(armor)
    if armor.material == "dragonhide":
        return ordinary + 2 * masterwork
    return masterwork + _darkwood(armor)


def _weapon_make(item: Weapon | Ammunition, ordinary: Fraction) -> Fraction:
    """The prices of adamantine and mithral include their masterwork."""
    if item.material == "adamantine":
        return 3_000 * _share(item)
    if item.material == "mithral":
        return 500 * _pounds(item)
    masterwork = 300 * is_masterwork(item) * _share(item) * _ends(item)
    if item.material == "cold_iron":
        return masterwork + ordinary
    return masterwork + _darkwood(item) + (_silver(item) if item.material == "silver" else 0)


def _silver(item: Item) -> int:
    if _is_missile(item):
        return 2 * item.listed.count
    if "double" in item.tags:
        return 90 * _ends(item)
    return 20 if "light" in item.tags else 180 if "two_handed_weapon" in item.tags else 90


def _darkwood(item: Item) -> Fraction:
    return 10 * _pounds(item) * (item.material == "darkwood")


def _rating(item: Item) -> int:
    a_point = max((_A_POINT_OF_STRENGTH.get(tag, 0) for tag in item.tags), default=0)
    return a_point * (item.strength_rating or 0) if isinstance(item, Weapon) else 0


def _ends(item: Item) -> int:
    """A double weapon is made as a whole, though each end is enchanted by itself."""
    return 0 if "other_end" in item.tags else 2 if "double" in item.tags else 1


def _is_missile(item: Item) -> bool:
    return isinstance(item, Ammunition) or item.listed.count > 1


def _share(item: Item) -> Fraction:
    return Fraction(item.listed.count, _MISSILES_TO_A_WEAPON) if _is_missile(item) else Fraction(1)


def _pounds(item: Item) -> Fraction:
    return Fraction(str(item.weight)) * item.listed.count
