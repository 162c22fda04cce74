"""Each casting class's numbers."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.features import Feature
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.stat_rules import SIGNED, Family, Notation, StatRule
from gambeson_rules.engine.tally import Part, Tally, remark
from gambeson_rules.text import key, spaced
from gambeson_rules.upkeep import resources

LIMITS = resources.family("known", "Spells known: {}", "inner") | resources.family(
    "prepared", "{}, prepared", "inner"
)


def casters(hero: Hero) -> dict[str, tuple[ClassLevels, int]]:
    """By name, each casting class with the level at which it casts."""
    classes = reversed(hero.character.casting_levels())
    return {key(each.name): (each, level) for each, level in classes if each.prime}


def class_family(
    prefix: str, label: str, lines: Callable[[Hero, ClassLevels], list[Part]], rolled: bool = False
) -> dict[str, Family]:
    """A stat for each casting class. Effects on the bare `prefix` add to them all."""

    def total(name: str, hero: Hero) -> Tally:
        caster = hero.once(casters).get(key(name))
        own = lines(hero, caster[0]) if caster else [remark(name, "no such class casts spells")]
        return hero.total(key(f"{prefix}.{name}"), *own, also=[prefix])

    def rule(name: str) -> StatRule:
        title, form = label.format(spaced(name)), SIGNED if rolled else Notation.PLAIN
        return StatRule(
            f"{prefix}.{name}", title, lambda hero: total(name, hero), "casting", form, rolled
        )

    return {prefix: Family(rule)}


def class_stats(character: Character, *prefixes: str) -> Iterator[str]:
    for caster, level in character.casting_levels():
        casts = caster.prime and (caster.slots or caster.caster) and caster.level
        if casts and caster.name.strip() and caster.caster_level_at(level):
            yield from (f"{prefix}.{caster.name.strip()}" for prefix in prefixes)


def table_row(rows: tuple[str, ...], level: int) -> list[int]:
    """A table that ends early goes on as it ended."""
    return [int(n) for n in rows[min(level, len(rows)) - 1].split()] if rows and level else []


@lru_cache(maxsize=512)
def granting(source: str, target: str, value: int | str) -> Feature:
    return Feature(name=source, effects=(Effect(target=target, value=value),))


def created_slots(character: Character) -> Iterator[Feature]:
    return (granting("Created", stat, 1) for stat in character.created_slots)
