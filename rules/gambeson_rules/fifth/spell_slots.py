"""Spell slots, pact slots and hit dice: what levels give that runs out."""

from collections.abc import Iterator

from gambeson_rules.advancement.class_totals import one_die
from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.features import Feature
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.tally import Part, line
from gambeson_rules.fifth.proficiency import proficient
from gambeson_rules.magic.caster_stats import class_family, created_slots, granting, table_row

CASTERS = {
    "": "No slots",
    "full": "Full",
    "half": "Half",
    "half_up": "Half, from level 1",
    "third": "A third",
    "pact": "Pact magic",
}
_DIVISORS = {"full": 1, "half": 2, "half_up": 2, "third": 3}
_GAINED_AT = {
    1: (1, 1, 2, 3),
    2: (3, 3, 4),
    3: (5, 5, 6),
    4: (7, 8, 9),
    5: (9, 10, 18),
    6: (11, 19),
    7: (13, 20),
    8: (15,),
    9: (17,),
}
"""For each spell level, these are the caster levels at which its slots come."""
_PACT_SLOTS_AT = (1, 2, 11, 17)


def _caster_level(kind: str, level: int, is_alone: bool) -> int:
    """One class follows its own table, which rounds up. In a shared one, most round down."""
    divisor = _DIVISORS[kind]
    rounds_up = kind == "half_up" or (is_alone and level >= divisor)
    return -(-level // divisor) if rounds_up else level // divisor


def features(character: Character, prepares_by_table: bool = False) -> Iterator[Feature]:
    classes = character.casting_levels()
    casters = [
        (each.caster, level)
        for each, level in classes
        if each.caster in _DIVISORS and _caster_level(each.caster, level, is_alone=True)
    ]
    caster_level = sum(_caster_level(*each, is_alone=len(casters) == 1) for each in casters)
    for level, gains in _GAINED_AT.items():
        if count := sum(caster_level >= at for at in gains):
            yield granting(f"Caster level {caster_level}", f"slots.level {level}", count)
    yield from created_slots(character)
    for place, (levels, level) in enumerate(classes):
        if levels.caster == "pact" and levels.level:
            count = sum(level >= at for at in _PACT_SLOTS_AT)
            yield granting(levels.title, f"slots.pact level {_pact_level(level)}", count)
        yield from _limits(levels, level, prepares_by_table)
        if levels.hit_dice.strip():
            yield granting(
                levels.title, f"hit_dice.d{one_die(levels.hit_dice, place)[1]}", levels.level
            )


def _pact_level(level: int) -> int:
    return min(5, (level + 1) // 2)


def highest_spell(levels: ClassLevels, level: int) -> int:
    """What the class alone could cast, whatever slots it shares with others."""
    if levels.caster == "pact":  # past its slots, each level of spell is an arcanum
        return min(9, (level + 1) // 2)
    if levels.caster not in _DIVISORS:
        return 9
    return (_caster_level(levels.caster, level, is_alone=True) + 1) // 2


def _limits(levels: ClassLevels, level: int, prepares_by_table: bool) -> Iterator[Feature]:
    """A row of `known` is cantrips, and then all other spells together."""
    name, divisor = levels.name.strip(), _DIVISORS.get(levels.caster, 1)
    row = table_row(levels.known, level)
    is_tabled = prepares_by_table and levels.prepares and len(row) > 1
    targets = (f"known.{name} level 0", f"prepared.{name}" if is_tabled else f"known.{name}")
    for target, count in zip(targets, row, strict=False):
        yield granting(levels.title, target, count)
    casts = level >= divisor or levels.caster == "half_up"
    if levels.prepares and levels.prime and name and casts and not is_tabled:
        room = f"max(1, {level // divisor} + {levels.prime}_lasting)"
        yield granting(f"{levels.title} and {levels.prime.capitalize()}", f"prepared.{name}", room)


def _dc(hero: Hero, caster: ClassLevels) -> list[Part]:
    own = (line("Base", 8), *proficient(hero), hero.modifier(caster.prime or "int"))
    return [*own, *hero.bonuses("save_dc"), *hero.by_hand("save_dc")]


CLASS_STATS = class_family("spell_dc", "{} spell DC", _dc)
