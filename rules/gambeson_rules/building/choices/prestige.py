"""Taking a level in a prestige class, and saying whose casting it advances."""

from collections.abc import Iterator
from functools import cache, partial

from gambeson_rules.advancement.prerequisites import unmet
from gambeson_rules.building import levelling
from gambeson_rules.building.choices.choice import Building, Choice, Option
from gambeson_rules.catalog.search import Found
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.advancing import advanced_for, could_advance
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.editing import Change, applied
from gambeson_rules.character.level_order import history
from gambeson_rules.engine.hero import Hero
from gambeson_rules.text import key


def classes(building: Building) -> Iterator[Choice]:
    """The choice is for the level being taken, whose own gains do not help to qualify."""
    game, character = building.game, building.character
    if not 1 < building.level == character.level or character.bond:
        return
    listings = [e for e in building.catalog.listings(Section.CLASSES) if e.is_prestige]
    taken = history(character)[-1]
    now = character.classes[taken.place]

    @cache
    def before() -> Hero:
        return Hero(applied(character, levelling.level_removed(game, building.sheet.hero)), game)

    def lacks(wanted: ClassLevels) -> list[str]:
        held = sum(e.level for e in before().classes if e.published_name == wanted.name)
        if held >= wanted.prestige_levels:
            return [f"another class, as this one has only {wanted.prestige_levels} levels"]
        return [] if held else unmet(before(), wanted)

    def options() -> Iterator[Option]:
        names = {each.published_name: each.name for each in character.classes}
        for each in sorted(listings, key=lambda each: each.name):
            if isinstance(wanted := each.entry, ClassLevels):
                level = levelling.LevelChoices(in_class=names.get(each.name, each.name))
                change = partial(level.change, game, character, taken, "in_class")
                is_taken = now.published_name == each.name
                yield Option(
                    each.name, change, [Found.of(each)], "", partial(lacks, wanted), is_taken
                )

    if listings:
        made = now.title if now.prestige_levels else ""
        yield Choice("prestige", "Prestige class", made, 0, options, is_optional=True)


def advanced_casters(building: Building) -> Iterator[Choice]:
    """It is asked only where two classes could be advanced."""
    held = building.character.classes
    for place, levels in enumerate(held):
        for kind in levels.may_advance if levels.level and not levels.advances else ():
            names = [each.name for each in could_advance(levels, kind, held)]
            if len(names) > 1:
                yield _advanced_caster(place, levels, kind, names, advanced_for(levels, kind, held))


def _advanced_caster(
    place: int, levels: ClassLevels, kind: str, names: list[str], advanced: str
) -> Choice:
    is_chosen = key(advanced) in levels.chosen_casters
    others = [each for each in levels.chosen_casters if each not in map(key, names)]

    def options() -> Iterator[Option]:
        for name in names:
            edit = ("classes", place, "chosen_casters")
            change = partial(Change, f"Advance {name}", {edit: [*others, name]})
            about = f"Your {levels.name} levels add to your {name} spells and caster level."
            yield Option(name, change, about=about, is_taken=is_chosen and name == advanced)

    made = advanced if is_chosen else f"{advanced}, until you choose"
    title = (
        f"{kind.capitalize()} to advance" if len(levels.may_advance) > 1 else "Caster to advance"
    )
    return Choice(("advances", place, kind), title, made, int(not is_chosen), options)
