"""The spells to prepare, from a class's whole list or from its book."""

from collections.abc import Iterator
from functools import partial

from gambeson_rules.building.choices.choice import Building, Choice, Option
from gambeson_rules.character.editing import Change
from gambeson_rules.magic import preparing
from gambeson_rules.magic.preparing import Shelf
from gambeson_rules.magic.spellbook import Known, learned, spellbook


def choices(building: Building) -> Iterator[Choice]:
    """They change from day to day, so none is ever open."""
    by_class: dict[str, list[Shelf]] = {}
    for shelf in preparing.shelves(building.sheet):
        by_class.setdefault(shelf.caster.name, []).append(shelf)
    for name, shelves in by_class.items():
        yield Choice(
            ("prepared", name),
            f"Prepared {name} spells",
            ", ".join(each.title for shelf in shelves for each in shelf.spells) or "None yet",
            sum(max(0, each.free) for each in shelves),
            partial(_options, building, shelves),
            sum(each.stat.value for each in shelves),
            takes_many=True,
            is_optional=True,
        )


def _options(building: Building, shelves: list[Shelf]) -> Iterator[Option]:
    sheet = building.sheet
    readied = [each for shelf in shelves for each in shelf.spells]
    for each in readied:
        yield Option(
            each.title, partial(preparing.unprepare, sheet, each), each.spell, is_taken=True
        )
    taken = {each.path for each in readied}
    for known in spellbook(
        sheet, building.catalog, "", with_lists=not shelves[0].caster.keeps_a_book
    ):
        shelf = next(iter(preparing.shelves_for(sheet, known.spell, among=shelves)), None)
        if shelf and shelf.free > 0 and known.path[0] != "items" and known.path not in taken:
            shown = [known.learnable.found()] if known.learnable else known.spell
            yield Option(known.spell.title, partial(_prepared, building, known, shelf), shown)


def _prepared(building: Building, known: Known, shelf: Shelf) -> Change:
    """What would be a warning on the Spells page is noted, since nothing can be asked here."""
    spell = known.whole(building.new_id())
    change = preparing.prepare(building.sheet, spell, (), shelf)
    change = change.plus(learned(building.sheet, spell).edits if known.learnable else {})
    return change._replace(warning="", note=change.warning)
