"""The names in formulas that end in any word, such as `level.monk`. What is not there is 0."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gambeson_rules.character.alignment import sides_of
from gambeson_rules.character.feature_parts import POOLS
from gambeson_rules.character.features import Feature
from gambeson_rules.dice.expression import Dice, Expression
from gambeson_rules.dice.formula import survey, walk
from gambeson_rules.engine import names
from gambeson_rules.engine.effect_index import AN_ITEM, Granted
from gambeson_rules.errors import Path
from gambeson_rules.text import key

if TYPE_CHECKING:
    from gambeson_rules.engine.hero import Hero


def _left(hero: Hero, name: str) -> int:
    pools = (key(hero.effects.pools.name_for((), family + name)) for family in POOLS)
    return sum(hero.left(pool) for pool in pools if pool in hero.rules)


def _ranks(hero: Hero, skill: str) -> int:
    ranks = hero.character.ranks
    return ranks.get(skill, ranks.get(f"skill.{skill}", 0))


def _dice(hero: Hero, name: str) -> int:
    """Counts the damage dice of the features with this name or tag, over all classes."""
    named = hero.effects.features_named(name)
    rolls = (roll for path, each in named if (roll := next(_rolls(hero, path, each), None)))
    dice = (each for roll in rolls if not isinstance(roll, int) for each in walk(roll))
    return sum(each.count for each in dice if isinstance(each, Dice))


def _rolls(hero: Hero, path: Path, feature: Feature) -> Iterator[int | Expression]:
    if _has_own_dice(feature.impact.damage):
        yield hero.own_formula(feature, path, "impact", "damage")
    for place, effect in enumerate(feature.effects):
        if effect.target == "damage" and _has_own_dice(effect.value):
            where = (*path, "effects", place)
            yield hero.worked_out(effect.value, where, AN_ITEM, Granted(effect, feature, where))


def _has_own_dice(formula: int | str) -> bool:
    """Dice that are borrowed from another feature are not counted twice."""
    used, has_dice = survey(str(formula or 0))
    return has_dice and not any(name.startswith(names.DICE) for name in used)


def open_name(hero: Hero, name: str) -> int | None:
    """Returns None if the name is not one of these."""
    family, dot, member = name.partition(".")
    match family + dot:
        case names.CLASS_LEVEL:
            return hero.level_in(member)
        case names.DICE:
            return _dice(hero, member)
        case names.IS_ALIGNED:
            return member in sides_of(hero.character.alignment)
        case names.IS_ON:
            return member in hero.effects.active
        case names.IS_RACE:
            return f"_{member}_" in f"_{key(hero.character.race)}_"
        case names.LEFT:
            return _left(hero, member)
        case names.RANKS:
            return _ranks(hero, member)
        case names.TARGET:
            return bool(hero.character.target.situations.get(member))
        case names.TOTAL:
            return hero.value(member) if member in hero.rules else 0
    return None
