"""Spells that a feature lets one pick from a class's list, whatever one's own class."""

from collections.abc import Iterator
from functools import partial

from gambeson_rules.building.choices.allowances import to_take_back
from gambeson_rules.building.choices.choice import Building, Choice, Option
from gambeson_rules.catalog.bringing import given_by
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.catalog.search import Found
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.editing import Change, value_at
from gambeson_rules.character.features import ALWAYS_PREPARED, Feature
from gambeson_rules.character.model import overlaid
from gambeson_rules.character.prepared import SpellRoom
from gambeson_rules.engine.names import SPELL_LIKE
from gambeson_rules.errors import Path
from gambeson_rules.text import key

ANY_LIST, RITUALS = "any", "ritual"
"""What an effect can name in place of a class."""


def choices(building: Building) -> Iterator[Choice]:
    hero = building.sheet.hero
    targets = [each for each in hero.effects.spellings if each.startswith("learns.")]
    for path, feature in hero.effects.features if targets else ():
        for effect in feature.chosen_effects:
            if effect and key(effect.target) in targets and isinstance(effect.value, int):
                yield _choice(building, path, feature, SpellRoom.named(effect.target), effect.value)


def _choice(building: Building, path: Path, giver: Feature, room: SpellRoom, count: int) -> Choice:
    level = room.level or 0
    held = [
        (at, each)
        for at, each in building.sheet.hero.effects.features
        if each.picked_for == giver.reference and each.casting.spell_level == level
    ]

    def options() -> Iterator[Option]:
        yield from to_take_back(building, held)
        names = {each.name for _, each in held}
        for spell in building.catalog.listings(Section.SPELLS):
            if spell.name not in names and _is_on(spell, key(room.owner), level):
                change = partial(_learned, building, path, spell, key(room.owner), level)
                yield Option(spell.name, change, [Found.of(spell)])

    title = f"{giver.title}: " + (f"level {level} spells" if level else "cantrips")
    made = ", ".join(each.title for _, each in held)
    return Choice((giver.reference, level), title, made, count - len(held), options, count, True)


def _is_on(spell: Listing, name: str, level: int) -> bool:
    if name not in (ANY_LIST, RITUALS):
        return spell.spell_levels.get(name) == level
    is_wanted = name == ANY_LIST or spell.record.get("spell", {}).get("ritual", False)
    return is_wanted and level in spell.spell_levels.values()


def _learned(building: Building, path: Path, spell: Listing, name: str, level: int) -> Change:
    """A class's power casts it as that class. From a class's list, it is free once a day.

    A giver that has uses of its own pays for each casting with them, and sets the DC.
    """
    character = building.character
    giver: Feature = value_at(character, path)
    cast_as = value_at(character, path[:2]).name if path[0] == "classes" else giver.casting.cast_as
    record = overlaid(
        Found.of(spell).record(), {"casting": {"spell_level": level, "cast_as": cast_as}}
    )
    record |= {"tags": (*record["tags"], ALWAYS_PREPARED), **given_by(giver, spell.name)}
    if giver.payer:
        own = {"cost": {"pool": giver.payer}, "impact": {"dc": giver.impact.dc}}
        record = overlaid(record, own) | {"tags": (*record["tags"], SPELL_LIKE)}
    elif level and name not in (ANY_LIST, RITUALS):
        record = overlaid(record, {"uses": {"count": 1}, "cost": {"or_slot": True}})
    return Change(f"Learn {spell.name}", {("features",): (*character.features, record)})
