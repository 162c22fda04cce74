"""Armor by weight, and whether a character is trained in an item."""

from collections.abc import Iterable

from gambeson_rules.character.items import CATEGORIES, Armor, Weapon
from gambeson_rules.engine.effect_index import AN_ITEM, Scope
from gambeson_rules.engine.hero import Hero

_NEEDS_TRAINING = frozenset(
    ["simple", "martial", "exotic", "shields", "tower_shield", *(f"{c}_armor" for c in CATEGORIES)]
)


def armor_facts(categories: Iterable[str | None]) -> dict[str, bool]:
    worn = set(categories)
    return {f"{category}_armor": category in worn for category in CATEGORIES}


def is_proficient(hero: Hero, item: Weapon | Armor, scope: Scope) -> bool:
    """The item's own `proficient` comes first. A homemade item's tags need no training."""
    if item.proficient is not None:
        return item.proficient
    return _NEEDS_TRAINING.isdisjoint(item.tags) or hero.amount("proficient", scope) > 0


def untrained_armor(hero: Hero) -> list[Armor]:
    worn = (each for pieces in hero.worn.values() for each in pieces)
    return [
        item for path, item in worn if not is_proficient(hero, item, AN_ITEM.including(path, item))
    ]
